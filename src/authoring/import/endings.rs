//! Recognises the words that close a story.

use super::sentences::Sentence;
use super::wording::{is_conditional, patterns};

const VICTORY_WORDS: &str = r"\b(?:you(?: have|'ve) (?:won|succeeded|triumphed)(?: the (?:game|day))?[.!]|
        you win[.!]|congratulations[.!,]|mission accomplished|(?:mission|quest|adventure) (?:is|has been|
        was) (?:a success|complete)|you(?: have|'ve) (?:successfully )?completed (?:your|the) (?:mission|
        quest|adventure))|^victory[.!]*$";
const DEATH_WORDS: &str = r"\b(?:you(?: are|'re) dead[.!]|you(?: have|'ve) (?:died|failed)
        (?: in your [a-z]+)?[.!]|you die[.!]|(?:mission|quest) has failed|game over|
        your life (?:ends|is over)|ends in (?:failure|death))";
const OVER_WORDS: &str = r"\b(?:your|the) (?:adventure|mission|quest|journey|story)(?: and your life)?[ ]
        (?:ends? here|is over|has ended|is at an end|ends[.!]|has come to an end)";
const END_WORDS: &str = r"(?:^|[.!?] )[-–—*=~ ]*(?:the end|end|fin)[-–—*=~.! ]*$|(?-i:\bTHE END)[.!]?$";

patterns! {
    pub ANY = [VICTORY_WORDS, DEATH_WORDS, OVER_WORDS, END_WORDS].join("|");
    VICTORY = VICTORY_WORDS;
    DEATH = DEATH_WORDS;
    /// By custom, "your adventure ends here" is what a reader who has lost is told.
    OVER = OVER_WORDS;
    GOOD_NEWS = r"\b(?:hero|heroes|reward(?:ed)?|saved|triumph|success(?:ful)?|victor(?:y|ious)|well done|
        happily|safe|safely)\b";
}

/// The directive for a passage that has no way on, if its words end the story for every reader.
pub fn directive(sentences: &[Sentence]) -> Option<&'static str> {
    let closing: Vec<&str> = sentences
        .iter()
        .map(|sentence| sentence.text)
        .filter(|text| ANY.is_match(text) && !is_conditional(text))
        .collect();
    let says = |pattern: &regex::Regex| closing.iter().any(|text| pattern.is_match(text));
    let has_good_news = || sentences.iter().any(|sentence| GOOD_NEWS.is_match(sentence.text));
    match (says(&VICTORY), says(&DEATH)) {
        _ if closing.is_empty() => None,
        (true, false) => Some("end victory"),
        (false, true) => Some("end defeat"),
        (false, false) if says(&OVER) && !has_good_news() => Some("end defeat"),
        _ => Some("end"),
    }
}
