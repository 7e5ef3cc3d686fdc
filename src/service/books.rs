//! Parsed books, shared among campaigns in a cache of bounded size.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder};

use super::workers::Lane;
use super::{Error, Service};
use crate::adventure::shelf::{BUNDLED, Book};
use crate::store::{self, Place};
use crate::text::Name;

/// The memory for parsed books: some sixty real ones, or one or two of the largest allowed.
const CACHED_BYTES: usize = 64 << 20;

#[derive(Clone)]
struct ByFootprint;

impl Weighter<Name, Arc<Book>> for ByFootprint {
    fn weight(&self, _: &Name, book: &Arc<Book>) -> u64 {
        // The cache would turn away a book that filled it, which would then be parsed again at every press.
        (book.adventure.footprint + 1024).min(CACHED_BYTES / 10 * 9) as u64
    }
}

pub struct Books(Cache<Name, Arc<Book>, ByFootprint>);

impl Books {
    pub fn new() -> Self {
        // With more shards, a large book would outweigh its shard and never be kept.
        let options = OptionsBuilder::new()
            .shards(1)
            .estimated_items_capacity(64)
            .weight_capacity(CACHED_BYTES as u64)
            .build();
        let options = options.expect("both capacities are given");
        Self(Cache::with_options(
            options,
            ByFootprint,
            DefaultHashBuilder::default(),
            DefaultLifecycle::default(),
        ))
    }
}

impl Service {
    pub(super) async fn book(&self, place: Place, hash: &Name) -> Result<Arc<Book>, Error> {
        if let Some(bundled) = BUNDLED.iter().map(|bundled| bundled.book()).find(|book| book.hash == *hash) {
            return Ok(bundled.clone());
        }
        if let Some(book) = self.books.0.get(hash) {
            return Ok(book);
        }
        // Taken before the text is read, so that only one is in memory however many wait.
        let permit = self.workers.wait(Lane::Parse, place).await?;
        let read = async {
            let source = self.store.book(hash).await?;
            let source = source.ok_or_else(|| store::Error::Unreadable("a book is missing".into()))?;
            Ok(Arc::new(permit.run(move || Book::reopen(&source)).await))
        };
        self.books.0.get_or_insert_async(hash, read).await
    }
}
