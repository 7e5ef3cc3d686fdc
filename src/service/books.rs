//! Parsed books, shared among campaigns in a cache of bounded size.

use std::sync::Arc;

use super::cache::{WeighedCache, weighed_cache};
use super::workers::Lane;
use super::{Error, Service};
use crate::adventure::Adventure;
use crate::adventure::shelf::{Book, Bundled};
use crate::store::{self, Place};
use crate::text::Name;

/// The memory for parsed books: some sixty real ones, or one or two of the largest allowed.
const CACHED_BYTES: usize = 64 << 20;

pub struct Books(WeighedCache<Name, Arc<Book>>);

impl Books {
    pub fn new() -> Self {
        Self(weighed_cache(CACHED_BYTES, |book| book.adventure.footprint))
    }
}

impl Service {
    pub(super) async fn book(&self, place: Place, hash: &Name) -> Result<Arc<Book>, Error> {
        if let Some(bundled) = Bundled::with_hash(hash) {
            return Ok(bundled.book().clone());
        }
        if let Some(book) = self.books.0.get(hash) {
            return Ok(book);
        }
        // Taken before the text is read, so that only one is in memory however many wait.
        let permit = self.workers.wait(Lane::Parse, place).await?;
        let read = async {
            let source = self.store.book(hash).await?;
            let source = source.ok_or_else(|| store::Error::Unreadable("a book is missing".into()))?;
            let adventure = permit.run(move || Adventure::reopen(&source)).await;
            Ok(Arc::new(Book { hash: hash.clone(), adventure }))
        };
        self.books.0.get_or_insert_async(hash, read).await
    }
}
