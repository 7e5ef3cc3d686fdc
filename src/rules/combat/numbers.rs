//! The arithmetic of combat, shared by play and by the odds.

pub const MIND_DAMAGE: i32 = 2;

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
