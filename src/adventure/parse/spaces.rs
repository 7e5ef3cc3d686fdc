//! No-break and wide spaces after a `#` or a bullet, where Markdown takes only an ordinary space.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::adventure::Span;

static ODD_SPACE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(#{1,6}|[-*+]|[0-9]{1,2}[.)])([\p{Zs}--[ ]])").expect("a valid pattern")
});

pub fn first_odd(source: &str) -> Option<Span> {
    let is_markup = |found: &Captures| {
        found[1].starts_with('#') || source[found.get_match().end()..].trim_start().starts_with('[')
    };
    ODD_SPACE.captures_iter(source).find(is_markup).and_then(|found| Some(found.get(2)?.range()))
}

/// The text with ordinary spaces there. Every byte keeps its place, so findings still point into the original.
pub fn made_ordinary(source: &str) -> String {
    ODD_SPACE
        .replace_all(source, |found: &Captures| found[1].to_owned() + &" ".repeat(found[2].len()))
        .into_owned()
}
