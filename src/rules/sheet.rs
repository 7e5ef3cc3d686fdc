//! The Adventure Sheet.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::catalogue::{CardId, NamedHero, Side};
use super::dice::{Amount, Dice, Faces, total};
use super::is_default;
use super::mission_types::MissionKind;
pub use super::stats::{Level, MAX_SCORE, MAX_SUPPLY, Rating, Score, Stat};
use crate::text::{self, Name};

pub const PILL_STAMINA: i32 = 6;
pub const STARTING_PILLS: i32 = 4;
pub const STARTING_KOPECKS: i32 = 5_000;
pub const STARTING_MISSILES: i32 = 2;
/// The most that one payment, gift or edit may move.
pub const MAX_CHANGE: i32 = 1_000_000;
pub const MAX_OWN_STATS: usize = 12;
/// How many kopeck entries stay on the sheet; the journal has them all.
const LEDGER_LINES: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Free,
    Captured,
    Dead,
}

/// One starting score, with the dice that gave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rolled {
    pub stat: Stat,
    pub faces: Faces,
    pub value: i32,
}

/// A hero's place in their party's list, which never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct HeroId(pub u8);

/// A hero and their scout craft.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub name: Name,
    pub skill: Score,
    pub stamina: Score,
    pub luck: Score,
    pub weapons: Score,
    pub shields: Score,
    pub pills: i32,
    pub kopecks: i32,
    pub missiles: i32,
    pub details: Details,
}

/// The parts of a sheet beyond the published scores and supplies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub ship_name: Name,
    pub ratings: [Score; 3],
    pub talent: MissionKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Status,
    /// The player has left; the sheet waits for them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: bool,
    /// The id of the named hero that this is, whatever the player calls them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub named: Option<Name>,
    /// The ship card flown in place of the scout craft.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flying: Option<CardId>,
    /// The player has picked what to fly, so a fight does not pick for them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chose_ship: bool,
    /// The stimulant that the hero is under.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dosed: Option<CardId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own: Vec<(Name, Level)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Name>,
    /// Pep Pills that are kept aside while the campaign does without them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stowed_pills: i32,
    /// The latest gains and expenses of kopecks, with their reasons.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ledger: Vec<(i32, Name)>,
}

impl Hero {
    /// Rolls a sheet. A named hero's own scores are given, and the rest are rolled.
    pub fn roll(
        name: Name,
        ship_name: Name,
        named: Option<&NamedHero>,
        dice: &mut Dice,
    ) -> (Self, Vec<Rolled>) {
        let mut rolls = Vec::new();
        let mut score = |stat: Stat, count: u8, sides: u8, plus: i32, given: Option<i32>| {
            let faces: Faces =
                (0..if given.is_some() { 0 } else { count }).map(|_| dice.die(sides)).collect();
            let value = given.unwrap_or(total(&faces) + plus);
            rolls.push(Rolled { stat, faces, value });
            Score::full(value)
        };
        let weapons = score(Stat::Weapons, 1, 6, 6, None);
        let shields = score(Stat::Shields, 1, 6, 0, None);
        let skill = score(Stat::Skill, 1, 6, 6, named.map(|hero| hero.skill));
        let stamina = score(Stat::Stamina, 2, 6, 12, named.map(|hero| hero.stamina));
        let luck = score(Stat::Luck, 1, 6, 6, None);
        let ratings = [Rating::Intelligence, Rating::Diplomacy, Rating::Navigation]
            .map(|rating| score(Stat::Rating(rating), 1, 3, 1, named.map(|hero| hero.rating(rating))));
        let details = Details {
            ship_name,
            ratings,
            talent: dice.pick(MissionKind::VARIANTS).expect("there are mission types"),
            side: Side::Rebel,
            status: Status::Free,
            gone: false,
            named: named.map(|hero| hero.id.clone()),
            flying: None,
            chose_ship: false,
            dosed: None,
            own: Vec::new(),
            notes: Vec::new(),
            stowed_pills: 0,
            ledger: Vec::new(),
        };
        let pills = STARTING_PILLS;
        let kopecks = STARTING_KOPECKS;
        let missiles = STARTING_MISSILES;
        (Self { name, skill, stamina, luck, weapons, shields, pills, kopecks, missiles, details }, rolls)
    }

    /// Adds a score, or an uncapped supply, of a book's own.
    pub fn roll_own(&mut self, name: &Name, start: Amount, capped: bool, dice: &mut Dice) -> Rolled {
        let (faces, value) = start.roll(dice);
        let level = if capped { Score::full(value).into() } else { Level::supply(value) };
        self.details.own.push((name.clone(), level));
        Rolled { stat: Stat::Own(name.clone()), faces, value }
    }

    pub fn named_hero(&self) -> Option<&'static NamedHero> {
        NamedHero::with_id(self.details.named.as_ref()?)
    }

    /// Alive, free and still at the table.
    pub fn is_active(&self) -> bool {
        self.details.status == Status::Free && !self.details.gone
    }

    /// A stat that the sheet lacks reads as an empty supply.
    pub fn level(&self, stat: &Stat) -> Level {
        match stat {
            Stat::Skill => self.skill.into(),
            Stat::Stamina => self.stamina.into(),
            Stat::Luck => self.luck.into(),
            Stat::Weapons => self.weapons.into(),
            Stat::Shields => self.shields.into(),
            Stat::Rating(rating) => self.details.ratings[*rating as usize].into(),
            Stat::Pills => Level::supply(self.pills),
            Stat::Kopecks => Level::supply(self.kopecks),
            Stat::Missiles => Level::supply(self.missiles),
            Stat::Own(name) => {
                let found = self.details.own.iter().find(|(own, _)| text::same(own, name));
                found.map_or(Level::supply(0), |(_, level)| *level)
            }
        }
    }

    pub(super) fn set(&mut self, stat: &Stat, level: Level) {
        let score = Score { now: level.now, initial: level.initial.unwrap_or(level.now) };
        match stat {
            Stat::Skill => self.skill = score,
            Stat::Stamina => self.stamina = score,
            Stat::Luck => self.luck = score,
            Stat::Weapons => self.weapons = score,
            Stat::Shields => self.shields = score,
            Stat::Rating(rating) => self.details.ratings[*rating as usize] = score,
            Stat::Pills => self.pills = level.now,
            Stat::Kopecks => self.kopecks = level.now,
            Stat::Missiles => self.missiles = level.now,
            Stat::Own(name) => match self.details.own.iter_mut().find(|(own, _)| text::same(own, name)) {
                Some((_, own)) => *own = level,
                None => self.details.own.push((name.clone(), level)),
            },
        }
    }

    pub(super) fn record_kopecks(&mut self, by: i32, reason: Name) {
        let ledger = &mut self.details.ledger;
        if ledger.len() == LEDGER_LINES {
            ledger.remove(0);
        }
        ledger.push((by, reason));
    }
}
