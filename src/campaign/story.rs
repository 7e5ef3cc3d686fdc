//! What a story remembers.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::adventure::PassageId;
use crate::rules::is_default;
use crate::text::Name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    /// In the order in which they were gained.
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
}
