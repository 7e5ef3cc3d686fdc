//! What a story remembers.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::adventure::PassageId;
use crate::rules::{HeroId, is_default};
use crate::text::Name;

/// One paragraph of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub passage: PassageId,
    pub paragraph: u32,
}

/// An entry on the case board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clue {
    pub name: Name,
    pub text: Excerpt,
    pub finder: HeroId,
    /// Only its finder has read it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub private: bool,
}

/// A paragraph that was for one hero's eyes only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Whisper {
    pub to: HeroId,
    pub text: Excerpt,
    /// Nobody has made a choice since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fresh: bool,
}

/// How a secret vote went.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SecretBallots {
    pub at: PassageId,
    /// Each voter's hero, and the passage to which their choice led.
    pub chosen: Vec<(HeroId, PassageId)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    /// In the order in which they were gained. Clues are among them.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<Name>,
    /// Items that were had and lost.
    #[serde(skip_serializing_if = "is_default")]
    pub former_items: BTreeSet<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub flags: BTreeSet<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub counters: BTreeMap<Name, i32>,
    /// Only the passages that some condition asks about.
    #[serde(skip_serializing_if = "is_default")]
    pub visited: BTreeSet<PassageId>,
    /// The `once` choices that have been taken.
    #[serde(skip_serializing_if = "is_default")]
    pub taken: BTreeSet<(PassageId, u8)>,
    #[serde(skip_serializing_if = "is_default")]
    pub clues: Vec<Clue>,
    #[serde(skip_serializing_if = "is_default")]
    pub whispers: Vec<Whisper>,
    #[serde(skip_serializing_if = "is_default")]
    pub roles: Vec<(HeroId, Name)>,
    #[serde(skip_serializing_if = "is_default")]
    pub secret_ballots: Vec<SecretBallots>,
    /// How many real decisions each hero has made, so that the lead can go to whoever has made fewest.
    #[serde(skip_serializing_if = "is_default")]
    pub decisions: Vec<u32>,
    /// No player has made a choice yet.
    #[serde(skip_serializing_if = "is_default")]
    pub unbegun: bool,
}

impl Story {
    pub fn role_of(&self, hero: HeroId) -> Option<&Name> {
        self.roles.iter().find(|&&(holder, _)| holder == hero).map(|(_, role)| role)
    }

    /// The items that belong on a sheet: clues are on the case board instead.
    pub fn carried(&self) -> impl Iterator<Item = &Name> {
        self.items.iter().filter(|&item| self.clues.iter().all(|clue| clue.name != *item))
    }

    pub fn decisions_of(&self, hero: HeroId) -> u32 {
        self.decisions.get(usize::from(hero.0)).copied().unwrap_or(0)
    }

    pub(super) fn set_decisions(&mut self, hero: HeroId, count: u32) {
        let at = usize::from(hero.0);
        if self.decisions.len() <= at {
            self.decisions.resize(at + 1, 0);
        }
        self.decisions[at] = count;
    }
}
