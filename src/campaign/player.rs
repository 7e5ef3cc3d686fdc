//! The people who play.

use serde::{Deserialize, Serialize};

use crate::text::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// Whoever is acting.
#[derive(Clone, Debug, Default)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    /// May manage the channel, and so has a GM's powers in it.
    pub manages: bool,
}
