//! `cygni playtest`, on books whose right answers are known.

mod command;
#[path = "../generated/mod.rs"]
mod generated;
mod learning;
mod results;
mod stuck;
mod together;

use cygni::adventure::Adventure;
use cygni::authoring::playtest::{self, Plan, Rate, Report};

const PLAN: Plan = Plan { games: 1_000, party: 1, seed: 1, practice: Some(3_000) };
const ENDINGS: &str = "\n## Won\nWell done. `end victory`\n\n## Lost\nBad luck. `end defeat`\n";

/// A book of these passages, with the endings `won` and `lost`.
fn source(passages: &str) -> String {
    format!("# Trial\nA trial.\n\n{passages}\n{ENDINGS}")
}

fn play_whole(source: &str, plan: Plan) -> Report {
    let book = Adventure::parse(source).unwrap_or_else(|findings| panic!("{findings:?}"));
    playtest::run(&book, &plan, |_, done| assert!((0.0..=1.0).contains(&done))).unwrap()
}

fn play(passages: &str, plan: Plan) -> Report {
    play_whole(&source(passages), plan)
}

/// Within four standard errors.
#[track_caller]
fn assert_near(rate: Rate, chance: f64) {
    let error = (chance * (1.0 - chance) / rate.games as f64).sqrt();
    assert!((rate.rate - chance).abs() <= 4.0 * error, "{rate:?} for {chance}");
}
