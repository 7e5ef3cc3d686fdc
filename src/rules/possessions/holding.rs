//! A card in play: who holds it, and in what condition.

use serde::{Deserialize, Serialize};

use crate::rules::catalogue::{CardId, Class, Form};
use crate::rules::effect::Effect;
use crate::rules::stats::Score;
use crate::rules::{HeroId, is_default};
use crate::text::Name;

/// Why a hero cannot take a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Side,
    Class(Class),
    Total,
}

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
