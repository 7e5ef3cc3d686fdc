//! The chance to win a fight or pass a mission, and the moves that make the most of it.

mod advice;
mod cache;
mod duel;
mod estimate;
mod heuristic;
mod lanes;
mod matchup;
mod missions;
mod position;
mod sketch;
mod sweep;
mod table;

pub use advice::advise;
pub use heuristic::heuristic_move;
pub use missions::mission;
use position::Position;
pub use table::Table;

use crate::rules::combat::Fight;
use crate::rules::{Dice, HeroId, Outcome, Party, Referee};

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
    /// For every card shown: under a millisecond at a fight's start, and far less in its later rounds.
    Card,
    /// For someone who asked: up to about a tenth of a second.
    Request,
    /// For the command line, which keeps nobody else waiting: a few seconds, and a quarter of a gigabyte.
    Patient,
}

/// The chance to win if Luck is tested on the waiting wound, and if it is not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LuckOffer {
    pub testing: f64,
    pub passing: f64,
}

/// Work is counted, never timed, so that the same fight gets the same answer on any machine.
#[derive(Clone, Copy, Debug)]
struct Budget {
    /// In units of about a nanosecond: for a table that is used once, for one that is kept, and for sampling.
    work: f64,
    kept_work: f64,
    sampling: f64,
    bytes: f64,
    /// Double precision if there is room for it; single gives about six digits.
    precise: bool,
}

impl Effort {
    fn budget(self) -> Budget {
        match self {
            Self::Card => {
                Budget { work: 40e3, kept_work: 600e3, sampling: 120e3, bytes: 1e6, precise: false }
            }
            Self::Patient => {
                Budget { work: 2e9, kept_work: 0.0, sampling: 200e6, bytes: 256e6, precise: true }
            }
            Self::Request => Budget { work: 60e6, kept_work: 0.0, sampling: 60e6, bytes: 8e6, precise: true },
        }
    }
}

/// The odds of a fight that is under way, if nobody leaves it or uses a card.
pub fn fight(party: &Party, fight: &Fight, effort: Effort) -> Odds {
    assess(party, fight, effort.budget()).0
}

/// The odds of a fight that has not been begun, so that surprise attacks are still to come.
pub fn before(party: &Party, fight: &Fight, effort: Effort) -> Odds {
    assess(party, &begun(&mut party.clone(), fight.clone()), effort.budget()).0
}

/// What a Luck test on the hero's waiting wound would do to the odds, where they are exact.
pub fn luck_offer(party: &Party, fight: &Fight, hero: HeroId) -> Option<LuckOffer> {
    fight.fighter(hero)?.wound?;
    let table = Table::best_within(party, fight, Effort::Card.budget());
    let table = table.filter(|table| table.is_exact() && table.duel.hero == hero)?;
    Position::new(&table, party, fight).luck_offer()
}

/// The odds, and the Luck offer of the one hero who is still fighting, from one solution.
pub fn card(party: &Party, fight: &Fight) -> (Odds, Option<LuckOffer>) {
    assess(party, fight, Effort::Card.budget())
}

/// Beginning a fight rolls no dice, and leaves the party as it is.
fn begun(party: &mut Party, mut fight: Fight) -> Fight {
    fight.begin(&mut Referee { party, dice: &mut Dice::scripted(&[]), events: &mut Vec::new() });
    fight
}

fn assess(party: &Party, fight: &Fight, budget: Budget) -> (Odds, Option<LuckOffer>) {
    let certain = |won: bool| (Odds { win: f64::from(u8::from(won)), exact: true }, None);
    if let Some(outcome) = fight.outcome {
        return certain(outcome == Outcome::Won);
    } else if fight.standing().next().is_none() || fight.living().next().is_none() {
        return certain(fight.standing().next().is_some());
    }
    let Some(table) = Table::best_within(party, fight, budget) else {
        return (Odds { win: estimate::sample(party, fight, budget), exact: false }, None);
    };
    let (position, exact) = (Position::new(&table, party, fight), table.is_exact());
    let offer = position.luck_offer();
    let win = offer.map_or_else(|| position.win(), |offer| offer.testing.max(offer.passing));
    (Odds { win, exact }, offer.filter(|_| exact))
}
