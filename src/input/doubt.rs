//! A typed name that is not clear enough to act on, and what it may have meant.

use crate::text::{self, Name};

const QUOTED_CHARS: usize = 60;

/// What the name was wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    NoteToRemove,
    Stat,
    /// A line of a typed sheet.
    Sheet,
    Hero,
    Bookmark,
    Foe,
    Card,
    CardToDrop,
    Mission,
    Option,
    Book,
    BookToRemove,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt<T = String> {
    pub topic: Topic,
    pub typed: Name,
    pub meanings: Vec<Meaning<T>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning<T> {
    pub name: Name,
    /// It is what was typed, as something that does not exist yet.
    pub is_new: bool,
    /// What to ask for instead: at first, the text that would have left no doubt.
    pub instead: T,
}

impl<T> Doubt<T> {
    pub fn among(topic: Topic, typed: &str, meanings: impl IntoIterator<Item = (Name, T)>) -> Self {
        let meanings = meanings.into_iter().map(|(name, instead)| Meaning { name, is_new: false, instead });
        Self {
            topic,
            typed: text::clip(&text::tidy(typed), QUOTED_CHARS).into(),
            meanings: meanings.collect(),
        }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Doubt<U> {
        self.filter_map(|instead| Some(change(instead)))
    }

    pub fn filter_map<U>(self, mut change: impl FnMut(T) -> Option<U>) -> Doubt<U> {
        let change =
            |Meaning { name, is_new, instead }| Some(Meaning { name, is_new, instead: change(instead)? });
        Doubt {
            topic: self.topic,
            typed: self.typed,
            meanings: self.meanings.into_iter().filter_map(change).collect(),
        }
    }
}

impl Doubt {
    /// Each name is its own clear spelling.
    pub fn new<'a>(topic: Topic, typed: &str, names: impl IntoIterator<Item = &'a Name>) -> Self {
        Self::among(topic, typed, names.into_iter().map(|name| (name.clone(), name.to_string())))
    }
}
