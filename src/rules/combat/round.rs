//! The round: heroes act, companions attack, foes attack.

use super::numbers::{absorbed, shot_margin};
use super::{Fight, FightKind, FoeId, FoeSet, Standing};
use crate::rules::possessions::{Effect, Find};
use crate::rules::sheet::Rating;
use crate::rules::trial::Test;
use crate::rules::{Averted, Event, Outcome, Party, Referee};

impl Fight {
    /// Opens the fight. Surprise attacks follow when it is advanced.
    pub fn begin(&mut self, referee: &mut Referee) {
        let foes = self.foes.iter().map(|foe| foe.name.clone()).collect();
        referee.events.push(Event::FightBegan { kind: self.kind, foes });
        let mut ambushers: Vec<FoeId> = self.targets().filter(|&foe| self.foe(foe).surprise).collect();
        if ambushers.is_empty() {
            return;
        }
        match self.ward(referee.party, &Effect::PreventsSurprise) {
            Some(card) => referee.events.push(Event::Averted { card, what: Averted::Surprise }),
            None => {
                ambushers.reverse();
                (self.round, self.volley) = (0, Some(ambushers));
            }
        }
    }

    pub(super) fn engage(&mut self) {
        let mut engaged = FoeSet::default();
        for foe in self.targets() {
            engaged.insert(foe);
        }
        self.engaged = engaged;
    }

    /// A round is announced by its first deed, so that pills fall between rounds.
    pub(super) fn open_round(&mut self, referee: &mut Referee) {
        if !std::mem::replace(&mut self.round_open, true) {
            referee.events.push(Event::Round(self.round));
        }
    }

    /// Plays on until a hero must decide something, or the fight is over.
    pub fn advance(&mut self, referee: &mut Referee) -> Option<Outcome> {
        while self.outcome.is_none() {
            self.clear_the_fallen(referee.party);
            if self.fighters.iter().any(|fighter| fighter.wound.is_some()) {
                return None;
            } else if let Some(outcome) = self.verdict(referee.party) {
                self.end(referee, outcome);
            } else if let Some(volley) = &mut self.volley {
                match volley.pop() {
                    Some(foe) => self.foe_attacks(referee, foe),
                    None => self.next_round(),
                }
            } else if self.awaited().next().is_some() {
                return None;
            } else {
                self.companions_attack(referee);
                let mut volley: Vec<FoeId> = self.still_to_attack().collect();
                volley.reverse();
                self.volley = Some(volley);
            }
        }
        self.outcome
    }

    /// Hand to hand, a foe that has had its exchange is done, unless it attacks with Intelligence.
    pub(super) fn still_to_attack(&self) -> impl Iterator<Item = FoeId> {
        self.living()
            .filter(|&foe| self.engaged.contains(foe) && (!self.picked.contains(foe) || self.foe(foe).mind))
    }

    fn clear_the_fallen(&mut self, party: &Party) {
        for fighter in &mut self.fighters {
            let gone = !party[fighter.hero].is_active();
            if gone {
                fighter.standing = Standing::Down;
            }
            fighter.wound.take_if(|wound| {
                gone || wound.dealt_to.is_some_and(|foe| self.foes[usize::from(foe.0)].down)
            });
        }
    }

    fn next_round(&mut self) {
        self.round += 1;
        (self.round_open, self.volley) = (false, None);
        (self.picked, self.struck) = (FoeSet::default(), FoeSet::default());
        for fighter in &mut self.fighters {
            (fighter.acted, fighter.burst, fighter.missiled) = (false, None, FoeSet::default());
        }
        self.engage();
    }

    fn verdict(&self, party: &Party) -> Option<Outcome> {
        if self.standing().next().is_none() {
            let escaped = self.fighters.iter().any(|fighter| fighter.standing == Standing::Left);
            Some(if escaped { Outcome::Escaped } else { Outcome::Lost })
        } else if self.living().next().is_none() {
            Some(Outcome::Won)
        } else {
            (!self.round_open && self.is_stand_off(party) && !self.could_rearrange(party))
                .then_some(Outcome::StandOff)
        }
    }

    /// Another ship, or a companion brought forward, might break a stand-off, and round 1 is the time for that.
    fn could_rearrange(&self, party: &Party) -> bool {
        self.round <= 1 && self.standing().any(|hero| !Self::arrangements(self.kind, party, hero).is_empty())
    }

    /// Whether no throw of the dice lets anybody hurt anybody.
    fn is_stand_off(&self, party: &Party) -> bool {
        let best_margin = |attack: i32, defence: i32| match self.kind {
            FightKind::Melee => (12 + attack) - (2 + defence),
            _ => shot_margin(2, attack),
        };
        let can_hurt = |foe: FoeId| {
            let damage = self.foe(foe).damage_in(self.kind);
            let hero_can = |hero| {
                let (ours, theirs) =
                    (self.attack_value(party, hero).total(), self.foe_value(party, foe, hero).total());
                let margin = best_margin(theirs, ours);
                let foe_can = if self.foe(foe).mind {
                    let wits = party.rating(hero, Rating::Intelligence).total();
                    !Test::Rating(Rating::Intelligence).passes(6, wits)
                        && self.ward(party, &Effect::BlocksMindAttacks).is_none()
                } else {
                    margin > 0 && (self.armour(party, hero).is_none() || absorbed(damage, margin) > 0)
                };
                foe_can
                    || best_margin(ours, theirs) > 0
                    || (self.kind == FightKind::Ship && party[hero].missiles > 0)
            };
            let theirs = self.foe(foe).skill;
            self.standing().any(hero_can)
                || self.front_line(party).filter_map(|(_, card)| card.body()).any(|body| {
                    (body.fights && best_margin(body.skill, theirs) > 0)
                        || (!self.foe(foe).mind && best_margin(theirs, body.skill) > 0)
                })
        };
        !self.targets().any(can_hurt)
    }

    fn end(&mut self, referee: &mut Referee, outcome: Outcome) {
        self.outcome = Some(outcome);
        referee.events.push(Event::FightEnded(outcome));
        if let Some(victor) = self.standing().next().filter(|_| outcome == Outcome::Won) {
            for _ in self.foes.iter().filter(|foe| foe.hoard) {
                referee.draw(victor, None, Find::Other);
            }
        }
    }
}
