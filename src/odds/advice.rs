//! The move that Auto makes.

use super::cache;
use super::effort::Effort;
use super::heuristic::heuristic_move;
use super::position::Position;
use crate::rules::combat::Fight;
use crate::rules::{HeroId, Move, Party};

/// Luck and missiles are needed after the fight too, so each must add this much to the chance of winning it,
const WORTH_SPENDING: f64 = 0.005;
/// or this share of a small chance.
const WORTH_A_SHARE: f64 = 0.02;
/// The STAMINA from a pill outlasts the fight, so it needs to add far less.
const WORTH_A_PILL: f64 = 0.0002;
/// Targets that are this close are as good as each other.
const ROUNDING: f64 = 1e-5;

/// A legal move for an awaited hero: by the odds for a lone hero, and otherwise by rule of thumb.
/// It never escapes, and uses no card.
pub fn advise(party: &Party, fight: &Fight, hero: HeroId) -> Move {
    let heuristic = heuristic_move(party, fight, hero);
    let wound = fight.testable(hero);
    let fatal = fight.has_fatal_wound(party, hero);
    let no_choice = || wound.is_none() && !has_choice(party, fight, hero);
    if fatal || fight.standing().next() != Some(hero) || no_choice() {
        return heuristic;
    }
    let reopened = fight.reopened(party, hero);
    let (party, fight) = reopened.as_ref().map_or((party, fight), |(party, fight)| (party, fight));
    let Some(table) = cache::best_table(party, fight, Effort::Card.budget()) else { return heuristic };
    let position = Position::new(&table, party, fight);
    if let Some(offer) = position.luck_offer() {
        return if gains(offer.passing, offer.testing, WORTH_SPENDING) { Move::Luck } else { Move::Pass };
    }
    let moves = position.moves();
    let best = |attacks: bool| {
        let of_kind = moves.iter().filter(|(choice, _)| matches!(choice, Move::Attack(_)) == attacks);
        of_kind.min_by(|a, b| b.1.total_cmp(&a.1)).copied()
    };
    let Some((attack, plain)) = best(true) else { return heuristic };
    match best(false) {
        Some((Move::Pill, win)) if gains(plain, win, WORTH_A_PILL) => Move::Pill,
        Some((missile, win)) if gains(plain, win, WORTH_SPENDING) => missile,
        // Where the odds cannot tell targets apart, the rule of thumb takes the least damage.
        _ if matches!(heuristic, Move::Attack(_))
            && moves.iter().any(|&(choice, win)| choice == heuristic && win >= plain * (1.0 - ROUNDING)) =>
        {
            heuristic
        }
        _ => attack,
    }
}

/// Whether there is anything to decide besides attacking the only target.
fn has_choice(party: &Party, fight: &Fight, hero: HeroId) -> bool {
    let may = |choice| fight.check(party, hero, choice).is_ok();
    fight.targets_of(hero).nth(1).is_some()
        || fight.targets().any(|foe| may(Move::Missile(foe)))
        || (!fight.rules().is_aboard() && fight.endangers(party, hero) && may(Move::Pill))
}

fn gains(without: f64, with: f64, enough: f64) -> bool {
    with - without > enough.min(with * WORTH_A_SHARE)
}
