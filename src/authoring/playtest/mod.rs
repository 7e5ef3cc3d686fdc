//! Whole games played through the real engine, by a careless player and by one who has learnt the book.
//!
//! Games are played in batches on every core, and counted in order, so a report depends on the book and
//! the [`Plan`] alone.

mod game;
mod policy;
mod practice;
mod report;
mod saves;
mod sight;
mod summary;
mod tactics;
mod tally;
mod way_out;

use rand::RngExt;
use rayon::prelude::*;

use crate::adventure::{Adventure, Ending};
use game::{Chance, Game, Table};
use policy::Policy;
use practice::Practice;
pub use report::{
    Branch, Danger, EndingCount, Habit, Place, Rate, Record, Report, Route, RouteStep, SkillRate, Stuck,
    Tester, Unreached,
};
pub use tactics::Nerve;
use tactics::Style;
use tally::{Coverage, Tally};

const BATCH: u64 = 512;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The games that count, for each of the two players.
    pub games: u64,
    pub party: usize,
    /// The seed of the first game that counts. Practice does not depend on it.
    pub seed: u64,
    /// Games of practice; by default, enough for the size of the book.
    pub practice: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("the book has no passages")]
    Empty,
    #[error("the book is for a party of 1 to {0}")]
    PartySize(usize),
    #[error("at least one game must be played")]
    NoGames,
}

impl Plan {
    /// Runs with nearby seeds share no games, and later seeds are short enough for any reader of JSON.
    fn seed_of(&self, game: u64) -> u64 {
        const STRIDE: u64 = 0x9e37_79b9_7f4b;
        if game == 0 { self.seed } else { self.seed.wrapping_add(game.wrapping_mul(STRIDE)) % (1 << 48) }
    }
}

/// Plays the book. `progress` is told who is playing, and what share of their games is done.
pub fn run(book: &Adventure, plan: &Plan, progress: impl Fn(Tester, f64)) -> Result<Report, Unplayable> {
    let largest = *book.settings.party.end();
    if book.passages.is_empty() {
        return Err(Unplayable::Empty);
    } else if !(1..=largest).contains(&plan.party) {
        return Err(Unplayable::PartySize(largest));
    } else if plan.games == 0 {
        return Err(Unplayable::NoGames);
    }
    let table = Table::new(book, plan.party);
    let mut coverage = Coverage::new(&table);
    let mut practice = Practice::new(&table, plan);
    while let Some(done) = practice.round(&mut coverage) {
        progress(Tester::Practice, done);
    }
    let mut measure = |tester, policy| {
        let mut tally = Tally::new(&table);
        for first in (0..plan.games).step_by(BATCH as usize) {
            let batch = (first..plan.games.min(first + BATCH)).into_par_iter().map(|game| plan.seed_of(game));
            let games: Vec<_> = batch.map(|seed| (seed, play(&table, policy, seed))).collect();
            for (seed, log) in &games {
                tally.count(log, *seed);
                coverage.count(log, tester, *seed);
            }
            progress(tester, tally.games() as f64 / plan.games as f64);
        }
        tally
    };
    let careless = measure(Tester::Careless, None);
    let best = measure(Tester::Best, Some(&practice.policy));
    let route = best.commonest_route().map(|seed| (seed, play(&table, Some(&practice.policy), seed)));
    Ok(Report {
        title: book.title.clone(),
        party: plan.party,
        seed: plan.seed,
        games: plan.games,
        practice: practice.played,
        practice_asked: plan.practice,
        careless: careless.record(),
        best: best.record(),
        unreached: coverage.unreached(),
        stuck: coverage.stuck(),
        route: route.map(|(seed, log)| Route::of(book, seed, &log)),
        habits: best.habits(),
    })
}

/// One game that counts: by the policy, or else carelessly.
fn play(table: &Table, policy: Option<&Policy>, seed: u64) -> game::Log {
    let mut chance = Chance::new(seed);
    let style = if policy.is_some() { Style::Careful } else { Style::Plain };
    Game::start(table, style, &mut chance).play(&mut chance, |game, ways, random| match policy {
        Some(policy) => policy.best(game, ways, &policy.see(game)),
        None => random.random_range(0..ways.len()),
    })
}

/// The best kind of ending that the book has, which is what the learner plays for.
fn goal(book: &Adventure) -> Ending {
    let endings = book.passages.iter().filter_map(|passage| passage.ending);
    endings.filter(|&ending| ending != Ending::Defeat).min().unwrap_or(Ending::Victory)
}
