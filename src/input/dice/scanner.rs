//! Steps through typed dice, and says what is wrong with them.

use crate::text::{self, Name};

/// In characters, with the comments.
pub const MAX_LENGTH: usize = 200;
/// In all the rolls of one request, before any explode or are rolled again.
pub const MAX_DICE: u32 = 100;
pub const MAX_ROLLS: u32 = 20;
pub const MAX_SIDES: u32 = 10_000;
pub const MAX_NUMBER: u32 = 1_000_000_000;
const QUOTED_CHARS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    NoDice,
    TooLong,
    TooManyDice,
    TooManyRolls,
    Sides,
    NumberTooLarge,
    TotalTooLarge,
    DividesByZero,
    /// It keeps or drops more than this many dice, or leaves none.
    Keep(u32),
    /// No face, or more than half of the faces, would explode or be rolled again without end.
    Faces,
    /// As in `3d6!>5`, which some mean as a target and others as the faces that explode.
    ExplodesOrTarget,
    Unfinished(Missing),
    Unreadable(Name),
    /// A word stands where a number should, and names none of the scores that were given.
    UnknownScore(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Term,
    Number,
    Sides,
    Bracket,
}

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub rest: &'a str,
}

impl Scanner<'_> {
    /// Takes the first of these that comes next, in any case and after any space.
    ///
    /// Letters are not taken from the start of a longer word, as the `d` of `damage` would be.
    pub fn take(&mut self, options: &[&str]) -> bool {
        let rest = self.rest.trim_start();
        for option in options {
            let Some((next, after)) = rest.split_at_checked(option.len()) else { continue };
            let splits_word = option.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
            if next.eq_ignore_ascii_case(option) && !splits_word {
                self.rest = after;
                return true;
            }
        }
        false
    }

    /// A number too long to read is past every limit.
    pub fn number(&mut self) -> Option<u32> {
        let rest = self.rest.trim_start();
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if !digits.is_empty() {
            self.rest = after;
            return Some(digits.parse().unwrap_or(u32::MAX));
        }
        let mut words = (1..).zip(crate::input::numbers::WORDS);
        words.find(|(_, word)| self.take(&[word])).map(|(number, _)| number)
    }

    pub fn is_at(&self, options: &[&str]) -> bool {
        let mut ahead = *self;
        ahead.take(options)
    }

    pub fn is_at_space(&self) -> bool {
        self.rest.starts_with(' ')
    }

    pub fn is_at_word(&self) -> bool {
        self.rest.trim_start().starts_with(char::is_alphabetic)
    }

    pub fn unreadable(&self) -> Error {
        Error::Unreadable(text::clip(self.rest.trim_start(), QUOTED_CHARS).into())
    }

    pub fn expected(&self, missing: Missing) -> Error {
        if self.rest.trim_start().is_empty() { Error::Unfinished(missing) } else { self.unreadable() }
    }
}
