//! Which of some known names a player meant.

use crate::rules::catalogue::Side;
use crate::text;

/// The most names that are offered when it is not clear which was meant.
const MAX_CANDIDATES: usize = 4;
/// Fewer letters than this say too little, unless they start the name or are a whole word of it.
const SHORTEST_PART: usize = 3;
const SHORTEST_START: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found<T> {
    /// The whole name, whatever its case, spacing or accents.
    Exact(T),
    /// An obvious short form, which fits no other name.
    Short(T),
    /// Names that may have been meant, if there are any.
    Unsure(Vec<T>),
}

impl<T> Found<T> {
    /// The entry, if it was named in full or by an obvious short form. Otherwise the candidates.
    pub fn obvious(self) -> Result<T, Vec<T>> {
        match self {
            Self::Exact(entry) | Self::Short(entry) => Ok(entry),
            Self::Unsure(candidates) => Err(candidates),
        }
    }

    /// The entry, if it was named in full: for whatever removes or replaces it. Otherwise the candidates.
    pub fn exact(self) -> Result<T, Vec<T>> {
        match self {
            Self::Exact(entry) => Ok(entry),
            Self::Short(entry) => Err(vec![entry]),
            Self::Unsure(candidates) => Err(candidates),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Identical,
    SameButForCase,
    Same,
    /// A long name as a suggestion shows it, with its end cut off.
    Clipped,
    ShortForm,
    Contains,
    /// With the number of slips.
    Misspelt(usize),
}

/// Finds the entry that `typed` names. Of entries with identical names, the first is taken.
pub fn find<T>(typed: &str, known: impl IntoIterator<Item = T>, name: impl Fn(&T) -> &str) -> Found<T> {
    let typed = Typed::new(typed);
    let mut ranked = Vec::new();
    for entry in known {
        match typed.likeness(name(&entry)) {
            Some(Likeness::Identical) => return Found::Exact(entry),
            Some(likeness) => ranked.push((likeness, entry)),
            None => {}
        }
    }
    ranked.sort_by_key(|(likeness, _)| *likeness);
    let Some(&(best, _)) = ranked.first() else { return Found::Unsure(Vec::new()) };
    let mut candidates: Vec<T> = Vec::new();
    for (likeness, entry) in ranked {
        let is_repeat = candidates.iter().any(|earlier| name(earlier) == name(&entry));
        if likeness == best && !is_repeat && candidates.len() < MAX_CANDIDATES {
            candidates.push(entry);
        }
    }
    if candidates.len() > 1 {
        return Found::Unsure(candidates);
    }
    match best {
        Likeness::Identical | Likeness::SameButForCase | Likeness::Same | Likeness::Clipped => {
            Found::Exact(candidates.remove(0))
        }
        Likeness::ShortForm => Found::Short(candidates.remove(0)),
        Likeness::Contains | Likeness::Misspelt(_) => Found::Unsure(candidates),
    }
}

/// The names in a list such as `Ann, Bob and Cat`.
pub fn listed(typed: &str) -> impl Iterator<Item = &str> {
    let parts = typed.split([',', ';', '&', '+']).flat_map(|part| part.split(" and "));
    parts.map(str::trim).filter(|part| !part.is_empty())
}

/// Whether the words mean all the heroes of a side.
pub fn is_side(typed: &str, side: Side) -> bool {
    let name = match side {
        Side::Rebel => "rebel",
        Side::Imperial => "imperial",
    };
    text::fold(typed).trim_start_matches("the").trim_end_matches('s') == name
}

/// Whether two names have the same numbers and signs, so that one could be a slip for the other.
pub fn same_figures(a: &str, b: &str) -> bool {
    let figures = |name: &str| text::key(name).replace(char::is_alphabetic, "");
    figures(a) == figures(b)
}

struct Typed<'a> {
    text: &'a str,
    lowercase: String,
    key: String,
    words: Vec<String>,
}

impl<'a> Typed<'a> {
    fn new(text: &'a str) -> Self {
        let words = text::words(text);
        Self { text, lowercase: text::tidy(text).to_lowercase(), key: words.concat(), words }
    }

    fn likeness(&self, name: &str) -> Option<Likeness> {
        if name == self.text {
            return Some(Likeness::Identical);
        } else if name.to_lowercase() == self.lowercase {
            return Some(Likeness::SameButForCase);
        } else if self.key.is_empty() {
            return None;
        }
        let words = text::words(name);
        let key = words.concat();
        if key == self.key {
            Some(Likeness::Same)
        } else if self.is_clipped() && key.starts_with(&self.key) {
            Some(Likeness::Clipped)
        } else if self.is_short_for(&words) || self.key.strip_suffix('s') == Some(&key) {
            Some(Likeness::ShortForm)
        } else if self.key.len() >= SHORTEST_PART && key.contains(&self.key) {
            Some(Likeness::Contains)
        } else {
            text::slips(&self.key, &key).map(Likeness::Misspelt)
        }
    }

    /// A short text that trails off is only a short form.
    fn is_clipped(&self) -> bool {
        const SHORTEST_CLIPPED: usize = 70;
        self.text.ends_with('…') && text::width(self.text) >= SHORTEST_CLIPPED
    }

    /// Whether each typed word is, or starts, a word of the name, in order. A number must be whole.
    fn is_short_for(&self, name: &[String]) -> bool {
        if self.key.chars().count() < SHORTEST_START {
            return false;
        }
        let mut name = name.iter().enumerate();
        self.words.iter().all(|typed| {
            name.any(|(place, word)| {
                let shortest = if place == 0 { SHORTEST_START } else { SHORTEST_PART };
                let is_part = typed.chars().count() >= shortest && typed.chars().all(char::is_alphabetic);
                word == typed || (is_part && word.starts_with(typed))
            })
        })
    }
}
