//! The command line: one file for each subcommand.

mod files;
mod import;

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
    /// Convert a numbered gamebook into an adventure
    Import(import::Args),
}

/// Runs the subcommand that the process was started with.
pub fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        eprintln!("error: {}", text::printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Import(args) => import::run(args),
    }
}
