//! How a fight is likely to go. `odds` works this out; it is slow, so the fight keeps it until somebody falls.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forecast {
    /// The round in which it was made.
    pub round: u32,
    /// `None` if the fight is too long to play out.
    pub estimate: Option<Estimate>,
}

/// What Auto would make of the rest of the fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate {
    pub win_percent: u8,
    /// The chance that at least one hero is killed or beaten.
    pub fall_percent: u8,
    /// The STAMINA or SHIELDS that a hero loses, on average and before any pills.
    pub damage: i32,
    /// What the whole party spends, on average.
    pub pills: i32,
    pub missiles: i32,
    pub luck: i32,
}
