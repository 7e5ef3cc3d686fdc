//! What Auto takes its supplies to be worth in the fights to come, in units of the chance to win this one.

use crate::rules::combat::Fight;

pub const MISSILE: f64 = 0.02;
pub const LUCK: f64 = 0.005;
/// A pill costs this in a fight that cannot kill. In any other it is free, as its STAMINA outlasts the fight.
pub const PILL: f64 = 0.01;
/// A fight is as good as won above this chance, and as good as lost below that one.
pub const WON: f64 = 0.95;
pub const HOPELESS: f64 = 0.02;

/// What a chance to win is worth after paying `cost` for it. The dead have no use for what they saved, so in a
/// fight to the death the cost counts only if the fight is won.
pub fn net_of_cost(fight: &Fight, win: f64, cost: f64) -> f64 {
    if fight.terms.nonlethal { win - cost } else { win / (1.0 + cost) }
}
