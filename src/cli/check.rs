//! `cygni check`: every fault in one or more books.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::files;
use crate::adventure::{Finding, report};
use crate::authoring::check::check;
use crate::text;

#[derive(clap::Args)]
pub struct Args {
    /// Adventures in Markdown, or the names of bundled ones
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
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
        files::print(&if findings.is_empty() {
            format!("{name}: {passages}, no faults\n")
        } else {
            let faults = report::render(&name, &source, &findings);
            format!("{faults}\n{name}: {passages}, {}\n", report::tally(&findings))
        })?;
    }
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
