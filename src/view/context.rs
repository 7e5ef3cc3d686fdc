//! What every part of a scene is drawn from.

use crate::adventure::Adventure;
use crate::campaign::Campaign;
use crate::rules::HeroId;

/// A campaign as one channel sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub campaign: &'a Campaign,
    pub book: Option<&'a Adventure>,
    /// Nobody else could join: this is a DM or a terminal.
    pub alone: bool,
}

impl View<'_> {
    /// The heroes whose players are at the table, dead or alive.
    pub(super) fn heroes(self) -> impl Iterator<Item = HeroId> {
        let party = &self.campaign.game.party;
        party.ids().filter(|&hero| !party[hero].details.gone)
    }
}
