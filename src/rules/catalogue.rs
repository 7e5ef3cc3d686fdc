//! The cards and the named heroes, read from `content/`.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::content::read;
use super::effect::{AfterUse, Effect};
use super::stats::Rating;
use crate::text::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Rebel,
    Imperial,
}

impl Side {
    #[must_use]
    pub fn enemy(self) -> Self {
        match self {
            Self::Rebel => Self::Imperial,
            Self::Imperial => Self::Rebel,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hull {
    pub af: i32,
    pub ef: i32,
    pub maneuver: i32,
    pub passengers: i32,
}

impl Hull {
    /// WEAPONS STRENGTH; a ship without phasers has 0.
    pub fn weapons(self) -> i32 {
        if self.af == 0 { 0 } else { 6 + 2 * self.af }
    }

    pub fn shields(self) -> i32 {
        self.ef / 2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub skill: i32,
    pub stamina: i32,
    /// It attacks, and starts in the front line.
    #[serde(default)]
    pub fights: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumDiscriminants)]
#[serde(rename_all = "snake_case")]
#[strum_discriminants(name(Class), derive(Hash, strum::VariantArray))]
pub enum Form {
    Ship(Hull),
    Weapon,
    Companion(Body),
    Object,
}

/// STAMINA lost to one "hit" of the board game.
pub const STAMINA_PER_HIT: i32 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Dose {
    pub bonus: i32,
    pub cost: i32,
}

/// What is printed on a card.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardFace {
    pub id: Name,
    pub name: Name,
    pub flavour: String,
    pub form: Form,
    #[serde(default)]
    pub side: Side,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// A card with this is used by choice; one without simply applies.
    pub after_use: Option<AfterUse>,
}

impl CardFace {
    pub fn class(&self) -> Class {
        self.form.into()
    }

    pub fn hull(&self) -> Option<Hull> {
        if let Form::Ship(hull) = self.form { Some(hull) } else { None }
    }

    pub fn body(&self) -> Option<Body> {
        if let Form::Companion(body) = self.form { Some(body) } else { None }
    }

    pub fn has(&self, effect: &Effect) -> bool {
        self.effects.contains(effect)
    }

    /// The only place where the card can be found once it has been lost.
    pub fn home(&self) -> Option<&Name> {
        self.effects
            .iter()
            .find_map(|effect| if let Effect::FoundAgainOnly { place } = effect { Some(place) } else { None })
    }

    /// Whether using it raises its owner's attack.
    pub fn is_boost(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Burst { .. } | Effect::Stimulant { .. }))
    }

    /// What a stimulant adds, and the STAMINA that it costs.
    pub fn dose(&self) -> Option<Dose> {
        self.effects.iter().find_map(|effect| {
            let Effect::Stimulant { bonus, hits } = *effect else { return None };
            Some(Dose { bonus, cost: hits * STAMINA_PER_HIT })
        })
    }
}

/// A card. It is saved by its id, so cards may be added, reordered and renamed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId(u8);

impl CardId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CARDS.len() as u8).map(Self)
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::all().find(|card| card.id == id)
    }

    pub fn face(self) -> &'static CardFace {
        &CARDS[usize::from(self.0)]
    }
}

impl std::ops::Deref for CardId {
    type Target = CardFace;

    fn deref(&self) -> &CardFace {
        self.face()
    }
}

impl std::fmt::Debug for CardId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl Serialize for CardId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.id)
    }
}

impl<'de> Deserialize<'de> for CardId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = Name::deserialize(deserializer)?;
        Self::with_id(&id).ok_or_else(|| serde::de::Error::custom(format_args!("unknown card {id:?}")))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedHero {
    pub id: Name,
    pub name: Name,
    pub flavour: String,
    pub skill: i32,
    pub stamina: i32,
    pub intelligence: i32,
    pub diplomacy: i32,
    pub navigation: i32,
    pub ship: Option<CardId>,
    /// Repairs any number of cards with no roll.
    #[serde(default)]
    pub master_mechanic: bool,
}

impl NamedHero {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        HEROES.iter().find(|hero| hero.id == id)
    }

    pub fn rating(&self, rating: Rating) -> i32 {
        [self.intelligence, self.diplomacy, self.navigation][rating as usize]
    }
}

pub static CARDS: LazyLock<Vec<CardFace>> = LazyLock::new(|| read(include_str!("../../content/cards.toml")));
pub static HEROES: LazyLock<Vec<NamedHero>> =
    LazyLock::new(|| read(include_str!("../../content/heroes.toml")));
