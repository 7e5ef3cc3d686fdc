//! A book's text under its hash, and the books that are compiled in.

use std::sync::{Arc, LazyLock};

use sha2::{Digest, Sha256};

use super::Adventure;
use crate::text::Name;

/// An adventure with the hash of its exact text, to which campaigns are pinned.
#[derive(Debug)]
pub struct Book {
    pub hash: Name,
    pub adventure: Adventure,
}

impl Book {
    pub fn new(source: &str, adventure: Adventure) -> Self {
        Self { hash: hex::encode(Sha256::digest(source)).into(), adventure }
    }

    /// Opens a text that was accepted once.
    pub fn reopen(source: &str) -> Self {
        Self::new(source, Adventure::reopen(source))
    }
}

pub struct Bundled {
    /// The name of its file.
    pub key: &'static str,
    pub source: &'static str,
    book: LazyLock<Arc<Book>>,
}

impl Bundled {
    pub fn book(&self) -> &Arc<Book> {
        &self.book
    }

    pub fn listing(&self) -> Listing {
        Listing { key: self.key.into(), ..Listing::of(&self.book) }
    }

    /// The bundled book with this file name or title, or the only one whose title contains it.
    pub fn named(typed: &str) -> Option<&'static Self> {
        let by_key = BUNDLED.iter().find(|bundled| crate::text::same(bundled.key, typed));
        by_key.or_else(|| crate::text::pick(typed, &BUNDLED, |bundled| &bundled.book.adventure.title))
    }
}

macro_rules! bundle {
    ($key:literal) => {{
        const SOURCE: &str = include_str!(concat!("../../content/adventures/", $key, ".md"));
        Bundled { key: $key, source: SOURCE, book: LazyLock::new(|| Arc::new(Book::reopen(SOURCE))) }
    }};
}

/// The first is what a bare `/play` starts.
pub static BUNDLED: [Bundled; 3] = [bundle!("starter"), bundle!("aleph-cygni"), bundle!("rebel-operation")];

/// What a shelf shows of a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Short enough for a button: a bundled book's key, or the start of the hash.
    pub key: Name,
    pub hash: Name,
    pub title: Name,
    pub blurb: String,
    pub passages: usize,
    pub minutes: usize,
}

impl Listing {
    pub fn of(book: &Book) -> Self {
        let Book { hash, adventure, .. } = book;
        Self {
            key: Self::key_of(hash),
            hash: hash.clone(),
            title: adventure.title.clone(),
            blurb: crate::text::clip(&adventure.blurb, 500),
            passages: adventure.passages.len(),
            minutes: adventure.minutes(),
        }
    }

    pub fn key_of(hash: &str) -> Name {
        hash.get(..12).unwrap_or(hash).into()
    }
}
