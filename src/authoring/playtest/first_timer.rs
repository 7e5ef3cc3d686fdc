//! The choices of a sensible player who does not know the book.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::game::Game;
use super::table::Way;
use super::tactics::Random;

/// How much likelier a choice is when something that the party has, knows or is has opened it.
const EARNED: f64 = 3.0;
/// What is left of a choice's appeal each time that it has been taken.
const REPEATED: f64 = 0.25;
/// The chance to work out a passage's typed answer, at each visit.
const SOLVES: f64 = 0.5;

/// The place in `ways` of the one to take.
pub fn pick(game: &Game, ways: &[Way], random: &mut Random) -> usize {
    let solves = random.random_bool(SOLVES);
    let appeal = |&place: &usize| {
        let Way::Choice(index) = ways[place] else { return 1.0 };
        let choice = &game.table.book[game.at].choices[usize::from(index)];
        let is_typed = !choice.answers.is_empty();
        if is_typed && !solves {
            return 0.0;
        }
        let is_earned =
            is_typed || choice.condition.is_some() || choice.role.is_some() || choice.uses.is_some();
        let freshness = REPEATED.powi(game.repeats(ways[place]).min(20) as i32);
        if is_earned { EARNED * freshness } else { freshness }
    };
    let places: Vec<usize> = (0..ways.len()).collect();
    // Where only answers are open, the player thinks until one comes.
    places.choose_weighted(random, appeal).copied().unwrap_or_else(|_| random.random_range(0..ways.len()))
}
