//! The chance to win a fight or pass a mission, and the moves that make the most of it.

mod estimate;
mod missions;
mod thumb;

pub use missions::mission;
pub use thumb::rule_of_thumb;

use super::combat::Fight;
use super::{HeroId, Move, Party};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// From 0 to 1.
    pub win: f64,
    /// Computed, not estimated.
    pub exact: bool,
}

/// How much work an answer may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For every card shown: well under a millisecond.
    Card,
    /// For someone who asked: up to about a tenth of a second.
    Request,
}

/// The chance to win if Luck is tested on the waiting wound, and if it is not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LuckOffer {
    pub testing: f64,
    pub passing: f64,
}

/// The odds of a fight that is under way.
pub fn fight(party: &Party, fight: &Fight, effort: Effort) -> Odds {
    estimate::sample(party, fight, true, effort)
}

/// The odds of a fight that has not been begun, so that surprise attacks are still to come.
pub fn before(party: &Party, fight: &Fight, effort: Effort) -> Odds {
    estimate::sample(party, fight, false, effort)
}

/// What a Luck test on the hero's waiting wound would do to the odds, where they are exact.
pub fn luck_offer(_party: &Party, _fight: &Fight, _hero: HeroId) -> Option<LuckOffer> {
    None
}

/// All that a fight's card shows.
pub fn card(party: &Party, under_way: &Fight) -> (Odds, Option<LuckOffer>) {
    (fight(party, under_way, Effort::Card), None)
}

/// A legal move for an awaited hero.
pub fn advise(party: &Party, fight: &Fight, hero: HeroId) -> Move {
    rule_of_thumb(party, fight, hero)
}
