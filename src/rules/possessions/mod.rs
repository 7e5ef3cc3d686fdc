//! Cards in play: who holds them, in what condition, and what they give.

mod effect;
mod ownership;
mod powers;

pub use effect::{AfterUse, Effect, MissionDice};
pub use ownership::{Find, Limit, MAX_CARDS, class_limit};
pub use powers::{Craft, Power, SCOUT_MANEUVER, SCOUT_PASSENGERS};
use serde::{Deserialize, Serialize};

use super::catalogue::{CardId, Form};
use super::sheet::Score;
use super::{HeroId, Party, Refusal, is_default};
use crate::text::Name;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Hero(HeroId),
    /// A ship left with a military unit.
    Unit(Name),
    /// Found by this hero, and waiting for someone to make room or let it go.
    Offered(HeroId),
}

/// A card that is out of its deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holding {
    pub card: CardId,
    pub holder: Holder,
    /// SHIELDS that a ship has lost, or STAMINA that a companion has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inoperative: bool,
    /// A companion in the front line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub front: bool,
}

impl Holding {
    pub fn new(card: CardId, holder: Holder) -> Self {
        Self { card, holder, wear: 0, inoperative: false, front: card.body().is_some_and(|body| body.fights) }
    }

    pub fn hero(&self) -> Option<HeroId> {
        if let Holder::Hero(id) = self.holder { Some(id) } else { None }
    }

    /// A ship's SHIELDS or a companion's STAMINA.
    pub fn health(&self) -> Option<Score> {
        let full = match self.card.form {
            Form::Ship(hull) => hull.shields(),
            Form::Companion(body) => body.stamina,
            Form::Weapon | Form::Object => return None,
        };
        Some(Score::full(full).plus(-self.wear))
    }

    pub fn is_damaged(&self) -> bool {
        self.inoperative || self.wear > 0
    }

    /// Whether the card has its powers. A ship that has only lost SHIELDS does.
    pub fn works(&self) -> bool {
        !self.inoperative
            && (self.wear == 0 || self.card.hull().is_some() || self.card.has(&Effect::WorksWhenDamaged))
    }
}

impl Party {
    pub fn holding(&self, card: CardId) -> Option<&Holding> {
        self.holdings.iter().find(|holding| holding.card == card)
    }

    pub(super) fn holding_mut(&mut self, card: CardId) -> &mut Holding {
        self.holdings.iter_mut().find(|holding| holding.card == card).expect("the card is in play")
    }

    pub fn held_by(&self, hero: HeroId) -> impl Iterator<Item = &Holding> + Clone {
        self.holdings.iter().filter(move |holding| holding.hero() == Some(hero))
    }

    /// The first new card that nobody has room for, and who found it.
    pub fn offered(&self) -> Option<(CardId, HeroId)> {
        self.holdings.iter().find_map(|holding| match holding.holder {
            Holder::Offered(finder) => Some((holding.card, finder)),
            _ => None,
        })
    }

    pub fn require_held(&self, hero: HeroId, card: CardId) -> Result<&Holding, Refusal> {
        self.held_by(hero).find(|holding| holding.card == card).ok_or(Refusal::NotHeld(card))
    }

    pub fn require_working(&self, hero: HeroId, card: CardId) -> Result<(), Refusal> {
        if self.require_held(hero, card)?.works() { Ok(()) } else { Err(Refusal::OutOfOrder(card)) }
    }
}
