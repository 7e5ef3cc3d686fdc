//! The command line: one file for each subcommand.

mod check;
mod files;
mod import;
mod map;
mod odds;
mod playtest;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text;

#[derive(Parser)]
#[command(version, about, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report every fault in an adventure, with a repair for each
    Check(check::Args),
    /// Play many whole games of an adventure, and report how they went
    Playtest(playtest::Args),
    /// Work out the chance to win a fight
    Odds(odds::Args),
    /// Draw an adventure as SVG
    Map(map::Args),
    /// Convert a numbered gamebook into an adventure
    Import(import::Args),
}

/// Runs the subcommand that the process was started with.
pub fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        complain(&error);
        ExitCode::FAILURE
    })
}

fn complain(error: &anyhow::Error) {
    eprintln!("error: {}", text::printable(&format!("{error:#}")));
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Playtest(args) => playtest::run(&args),
        Command::Odds(args) => odds::run(&args),
        Command::Map(args) => map::run(&args),
        Command::Import(args) => import::run(args),
    }
}
