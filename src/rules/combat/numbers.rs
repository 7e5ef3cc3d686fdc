//! The arithmetic of combat, shared by play and by the odds.

use super::FightKind;
use crate::rules::sheet::Score;

pub const ESCAPE_WOUND: i32 = 2;
pub const MIND_DAMAGE: i32 = 2;
/// A blaster fight is broken off on this face or less.
pub const BLASTER_BREAK_OFF: i32 = 3;

impl FightKind {
    /// What an ordinary hit costs, in STAMINA or SHIELDS.
    pub fn damage(self) -> i32 {
        match self {
            Self::Blaster => 4,
            Self::Melee => 2,
            Self::Ship => 1,
        }
    }

    /// What is left after a hit, and whether it was the last. A ship survives reaching 0.
    pub fn after_hit(self, health: Score, damage: i32) -> (Score, bool) {
        let left = health.plus(-damage);
        (left, if self == Self::Ship { health.now == 0 } else { left.now == 0 })
    }
}

/// By how much a blaster or phaser shot succeeds. It hits only if this is positive: equal misses.
pub fn shot_margin(roll: i32, aim: i32) -> i32 {
    aim - roll
}

/// A hand-to-hand wound that the hero dealt, after a Luck test.
pub fn dealt_with_luck(damage: i32, lucky: bool) -> i32 {
    if lucky { damage + 2 } else { damage - 1 }
}

/// A hand-to-hand wound that the hero took, after a Luck test.
pub fn taken_with_luck(damage: i32, lucky: bool) -> i32 {
    if lucky { damage - 1 } else { damage + 1 }
}

/// What gets through a body shield: nothing of a near miss, and half of a direct hit.
pub fn absorbed(damage: i32, margin: i32) -> i32 {
    if margin == 1 { 0 } else { (damage + 1) / 2 }
}
