//! Sensible play that costs next to nothing to work out.

use crate::rules::combat::{Fight, FightKind};
use crate::rules::{HeroId, Move, Party};

/// A legal move for an awaited hero.
pub fn rule_of_thumb(party: &Party, fight: &Fight, hero: HeroId) -> Move {
    let sheet = &party[hero];
    if let Some(wound) = fight.fighter(hero).and_then(|fighter| fighter.wound) {
        let fatal = wound.dealt_to.is_none() && wound.damage >= sheet.stamina.now;
        return if fatal { Move::Luck } else { Move::Pass };
    }
    let rescue = match fight.kind {
        FightKind::Ship => fight.targets().next().map(Move::Missile),
        _ => Some(Move::Pill),
    };
    rescue
        .filter(|&choice| fight.endangers(party, hero) && fight.check(party, hero, choice).is_ok())
        .unwrap_or(Move::Attack(None))
}
