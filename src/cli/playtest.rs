//! `cygni playtest`: how a book goes, over many whole games.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::files;
use crate::authoring::playtest::{self, Plan, Tester};
use crate::rules::MAX_PARTY;
use crate::text;

const MAX_GAMES: u64 = 1_000_000_000;
const BAR_STEPS: u64 = 1_000;

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's file, or the name of a bundled one
    file: PathBuf,
    /// Games for each of the three players
    #[arg(long, value_name = "N", default_value_t = 10_000, allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// Heroes in the party
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = value_parser!(u8).range(1..=MAX_PARTY as i64))]
    party: u8,
    /// The seed of the first game
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// Games in which to explore and learn the book first [default: by its size]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u64).range(0..=MAX_GAMES))]
    practice: Option<u64>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let book = files::adventure(&args.file)?;
    let plan = Plan { games: args.games, party: args.party.into(), seed: args.seed, practice: args.practice };
    // The bar goes to standard error, and only if that is a terminal.
    let bar =
        ProgressBar::new(BAR_STEPS).with_style(ProgressStyle::with_template("{msg:12} {bar:40} {percent}%")?);
    let report = playtest::run(&book, &plan, |tester, done| {
        bar.set_position((done * BAR_STEPS as f64) as u64);
        bar.set_message(match tester {
            Tester::Practice => "Practice",
            Tester::Careless => "Careless",
            Tester::FirstTimer => "First-timer",
            Tester::Best => "Best route",
        });
    });
    bar.finish_and_clear();
    let report = report.with_context(|| format!("cannot playtest {}", args.file.display()))?;
    if book.settings.manual {
        eprintln!("note: this is a `manual` book, so whatever only its prose asks for was not played");
    }
    let shown = if args.json {
        serde_json::to_string_pretty(&report)? + "\n"
    } else {
        text::printable(&report.to_string())
    };
    files::print(&shown)?;
    Ok(if report.stuck.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
