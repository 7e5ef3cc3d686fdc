//! Joins wrapped lines into paragraphs.

use super::foes;
use super::lines::Line;
use super::links;
use super::wording::{ends_sentence, patterns, tail};
use crate::input::stat_line::LABELLED;

/// Text is wrapped at a width in this range. A shorter or a longer line ended where its author ended it.
const WRAPPED: std::ops::RangeInclusive<usize> = 45..=110;

patterns! {
    LIST_ITEM = r"^(?:[-–•*▪●◦>] |\(?(?:\d{1,2}|[a-f])[.)] |\d{1,2} ?[-–] ?\d{1,2}\b|\d{1,2}: )";
    REST_OF_LINK = r"^(?:[0-9§#]|(?:to|back|paragraph|section|page)\b)";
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
