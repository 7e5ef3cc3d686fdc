//! What working cards add to a hero's numbers.

use super::holding::Holding;
use crate::rules::catalogue::CardId;
use crate::rules::effect::Effect;
use crate::rules::sheet::{Level, Rating, Score, Stat};
use crate::rules::{HeroId, Party, Source, Value};
use crate::text::Name;

pub const SCOUT_MANEUVER: i32 = 2;
pub const SCOUT_PASSENGERS: i32 = 3;

/// One effect of a working card.
#[derive(Clone, Copy, Debug)]
pub struct Power {
    pub owner: HeroId,
    pub card: CardId,
    pub effect: &'static Effect,
}

/// A ship as its owner flies it: a card, or the scout craft.
#[derive(Clone, Debug)]
pub struct Craft {
    pub card: Option<CardId>,
    pub name: Name,
    pub weapons: i32,
    pub shields: Score,
    pub maneuver: Value,
    pub passengers: i32,
}

impl Craft {
    /// The highest face of a die on which it gets away from a fight.
    pub fn break_off_needs(&self) -> i32 {
        self.maneuver.total() + 1
    }
}

fn powers_in<'a>(holdings: impl Iterator<Item = &'a Holding> + Clone) -> impl Iterator<Item = Power> + Clone {
    let working = holdings.filter(|holding| holding.works());
    working
        .filter_map(|holding| Some((holding.hero()?, holding.card)))
        .flat_map(|(owner, card)| card.face().effects.iter().map(move |effect| Power { owner, card, effect }))
}

impl Party {
    /// The powers of every working card that a hero of this scene holds.
    pub fn powers(&self) -> impl Iterator<Item = Power> + Clone {
        powers_in(self.holdings_here())
    }

    pub fn powers_of(&self, hero: HeroId) -> impl Iterator<Item = Power> + Clone {
        powers_in(self.held_by(hero))
    }

    /// A working card anywhere in the group that has this effect.
    pub fn card_with(&self, effect: &Effect) -> Option<CardId> {
        self.powers().find(|power| power.effect == effect).map(|power| power.card)
    }

    /// The stimulant that the hero is under, and its bonus.
    pub fn dose(&self, hero: HeroId) -> Option<(CardId, i32)> {
        let card = self[hero].details.dosed?;
        Some((card, card.dose()?.bonus))
    }

    fn dosed(&self, hero: HeroId, base: i32) -> Value {
        let mut value = Value::new(base);
        if let Some((card, bonus)) = self.dose(hero) {
            value.add(Source::Card(card), bonus);
        }
        value
    }

    /// SKILL without weapons.
    pub fn skill(&self, hero: HeroId) -> Value {
        self.dosed(hero, self[hero].skill.now)
    }

    pub fn rating(&self, hero: HeroId, rating: Rating) -> Value {
        self.rating_aboard(hero, rating, self.flown(hero).map(|holding| holding.card))
    }

    fn rating_aboard(&self, hero: HeroId, wanted: Rating, ship: Option<CardId>) -> Value {
        let mut value = self.dosed(hero, self[hero].details.ratings[wanted as usize].now);
        let mut best_alone: Option<(CardId, i32)> = None;
        for Power { card, effect, .. } in self.powers_of(hero) {
            if let Effect::Rating { rating, bonus, stacks } = *effect
                && rating == wanted
            {
                if stacks {
                    value.add(Source::Card(card), bonus);
                } else if best_alone.is_none_or(|(_, best)| bonus > best) {
                    best_alone = Some((card, bonus));
                }
            }
            if let Effect::PilotNavigation { bonus } = *effect
                && wanted == Rating::Navigation
                && ship == Some(card)
            {
                value.add(Source::Card(card), bonus);
            }
        }
        if let Some((card, bonus)) = best_alone {
            value.add(Source::Card(card), bonus);
        }
        value
    }

    /// Whether an effect that may be reserved for one named hero works for this one.
    pub fn answers_to(&self, hero: HeroId, only: Option<&Name>) -> bool {
        only.is_none() || self[hero].named_hero().map(|named| &named.name) == only
    }

    pub fn is_master_mechanic(&self, hero: HeroId) -> bool {
        self[hero].named_hero().is_some_and(|named| named.master_mechanic)
    }

    fn flown(&self, hero: HeroId) -> Option<&Holding> {
        let flying = self[hero].details.flying?;
        self.held_by(hero).find(|holding| holding.card == flying && holding.works())
    }

    /// The ship that the hero is flying now.
    pub fn craft(&self, hero: HeroId) -> Craft {
        self.craft_of(hero, self.flown(hero))
    }

    /// Every ship that the hero could fly: the scout craft, then any card.
    pub fn crafts(&self, hero: HeroId) -> impl Iterator<Item = Craft> {
        let cards = self.held_by(hero).filter(|holding| holding.works() && holding.card.hull().is_some());
        [None].into_iter().chain(cards.map(Some)).map(move |holding| self.craft_of(hero, holding))
    }

    fn craft_of(&self, hero: HeroId, holding: Option<&Holding>) -> Craft {
        let sheet = &self[hero];
        let mut craft = match holding.and_then(|held| Some((held.card, held.card.hull()?, held.health()?))) {
            Some((card, hull, shields)) => Craft {
                card: Some(card),
                name: card.name.clone(),
                weapons: hull.weapons(),
                shields,
                maneuver: Value::new(hull.maneuver),
                passengers: hull.passengers,
            },
            None => Craft {
                card: None,
                name: sheet.details.ship_name.clone(),
                weapons: sheet.weapons.now,
                shields: sheet.shields,
                maneuver: Value::new(SCOUT_MANEUVER),
                passengers: SCOUT_PASSENGERS,
            },
        };
        if !craft.card.is_some_and(|card| card.has(&Effect::FullManeuver)) {
            let most = self.rating_aboard(hero, Rating::Navigation, craft.card).total() + 1;
            craft.maneuver.add(Source::Pilot, (most - craft.maneuver.base).min(0));
        }
        craft
    }

    /// A stat as the story sees it: SHIELDS are those of the ship being flown.
    pub fn level(&self, hero: HeroId, stat: &Stat) -> Level {
        if *stat == Stat::Shields { self.craft(hero).shields.into() } else { self[hero].level(stat) }
    }

    /// Heroes and companions: everyone who needs a seat.
    pub fn head_count(&self) -> i32 {
        let companions =
            self.holdings_here().filter(|held| held.hero().is_some() && held.card.body().is_some());
        (self.active().count() + companions.count()) as i32
    }
}
