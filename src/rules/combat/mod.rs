//! Blaster, hand-to-hand and ship combat, on one round pipeline.

mod attacks;
mod foes;
mod moves;
pub mod numbers;
mod round;

pub use foes::{Foe, FoesError, MAX_FOE_NAME, MAX_FOES};
use serde::{Deserialize, Serialize};

use super::catalogue::CardId;
use super::possessions::Effect;
use super::{HeroId, Outcome, Party, Source, Value, is_default};
pub use crate::input::foes::read as parse_foes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FightKind {
    Blaster,
    Melee,
    Ship,
}

/// What one fight allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// Leaving is allowed once this many rounds have been fought.
    #[serde(skip_serializing_if = "is_default")]
    pub escape_after: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub in_turn: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub no_luck: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub no_weapons: bool,
    /// A beaten hero is out of the fight, but lives.
    #[serde(skip_serializing_if = "is_default")]
    pub nonlethal: bool,
}

/// A foe's place in [`Fight::foes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FoeId(pub u8);

/// A set of a fight's foes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FoeSet(u32);

impl FoeSet {
    pub fn contains(self, foe: FoeId) -> bool {
        self.0 >> foe.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the foe was new to the set.
    fn insert(&mut self, foe: FoeId) -> bool {
        let new = !self.contains(foe);
        self.0 |= 1 << foe.0;
        new
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    #[default]
    In,
    Left,
    Down,
}

/// A hand-to-hand wound that is not final until its Luck test is used or passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wound {
    /// The foe that it was dealt to; otherwise the hero took it.
    pub dealt_to: Option<FoeId>,
    pub damage: i32,
}

/// A hero's part in a fight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fighter {
    pub hero: HeroId,
    #[serde(skip_serializing_if = "is_default")]
    pub standing: Standing,
    #[serde(skip_serializing_if = "is_default")]
    pub acted: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub target: FoeId,
    /// A card used for this round, and its bonus.
    #[serde(skip_serializing_if = "is_default")]
    pub burst: Option<(CardId, i32)>,
    /// The ships that this hero has sent missiles at in this round.
    #[serde(skip_serializing_if = "is_default")]
    pub missiled: FoeSet,
    #[serde(skip_serializing_if = "is_default")]
    pub wound: Option<Wound>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub kind: FightKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub terms: Terms,
    pub foes: Vec<Foe>,
    pub fighters: Vec<Fighter>,
    /// Counts from 1; surprise attacks come in round 0.
    pub round: u32,
    /// Whether anything has happened in this round yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub round_open: bool,
    /// Once the heroes have acted: the foes that have still to attack, last first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub volley: Option<Vec<FoeId>>,
    /// The foes that were fighting when the round began.
    pub engaged: FoeSet,
    /// The foes that have had a hand-to-hand exchange in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picked: FoeSet,
    /// The foes that have dealt their one wound of this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub struck: FoeSet,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
}

impl Fight {
    /// A fight as it stands before any die is rolled; [`Self::begin`] starts it. Twins are numbered.
    pub fn new(
        kind: FightKind,
        terms: Terms,
        mut foes: Vec<Foe>,
        heroes: impl IntoIterator<Item = HeroId>,
    ) -> Self {
        foes.truncate(MAX_FOES);
        foes::number_twins(&mut foes);
        let mut fight = Self {
            kind,
            terms,
            foes,
            fighters: heroes.into_iter().map(|hero| Fighter { hero, ..Fighter::default() }).collect(),
            round: 1,
            round_open: false,
            volley: None,
            engaged: FoeSet::default(),
            picked: FoeSet::default(),
            struck: FoeSet::default(),
            outcome: None,
        };
        fight.engage();
        fight
    }

    pub fn foe(&self, id: FoeId) -> &Foe {
        &self.foes[usize::from(id.0)]
    }

    pub fn living(&self) -> impl Iterator<Item = FoeId> + Clone {
        (0..self.foes.len() as u8).map(FoeId).filter(|&id| !self.foe(id).down)
    }

    /// The foes that can be attacked: all, or the first when they come in turn.
    pub fn targets(&self) -> impl Iterator<Item = FoeId> + Clone {
        self.living().take(if self.terms.in_turn { 1 } else { MAX_FOES })
    }

    pub fn fighter(&self, hero: HeroId) -> Option<&Fighter> {
        self.fighters.iter().find(|fighter| fighter.hero == hero)
    }

    fn fighter_mut(&mut self, hero: HeroId) -> &mut Fighter {
        self.fighters.iter_mut().find(|fighter| fighter.hero == hero).expect("the hero is in the fight")
    }

    /// The heroes who are still fighting.
    pub fn standing(&self) -> impl Iterator<Item = HeroId> + Clone {
        self.fighters.iter().filter(|fighter| fighter.standing == Standing::In).map(|fighter| fighter.hero)
    }

    /// Whether the hero is still fighting, or has a wound to settle.
    pub fn involves(&self, hero: HeroId) -> bool {
        self.fighter(hero).is_some_and(|fighter| fighter.standing == Standing::In || fighter.wound.is_some())
    }

    fn may_act(&self, fighter: &Fighter) -> bool {
        fighter.standing == Standing::In
            && !fighter.acted
            && self.volley.is_none()
            && self.living().next().is_some()
    }

    pub fn awaited(&self) -> impl Iterator<Item = HeroId> {
        self.fighters.iter().filter(|f| f.wound.is_some() || self.may_act(f)).map(|fighter| fighter.hero)
    }

    /// What the hero attacks with: SKILL and its bonuses, or their ship's WEAPONS STRENGTH.
    pub fn attack_value(&self, party: &Party, hero: HeroId) -> Value {
        if self.kind == FightKind::Ship {
            return Value::new(party.craft(hero).weapons);
        }
        let mut value = party.skill(hero);
        for power in party.powers_of(hero).filter(|_| !self.terms.no_weapons) {
            if let Effect::Attack { bonus, only } = power.effect
                && party.answers_to(hero, only.as_ref())
            {
                value.add(Source::Card(power.card), *bonus);
            }
        }
        if let Some((card, bonus)) = self.fighter(hero).and_then(|fighter| fighter.burst) {
            value.add(Source::Card(card), bonus);
        }
        value
    }

    /// What a foe attacks this hero with.
    pub fn foe_value(&self, party: &Party, foe: FoeId, hero: HeroId) -> Value {
        let mut value = Value::new(self.foe(foe).skill);
        for power in party.powers_of(hero).filter(|_| !self.terms.no_weapons && self.kind != FightKind::Ship)
        {
            if let Effect::Guard { penalty, only } = power.effect
                && party.answers_to(hero, only.as_ref())
            {
                value.add(Source::Card(power.card), -penalty);
            }
        }
        value
    }

    /// The card that softens hits on this hero.
    pub fn armour(&self, party: &Party, hero: HeroId) -> Option<CardId> {
        let worn = party.powers_of(hero).find(|power| *power.effect == Effect::AbsorbsHits);
        worn.map(|power| power.card).filter(|_| self.kind != FightKind::Ship)
    }

    /// A working card with this effect, held by someone who is still in a personal fight.
    pub fn ward(&self, party: &Party, effect: &Effect) -> Option<CardId> {
        self.standing()
            .filter(|_| self.kind != FightKind::Ship)
            .flat_map(|hero| party.powers_of(hero))
            .find(|p| p.effect == effect)
            .map(|power| power.card)
    }

    /// The companions who can attack and be attacked, with their owners.
    pub fn front_line(&self, party: &Party) -> impl Iterator<Item = (HeroId, CardId)> {
        let personal = self.standing().filter(|_| self.kind != FightKind::Ship);
        personal
            .flat_map(|hero| party.held_by(hero).filter(|held| held.front).map(move |held| (hero, held.card)))
    }

    /// Whether the hero could be put out of the fight before their next chance to act.
    pub fn endangers(&self, party: &Party, hero: HeroId) -> bool {
        let waiting =
            self.fighter(hero).and_then(|fighter| fighter.wound).filter(|wound| wound.dealt_to.is_none());
        let worst: i32 = self.targets().map(|foe| self.foe(foe).damage_in(self.kind)).sum();
        match self.kind {
            FightKind::Ship => worst > party.craft(hero).shields.now,
            _ => worst + waiting.map_or(0, |wound| wound.damage) >= party[hero].stamina.now,
        }
    }
}
