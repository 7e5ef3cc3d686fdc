//! The games that do not count: some teach the policy, and the rest look for what has not been seen.
//!
//! Moments in which something was new are saved, and many games go on from one of those. So a passage
//! behind twenty deadly choices is found as surely as one behind two. Wins found that way are
//! then retraced from the first passage, which teaches a route that chance would never have hit upon.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rayon::prelude::*;

use super::game::{Chance, Finish, Game, Log, Random, Table, Way};
use super::policy::{Decision, Policy};
use super::tactics::Style;
use super::tally::Coverage;
use super::{Plan, Tester};
use crate::adventure::PassageId;

/// Games that are played side by side before any is learnt from.
const ROUND: u64 = 64;
/// The usual length of practice. Very long games cut it short, at this many choices in all.
const GAMES_A_CHOICE: u64 = 100;
const FEWEST_GAMES: u64 = 2_000;
const MOST_GAMES: u64 = 80_000;
const MOST_STEPS: u64 = 8_000_000;
/// Seeds that no game which counts is likely to have.
const FIRST_SEED: u64 = 1 << 63;

const SAVES_IN_ALL: usize = 8_000;
const MOST_SAVES_A_PASSAGE: usize = 32;
const SAVES_A_GAME: usize = 8;
/// How often a moment is saved though nothing in it is new, so that the saves keep up with the learner.
const REFRESH: f64 = 0.01;

/// How many recent wins are kept to be retraced, and the share of the practice in which they are.
const GUIDES: usize = 32;
const GUIDED_SHARE: f64 = 0.6;

/// The saved moments of one passage, and the facts that they have covered.
#[derive(Clone, Default)]
struct Saves<'a> {
    games: VecDeque<Game<'a>>,
    held: u128,
    lacked: u128,
    most_held: u32,
}

impl Saves<'_> {
    fn would_gain(&self, facts: u128) -> bool {
        facts & !self.held != 0 || !facts & !self.lacked != 0 || facts.count_ones() > self.most_held
    }
}

struct Lesson<'a> {
    log: Log,
    /// Empty for a game that explored.
    decisions: Vec<Decision>,
    saves: VecDeque<(u128, Game<'a>)>,
}

pub struct Practice<'a> {
    pub policy: Policy<'a>,
    pub played: u64,
    table: &'a Table<'a>,
    seed: u64,
    games: u64,
    steps: u64,
    most_steps: u64,
    saves: Vec<Saves<'a>>,
    /// The passages that have a save.
    saved: Vec<PassageId>,
    /// The decisions of recent wins.
    guides: VecDeque<FixedBitSet>,
}

impl<'a> Practice<'a> {
    pub fn new(table: &'a Table<'a>, plan: &Plan) -> Self {
        let passages = &table.book.passages;
        let choices = passages.iter().map(|passage| passage.choices.len() as u64).sum::<u64>();
        Self {
            policy: Policy::new(table.book),
            played: 0,
            table,
            seed: plan.seed,
            games: plan.practice.unwrap_or((GAMES_A_CHOICE * choices).clamp(FEWEST_GAMES, MOST_GAMES)),
            steps: 0,
            most_steps: if plan.practice.is_some() { u64::MAX } else { MOST_STEPS },
            saves: vec![Saves::default(); passages.len()],
            saved: Vec::new(),
            guides: VecDeque::new(),
        }
    }

    /// Plays some games and learns from them. Gives the share of the practice that is done, until it all is.
    pub fn round(&mut self, coverage: &mut Coverage) -> Option<f64> {
        if self.played >= self.games || self.steps >= self.most_steps {
            return None;
        }
        let done =
            f64::max(self.played as f64 / self.games as f64, self.steps as f64 / self.most_steps as f64);
        if done > GUIDED_SHARE {
            self.guides.clear();
        }
        let games = (self.played..self.games.min(self.played + ROUND)).into_par_iter();
        let mut lessons: Vec<_> = games.map(|number| self.play(number, coverage)).collect();
        for lesson in &mut lessons {
            coverage.count(&lesson.log, Tester::Practice, self.seed);
            let won = matches!(lesson.log.finish, Finish::Ended(ending) if ending == self.table.goal);
            self.policy.learn(&lesson.decisions, won, 1.0 - done as f32);
            lesson.saves.drain(..).for_each(|(facts, game)| self.save(facts, game));
            if won {
                self.guides.truncate(GUIDES - 1);
                self.guides.push_front(std::mem::take(&mut lesson.log.decided));
            }
            self.played += 1;
            self.steps += lesson.log.trail.len() as u64;
        }
        self.policy.recentre(lessons.iter().flat_map(|lesson| &lesson.decisions));
        Some(done)
    }

    fn play(&self, number: u64, coverage: &Coverage) -> Lesson<'a> {
        let mut chance = Chance::new(FIRST_SEED + number);
        let explores = number.is_multiple_of(4);
        let guide = self.guides.iter().choose(&mut chance.random).filter(|_| number % 8 == 1);
        let resumes = match guide {
            Some(_) => 0.0,
            None if explores => 0.75,
            None => 0.35,
        };
        let style = if explores && chance.random.random() { Style::Erratic } else { Style::Careful };
        let save = chance.random.random_bool(resumes).then(|| self.rare_save(coverage, &mut chance.random));
        let mut game = save.flatten().unwrap_or_else(|| Game::start(self.table, style, &mut chance));
        game.style = style;

        let (mut decisions, mut saves) = (Vec::new(), VecDeque::new());
        let log = game.play(&mut chance, |game, ways, random| {
            let (facts, taken) = if explores {
                (self.policy.see(game).facts, rare_way(game, ways, coverage, random))
            } else {
                let is_next = |way| {
                    guide.is_some_and(|guide| guide[self.table.slot((game.at, way))])
                        && game.repeats(way) == 0
                };
                let led = (0..ways.len()).filter(|&place| is_next(ways[place])).choose(random);
                let decision = decisions.push_mut(self.policy.attempt(game, ways, led, random));
                (decision.sight.facts, decision.taken)
            };
            if self.saves[game.at.index()].would_gain(facts) || random.random_bool(REFRESH) {
                saves.truncate(SAVES_A_GAME - 1);
                saves.push_front((facts, game.snapshot()));
            }
            taken
        });
        Lesson { log, decisions, saves }
    }

    /// A save from the less visited of two passages.
    fn rare_save(&self, coverage: &Coverage, random: &mut Random) -> Option<Game<'a>> {
        let pair = [*self.saved.choose(random)?, *self.saved.choose(random)?];
        let rarer = pair.into_iter().min_by_key(|&passage| coverage.footfall.departures(passage))?;
        let games = &self.saves[rarer.index()].games;
        Some(games[random.random_range(0..games.len())].clone())
    }

    fn save(&mut self, facts: u128, game: Game<'a>) {
        let room = (SAVES_IN_ALL / self.saves.len()).clamp(1, MOST_SAVES_A_PASSAGE);
        let saves = &mut self.saves[game.at.index()];
        self.saved.extend(saves.games.is_empty().then_some(game.at));
        let is_new = saves.would_gain(facts);
        (saves.held, saves.lacked) = (saves.held | facts, saves.lacked | !facts);
        saves.most_held = saves.most_held.max(facts.count_ones());
        // Novelties come in at the front and the rest halfway, so that only a novelty displaces a recent one.
        if saves.games.len() == room {
            saves.games.pop_back();
        }
        if is_new {
            saves.games.push_front(game);
        } else {
            saves.games.insert(saves.games.len().min(room / 2), game);
        }
    }
}

/// Picks a way at random, favouring those that have seldom been taken, in this game or any.
fn rare_way(game: &Game, ways: &[Way], coverage: &Coverage, random: &mut Random) -> usize {
    let rarity = |&way: &Way| {
        let ever = coverage.footfall.taken((game.at, way)) as f64;
        1.0 / ((1.0 + ever).sqrt() * f64::from(1 + game.repeats(way)))
    };
    let picked = ways.choose_weighted(random, rarity).expect("every weight is positive");
    ways.iter().position(|way| way == picked).unwrap_or(0)
}
