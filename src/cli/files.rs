//! Reading the files that subcommands are given.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::adventure::limits::MAX_FILE_BYTES;
use crate::adventure::shelf::{Book, Bundled};
use crate::adventure::{Adventure, report};
use crate::text;

/// Reads a file, refusing quickly one that is over `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() <= limit, "{} is over the limit of {} MiB", path.display(), limit >> 20);
    Ok(bytes)
}

/// The text of a file, or else of the bundled book with that name.
pub fn source(name_or_path: &Path) -> Result<String> {
    // A mistyped path must not be taken for part of a title.
    let is_name = name_or_path.extension().is_none() && name_or_path.components().count() == 1;
    match name_or_path.to_str().filter(|_| is_name && !name_or_path.is_file()).and_then(Bundled::named) {
        Some(bundled) => Ok(bundled.source.to_owned()),
        None => Ok(text::decode(&read(name_or_path, MAX_FILE_BYTES)?)),
    }
}

/// A book and its [`source`], if there is no error in its writing.
pub fn book(name_or_path: &Path) -> Result<(String, Book)> {
    let source = source(name_or_path)?;
    let adventure = Adventure::parse(&source).map_err(|findings| {
        let name = name_or_path.to_string_lossy();
        anyhow!("{name} has {}\n\n{}", report::tally(&findings), report::render(&name, &source, &findings))
    })?;
    let book = Book::new(&source, adventure);
    Ok((source, book))
}
