//! Moves that are certain to kill the hero who makes them.

use crate::rules::combat::Fight;
use crate::rules::{Dice, HeroId, Move, Party, Referee};

/// A move that kills in this many tries out of as many is taken to be certain. Most live through the first few.
const TRIES: usize = 500;

/// Whether this move would kill the hero whatever the dice, while another might not.
pub fn is_needless_death(party: &Party, fight: &Fight, hero: HeroId, choice: Move) -> bool {
    let is_risky = choice == Move::Escape || fight.endangers(party, hero);
    if fight.terms.nonlethal || !is_risky || fight.check(party, hero, choice).is_err() {
        return false;
    }
    let might_live = |choice| {
        let mut dice = Dice::unrecorded();
        (0..TRIES).any(|_| survives(party, fight, hero, choice, &mut dice))
    };
    let mut moves = fight.candidates(party, hero).into_iter();
    !might_live(choice) && moves.any(|other| fight.check(party, hero, other).is_ok() && might_live(other))
}

fn survives(party: &Party, fight: &Fight, hero: HeroId, choice: Move, dice: &mut Dice) -> bool {
    let mut party = party.clone();
    let mut fight = fight.clone();
    let mut referee = Referee { party: &mut party, dice, events: &mut Vec::new() };
    fight.play(&mut referee, hero, choice);
    while fight.advance(&mut referee).is_none() && fight.has_fatal_wound(referee.party, hero) {
        fight.play(&mut referee, hero, Move::Luck);
    }
    party[hero].is_active()
}
