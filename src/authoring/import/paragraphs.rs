//! Joins wrapped lines into paragraphs, and cuts paragraphs into sentences.

use super::foes;
use super::lines::Line;
use super::links::{self, Link};
use super::wording::{ends_sentence, patterns, tail};
use crate::input::stat_line::LABELLED;

/// Text is wrapped at a width in this range. A shorter or a longer line ended where its author ended it.
const WRAPPED: std::ops::RangeInclusive<usize> = 45..=110;

patterns! {
    LIST_ITEM = r"^(?:[-–•*▪●◦>] |\(?(?:\d{1,2}|[a-f])[.)] |\d{1,2} ?[-–] ?\d{1,2}\b|\d{1,2}: )";
    REST_OF_LINK = r"^(?:[0-9§#]|(?:to|back|paragraph|section|page)\b)";
    SENTENCE_END = r#"[.!?…]+["”'»)\]]* "#;
    ABBREVIATION = r"\b(?:mr|mrs|ms|dr|lt|sgt|capt|col|gen|prof|mk|para|sec|ref|pg|e\.g|i\.e)$";
    BEFORE_NUMBER = r"\b(?:no|p)$";
}

pub fn join(lines: &[Line]) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut previous: Option<&Line> = None;
    let mut in_table = false;
    for line in lines.iter().filter(|line| !line.text.is_empty()) {
        let after_table = in_table;
        in_table = foes::is_table_head(&line.text) || (in_table && foes::is_table_row(&line.text));
        match (paragraphs.last_mut(), previous) {
            (Some(paragraph), Some(previous)) if !in_table && !after_table && runs_on(previous, line) => {
                let mid_word =
                    previous.text.strip_suffix('-').is_some_and(|text| text.ends_with(char::is_alphabetic));
                paragraph.extend([if mid_word { "" } else { " " }, &line.text]);
            }
            _ => paragraphs.push(line.text.clone()),
        }
        previous = Some(line);
    }
    paragraphs
}

fn runs_on(previous: &Line, line: &Line) -> bool {
    let (before, text) = (previous.text.as_str(), line.text.as_str());
    let end = tail(before, 60);
    if links::DANGLING.is_match(end) && REST_OF_LINK.is_match(text) {
        return true;
    }
    let is_ornament = |text: &str| !text.contains(char::is_alphanumeric);
    let was_wrapped = WRAPPED.contains(&before.chars().count());
    let finished = ends_sentence(before) || before.ends_with(':');
    if is_ornament(before) || is_ornament(text) || (LIST_ITEM.is_match(text) && (finished || !was_wrapped)) {
        return false;
    }
    if finished {
        return was_wrapped && !line.after_blank && !LABELLED.is_match(text);
    }
    let spaced = line.after_blank && line.page == previous.page;
    let ends_in_link = links::find(end).last().is_some_and(|link| link.span.end + 1 >= end.len());
    if ends_in_link || LABELLED.find_iter(end).last().is_some_and(|scores| scores.end() == end.len()) {
        return was_wrapped && !spaced && text.starts_with(char::is_lowercase);
    }
    let last_word = before.rsplit(' ').next().unwrap_or_default();
    let mid_sentence = !last_word.starts_with(char::is_uppercase) || last_word.ends_with(',');
    text.starts_with(char::is_lowercase)
        || if spaced { was_wrapped && mid_sentence } else { was_wrapped || mid_sentence }
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub paragraph: usize,
    pub links: Vec<Link>,
}

pub fn sentences(paragraphs: &[String]) -> Vec<Sentence<'_>> {
    let mut sentences = Vec::new();
    for (paragraph, text) in paragraphs.iter().enumerate() {
        let stops = SENTENCE_END.find_iter(text).filter(|stop| {
            let (before, after) = (tail(&text[..stop.start()], 8), &text[stop.end()..]);
            let abbreviated = ABBREVIATION.is_match(before)
                || (BEFORE_NUMBER.is_match(before) && after.starts_with(char::is_numeric));
            let is_leader = stop.as_str().starts_with("....") && after.starts_with(char::is_numeric);
            !(is_leader || (abbreviated && stop.as_str() == ". "))
        });
        // A stat line has no full stop, yet prose may follow it on the same line.
        let stat_lines = LABELLED.find_iter(text).filter(|scores| {
            text[scores.end()..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_uppercase))
        });
        let mut ends: Vec<usize> =
            stops.chain(stat_lines).map(|found| found.end()).chain([text.len()]).collect();
        ends.sort_unstable();
        let mut start = 0;
        for end in ends {
            let text = text[start..end].trim();
            sentences.extend((!text.is_empty()).then(|| Sentence {
                text,
                paragraph,
                links: links::find(text),
            }));
            start = end;
        }
    }
    sentences
}
