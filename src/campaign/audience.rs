//! Who may see something that the whole table may not.

use serde::{Deserialize, Serialize};

use crate::rules::catalogue::Side;
use crate::rules::{HeroId, Party};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Hero(HeroId),
    Side(Side),
    /// It stays sealed until the game is over.
    Nobody,
}

impl Audience {
    pub fn includes(self, party: &Party, hero: HeroId) -> bool {
        match self {
            Self::Hero(only) => hero == only,
            Self::Side(side) => party[hero].details.side == side,
            Self::Nobody => false,
        }
    }
}
