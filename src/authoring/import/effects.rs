//! Turns gains and losses that befall every reader into directives.
//!
//! A wrong effect is worse than none, so a sentence is converted whole or not at all, and only
//! while nothing before it in the passage could have made it depend on something.

use regex::Captures;

use super::report::quote;
use super::sentences::Sentence;
use super::trials::ROLL;
use super::wording::{NUMBER, is_conditional, number, patterns, tail};
use super::{Concern, endings, foes, trials};

const SCORE: &str = r"(?:skill|stamina|luck|weapons strength|shields?|kopecks?|pep pills?|smart missiles?)";
const POINTS: &str = r"(?: (?:points?|pts?)\b)?";
/// More than this is a list of some kind, and not what befalls one reader.
const MOST_EFFECTS: usize = 12;
const LARGEST_SCORE_CHANGE: u32 = 99;

fn amount() -> String {
    format!(r"(?:a further |another )?(?<amount>[1-4]?d6|{NUMBER})(?: more)?")
}

patterns! {
    /// "Lose 2 STAMINA points", "add one point to your LUCK score".
    VERB_FIRST = format!(
        r"^(?<verb>lose|deduct|subtract|gain|regain|recover|restore|add) {}{POINTS}(?: (?:of|from|to|off))?
        (?: your)?(?: current)? (?<score>{SCORE})\b(?: score| total)?{POINTS}",
        amount()
    );
    /// "Reduce your SKILL by 1".
    SCORE_FIRST = format!(
        r"^(?<verb>reduce|decrease|lower|increase|raise) your(?: current)? (?<score>{SCORE})
        (?: score)? by {}\b{POINTS}",
        amount()
    );
    /// "Your SKILL drops by 1".
    PASSIVE = format!(
        r"^your (?<score>{SCORE})(?: score)? (?:is )?(?<verb>reduced|decreased|drops|falls|increased|
        increases|rises)[ ]by {}\b{POINTS}",
        amount()
    );
    SIGNED = format!(r"^(?<verb>[-−+])(?<amount>\d{{1,2}}) (?<score>{SCORE})\b{POINTS}");
    /// The second part of "lose 1 SKILL and 2 STAMINA".
    FURTHER = format!(r"^(?:,? and|,) {}{POINTS}(?: (?:of|from|to))?(?: your)? (?<score>{SCORE})\b{POINTS}", amount());
    RESTORE = r"^restore your (?<score>skill|stamina|luck)(?: score)? to (?:its|your) (?:initial|starting|
        original|full)(?: (?:level|value|score|total))?";
    OPENER = r"\b(?:lose|deduct|subtract|gain|regain|recover|restore|add|reduce|decrease|lower|increase|
        raise|your)\b|[-−+]\d";
    GAINING = r"^(?:gain|regain|recover|restore|add|increase[ds]?|raise|rises|\+)$";
    /// What must come before an instruction for it to be addressed to the reader.
    ADDRESSED = r"(?:^[•* ]*|[(\[]|[-–—:;] |[–—]|, so |^(?:now|then|also),? |
        \byou (?:(?:must|now|also|immediately) )*)$";
    ASIDE = r"[^ ] ?[-–—:(\[] ?$";
    JOINED = r"(?:,|\band|\bthen) $";
    ABOUT_READER = r"^you\b";
    /// What may come after the last change in a sentence.
    SEQUEL = r"^(?:[.!)\]* ]*$|[)\]]?
        (?:[,;:]| [-–—]| and\b| then\b| for\b| as\b| because\b| before\b| in the process\b)|[)\]] )";
    CAUSE = r"^ from (?:the|your)\b";
    HEDGE = r"\b(?:may|can|could|might|would|will|shall|not|never|no|or|either|each|every|per|times?|until|
        while|when|once|during|duration|temporar(?:y|ily)|next|initial|maximum|permanent(?:ly)?|instead|
        only|except|without|already|fight|combat|battle|rounds?|roll(?:ing|ed|s)?|die|dice|lucky|unlucky|
        fail|failure|success|to (?:do|take|use|buy|open|try))\b|n't\b|'ll\b|\?|^to\b|^on a\b|
        ^(?:\d|[a-f]\))";
    /// After any of these, the rest of the passage may be meant for some readers only.
    FORK = r"\b(?:you (?:may|might|could|have the (?:option|choice))|you can|
        (?:must|now|may) (?:choose|decide)|(?:each|every|any|next) time|test(?:ing)? your|
        (?:luck|skill) (?:test|roll|check)|for sale|of the following|
        (?:when|once|after) you (?:eat|drink|use|take|swallow))\b|
        \b(?:do|did|have|are|will|would) you\b.*\?|^(?:choose|decide|pick|with(?:out)? (?:an?|the|any))\b";
    /// These "you can"s offer nothing.
    PERCEPTION = r"\byou can(?:'t| (?:only |just |barely |hardly |still |now )?
        (?:see|hear|feel|smell|taste|sense|tell|make out))\b";
    /// After this, a bare "deduct 2 STAMINA" may be meant for the other side.
    READER_STRIKES = r"\b(?:you|your [a-z]+) (?:hit|wound|strike|shoot|stab|damage|kick|punch)s? (?:the|
        him|her|it|them)\b";
    READER = r"\byour?\b";
    /// A later sentence that takes back or alters what was said.
    AMENDMENT = r"\b(?:instead|only|ignore|halve[ds]?|double[ds]?|no damage|nothing|unharmed|
        (?:this|that|the) (?:loss|damage|penalty|bonus)|(?:do not|don't|need not) (?:lose|deduct))\b";
    LIMITED = r"^(?:this|that|the (?:loss|penalty|bonus|effect))\b.*\b
        (?:lasts?|applies|temporary|until|only|duration|wears off)\b|
        \b(?:ignore (?:this|that)|immune|does not apply|if this kills you)\b";
    SPEECH = r#""[^"]*"|“[^”]*”|‘[^‘’]*[.,!?]’"#;
    ANY_SCORE = format!(r"\b{SCORE}\b");
    /// A sentence that asks for some change to the sheet, whether or not it can be converted.
    CHANGE = format!(
        r"\b(?:los[est]+|losing|deduct|subtract|gain|regain|recover|restore|add|reduc|decreas|lower|
        increas|rais|cost|pay|take|suffer|spend|find|receive|give|cross|heal|drain)[a-z]*\b.{{0,50}}
        (?:\b{NUMBER} (?:[a-z]+ ){{0,3}}(?:{SCORE}|points?|damage|gold|credits?|provisions?|meals?)\b|
        \byour (?:[a-z]+ )?{SCORE}\b|d6 {SCORE})|[-−+]\d+ {SCORE}|\b{SCORE} ?[-−+]\d|
        \byour {SCORE}(?: score)? (?:is|drops|falls|rises|increases|returns|goes)\b|
        \b(?:adventure|character) sheet\b|\b(?:inventory|equipment list|code ?word)\b"
    );
}

/// The directives for a passage. Changes that stay as prose are added to `concerns`.
pub fn convert(sentences: &[Sentence], concerns: &mut Vec<Concern>) -> Vec<String> {
    let last_amendment = sentences.iter().rposition(|sentence| {
        LIMITED.is_match(sentence.text)
            || (AMENDMENT.is_match(sentence.text) && is_conditional(sentence.text))
    });
    let has_fight = sentences.iter().any(|sentence| foes::has_scores(sentence.text));
    let mut directives = Vec::new();
    let (mut forked, mut in_speech) = (false, false);
    for (index, sentence) in sentences.iter().enumerate() {
        let text = sentence.text;
        let narration = SPEECH.replace_all(text, "");
        let previous = index.checked_sub(1).map(|index| &sentences[index]);
        in_speech &= previous.is_some_and(|previous| previous.paragraph == sentence.paragraph);
        let quotes = narration.matches(['"', '“', '”']).count();
        let spoken = in_speech || quotes > 0 || text.starts_with(['\'', '‘']);
        in_speech ^= quotes % 2 == 1;
        forked |= is_conditional(&narration)
            || FORK.is_match(&PERCEPTION.replace_all(&narration, ""))
            || ROLL.is_match(&narration);
        forked |= sentence.links.len() > 1 || foes::has_scores(text);

        let introduced = previous.is_some_and(|previous| previous.text.ends_with([':', '?']));
        let amended = last_amendment.is_some_and(|amendment| amendment > index);
        let is_one_option =
            !sentence.links.is_empty() && sentences[index + 1..].iter().any(|s| !s.links.is_empty());
        forked |= introduced || is_one_option;
        let strikes =
            READER_STRIKES.is_match(text) || previous.is_some_and(|s| READER_STRIKES.is_match(s.text));
        let certain = !(forked || spoken || amended) && ANY_SCORE.is_match(text);
        // SKILL that is changed just before a fight is usually changed for that fight alone.
        let lasts = |found: &Vec<String>| !has_fight || !found.iter().any(|change| change.ends_with("skill"));
        let fits = |found: &Vec<String>| directives.len() + found.len() <= MOST_EFFECTS;
        match certain.then(|| read(&narration, strikes)).flatten().filter(lasts).filter(fits) {
            Some(found) => directives.extend(found),
            None if CHANGE.is_match(&trials::MENTION.replace_all(text, "")) => {
                concerns.push(Concern::Effect(quote(text)));
            }
            None => {}
        }
        forked |= !sentence.links.is_empty() || endings::ANY.is_match(text);
    }
    directives
}

/// Every change in the sentence, or `None` if any part of it is in doubt.
fn read(text: &str, reader_strikes: bool) -> Option<Vec<String>> {
    let mut directives = Vec::new();
    let mut other_words = String::new();
    let (mut end, mut names_cause) = (0, false);
    for opener in OPENER.find_iter(text) {
        let (start, rest) = (opener.start(), &text[opener.start()..]);
        if start < end {
            continue;
        }
        let forms = [&VERB_FIRST, &SCORE_FIRST, &PASSIVE, &SIGNED, &RESTORE];
        let Some(found) = forms.into_iter().find_map(|form| form.captures(rest)) else { continue };
        let before = tail(&text[..start], 40);
        let continues = (!directives.is_empty() || ABOUT_READER.is_match(text)) && JOINED.is_match(before);
        if !ADDRESSED.is_match(before) && !continues {
            return None;
        }
        other_words.push_str(&text[end..start]);
        end = start + found[0].len();
        let Some(verb) = found.name("verb").map(|verb| verb.as_str()) else {
            directives.push(format!("restore {}", found["score"].to_lowercase()));
            continue;
        };
        let loses = verb.eq_ignore_ascii_case("lose");
        let is_readers = loses || READER.is_match(&found[0]) || !reader_strikes;
        // "A medkit (restore 4 STAMINA)" and "the robot reels (-2 STAMINA)" describe something else.
        let describes = ASIDE.is_match(before)
            && (GAINING.is_match(verb) || !(loses || READER.is_match(before) || READER.is_match(&found[0])));
        if !is_readers || describes {
            return None;
        }
        names_cause = loses && CAUSE.is_match(&text[end..]);
        directives.push(directive(verb, &found)?);
        while let Some(further) = FURTHER.captures(&text[end..]) {
            directives.push(directive(verb, &further)?);
            end += further[0].len();
        }
    }
    other_words.push_str(&text[end..]);
    let is_plain = (names_cause || SEQUEL.is_match(&text[end..]))
        && !HEDGE.is_match(&other_words)
        && !ANY_SCORE.is_match(&other_words);
    (is_plain && !directives.is_empty()).then_some(directives)
}

fn directive(verb: &str, found: &Captures) -> Option<String> {
    let score = found["score"].to_ascii_lowercase();
    let (score, largest) = match score.trim_end_matches('s') {
        "kopeck" => ("kopecks", u32::MAX),
        "weapons strength" => ("weapons", LARGEST_SCORE_CHANGE),
        "shield" => ("shields", LARGEST_SCORE_CHANGE),
        "pep pill" => ("pills", LARGEST_SCORE_CHANGE),
        "smart missile" => ("missiles", LARGEST_SCORE_CHANGE),
        score @ ("skill" | "stamina" | "luck") => (score, LARGEST_SCORE_CHANGE),
        _ => return None,
    };
    let amount = found["amount"].to_ascii_lowercase();
    let amount = match amount.as_str() {
        "d6" => "1d6".to_owned(),
        dice if dice.ends_with("d6") => amount,
        // "You gain a shield" is a thing to carry.
        "a" | "an" if score == "shields" => return None,
        word => number(word).filter(|amount| (1..=largest).contains(amount))?.to_string(),
    };
    Some(format!("{} {amount} {score}", if GAINING.is_match(verb) { "gain" } else { "lose" }))
}
