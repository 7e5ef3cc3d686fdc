//! Everything that a card can do. Rules ask for effects, never for cards by name.

use serde::Deserialize;

use super::mission_types::MissionKind;
use super::stats::Rating;
use crate::text::Name;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// Adds to the owner's SKILL on attack rolls; with `only`, for that named hero alone.
    Attack {
        bonus: i32,
        only: Option<Name>,
    },
    /// Takes from the SKILL of anyone who attacks the owner.
    Guard {
        penalty: i32,
        only: Option<Name>,
    },
    /// When used, adds to the owner's SKILL for one round.
    Burst {
        bonus: i32,
    },
    /// A direct hit does half, and a near miss nothing.
    AbsorbsHits,
    /// When used, the party leaves a personal fight with no roll and no wound.
    BreaksOff,
    /// When used, raises SKILL, the ratings and the talent, and wounds the drinker.
    Stimulant {
        bonus: i32,
        hits: i32,
    },
    /// Raises one of the owner's ratings. Of bonuses that do not stack, only the best counts.
    Rating {
        rating: Rating,
        bonus: i32,
        stacks: bool,
    },
    MissionDice(MissionDice),
    /// Cancels the first creature event of each mission.
    CancelsCreature,
    /// Cancels the first abort of each mission of a type.
    CancelsAbort {
        on: MissionKind,
    },
    /// When used, cancels a successful enemy Gather Information mission.
    CancelsSpying,
    PreventsSurprise,
    BlocksMindAttacks,
    Evasion {
        hiding: i32,
        tracking: i32,
    },
    /// When used, helps to hide or to evade starships, or shuts down a defence base.
    Jamming {
        hiding: i32,
        starships: i32,
    },
    RevealsSecrets,
    /// When used at a rest, restores a patient's STAMINA.
    Heals,
    /// When used on the ground, buys a ship that is out of play.
    BuysShip,
    WorksWhenDamaged,
    HealsLikeAHero,
    PassesAsCivilian,
    FullManeuver,
    PilotNavigation {
        bonus: i32,
    },
    FoundAgainOnly {
        place: Name,
    },
    GmGrantsOnly,
}

/// Bonus dice for some missions.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionDice {
    pub dice: i32,
    /// The types that it helps; empty means all but `except`.
    #[serde(default)]
    pub on: Vec<MissionKind>,
    #[serde(default)]
    pub except: Vec<MissionKind>,
    #[serde(default)]
    pub whoever_leads: bool,
    #[serde(default)]
    pub needs_network: bool,
}

impl MissionDice {
    pub fn covers(&self, kind: MissionKind) -> bool {
        (self.on.is_empty() || self.on.contains(&kind)) && !self.except.contains(&kind)
    }
}

/// What using a card costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AfterUse {
    Discard,
    /// Roll a die; this face or more leaves the card inoperative.
    InoperativeFrom(u8),
    /// Roll a die; this face or more returns the card to the deck.
    DiscardFrom(u8),
}
