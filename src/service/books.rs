//! Parsed books, shared among campaigns in a cache of bounded size.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder};

use super::offload;
use crate::adventure::shelf::{BUNDLED, Book};
use crate::store::{self, Store};
use crate::text::Name;

/// The text that is kept parsed: some forty real books, or two of the largest allowed.
const CACHED_BYTES: usize = 96 << 20;

#[derive(Clone)]
struct ByLength;

impl Weighter<Name, Arc<Book>> for ByLength {
    fn weight(&self, _: &Name, book: &Arc<Book>) -> u64 {
        book.adventure.footprint as u64 + 1024
    }
}

pub struct Books(Cache<Name, Arc<Book>, ByLength>);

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
            ByLength,
            DefaultHashBuilder::default(),
            DefaultLifecycle::default(),
        ))
    }

    pub async fn get(&self, store: &Store, hash: &Name) -> store::Result<Arc<Book>> {
        if let Some(bundled) = BUNDLED.iter().map(|bundled| bundled.book()).find(|book| book.hash == *hash) {
            return Ok(bundled.clone());
        }
        let read = async {
            let source = store
                .book(hash)
                .await?
                .ok_or_else(|| store::Error::Unreadable("a book is missing".into()))?;
            Ok(Arc::new(offload(move || Book::reopen(&source)).await))
        };
        self.0.get_or_insert_async(hash, read).await
    }
}
