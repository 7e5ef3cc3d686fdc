//! Turns "Test your Luck" and "Test your Skill" into tests, when every way on hangs on the result.

use super::challenge::Challenge;
use super::endings;
use super::labels::{self, Branch};
use super::sentences::Sentence;
use super::wording::{NUMBER, is_conditional, number, patterns};

const LARGEST_MODIFIER: u32 = 6;

patterns! {
    pub ROLL = r"\b(?:roll|throw)(?:ing)? (?:[a-z0-9-]+ ){0,2}(?:die|dice|\d?d\d+)\b";
    pub MENTION = r"\btest(?:ing)? (?:your |for |of )?(luck|skill)\b|
        \b(?:make|take) a (luck|skill) (?:test|roll|check)\b";
    MODIFIER = format!(
        r"\b(?<verb>add|subtract|deduct)(?:ing)? (?<amount>{NUMBER}) (?:to|from) (?:the|your) (?:dice |
        die )?(?:roll|dice|result|total|number rolled)\b|(?<sign>[-−+])
        (?<signed>\d) (?:to|on) (?:the|your) (?:dice |die )?roll\b"
    );
    /// Once the modifiers are taken out, any of these means that the test is not a plain one.
    IRREGULAR = r"\d|\b(?:may|can|could|or|twice|thrice|times|again|until|each|every|one|two|three|not|
        without|penalty|bonus|modifier|instead|either|both)\b|n't\b";
    ABOUT_THE_DICE = r"\b(?:roll|dice|die|result|test|penalty|bonus|automatically|luck|skill)\b";
    FAILURE = r"\b(?:unlucky|(?:not|n't) (?:so )?(?:lucky|successful|succeed|pass)|unsuccessful|
        fail(?:s|ed|ure)?)\b|n't lucky\b";
    SUCCESS = r"\b(?:lucky|succeed(?:s|ed)?|success(?:ful)?|pass(?:ed)?)\b";
    RESULTS = r"\b(?:if (?:you(?: are|'re)? )?)?(?:(?:un)?lucky|(?:un)?successful|succeed|pass|fail)\b|
        \b(?:and )?turn to\b";
    STATES_RESULT = r"^(?:(?:if|should|when|on)\b[^,]{0,30}|[a-z]+\b)";
}

pub fn convert(sentences: &[Sentence], branches: &[Branch]) -> Option<Challenge> {
    let mut mentions = sentences.iter().enumerate().filter(|(_, sentence)| MENTION.is_match(sentence.text));
    let (at, sentence) = mentions.next()?;
    let mention = MENTION.captures(sentence.text)?;
    let follows_ending = sentences[..at].iter().any(|sentence| endings::ANY.is_match(sentence.text));
    if mentions.next().is_some() || follows_ending || branches.first()?.sentence < at {
        return None;
    }
    let score = mention.get(1).or(mention.get(2))?.as_str().to_ascii_lowercase();
    // "Test your Luck: if you are Lucky, …" goes on to the results in the same sentence.
    let results_start = RESULTS.find_at(sentence.text, mention.get_match().end()).map(|found| found.start());
    let order = &sentence.text[..results_start.unwrap_or(sentence.text.len())];
    if is_conditional(order) || IRREGULAR.is_match(&MODIFIER.replace_all(order, "")) {
        return None;
    }
    let mut modifier = modifier_in(order)?;
    for (index, other) in sentences.iter().enumerate().filter(|(index, _)| *index != at) {
        let before_results = index > at && index < branches[0].sentence && result(other.text).is_none();
        if MODIFIER.is_match(other.text) && before_results && !is_conditional(other.text) {
            modifier += modifier_in(other.text)?;
        } else if MODIFIER.is_match(other.text)
            || ROLL.is_match(other.text)
            || (before_results && ABOUT_THE_DICE.is_match(other.text))
        {
            return None;
        }
    }

    let passed = results(sentences, branches, at, results_start)?;
    let (success, failure) = if score == "luck" { ("lucky", "unlucky") } else { ("passed", "failed") };
    let outcomes = passed.iter().map(|&passed| if passed { success } else { failure }.to_owned()).collect();
    let directive =
        if modifier == 0 { format!("test {score}") } else { format!("test {score} {modifier:+}") };
    let is_sound =
        passed.contains(&true) && passed.contains(&false) && modifier.unsigned_abs() <= LARGEST_MODIFIER;
    is_sound.then(|| Challenge { directives: vec![directive], outcomes, foes: None })
}

fn modifier_in(text: &str) -> Option<i32> {
    let mut found = MODIFIER.captures_iter(text);
    let Some(first) = found.next() else { return Some(0) };
    let amount = number(first.name("amount").or(first.name("signed"))?.as_str())?;
    let verb = first.name("verb").or(first.name("sign"))?.as_str();
    let sign = if verb == "+" || verb.eq_ignore_ascii_case("add") { 1 } else { -1 };
    (found.next().is_none() && amount <= LARGEST_MODIFIER).then_some(sign * amount as i32)
}

/// Whether the clause opens by speaking of a passed test or a failed one.
fn result(clause: &str) -> Option<bool> {
    let opening = STATES_RESULT.find(labels::trim(clause))?.as_str();
    if FAILURE.is_match(opening) { Some(false) } else { SUCCESS.is_match(opening).then_some(true) }
}

/// For each branch, whether it is for those who passed. `None` if some branch is for neither.
fn results(
    sentences: &[Sentence],
    branches: &[Branch],
    at: usize,
    results_start: Option<usize>,
) -> Option<Vec<bool>> {
    let mut passed: Vec<bool> = Vec::new();
    let mut read_to = at;
    for branch in branches {
        // "If you are Lucky, you catch the rail. Turn to 5."
        let between = sentences.get(read_to + 1..branch.sentence).unwrap_or_default();
        let read = |text: &str| {
            result(text).or(passed.last().filter(|_| labels::is_otherwise(text)).map(|last| !last))
        };
        let carried = between.iter().rev().find(|s| is_conditional(s.text) || result(s.text).is_some());
        let same_sentence = passed.last().copied().filter(|_| read_to == branch.sentence);
        let clause = match results_start {
            Some(start) if branch.sentence == at && passed.is_empty() => {
                branch.clause.get(start..).unwrap_or(branch.clause)
            }
            _ => branch.clause,
        };
        let inherited = || carried.and_then(|sentence| read(sentence.text)).or(same_sentence);
        let found = read(clause)
            .or(result(branch.clause))
            .or_else(|| inherited().filter(|_| !is_conditional(clause)))?;
        passed.push(found);
        read_to = branch.sentence;
    }
    Some(passed)
}
