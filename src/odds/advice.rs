//! The move that Auto makes.

use super::cache;
use super::effort::Effort;
use super::heuristic::heuristic_move;
use super::position::{LuckOffer, Position};
use super::prices::{self, net_of_cost};
use crate::rules::combat::Fight;
use crate::rules::{HeroId, Move, Party};

/// Moves whose chances differ by less than this share are as good as each other.
const ROUNDING: f64 = 1e-4;

/// A legal move for an awaited hero: by the odds for a lone hero, and otherwise by rule of thumb.
/// It never escapes, and uses no card.
pub fn advise(party: &Party, fight: &Fight, hero: HeroId) -> Move {
    if !fight.standing().eq([hero]) || !needs_odds(party, fight, hero) {
        return heuristic_move(party, fight, hero);
    }
    by_the_odds(party, fight, hero).unwrap_or_else(|| heuristic_move(party, fight, hero))
}

/// Whether there is anything to weigh.
fn needs_odds(party: &Party, fight: &Fight, hero: HeroId) -> bool {
    if fight.has_fatal_wound(party, hero) {
        return fight.terms.nonlethal;
    } else if fight.rearming(party, hero).is_some() {
        return false;
    }
    let may = |choice| fight.check(party, hero, choice).is_ok();
    may(Move::Luck)
        || fight.targets_of(hero).nth(1).is_some()
        || fight.targets().any(|foe| may(Move::Missile(foe)))
        || (!fight.rules().is_aboard() && fight.endangers(party, hero) && may(Move::Pill))
}

/// `None` if the fight is too large to solve.
fn by_the_odds(party: &Party, fight: &Fight, hero: HeroId) -> Option<Move> {
    let must_test = fight.has_fatal_wound(party, hero);
    let reopened = fight.reopened(party, hero);
    let (party, fight) = reopened.as_ref().map_or((party, fight), |(party, fight)| (party, fight));
    let table = cache::best_table(party, fight, Effort::Card.budget())?;
    let mut position = Position::new(&table, party, fight);
    if fight.rules().is_aboard() {
        position.keep_spares(prices::MISSILE);
    } else if fight.terms.nonlethal {
        position.keep_spares(prices::PILL);
    }
    if let Some(LuckOffer { testing, passing }) = position.luck_offer() {
        let passing = if must_test { 0.0 } else { passing };
        let is_worth_it = passing < prices::WON && net_of_cost(fight, testing, prices::LUCK) > passing;
        return Some(if is_worth_it { Move::Luck } else { Move::Pass });
    }
    let moves = position.moves();
    let best = moves.iter().map(|&(_, win)| win).fold(0.0, f64::max);
    let good: Vec<Move> =
        moves.iter().filter(|&&(_, win)| win >= best * (1.0 - ROUNDING)).map(|&(choice, _)| choice).collect();
    // Of equally good moves, an attack spends nothing, and the rule of thumb's target takes the least damage.
    let usual = heuristic_move(party, fight, hero);
    let is_attack = |choice: &Move| matches!(choice, Move::Attack(_));
    if is_attack(&usual) && good.contains(&usual) {
        return Some(usual);
    }
    good.iter().copied().find(is_attack).or(good.first().copied())
}
