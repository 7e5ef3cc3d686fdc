//! A server's own books.

use std::time::Duration;

use super::{Answer, Caller, Error, Service, offload};
use crate::adventure::Finding;
use crate::adventure::limits::MAX_FILE_BYTES;
use crate::adventure::shelf::{BUNDLED, Book, Bundled, Listing};
use crate::authoring::check;
use crate::authoring::import::{self, ImportError};
use crate::commands::{Upload, unknown};
use crate::store;
use crate::text::{self, escape};
use crate::view;
use crate::view::library::Review;

pub const MAX_BOOKS: usize = 100;
/// How long an upload may wait for those before it.
const TIMEOUT: Duration = Duration::from_secs(120);

fn own_guild(caller: &Caller) -> Result<i64, Error> {
    match caller.place.guild.filter(|_| !caller.place.is_private()) {
        None => Err(Error::declined("A library belongs to a server. Use this command in one.")),
        Some(_) if !caller.manages_server => {
            Err(Error::declined("Changing the library needs the Manage Server permission."))
        }
        Some(guild) => Ok(guild),
    }
}

fn unreadable(error: &ImportError) -> Error {
    Error::Declined(format!(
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
    pub(super) async fn shelf(&self, caller: &Caller) -> store::Result<Vec<Listing>> {
        let mut shelf: Vec<Listing> = BUNDLED.iter().map(Bundled::listing).collect();
        if let Some(guild) = caller.place.guild {
            shelf.extend(self.store.shelf(guild).await?);
        }
        Ok(shelf)
    }

    pub(super) async fn list_shelf(&self, caller: &Caller) -> Result<Answer, Error> {
        Ok(view::library::shelf(&self.shelf(caller).await?).into())
    }

    /// Shelves a file. `download` is awaited only once the caller and the size have passed, and fails with its reason.
    pub async fn shelve(
        &self,
        caller: &Caller,
        upload: &Upload,
        download: impl Future<Output = Result<Vec<u8>, String>>,
    ) -> Answer {
        self.try_shelve(caller, upload, download).await.unwrap_or_else(|error| error.answer(caller))
    }

    async fn try_shelve(
        &self,
        caller: &Caller,
        upload: &Upload,
        download: impl Future<Output = Result<Vec<u8>, String>>,
    ) -> Result<Answer, Error> {
        let guild = own_guild(caller)?;
        if upload.bytes > MAX_FILE_BYTES {
            return Err(unreadable(&ImportError::FileTooLarge));
        }
        // Held from the download on, so that only one upload is in memory.
        let _thread =
            tokio::time::timeout(TIMEOUT, self.uploading.acquire()).await.map_err(|_| Error::Crowded)?;
        let (bytes, name) = (download.await.map_err(Error::Declined)?, upload.name.clone());
        let (review, listing) =
            offload(move || review(&bytes, &name)).await.map_err(|error| unreadable(&error))?;
        let mut replaces = false;
        if let Some(listing) = &listing {
            let shelf = self.store.shelf(guild).await?;
            let replaced = shelf.iter().find(|old| text::same(&old.title, &listing.title));
            replaces = replaced.is_some();
            if !replaces && shelf.len() >= MAX_BOOKS {
                return Err(Error::Declined(format!(
                    "A server's shelf holds {MAX_BOOKS} books. Make room with `/library remove`."
                )));
            }
            self.store.shelve(guild, listing, &review.source, replaced, MAX_BOOKS).await?;
        }
        let changed = listing.is_some();
        let message = offload(move || {
            view::library::reviewed(review, listing.as_ref().map(|listing| (listing, replaces)))
        });
        Ok(Answer { changed, ..message.await.into() })
    }

    pub(super) async fn unshelve(&self, caller: &Caller, typed: &str) -> Result<Answer, Error> {
        let guild = own_guild(caller)?;
        let shelf = self.store.shelf(guild).await?;
        let by_key = shelf.iter().find(|listing| listing.key == typed);
        let Some(listing) = by_key.or_else(|| text::pick(typed, &shelf, |listing| &listing.title)) else {
            let titles = shelf.iter().map(|listing| listing.title.as_str());
            return Err(Error::Declined(escape(&unknown("book of this server's own", typed, titles))));
        };
        self.store.unshelve(guild, &listing.hash).await?;
        Ok(Answer { changed: true, ..view::library::removed(&listing.title).into() })
    }
}
