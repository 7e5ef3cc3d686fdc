//! `cygni map`: a book drawn as SVG.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::files;
use crate::authoring::map;

#[derive(clap::Args)]
pub struct Args {
    /// An adventure in Markdown, or the name of a bundled one
    file: PathBuf,
    /// Where to write the map [default: standard output]
    #[arg(short, long, value_name = "MAP.svg")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let book = files::adventure(&args.file)?;
    files::write(&map::draw(&book), args.output.as_deref(), &args.file)?;
    Ok(ExitCode::SUCCESS)
}
