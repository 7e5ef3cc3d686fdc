//! `cygni check`: every fault in one or more books.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::files::{self, Source};
use crate::adventure::{Finding, report, sort_findings};
use crate::authoring::check::check;
use crate::authoring::pictures::Collector;
use crate::text;

#[derive(clap::Args)]
pub struct Args {
    /// Adventures in Markdown, folders or .zip files that hold one with its pictures, or the names of bundled ones
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut failed = false;
    for path in &args.files {
        let found = match Source::find(path) {
            Ok(found) => found,
            Err(error) => {
                failed = true;
                super::print_error(&error);
                continue;
            }
        };
        let source = found.text();
        let (book, mut findings) = check(&source);
        let mut name = path.to_string_lossy().into_owned();
        if let Source::Saved(found) = found {
            findings.extend(Collector::new(&book, found.folder).collect_all().findings);
            sort_findings(&mut findings);
            name = found.name;
        }
        let name = text::tidy(&name);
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
