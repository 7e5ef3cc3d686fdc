//! The types of mission, and what one is set with.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::content;
use super::stats::Rating;
use crate::text::Name;

pub const DEFAULT_SIZE: u8 = 3;

pub static MISSIONS: LazyLock<Vec<MissionType>> =
    LazyLock::new(|| content::read(include_str!("../../content/missions.toml")));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum MissionKind {
    Assassination,
    GatherInformation,
    StealEnemyResources,
    Diplomacy,
    FreePrisoners,
    Scavenge,
    SpaceshipQuest,
    Sabotage,
    StartRebellion,
}

impl MissionKind {
    pub fn rules(self) -> &'static MissionType {
        MISSIONS.iter().find(|rules| rules.kind == self).expect("every mission type is in the catalogue")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    FreeCaptives,
    Card,
    Ship,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionType {
    pub kind: MissionKind,
    pub letter: Name,
    pub name: Name,
    pub rating: Option<Rating>,
    #[serde(default)]
    pub teamwork: bool,
    pub reward: Option<Reward>,
}

/// What a 1 on an ordinary die brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hazard {
    Creature,
    Abort,
    Search,
    LuckyFind,
}

impl Hazard {
    pub fn of(face: u8) -> Self {
        match face {
            1 | 2 => Self::Creature,
            3 | 4 => Self::Abort,
            5 => Self::Search,
            _ => Self::LuckyFind,
        }
    }
}

/// A mission as it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Briefing {
    pub kind: MissionKind,
    pub size: u8,
    pub needs: u8,
    pub network: bool,
}

impl Briefing {
    pub fn new(kind: MissionKind) -> Self {
        Self { kind, size: DEFAULT_SIZE, needs: 1, network: true }
    }
}
