//! A line of a message, as typed spans. Nothing here is escaped or marked up: each front end does that its own way.

use std::fmt::Display;

use smol_str::ToSmolStr;

use crate::campaign::PlayerId;
use crate::rules::sheet::Score;
use crate::text::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String),
    Strong(Name),
    Emphasis(Name),
    Struck(Name),
    /// Something to type or copy, such as a command.
    Code(Name),
    /// CommonMark that is safe as it stands: a parsed book's, or our own. Never what a user typed.
    Prose(String),
    /// The face of a six-sided die.
    Die(u8, Team),
    /// Its numbers must be written beside it.
    Gauge(Score, Team),
    Mention(PlayerId),
    /// A moment, in seconds since 1970. It is shown as the time until then.
    Time(i64),
}

/// Whose die or gauge it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Heroes,
    Foes,
}

impl Team {
    pub fn other(self) -> Self {
        match self {
            Self::Heroes => Self::Foes,
            Self::Foes => Self::Heroes,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Size {
    Small,
    #[default]
    Normal,
    Large,
}

pub fn strong(words: impl Display) -> Span {
    Span::Strong(words.to_smolstr())
}

pub fn emphasis(words: impl Display) -> Span {
    Span::Emphasis(words.to_smolstr())
}

pub fn struck(words: impl Display) -> Span {
    Span::Struck(words.to_smolstr())
}

pub fn code(words: impl Display) -> Span {
    Span::Code(words.to_smolstr())
}

pub fn prose(markdown: impl Into<String>) -> Span {
    Span::Prose(markdown.into())
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    spans: Vec<Span>,
    pub size: Size,
}

/// Makes a [`Line`] of its parts, as in `say![strong(hero), " has ", pills, " left."]`.
macro_rules! say {
    ($($part:expr),+ $(,)?) => {{
        let mut line = $crate::view::line::Line::default();
        $(line.push(&$part);)+
        line
    }};
}
pub(crate) use say;

impl Line {
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    #[must_use]
    pub fn small(self) -> Self {
        Self { size: Size::Small, ..self }
    }

    #[must_use]
    pub fn large(self) -> Self {
        Self { size: Size::Large, ..self }
    }

    pub fn push(&mut self, part: impl Part) {
        part.add_to(self);
    }

    pub fn join(parts: impl IntoIterator<Item = impl Part>, separator: &str) -> Self {
        let mut line = Self::default();
        for part in parts {
            if !line.is_empty() {
                line.push(separator);
            }
            line.push(part);
        }
        line
    }
}

/// What a line can be made of. Strings and numbers are plain text, and `None` is nothing.
pub trait Part {
    fn add_to(&self, line: &mut Line);

    fn into_line(self) -> Line
    where
        Self: Sized,
    {
        say![self]
    }
}

impl Part for str {
    fn add_to(&self, line: &mut Line) {
        match line.spans.last_mut() {
            _ if self.is_empty() => {}
            Some(Span::Text(text)) => text.push_str(self),
            _ => {
                // More text usually follows.
                let mut text = String::with_capacity(self.len() + 24);
                text.push_str(self);
                line.spans.push(Span::Text(text));
            }
        }
    }
}

impl Part for Span {
    fn add_to(&self, line: &mut Line) {
        match self {
            Self::Text(text) => line.push(text),
            _ => line.spans.push(self.clone()),
        }
    }
}

impl Part for Line {
    fn add_to(&self, line: &mut Line) {
        self.spans.iter().for_each(|span| line.push(span));
    }

    fn into_line(self) -> Line {
        self
    }
}

impl<T: Part + ?Sized> Part for &T {
    fn add_to(&self, line: &mut Line) {
        (**self).add_to(line);
    }
}

impl<T: Part> Part for Option<T> {
    fn add_to(&self, line: &mut Line) {
        if let Some(part) = self {
            part.add_to(line);
        }
    }
}

impl Part for String {
    fn add_to(&self, line: &mut Line) {
        self.as_str().add_to(line);
    }
}

impl Part for Name {
    fn add_to(&self, line: &mut Line) {
        self.as_str().add_to(line);
    }
}

macro_rules! numbers_are_parts {
    ($($number:ty),+) => {$(
        impl Part for $number {
            fn add_to(&self, line: &mut Line) {
                self.to_smolstr().add_to(line);
            }
        }
    )+};
}
numbers_are_parts!(u8, u16, u32, u64, usize, i32, i64);

/// A die's face for a front end that has only text.
pub fn die_glyph(face: u8) -> char {
    ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'][usize::from(face.clamp(1, 6)) - 1]
}

/// How many of a gauge's cells are lit. It is empty only at 0, and full only when nothing has been lost.
pub fn lit_cells(score: Score, cells: i32) -> i32 {
    match score.now {
        ..=0 => 0,
        now if now >= score.initial => cells,
        now => ((now * cells + score.initial / 2) / score.initial).clamp(1, cells - 1),
    }
}

/// A gauge for a front end that has only text.
pub fn gauge_glyphs(score: Score, team: Team) -> &'static str {
    let gauges = match team {
        Team::Heroes => ["▱▱▱▱▱", "▰▱▱▱▱", "▰▰▱▱▱", "▰▰▰▱▱", "▰▰▰▰▱", "▰▰▰▰▰"],
        Team::Foes => ["▽▽▽▽▽", "▼▽▽▽▽", "▼▼▽▽▽", "▼▼▼▽▽", "▼▼▼▼▽", "▼▼▼▼▼"],
    };
    gauges[lit_cells(score, 5) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gauge_is_empty_only_at_nothing_and_full_only_when_unhurt() {
        let gauges = [0, 1, 12, 23, 24].map(|now| gauge_glyphs(Score { now, initial: 24 }, Team::Heroes));
        assert_eq!(gauges, ["▱▱▱▱▱", "▰▱▱▱▱", "▰▰▰▱▱", "▰▰▰▰▱", "▰▰▰▰▰"]);
    }

    #[test]
    fn neighbouring_text_is_one_span_so_that_it_is_escaped_as_a_whole() {
        let line = say![12, say![". ", None::<Line>], "Go", strong("on")];
        assert_eq!(line.spans(), [Span::Text("12. Go".into()), strong("on")]);
    }
}
