//! Counting what games came to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::game::{Finish, Log, RECENT_STEPS};
use super::table::{Footstep, Table, Way};
use super::{
    Branch, Danger, EndingCount, Habit, Place, Rate, Record, RouteStep, SkillRate, Stuck, Tester, Unreached,
};
use crate::adventure::{Adventure, Ending, PassageId, Trigger};

const DEADLIEST_SHOWN: usize = 8;
/// How many different winning routes are told apart in looking for the commonest.
const ROUTES_KEPT: usize = 4_096;

/// How often each way was taken.
pub struct WayCounts(Vec<Vec<u64>>);

impl WayCounts {
    fn new(book: &Adventure) -> Self {
        Self(book.passages.iter().map(|passage| vec![0; Way::slots(passage.choices.len())]).collect())
    }

    fn count(&mut self, log: &Log) {
        log.trail.iter().for_each(|(at, way)| self.0[at.index()][way.slot()] += 1);
    }

    pub fn taken(&self, (at, way): Footstep) -> u64 {
        self.0[at.index()][way.slot()]
    }

    pub fn departures(&self, at: PassageId) -> u64 {
        self.0[at.index()].iter().sum()
    }

    fn branches(&self, book: &Adventure, at: PassageId) -> impl Iterator<Item = (Branch, u64)> {
        let indexes = (0..=u8::MAX).take(book[at].choices.len());
        indexes.map(move |index| (Branch::of(book, at, index), self.taken((at, Way::Choice(index)))))
    }
}

#[derive(Clone, Copy, Default)]
struct PassageCounts {
    /// Games that came here, and the number of the last that did.
    visitors: u64,
    last_visitor: u64,
    ended: u64,
    defeats: u64,
    deaths: u64,
}

/// One player's games.
pub struct Tally<'a> {
    table: &'a Table<'a>,
    games: u64,
    endings: BTreeMap<Ending, u64>,
    stuck: u64,
    /// Games and wins.
    by_skill: BTreeMap<i32, (u64, u64)>,
    passages: Vec<PassageCounts>,
    way_counts: WayCounts,
    /// By the hash of its trail: how often a route won, its length, and the first seed that took it.
    routes: FxHashMap<u64, (Reverse<u64>, usize, u64)>,
}

impl<'a> Tally<'a> {
    pub fn new(table: &'a Table<'a>) -> Self {
        Self {
            table,
            games: 0,
            endings: BTreeMap::new(),
            stuck: 0,
            by_skill: BTreeMap::new(),
            passages: vec![PassageCounts::default(); table.book.passages.len()],
            way_counts: WayCounts::new(table.book),
            routes: FxHashMap::default(),
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn count(&mut self, log: &Log, seed: u64) {
        self.games += 1;
        self.way_counts.count(log);
        for at in log.trail.iter().map(|&(at, _)| at).chain([log.last]) {
            let counts = &mut self.passages[at.index()];
            counts.visitors +=
                u64::from(std::mem::replace(&mut counts.last_visitor, self.games) != self.games);
        }
        for at in log.deaths.iter().filter_map(|&at| culprit(self.table, log, at)) {
            self.passages[at.index()].deaths += 1;
        }
        let (games, wins) = self.by_skill.entry(log.skill).or_default();
        *games += 1;
        self.stuck += u64::from(matches!(log.finish, Finish::Stuck(..)));
        let Finish::Ended(ending) = log.finish else { return };
        *wins += u64::from(ending == Ending::Victory);
        *self.endings.entry(ending).or_default() += 1;
        self.passages[log.last.index()].ended += 1;
        if ending == Ending::Defeat {
            // A party that dies is often taken to a page that says so; the fight is what killed it.
            let fell = if log.deaths.len() >= self.table.heroes() { log.deaths.last() } else { None };
            if let Some(at) = culprit(self.table, log, *fell.unwrap_or(&log.last)) {
                self.passages[at.index()].defeats += 1;
            }
        } else if ending == self.table.goal {
            let route = FxBuildHasher.hash_one(&log.trail);
            if self.routes.len() < ROUTES_KEPT || self.routes.contains_key(&route) {
                self.routes.entry(route).or_insert((Reverse(0), log.trail.len(), seed)).0.0 += 1;
            }
        }
    }

    /// The seed of a game that took it. Of routes that are equally common, the shortest is best.
    pub fn commonest_route(&self) -> Option<u64> {
        self.routes.values().min().map(|&(_, _, seed)| seed)
    }

    pub fn record(&self) -> Record {
        let book = self.table.book;
        let games = self.games;
        let ended = |ending| self.endings.get(&ending).copied().unwrap_or(0);
        let passages = || book.ids().zip(&self.passages);
        let ending = |(id, counts): (PassageId, &PassageCounts)| {
            Some(EndingCount { place: Place::of(book, id), ending: book[id].ending?, games: counts.ended })
        };
        let endings: Vec<_> = passages().filter_map(ending).collect();
        let mut deadly: Vec<_> =
            passages().filter(|(_, counts)| counts.defeats + counts.deaths > 0).collect();
        deadly.sort_by_key(|(_, counts)| Reverse((counts.defeats, counts.deaths)));
        let danger = |&(id, counts): &(PassageId, &PassageCounts)| Danger {
            place: Place::of(book, id),
            defeats: counts.defeats,
            deaths: counts.deaths,
            visitors: counts.visitors,
        };
        let by_skill = |(&skill, &(games, wins))| SkillRate { skill, win: Rate::new(wins, games) };
        let finished: u64 = self.endings.values().sum();
        Record {
            win: Rate::new(ended(Ending::Victory), games),
            partial: Rate::new(ended(Ending::Partial), games),
            defeat: Rate::new(ended(Ending::Defeat), games),
            by_skill: self.by_skill.iter().map(by_skill).collect(),
            fallen: finished - endings.iter().map(|ending| ending.games).sum::<u64>(),
            stuck: self.stuck,
            given_up: games - finished - self.stuck,
            endings,
            deadliest: deadly.iter().take(DEADLIEST_SHOWN).map(danger).collect(),
        }
    }

    pub fn habits(&self) -> Vec<Habit> {
        let book = self.table.book;
        let branches = book.ids().flat_map(|id| self.way_counts.branches(book, id));
        branches.filter(|&(_, taken)| taken > 0).map(|(choice, taken)| Habit { choice, taken }).collect()
    }
}

/// The passage to blame for a loss in `at`. An ending is never to blame: it is either the fight, test or roll
/// that left no other way, or else nothing, because the player chose to go there.
fn culprit(table: &Table, log: &Log, at: PassageId) -> Option<PassageId> {
    if table.book[at].ending.is_none() {
        return Some(at);
    }
    for &(at, way) in log.trail.iter().rev().take_while(|&&step| !log.decided[table.slot(step)]) {
        let Way::Choice(index) = way else { break };
        let choice = &table.book[at].choices[usize::from(index)];
        match choice.trigger {
            Some(Trigger::Won) => break,
            Some(_) => return Some(at),
            None if choice.condition.is_some() => break,
            None => {}
        }
    }
    None
}

/// What any game has reached, practice included.
pub struct Coverage<'a> {
    book: &'a Adventure,
    pub way_counts: WayCounts,
    stopped_at: Vec<bool>,
    /// By passage and reason.
    stuck: BTreeMap<(PassageId, String), Stuck>,
}

impl<'a> Coverage<'a> {
    pub fn new(table: &Table<'a>) -> Self {
        let book = table.book;
        let stopped_at = vec![false; book.passages.len()];
        Self { book, way_counts: WayCounts::new(book), stopped_at, stuck: BTreeMap::new() }
    }

    pub fn count(&mut self, log: &Log, player: Tester, seed: u64) {
        self.way_counts.count(log);
        self.stopped_at[log.last.index()] = true;
        let Finish::Stuck(fault, items) = &log.finish else { return };
        let recent = &log.trail[log.trail.len().saturating_sub(RECENT_STEPS)..];
        let example = |games| Stuck {
            place: Place::of(self.book, log.last),
            reason: fault.to_string(),
            games,
            player,
            seed,
            items: items.clone(),
            after: RouteStep::all(self.book, recent),
        };
        let known = self.stuck.entry((log.last, fault.to_string())).or_insert_with(|| example(0));
        // A game that counts makes the better example, because its seed alone repeats it.
        if known.player == Tester::Practice && player != Tester::Practice {
            *known = example(known.games);
        }
        known.games += 1;
    }

    fn is_reached(&self, id: PassageId) -> bool {
        self.stopped_at[id.index()] || self.way_counts.departures(id) > 0
    }

    /// The passages that have been reached, and have a choice that has not been taken.
    pub fn loose_ends(&self) -> Vec<PassageId> {
        let has_untaken = |id: PassageId| self.way_counts.0[id.index()][Way::Choice(0).slot()..].contains(&0);
        self.book.ids().filter(|&id| has_untaken(id) && self.is_reached(id)).collect()
    }

    pub fn unreached(&self) -> Unreached {
        let book = self.book;
        let missed = |endings: bool| {
            let missed =
                book.ids().filter(|id| !self.is_reached(*id) && book[*id].ending.is_some() == endings);
            missed.map(|id| Place::of(book, id)).collect()
        };
        let branches = self.loose_ends().into_iter().flat_map(|id| self.way_counts.branches(book, id));
        let choices = branches.filter(|&(_, taken)| taken == 0).map(|(branch, _)| branch).collect();
        Unreached { passages: missed(false), endings: missed(true), choices }
    }

    /// The commonest first.
    pub fn stuck(&self) -> Vec<Stuck> {
        let mut stuck: Vec<_> = self.stuck.values().cloned().collect();
        stuck.sort_by_key(|stuck| Reverse(stuck.games));
        stuck
    }
}
