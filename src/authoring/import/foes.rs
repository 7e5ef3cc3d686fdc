//! Reads foes from stat lines and tables.

use super::labels;
use super::sentences::Sentence;
use super::wording::{ends_sentence, patterns, shorten, tail};
use crate::input::stat_line::{LABELLED, StatLine};
use crate::rules::combat::MAX_FOE_NAME;

const NAME_WORDS: usize = 5;

pub struct Foe {
    pub name: Option<String>,
    pub scores: StatLine,
    pub sentence: usize,
}

const COLUMN: &str = r"(skill|stamina|weapons? strength|weapons|shields)";

patterns! {
    TABLE_HEAD = format!(r"^[| ]*(?:(?:name|foe|enemy|opponent|creature|monster|
        ship)s?[| ]+)?{COLUMN}[|/ ]+{COLUMN}[| ]*$");
    TABLE_ROW = r"^[| ]*([^|]*?\p{L}[^|]*?)[|: ]+(\d{1,3})[|/ ]+(\d{1,3})[| ]*$";
    TABLE_RULE = r"^[-=+|:_ ]+$";
    /// Words that make it a sentence about a foe, and not its name.
    PROSE = r"\b(?:you|your|is|are|has|have|with|fight|attacks?|must|it|he|she|they|his|her|its|their)\b";
    SHOUTED_NAME = r"(?-i:\b[A-Z][A-Z0-9-]{2,}(?: [A-Z][A-Z0-9-]+)*)(?: \([a-z ]+\))?";
    NAME_AFTER_ARTICLE = r"^.*\b(?:the|an?) ((?:[\p{L}-]+ ){0,2}?[\p{L}-]+)(?: (?:has|with|is)(?: an?)?)?$";
}

pub fn is_table_head(line: &str) -> bool {
    TABLE_HEAD.is_match(line)
}

pub fn is_table_row(line: &str) -> bool {
    TABLE_ROW.is_match(line) || TABLE_RULE.is_match(line)
}

pub fn has_scores(text: &str) -> bool {
    LABELLED.is_match(text) || is_table_head(text)
}

pub fn find(sentences: &[Sentence]) -> Vec<Foe> {
    let mut foes = Vec::new();
    let mut columns = None;
    for (index, sentence) in sentences.iter().enumerate() {
        let text = sentence.text;
        if let Some(head) = TABLE_HEAD.captures(text) {
            columns = Some(head.extract::<2>().1);
        } else if let Some(([first, second], row)) =
            columns.zip(columns.and_then(|_| TABLE_ROW.captures(text)))
        {
            let name = Some(shorten(&row[1], MAX_FOE_NAME));
            foes.extend(foe(name, [first, &row[2], second, &row[3]], index));
        } else if !TABLE_RULE.is_match(text) {
            columns = None;
            let mut start = 0;
            for scores in LABELLED.captures_iter(text) {
                let before = tail(&text[start..scores.get_match().start()], 200);
                let name = match index.checked_sub(1).map(|index| sentences[index].text) {
                    Some(above) if start == 0 && trim(before).is_empty() => name_above(above),
                    _ => name_in(before),
                };
                start = scores.get_match().end();
                foes.extend(foe(name.map(|name| shorten(name, MAX_FOE_NAME)), scores.extract().1, index));
            }
        }
    }
    foes
}

/// `None` unless the two scores make a pair.
fn foe(name: Option<String>, scores: [&str; 4], sentence: usize) -> Option<Foe> {
    Some(Foe { name, scores: StatLine::new(scores)?, sentence })
}

fn trim(text: &str) -> &str {
    labels::trim(text).trim_end_matches(['|', ' '])
}

fn name_in(text: &str) -> Option<&str> {
    let text = trim(text);
    let last_part = text.rsplit(": ").next().unwrap_or(text);
    if last_part.split(' ').count() <= NAME_WORDS && !PROSE.is_match(last_part) {
        return last_part.contains(char::is_alphabetic).then_some(last_part);
    }
    shouted_name(text).or_else(|| Some(NAME_AFTER_ARTICLE.captures(text)?.get(1)?.as_str()))
}

fn name_above(text: &str) -> Option<&str> {
    match text {
        _ if has_scores(text) => None,
        _ if ends_sentence(text) => shouted_name(text),
        _ => name_in(tail(text, 200)),
    }
}

/// Gamebooks print a foe's name in capitals.
fn shouted_name(text: &str) -> Option<&str> {
    let names = SHOUTED_NAME.find_iter(text).map(|name| name.as_str());
    names.filter(|name| !PROSE.is_match(name) && !["SKILL", "STAMINA", "LUCK"].contains(name)).last()
}
