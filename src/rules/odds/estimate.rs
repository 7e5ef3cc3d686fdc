//! Odds by playing a fight out many times.

use super::{Effort, Odds, rule_of_thumb};
use crate::rules::combat::Fight;
use crate::rules::dice::Seed;
use crate::rules::{Dice, Outcome, Party, Turn};

pub(super) fn sample(party: &Party, fight: &Fight, begun: bool, effort: Effort) -> Odds {
    let mut moves_left = if effort == Effort::Card { 600 } else { 200_000 };
    let (mut dice, mut events) = (Dice::seeded(&Seed([0; 32]), 0), Vec::new());
    let (mut won, mut played) = (0, 0);
    while moves_left > 0 {
        let (mut party, mut fight) = (party.clone(), fight.clone());
        let mut turn = Turn { party: &mut party, dice: &mut dice, events: &mut events };
        if !begun {
            fight.begin(&mut turn);
        }
        moves_left -= 1;
        while fight.advance(&mut turn).is_none() && moves_left > 0 {
            let Some(hero) = fight.awaited().next() else { break };
            let choice = rule_of_thumb(turn.party, &fight, hero);
            fight.play(&mut turn, hero, choice);
            turn.events.clear();
            moves_left -= 1;
        }
        dice.take_rolled();
        played += u32::from(fight.outcome.is_some());
        won += u32::from(fight.outcome == Some(Outcome::Won));
    }
    Odds { win: f64::from(won) / f64::from(played.max(1)), exact: false }
}
