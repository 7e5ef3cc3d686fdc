//! A book as lines, with the differences between editors taken out.

use unicode_normalization::UnicodeNormalization;

use crate::text::tidy;

/// A line that is not blank.
#[derive(Debug)]
pub struct Line {
    /// Trimmed, with single spaces.
    pub text: String,
    /// Set well in from the margin, as page numbers and centred headings are.
    pub inset: bool,
    pub after_blank: bool,
    pub page: usize,
}

const INSET_COLUMNS: usize = 12;

pub fn split(text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    for (page, text) in text.split('\u{c}').enumerate() {
        let mut after_blank = true;
        for raw in text.split(['\n', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}']) {
            let text = plain(raw);
            let blank = text.is_empty();
            if !blank {
                let margin = raw.chars().take_while(|c| c.is_whitespace());
                let inset = margin.map(|c| if c == '\t' { 4 } else { 1 }).sum::<usize>() >= INSET_COLUMNS;
                lines.push(Line { text, inset, after_blank, page });
            }
            after_blank = blank;
        }
    }
    lines
}

/// Also undoes typesetting: ligatures, wide forms, soft hyphens and accents set apart from their letters.
fn plain(raw: &str) -> String {
    if raw.is_ascii() {
        return tidy(raw);
    }
    let mut letters = String::with_capacity(raw.len());
    for c in raw.nfc() {
        match c {
            '\u{fb00}'..='\u{fb06}' | '\u{ff01}'..='\u{ff5e}' => letters.extend(c.nfkc()),
            '\u{ad}' => {}
            _ => letters.push(c),
        }
    }
    tidy(&letters)
}
