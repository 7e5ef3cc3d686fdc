//! Whole games played through the real engine, by a careless player, a first-timer and one who has learnt the book.
//!
//! Games are played in batches on every core, and counted in order, so a report depends on the book and
//! the [`Plan`] alone.

mod evening;
mod experience;
mod first_timer;
mod game;
mod limits;
mod policy;
mod practice;
mod report;
mod saves;
mod sight;
mod summary;
mod table;
mod tactics;
mod tally;
mod way_out;

use rand::RngExt;
use rayon::prelude::*;

use crate::adventure::Adventure;
use experience::Experience;
use game::{Game, Log};
use policy::Policy;
use practice::Practice;
pub use report::{
    Branch, Danger, EndingCount, FightRecord, Habit, IdlePlace, Place, Rate, Record, Report, Route,
    RouteStep, Sharing, SkillRate, Stuck, Tester, Unreached,
};
use table::{Chance, Table, Way};
pub use tactics::Nerve;
use tactics::{Random, Style};
use tally::{Coverage, Tally};

const BATCH: u64 = 512;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The games that count, for each of the three players.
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
    let policy = &practice.policy;
    let mut experience = Experience::new(plan.party);
    let mut measure = |tester| {
        let mut tally = Tally::new(&table);
        for first in (0..plan.games).step_by(BATCH as usize) {
            let batch = (first..plan.games.min(first + BATCH)).into_par_iter().map(|game| plan.seed_of(game));
            let games: Vec<_> = batch.map(|seed| (seed, play(&table, tester, policy, seed))).collect();
            for (seed, log) in &games {
                tally.count(log, *seed);
                coverage.count(log, tester, *seed);
                if let Some(evening) = &log.evening {
                    experience.count(evening);
                }
            }
            progress(tester, tally.games() as f64 / plan.games as f64);
        }
        tally
    };
    let careless = measure(Tester::Careless);
    let first_timer = measure(Tester::FirstTimer);
    let best = measure(Tester::Best);
    let route = best.commonest_route().map(|seed| (seed, play(&table, Tester::Best, policy, seed)));
    Ok(Report {
        title: book.title.clone(),
        party: plan.party,
        seed: plan.seed,
        games: plan.games,
        practice: practice.played,
        practice_asked: plan.practice,
        careless: careless.record(),
        first_timer: first_timer.record(),
        best: best.record(),
        fights: experience.fights(book),
        sharing: experience.sharing(book),
        unreached: coverage.unreached(),
        stuck: coverage.stuck(),
        route: route.map(|(seed, log)| Route::of(book, seed, &log)),
        habits: best.habits(),
    })
}

/// One game that counts.
fn play(table: &Table, tester: Tester, policy: &Policy, seed: u64) -> Log {
    let chance = &mut Chance::new(seed);
    match tester {
        Tester::Careless => {
            let pick = |_: &Game, ways: &[Way], random: &mut Random| random.random_range(0..ways.len());
            Game::start(table, Style::Plain, chance).play(chance, pick, way_out::is_trapped)
        }
        Tester::FirstTimer => {
            Game::start_first_time(table, chance).play(chance, first_timer::pick, way_out::is_trapped)
        }
        Tester::Best | Tester::Practice => {
            let pick = |game: &Game, ways: &[Way], _: &mut Random| policy.best(game, ways, &policy.see(game));
            Game::start(table, Style::Careful, chance).play(chance, pick, way_out::is_trapped)
        }
    }
}
