//! Drives the real binary over loopback, beside a bare poise bot, and prints its costs as ratios. Linux only.
//!
//! `cargo bench --bench bot -- [ROW]... [--scale 0.1]`

mod commands;
#[path = "../../examples/floor.rs"]
mod floor;
mod rig;
mod rows;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, ValueEnum)]
enum Row {
    Roll,
    Round,
    /// One hero's press in a fight of four
    Party,
    /// The start of that fight, with its odds
    Opening,
    Luck,
    Choice,
    /// A long campaign against a new one
    Aged,
    /// A full database against an empty one
    Crowded,
    Memory,
    /// The slowest answers, under steady load beside heavy requests
    Tail,
    /// A hundred votes in five seconds, with Discord's real latency
    Votes,
    /// Every command, on small and large inputs
    Commands,
}

#[derive(Parser)]
struct Settings {
    /// What to measure; by default, everything
    rows: Vec<Row>,
    /// Multiplies every count of actions and campaigns
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Samples behind each median
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    /// The binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_cygni"), value_parser = |path: &str| std::fs::canonicalize(path))]
    bot: PathBuf,
    /// Uses the server at TEST_POSTGRES_URL, whose own CPU time is not counted
    #[arg(long)]
    postgres: bool,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

impl Settings {
    fn scaled(&self, count: usize) -> usize {
        ((count as f64 * self.scale) as usize).max(1)
    }
}

fn main() -> anyhow::Result<()> {
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    // Cargo builds no examples for a benchmark, so this program doubles as the floor.
    if has(rig::AS_FLOOR) {
        return floor::main();
    }
    if !has("--bench") {
        return Ok(());
    }
    let settings = Settings::parse();
    let wanted = if settings.rows.is_empty() { Row::value_variants() } else { &settings.rows };
    if wanted.iter().any(|row| !matches!(row, Row::Commands)) {
        println!("| Work | Result | Goal | Detail |\n|---|---|---|---|");
    }
    for row in wanted {
        match row {
            Row::Roll => rows::roll(&settings),
            Row::Round => rows::round(&settings),
            Row::Party => rows::party(&settings),
            Row::Opening => rows::opening(&settings),
            Row::Luck => rows::luck(&settings),
            Row::Choice => rows::choice(&settings),
            Row::Aged => rows::aged(&settings),
            Row::Crowded => rows::crowded(&settings),
            Row::Memory => rows::memory(&settings),
            Row::Tail => rows::tail(&settings),
            Row::Votes => rows::votes(&settings),
            Row::Commands => commands::time_all(&settings),
        }
    }
    Ok(())
}
