//! Moments in which something was new, kept for later games to go on from.
//!
//! This is why a passage behind twenty deadly choices is found as surely as one behind two.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::game::Game;
use super::tactics::Random;
use super::tally::WayCounts;
use crate::adventure::{Adventure, PassageId};

const SAVES_IN_ALL: usize = 8_000;
const MOST_SAVES_A_PASSAGE: usize = 32;
/// The chance to start further back from a loose end, at each save on the way, and the furthest to go.
const BACK_UP: f64 = 0.6;
const LONGEST_APPROACH: usize = 40;

/// What makes one moment in a passage differ from another.
#[derive(Clone, Copy)]
pub struct Traits {
    facts: u128,
    /// Only a weak party finds out what losing an easy fight leads to.
    strength: i32,
}

impl Traits {
    pub fn of(game: &Game, facts: u128) -> Self {
        let heroes = game.party().active().map(|hero| &game.party()[hero]);
        let strengths =
            heroes.map(|hero| 3 * hero.skill.now + hero.stamina.now + hero.weapons.now + hero.shields.now);
        Self { facts, strength: strengths.sum() }
    }
}

/// Which of a passage's saves to go on from.
#[derive(Clone, Copy)]
pub enum Want {
    Any,
    Weakest,
    /// The one in which the most facts hold.
    Richest,
}

/// The saves of one passage, and what they have covered.
#[derive(Clone, Default)]
struct Shelf<'a> {
    games: VecDeque<(Game<'a>, Traits)>,
    held: u128,
    lacked: u128,
    most_held: u32,
    least_strength: Option<i32>,
    /// The passages that link here.
    sources: Vec<PassageId>,
}

pub struct Saves<'a> {
    shelves: Vec<Shelf<'a>>,
    /// The passages that have a save.
    saved: Vec<PassageId>,
}

impl<'a> Saves<'a> {
    pub fn new(book: &Adventure) -> Self {
        let mut shelves = vec![Shelf::default(); book.passages.len()];
        for id in book.ids() {
            let targets = book[id].choices.iter().filter_map(|choice| choice.target);
            targets.for_each(|target| shelves[target.index()].sources.push(id));
        }
        Self { shelves, saved: Vec::new() }
    }

    pub fn is_new(&self, at: PassageId, Traits { facts, strength }: Traits) -> bool {
        let shelf = &self.shelves[at.index()];
        facts & !shelf.held != 0
            || !facts & !shelf.lacked != 0
            || facts.count_ones() > shelf.most_held
            || shelf.least_strength.is_none_or(|least| strength < least)
    }

    pub fn keep(&mut self, game: Game<'a>, traits: Traits) {
        let room = (SAVES_IN_ALL / self.shelves.len()).clamp(1, MOST_SAVES_A_PASSAGE);
        let is_new = self.is_new(game.at, traits);
        let shelf = &mut self.shelves[game.at.index()];
        if shelf.games.is_empty() {
            self.saved.push(game.at);
        }
        shelf.held |= traits.facts;
        shelf.lacked |= !traits.facts;
        shelf.most_held = shelf.most_held.max(traits.facts.count_ones());
        shelf.least_strength = Some(shelf.least_strength.unwrap_or(i32::MAX).min(traits.strength));
        shelf.games.truncate(room - 1);
        // Novelties come in at the front and the rest halfway, so that only a novelty displaces a recent one.
        shelf.games.insert(if is_new { 0 } else { shelf.games.len().min(room / 2) }, (game, traits));
    }

    /// A save from the less visited of two passages.
    pub fn rare(&self, way_counts: &WayCounts, want: Want, random: &mut Random) -> Option<Game<'a>> {
        let pair = [*self.saved.choose(random)?, *self.saved.choose(random)?];
        self.pick(pair.into_iter().min_by_key(|&passage| way_counts.departures(passage))?, want, random)
    }

    /// A save from any passage.
    pub fn any(&self, random: &mut Random) -> Option<Game<'a>> {
        self.pick(*self.saved.choose(random)?, Want::Any, random)
    }

    /// A save from a little before `goal`, and the passages that lead on from it to there.
    pub fn before(
        &self,
        goal: PassageId,
        want: Want,
        random: &mut Random,
    ) -> Option<(Game<'a>, Vec<PassageId>)> {
        let mut at = goal;
        let mut approach = Vec::new();
        while self.shelves[at.index()].games.is_empty() || random.random_bool(BACK_UP) {
            let sources = &self.shelves[at.index()].sources;
            let Some(&source) = sources.choose(random) else { break };
            if approach.len() == LONGEST_APPROACH {
                break;
            }
            approach.push(std::mem::replace(&mut at, source));
        }
        Some((self.pick(at, want, random)?, approach))
    }

    fn pick(&self, at: PassageId, want: Want, random: &mut Random) -> Option<Game<'a>> {
        let games = self.shelves[at.index()].games.iter();
        let picked = match want {
            Want::Weakest => games.min_by_key(|(_, traits)| traits.strength),
            Want::Richest => games.min_by_key(|(_, traits)| traits.facts.count_zeros()),
            Want::Any => games.choose(random),
        };
        picked.map(|(game, _)| game.clone())
    }
}
