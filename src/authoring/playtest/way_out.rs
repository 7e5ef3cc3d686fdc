//! Telling a game that is trapped from one that is only slow.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::game::Game;
use super::table::Chance;
use super::tactics::Style;

/// The search gives up, and raises no alarm, after this many situations and two for each passage.
const SITUATIONS: usize = 300;
/// How often a way that rolls dice is tried.
const TRIES: usize = 24;
/// Beyond this, counting higher is taken to change nothing.
const HIGH_COUNT: i32 = 50;

/// Whether every way on has been tried, from every situation that they lead to, and none ends the game.
pub fn is_trapped(game: &Game, chance: &mut Chance) -> bool {
    let most = SITUATIONS + 2 * game.table.book.passages.len();
    let mut seen = FxHashSet::from_iter([situation(game)]);
    let mut pending = vec![game.snapshot()];
    while let Some(mut here) = pending.pop() {
        if !here.is_running() || seen.len() > most {
            return false;
        }
        // A player who never flees is not trapped by a fight that can be left.
        here.style = Style::Careful;
        for way in here.ways() {
            for _ in 0..TRIES {
                let mut next = here.snapshot();
                chance.dice.take_rolled();
                if next.take(way, chance).is_ok() && seen.insert(situation(&next)) {
                    pending.push(next);
                }
                if chance.dice.take_rolled().is_empty() {
                    break;
                }
            }
        }
    }
    true
}

/// A hash of what may open or close a way.
fn situation(game: &Game) -> u64 {
    let state = &game.campaign().game;
    let enough = game.table.limits.highest_number.saturating_add(1);
    let story = &state.story;
    let place = state.scene.visit().map(|visit| (visit.at, visit.stage));
    let mut items: Vec<_> = story.items.iter().collect();
    items.sort_unstable();
    let counters: Vec<_> =
        story.counters.iter().map(|(name, &count)| (name, count.min(enough).min(HIGH_COUNT))).collect();
    let means: Vec<_> = state.party.active().map(|hero| state.party[hero].kopecks.min(enough)).collect();
    let memory = (items, &story.former_items, &story.flags, counters, &story.visited, &story.taken);
    FxBuildHasher.hash_one((place, state.scene.lead(), format!("{:?}", state.split), memory, means))
}
