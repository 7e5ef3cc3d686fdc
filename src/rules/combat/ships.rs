//! Which ship a hero fights in.

use super::fight::Fight;
use super::numbers::shot_margin;
use crate::rules::dice::chance;
use crate::rules::possessions::Craft;
use crate::rules::{HeroId, Move, Party, Referee};

impl Fight {
    /// Heroes who have not chosen a ship take their best.
    pub(super) fn board_best_ships(&self, referee: &mut Referee) {
        if !self.rules().is_aboard() {
            return;
        }
        for hero in self.standing() {
            let best = self.best_craft(referee.party, hero).card;
            if !referee.party[hero].details.chose_ship && best != referee.party.craft(hero).card {
                referee.board(hero, best);
            }
        }
    }

    /// The change of ship for a hero whose own can never hit. It is allowed in any round.
    pub fn rearming(&self, party: &Party, hero: HeroId) -> Option<Move> {
        if !self.rules().is_aboard() || shot_margin(2, party.craft(hero).weapons) > 0 {
            return None;
        }
        let best = self.best_craft(party, hero);
        if hit_chance(&best) > 0.0 { Some(Move::Fly(best.card)) } else { None }
    }

    /// The ship that can take the most hits for each round that it will be under fire.
    fn best_craft(&self, party: &Party, hero: HeroId) -> Craft {
        let hits_needed: i32 = self.living().map(|foe| self.foe(foe).health.now + 1).sum();
        let own_share = (f64::from(hits_needed) / self.standing().count() as f64).max(1.0);
        let strength = |craft: &Craft| {
            // The foe that is hit last does not fire back.
            let rounds_under_fire = own_share / hit_chance(craft).max(1e-6) - 0.9;
            f64::from(craft.shields.now + 1) / rounds_under_fire
        };
        let mut best = party.craft(hero);
        for craft in party.crafts(hero) {
            if strength(&craft) > strength(&best) {
                best = craft;
            }
        }
        best
    }
}

fn hit_chance(craft: &Craft) -> f64 {
    chance(2, |roll| shot_margin(roll, craft.weapons) > 0)
}
