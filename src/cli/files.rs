//! Reading and writing the files that subcommands are given.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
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

/// Writes what was made from `input` to a file, or else to standard output.
pub fn write(made: &str, output: Option<&Path>, input: &Path) -> Result<()> {
    let Some(output) = output else { return Ok(print(made)?) };
    let overwrites = is_same_file(input, output).unwrap_or(false);
    ensure!(!overwrites, "{} is the book being read; give -o another name", output.display());
    std::fs::write(output, made).with_context(|| format!("cannot write {}", output.display()))
}

/// A reader that stops early, such as `head`, is no fault.
pub fn print(made: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    let shown = if stdout.is_terminal() { &text::printable(made) } else { made };
    match stdout.write_all(shown.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

#[cfg(unix)]
fn is_same_file(a: &Path, b: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let (a, b) = (a.metadata()?, b.metadata()?);
    Ok((a.dev(), a.ino()) == (b.dev(), b.ino()))
}

#[cfg(not(unix))]
fn is_same_file(a: &Path, b: &Path) -> io::Result<bool> {
    Ok(a.canonicalize()? == b.canonicalize()?)
}
