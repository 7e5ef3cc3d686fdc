//! `cygni check`: every fault in one or more books.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::files;
use crate::adventure::check::check;
use crate::adventure::{Finding, report};
use crate::text;

#[derive(clap::Args)]
pub struct Args {
    /// Adventures in Markdown, or the names of bundled ones
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut out = std::io::stdout().lock();
    let mut failed = false;
    for path in &args.files {
        let source = match files::source(path) {
            Ok(source) => source,
            Err(error) => {
                failed = true;
                super::complain(&error);
                continue;
            }
        };
        let name = text::tidy(&path.to_string_lossy());
        let (book, findings) = check(&source);
        failed |= findings.iter().any(Finding::is_error);
        let passages = report::count(book.passages.len(), "passage");
        if findings.is_empty() {
            writeln!(out, "{name}: {passages}, no faults")?;
        } else {
            writeln!(out, "{}", report::render(&name, &source, &findings))?;
            writeln!(out, "{name}: {passages}, {}", report::tally(&findings))?;
        }
    }
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
