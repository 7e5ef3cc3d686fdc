//! The games that do not count: some teach the policy, and the rest look for what has not been seen.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rayon::prelude::*;

use super::game::{Finish, Game, Log};
use super::policy::{Decision, Policy};
use super::saves::{Saves, Traits, Want};
use super::table::{Chance, Table, Way};
use super::tactics::{Random, Style};
use super::tally::{Coverage, WayCounts};
use super::way_out;
use super::{Plan, Tester};
use crate::adventure::PassageId;

/// Games that are played side by side before any is learnt from.
const ROUND: u64 = 64;
/// The usual length of practice from its first win. Very long games cut it short, at this many choices in all.
const GAMES_A_CHOICE: u64 = 100;
const FEWEST_GAMES: u64 = 20_000;
const MOST_GAMES: u64 = 80_000;
const MOST_STEPS: u64 = 8_000_000;
/// How many times that length the search for a first win may take.
const SEARCH: u64 = 10;
/// Seeds that no game which counts is likely to have.
const FIRST_SEED: u64 = 1 << 63;

/// The shares of games that go on from a save.
const RESUMED_EXPLORING: f64 = 0.75;
const RESUMED_LEARNING: f64 = 0.35;
const RESUMED_DETOURS: f64 = 0.5;
/// The share of the unguided games of learning that make a detour.
const DETOURS: f64 = 0.3;
const SAVES_A_GAME: usize = 8;
/// How often a moment is saved though nothing in it is new, so that the saves keep up with the learner.
const REFRESH: f64 = 0.01;
/// How many recent wins are kept to be retraced, and the share of the practice in which they are.
const GUIDES: usize = 32;
const GUIDED_SHARE: f64 = 0.6;

const EXPLORERS: [(Style, Want); 6] = [
    (Style::Plain, Want::Weakest),
    (Style::Plain, Want::Weakest),
    (Style::Erratic, Want::Any),
    (Style::Erratic, Want::Richest),
    (Style::Careful, Want::Any),
    (Style::Careful, Want::Richest),
];

struct Lesson<'a> {
    log: Log,
    /// Empty for a game that explored.
    decisions: Vec<Decision>,
    saves: VecDeque<(Game<'a>, Traits)>,
}

pub struct Practice<'a> {
    pub policy: Policy<'a>,
    pub played: u64,
    table: &'a Table<'a>,
    seed: u64,
    games: u64,
    /// The games that went by before the first win, and the most that are not counted towards `games`.
    searched: u64,
    longest_search: u64,
    steps: u64,
    most_steps: u64,
    saves: Saves<'a>,
    /// The decisions of recent wins. Retracing them teaches a route that chance would never hit upon.
    guides: VecDeque<FixedBitSet>,
}

impl<'a> Practice<'a> {
    pub fn new(table: &'a Table<'a>, plan: &Plan) -> Self {
        let passages = &table.book.passages;
        let choices = passages.iter().map(|passage| passage.choices.len() as u64).sum::<u64>();
        let usual = (GAMES_A_CHOICE * choices).clamp(FEWEST_GAMES, MOST_GAMES);
        let has_goal = passages.iter().any(|passage| passage.ending == Some(table.goal));
        let can_be_won = has_goal && table.limits.can_stop_after(PassageId(0));
        let searches = plan.practice.is_none() && can_be_won;
        Self {
            policy: Policy::new(table.book),
            played: 0,
            table,
            seed: plan.seed,
            games: plan.practice.unwrap_or(usual),
            searched: 0,
            longest_search: if searches { (SEARCH * usual).min(MOST_GAMES) } else { 0 },
            steps: 0,
            most_steps: if plan.practice.is_some() { u64::MAX } else { MOST_STEPS },
            saves: Saves::new(table.book),
            guides: VecDeque::new(),
        }
    }

    /// Plays some games and learns from them. Gives the share of the practice that is done, until it all is.
    pub fn round(&mut self, coverage: &mut Coverage) -> Option<f64> {
        if self.guides.is_empty() {
            self.searched = self.played.min(self.longest_search);
        }
        let last = self.searched + self.games;
        if self.played >= last || self.steps >= self.most_steps {
            return None;
        }
        let done = (self.played - self.searched) as f64 / self.games as f64;
        let done = done.max(self.steps as f64 / self.most_steps as f64);
        let way_counts = &coverage.way_counts;
        let loose_ends = coverage.loose_ends();
        let games = (self.played..last.min(self.played + ROUND)).into_par_iter().map(|number| {
            let chance = &mut Chance::new(FIRST_SEED + number);
            if number.is_multiple_of(4) || self.guides.is_empty() {
                self.explore(way_counts, &loose_ends, chance)
            } else if number % 8 != 1 && chance.random.random_bool(DETOURS) {
                self.detour(chance)
            } else {
                self.learn(way_counts, number % 8 == 1 && done < GUIDED_SHARE, chance)
            }
        });
        let mut lessons: Vec<_> = games.collect();
        for lesson in &mut lessons {
            coverage.count(&lesson.log, Tester::Practice, self.seed);
            let won = matches!(lesson.log.finish, Finish::Ended(ending) if ending == self.table.goal);
            self.policy.learn(&lesson.decisions, won, 1.0 - done as f32);
            lesson.saves.drain(..).for_each(|(game, traits)| self.saves.keep(game, traits));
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

    /// A game that heads for a passage with an untaken choice, or goes wherever few have gone.
    fn explore(&self, way_counts: &WayCounts, loose_ends: &[PassageId], chance: &mut Chance) -> Lesson<'a> {
        let random = &mut chance.random;
        let (style, want) = EXPLORERS[random.random_range(0..EXPLORERS.len())];
        let (save, mut approach) = match loose_ends.choose(random) {
            _ if !random.random_bool(RESUMED_EXPLORING) => (None, None),
            Some(&goal) if random.random() => self.saves.before(goal, want, random).unzip(),
            _ => (self.saves.rare(way_counts, want, random), None),
        };
        self.play(save, style, chance, |game, ways, random| {
            let leads_on = |&place: &usize| match (ways[place], &approach) {
                (Way::Choice(index), Some(approach)) if game.repeats(ways[place]) == 0 => {
                    let target = self.table.book[game.at].choices[usize::from(index)].target;
                    target.is_some_and(|target| approach.contains(&target))
                }
                _ => false,
            };
            let led = (0..ways.len()).filter(leads_on).choose(random);
            approach.take_if(|approach| approach.first() == Some(&game.at));
            let taken = led.unwrap_or_else(|| rare_way(game, ways, way_counts, random));
            (taken, self.policy.see(game).facts)
        })
    }

    fn learn(&self, way_counts: &WayCounts, guided: bool, chance: &mut Chance) -> Lesson<'a> {
        let random = &mut chance.random;
        let recent_win = self.guides.iter().choose(random);
        let guide = if guided { recent_win } else { None };
        let resumes = !guided && random.random_bool(RESUMED_LEARNING);
        let save = if resumes { self.saves.rare(way_counts, Want::Any, random) } else { None };
        let mut decisions = Vec::new();
        let lesson = self.play(save, Style::Careful, chance, |game, ways, random| {
            let is_next = |way| {
                guide.is_some_and(|guide| guide[self.table.slot((game.at, way))]) && game.repeats(way) == 0
            };
            let led = (0..ways.len()).filter(|&place| is_next(ways[place])).choose(random);
            let decision = decisions.push_mut(self.policy.attempt(game, ways, led, random));
            (decision.taken, decision.sight.facts)
        });
        Lesson { decisions, ..lesson }
    }

    /// The best known play but for one decision: the first after a save, or any in a whole game.
    fn detour(&self, chance: &mut Chance) -> Lesson<'a> {
        let random = &mut chance.random;
        let save = if random.random_bool(RESUMED_DETOURS) { self.saves.any(random) } else { None };
        let length = self.guides.iter().choose(random).map_or(1, |guide| guide.count_ones(..).max(1));
        let turn = if save.is_some() { 0 } else { random.random_range(0..length) };
        let mut turns = 0..;
        let mut decisions = Vec::new();
        let lesson = self.play(save, Style::Careful, chance, |game, ways, random| {
            if turns.next() == Some(turn) {
                let decision = decisions.push_mut(self.policy.detour(game, ways, random));
                return (decision.taken, decision.sight.facts);
            }
            let sight = self.policy.see(game);
            (self.policy.best(game, ways, &sight), sight.facts)
        });
        Lesson { decisions, ..lesson }
    }

    /// `pick` gives the place of the way to take, and the facts that it saw.
    fn play(
        &self,
        save: Option<Game<'a>>,
        style: Style,
        chance: &mut Chance,
        mut pick: impl FnMut(&Game, &[Way], &mut Random) -> (usize, u128),
    ) -> Lesson<'a> {
        let mut game = save.unwrap_or_else(|| Game::start(self.table, style, chance));
        game.style = style;
        let mut saves = VecDeque::new();
        let pick_and_save = |game: &Game<'a>, ways: &[Way], random: &mut Random| {
            let (taken, facts) = pick(game, ways, random);
            let traits = Traits::of(game, facts);
            if self.saves.is_new(game.at, traits) || random.random_bool(REFRESH) {
                saves.truncate(SAVES_A_GAME - 1);
                saves.push_front((game.snapshot(), traits));
            }
            taken
        };
        let log = game.play(chance, pick_and_save, way_out::is_trapped);
        Lesson { log, decisions: Vec::new(), saves }
    }
}

/// Picks a way at random, favouring those that have seldom been taken, in this game or any.
fn rare_way(game: &Game, ways: &[Way], way_counts: &WayCounts, random: &mut Random) -> usize {
    let rarity = |&way: &Way| {
        let ever = way_counts.taken((game.at, way)) as f64;
        1.0 / ((1.0 + ever).sqrt() * f64::from(1 + game.repeats(way)))
    };
    let picked = ways.choose_weighted(random, rarity).expect("every weight is positive");
    ways.iter().position(|way| way == picked).unwrap_or(0)
}
