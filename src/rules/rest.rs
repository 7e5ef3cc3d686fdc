//! Rests: repair, healing and planets' secrets.

use serde::{Deserialize, Serialize};

use super::catalogue::CardId;
use super::checks::Test;
pub use super::moves::Subject;
use super::possessions::{Effect, Holder};
use super::sheet::{MAX_SCORE, Rating, Score, Stat};
use super::{Cause, Event, HeroId, Move, Outcome, Party, Referee, Refusal, Value, is_default};
use crate::text::Name;

pub const RECOVERY: i32 = 2;
/// A military unit repairs its ship on this face or less.
const UNIT_SKILL: i32 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rest {
    pub landed: bool,
    /// The planet's secret, where a command gave one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: Option<Name>,
    /// Whether the planet has a secret that is still to be found.
    pub has_secret: bool,
    /// The heroes who have not finished resting.
    pub resting: Vec<HeroId>,
    /// The heroes who have tried a repair.
    pub worked: Vec<HeroId>,
    pub used: Vec<CardId>,
    pub repaired: Vec<CardId>,
}

impl Rest {
    pub fn begin(referee: &mut Referee, landed: bool, has_secret: bool, secret: Option<Name>) -> Self {
        referee.events.push(Event::RestBegan { landed });
        let hurt = referee.party.holdings_here().filter(|holding| holding.is_damaged());
        let guarded = hurt.filter_map(|holding| match &holding.holder {
            Holder::Unit(unit) => Some((holding.card, unit.clone())),
            Holder::Hero(_) | Holder::Offered(_) => None,
        });
        for (card, unit) in guarded.collect::<Vec<_>>() {
            attempt(referee, unit, Subject::Card(card), Some(Value::new(UNIT_SKILL)));
        }
        let resting = referee.party.active().collect();
        Self {
            landed,
            secret,
            has_secret,
            resting,
            worked: Vec::new(),
            used: Vec::new(),
            repaired: Vec::new(),
        }
    }

    /// Every repair and treatment that might be open to this hero.
    pub(super) fn candidates(party: &Party, hero: HeroId) -> Vec<Move> {
        let cards = party.holdings_here().map(|holding| Subject::Card(holding.card));
        let subjects = party.active().map(Subject::Hero).chain(cards);
        let kits = party.powers_of(hero).filter(|power| *power.effect == Effect::Heals);
        let cures = kits.flat_map(|kit| subjects.clone().map(move |patient| Move::Heal(kit.card, patient)));
        subjects.clone().map(Move::Repair).chain(cures).collect()
    }

    pub(super) fn check(&self, party: &Party, hero: HeroId, choice: Move) -> Result<(), Refusal> {
        match choice {
            // Treating others takes nothing from the healer's own rest.
            Move::Heal(kit, patient) => self.check_cure(party, hero, kit, patient),
            Move::Repair(_) | Move::Pass if !self.resting.contains(&hero) => Err(Refusal::RestFinished),
            Move::Repair(_) if self.worked.contains(&hero) && !party.is_master_mechanic(hero) => {
                Err(Refusal::RepairTried)
            }
            Move::Repair(subject) => self.check_repair(party, subject),
            Move::Pass => Ok(()),
            Move::Attack(_)
            | Move::Missile(_)
            | Move::Luck
            | Move::Pill
            | Move::Escape
            | Move::Use(_)
            | Move::Roll
            | Move::Help(_)
            | Move::Lead
            | Move::Buy(..)
            | Move::Fly(_)
            | Move::Line(_)
            | Move::Drop(_)
            | Move::Award(_) => Err(Refusal::NotNow),
        }
    }

    fn check_repair(&self, party: &Party, subject: Subject) -> Result<(), Refusal> {
        let damaged = match subject {
            Subject::Hero(owner) => party.require_active(owner).is_ok() && !party[owner].shields.is_full(),
            Subject::Card(card) if card.has(&Effect::HealsLikeAHero) => {
                return Err(Refusal::NeverRepaired(card));
            }
            Subject::Card(card) if self.used.contains(&card) => return Err(Refusal::UsedThisRest(card)),
            Subject::Card(card) => {
                party.holding(card).is_some_and(|held| held.hero().is_some() && held.is_damaged())
            }
        };
        if !damaged {
            Err(Refusal::NotDamaged)
        } else if is_ship(subject) && !self.landed {
            Err(Refusal::NotLanded)
        } else {
            Ok(())
        }
    }

    fn check_cure(&self, party: &Party, hero: HeroId, kit: CardId, patient: Subject) -> Result<(), Refusal> {
        party.require_working(hero, kit)?;
        let wounded = match patient {
            Subject::Hero(patient) => {
                party.require_active(patient).is_ok() && !party[patient].stamina.is_full()
            }
            Subject::Card(card) => {
                card.has(&Effect::HealsLikeAHero) && party.holding(card).is_some_and(|held| held.wear > 0)
            }
        };
        if !kit.has(&Effect::Heals) {
            Err(Refusal::NoUseNow(kit))
        } else if self.repaired.contains(&kit) {
            Err(Refusal::RepairedThisRest(kit))
        } else if !wounded {
            Err(Refusal::NotDamaged)
        } else {
            Ok(())
        }
    }

    /// What the hero must roll, on one die, to repair this; a master mechanic needs no roll.
    pub fn repair_value(party: &Party, hero: HeroId, subject: Subject) -> Option<Value> {
        let rating = if is_ship(subject) { Rating::Navigation } else { Rating::Intelligence };
        if party.is_master_mechanic(hero) { None } else { Some(party.rating(hero, rating)) }
    }

    pub(super) fn play(&mut self, referee: &mut Referee, hero: HeroId, choice: Move) {
        if let Move::Repair(subject) = choice {
            self.worked.push(hero);
            let value = Self::repair_value(referee.party, hero, subject);
            let mended = attempt(referee, referee.name(hero), subject, value);
            if mended && let Subject::Card(card) = subject {
                self.repaired.push(card);
            }
        } else if let Move::Heal(kit, patient) = choice {
            self.used.push(kit);
            match patient {
                Subject::Hero(patient) => {
                    referee.change(patient, &Stat::Stamina, MAX_SCORE, Cause::Card(kit))
                }
                Subject::Card(card) => heal_companion(referee, card, MAX_SCORE, Some(kit)),
            }
            referee.spend(kit);
        } else {
            self.finish_for(referee, hero);
        }
    }

    fn finish_for(&mut self, referee: &mut Referee, hero: HeroId) {
        self.resting.retain(|&other| other != hero);
        if !self.worked.contains(&hero) && !referee.party[hero].stamina.is_full() {
            referee.change(hero, &Stat::Stamina, RECOVERY, Cause::Rest);
        }
    }

    fn has_decision(&self, party: &Party, hero: HeroId) -> bool {
        Self::candidates(party, hero).into_iter().any(|work| self.check(party, hero, work).is_ok())
            || (self.landed && party.purchases(hero).next().is_some())
    }

    /// Heroes with nothing to decide simply rest.
    pub(super) fn advance(&mut self, referee: &mut Referee) -> Option<Outcome> {
        let reader = referee.party.card_with(&Effect::RevealsSecrets);
        if self.has_secret
            && !self.landed
            && let Some(card) = reader
        {
            self.has_secret = false;
            referee.events.push(Event::SecretRevealed { card, secret: self.secret.clone() });
        }
        self.resting.retain(|&hero| referee.party[hero].is_active());
        // One hero's recovery may leave a healer with no patient.
        while let Some(&hero) = self.resting.iter().find(|&&hero| !self.has_decision(referee.party, hero)) {
            self.finish_for(referee, hero);
        }
        if !self.resting.is_empty() {
            return None;
        }
        let wounded = referee
            .party
            .holdings_here()
            .filter(|held| held.wear > 0 && held.card.has(&Effect::HealsLikeAHero));
        for card in wounded.map(|holding| holding.card).collect::<Vec<_>>() {
            heal_companion(referee, card, RECOVERY, None);
        }
        referee.events.push(Event::RestEnded);
        Some(Outcome::Rested)
    }
}

fn is_ship(subject: Subject) -> bool {
    match subject {
        Subject::Hero(_) => true,
        Subject::Card(card) => card.hull().is_some(),
    }
}

fn attempt(referee: &mut Referee, by: Name, subject: Subject, value: Option<Value>) -> bool {
    let roll = value.map(|value| (referee.dice.d6(), value));
    let test = Test::Rating(Rating::Intelligence);
    let mended = roll.as_ref().is_none_or(|(face, value)| test.passes((*face).into(), value.total()));
    let what = match subject {
        Subject::Hero(owner) => referee.party[owner].details.ship_name.clone(),
        Subject::Card(card) => card.name.clone(),
    };
    if mended {
        match subject {
            Subject::Hero(owner) => {
                referee.party[owner].shields = Score::full(referee.party[owner].shields.initial)
            }
            Subject::Card(card) => referee.mend_card(card),
        }
    }
    referee.events.push(Event::Repair { by, what, roll, mended });
    mended
}

fn heal_companion(referee: &mut Referee, card: CardId, stamina: i32, by: Option<CardId>) {
    let holding = referee.party.holding_mut(card);
    holding.wear = (holding.wear - stamina).max(0);
    referee.events.extend(holding.health().map(|to| Event::CompanionHealed { card, to, by }));
}
