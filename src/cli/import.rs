//! `cygni import`: a numbered gamebook in, an adventure out.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::files;
use crate::adventure::limits::MAX_FILE_BYTES;
use crate::authoring::import;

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
    files::write(&upload.markdown, output.as_deref(), &file)?;
    match upload.report {
        Some(report) => eprintln!("{report}"),
        None => eprintln!("This is already an adventure, so nothing was converted."),
    }
    Ok(ExitCode::SUCCESS)
}
