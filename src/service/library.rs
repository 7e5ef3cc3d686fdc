//! A server's own books.

use std::time::Duration;

use super::{Answer, Asker, Service, Trouble, offload};
use crate::adventure::import::{self, ImportError};
use crate::adventure::limits::MAX_FILE_BYTES;
use crate::adventure::shelf::{BUNDLED, Book, Bundled, Listing};
use crate::adventure::{Finding, check};
use crate::cards::library::Review;
use crate::cards::{self, Reply};
use crate::commands::{Upload, unknown};
use crate::store;
use crate::text::{self, escape};

pub const MAX_BOOKS: usize = 100;
/// How long an upload may wait for those before it.
const PATIENCE: Duration = Duration::from_secs(120);

fn own_guild(asker: &Asker) -> Result<i64, Trouble> {
    match asker.place.guild.filter(|_| !asker.place.is_private()) {
        None => Err(Trouble::declined("A library belongs to a server. Use this command in one.")),
        Some(_) if !asker.manages_server => {
            Err(Trouble::declined("Changing the library needs the Manage Server permission."))
        }
        Some(guild) => Ok(guild),
    }
}

fn unreadable(error: &ImportError) -> Trouble {
    Trouble::Declined(format!(
        "That file was not added: {}",
        escape(&text::clip(&text::printable(&error.to_string()), 1000))
    ))
}

/// The book is given only if it has no errors.
fn review(bytes: &[u8], name: &str) -> Result<(Review, Option<Listing>), ImportError> {
    let import::Upload { markdown: source, report: conversion } = import::read(bytes, name)?;
    let (adventure, findings) = check::check(&source);
    let listing =
        (!findings.iter().any(Finding::is_error)).then(|| Listing::of(&Book::new(&source, adventure)));
    Ok((Review { source, findings, conversion }, listing))
}

impl Service {
    /// The bundled books, and then the server's own.
    pub(super) async fn shelf(&self, asker: &Asker) -> store::Result<Vec<Listing>> {
        let mut shelf: Vec<Listing> = BUNDLED.iter().map(Bundled::listing).collect();
        if let Some(guild) = asker.place.guild {
            shelf.extend(self.store.shelf(guild).await?);
        }
        Ok(shelf)
    }

    pub(super) async fn list_shelf(&self, asker: &Asker) -> Result<Answer, Trouble> {
        Ok(Reply { posts: cards::library::shelf(&self.shelf(asker).await?), ..Reply::default() }.into())
    }

    /// Shelves a file. `download` is awaited only once the asker and the size have passed, and fails with its reason.
    pub async fn shelve(
        &self,
        asker: &Asker,
        upload: &Upload,
        download: impl Future<Output = Result<Vec<u8>, String>>,
    ) -> Answer {
        self.try_shelve(asker, upload, download).await.unwrap_or_else(|trouble| trouble.answer(asker))
    }

    async fn try_shelve(
        &self,
        asker: &Asker,
        upload: &Upload,
        download: impl Future<Output = Result<Vec<u8>, String>>,
    ) -> Result<Answer, Trouble> {
        let guild = own_guild(asker)?;
        if upload.bytes > MAX_FILE_BYTES {
            return Err(unreadable(&ImportError::FileTooLarge));
        }
        // Held from the download on, so that only one upload is in memory.
        let _thread =
            tokio::time::timeout(PATIENCE, self.uploading.acquire()).await.map_err(|_| Trouble::Crowded)?;
        let (bytes, name) = (download.await.map_err(Trouble::Declined)?, upload.name.clone());
        let (review, listing) =
            offload(move || review(&bytes, &name)).await.map_err(|error| unreadable(&error))?;
        let mut replaces = false;
        if let Some(listing) = &listing {
            let shelf = self.store.shelf(guild).await?;
            let replaced = shelf.iter().find(|old| text::same(&old.title, &listing.title));
            replaces = replaced.is_some();
            if !replaces && shelf.len() >= MAX_BOOKS {
                return Err(Trouble::Declined(format!(
                    "A server's shelf holds {MAX_BOOKS} books. Make room with `/library remove`."
                )));
            }
            self.store.shelve(guild, listing, &review.source, replaced, MAX_BOOKS).await?;
        }
        let changed = listing.is_some();
        let message = offload(move || {
            cards::library::reviewed(review, listing.as_ref().map(|listing| (listing, replaces)))
        });
        Ok(Answer { changed, ..message.await.into() })
    }

    pub(super) async fn unshelve(&self, asker: &Asker, typed: &str) -> Result<Answer, Trouble> {
        let guild = own_guild(asker)?;
        let shelf = self.store.shelf(guild).await?;
        let by_key = shelf.iter().find(|listing| listing.key == typed);
        let Some(listing) = by_key.or_else(|| text::pick(typed, &shelf, |listing| &listing.title)) else {
            let titles = shelf.iter().map(|listing| listing.title.as_str());
            return Err(Trouble::Declined(escape(&unknown("book of this server's own", typed, titles))));
        };
        self.store.unshelve(guild, &listing.hash).await?;
        Ok(Answer { changed: true, ..cards::library::removed(&listing.title).into() })
    }
}
