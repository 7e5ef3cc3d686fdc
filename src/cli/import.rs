//! `cygni import`: a numbered gamebook in, an adventure out.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::files;
use crate::adventure::import;
use crate::adventure::limits::MAX_FILE_BYTES;
use crate::text;

#[derive(clap::Args)]
pub struct Args {
    /// The book, as .txt, .docx or Markdown
    file: PathBuf,
    /// Where to write the adventure [default: standard output]
    #[arg(short, long, value_name = "BOOK.md")]
    output: Option<PathBuf>,
}

pub fn run(Args { file, output }: Args) -> Result<ExitCode> {
    let bytes = files::read(&file, MAX_FILE_BYTES)?;
    let upload = import::read(&bytes, &file.to_string_lossy())
        .with_context(|| format!("cannot import {}", file.display()))?;
    match output {
        Some(output) => {
            let overwrites = is_same_file(&file, &output).unwrap_or(false);
            ensure!(!overwrites, "{} is the book being imported; give -o another name", output.display());
            std::fs::write(&output, &upload.markdown)
                .with_context(|| format!("cannot write {}", output.display()))?;
        }
        None => print(&upload.markdown)?,
    }
    match upload.report {
        Some(report) => eprintln!("{report}"),
        None => eprintln!("This is already an adventure, so nothing was converted."),
    }
    Ok(ExitCode::SUCCESS)
}

fn print(markdown: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    let shown = if stdout.is_terminal() { &text::printable(markdown) } else { markdown };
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
