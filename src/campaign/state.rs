//! Everything that is saved about a campaign.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Event, Game, History, Mode, Player, PlayerId, Seat, Settings, Stage, Tally, Vote};
use crate::adventure::Ending;
use crate::rules::dice::Seed;
use crate::rules::{HeroId, is_default};
use crate::text::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CampaignId(pub i64);

/// How one player likes to play, and their last button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    pub player: PlayerId,
    #[serde(skip_serializing_if = "is_default")]
    pub away: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub ping: bool,
    /// Standing orders: attack until STAMINA is down to this.
    #[serde(skip_serializing_if = "is_default")]
    pub orders: Option<i32>,
    /// Deadlines missed in a row.
    #[serde(skip_serializing_if = "is_default")]
    pub missed: u8,
    /// The version that their last press made. Buttons drawn before it are stale for them.
    #[serde(skip_serializing_if = "is_default")]
    pub pressed: u64,
}

/// Why a hero is fighting without being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Autopilot {
    /// Auto has just been pressed, and makes one attack whatever the danger.
    Starting,
    UntilDanger,
    /// The player missed the deadline.
    Covering,
}

/// The campaign's place in its dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stream {
    pub seed: Seed,
    pub position: u64,
}

/// The clock on whoever is awaited. Times are Unix seconds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wait {
    pub since: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub nudged: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub id: CampaignId,
    /// How many steps have been taken.
    pub version: u64,
    pub mode: Mode,
    /// The hash of the text that it began with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: Option<Name>,
    pub gm: PlayerId,
    /// Those whom a GM has kicked, and has not let back in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) barred: BTreeSet<PlayerId>,
    pub settings: Settings,
    pub game: Game,
    pub dice: Stream,
    /// The version at which the present scene opened. Buttons drawn before it are stale.
    pub scene_version: u64,
    /// What has lately happened in this scene.
    pub log: Vec<Event>,
    /// The last message on which a button was pressed in this scene.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Option<u64>,
    pub wait: Wait,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vote: Vote,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) habits: Vec<Habits>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) autopilots: Vec<(HeroId, Autopilot)>,
    pub history: History,
    pub tally: Tally,
    /// Closed for good: the seed has been revealed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
}

impl Campaign {
    /// The seats of those who have joined and not left.
    pub fn seats(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.game.seating.taken()
    }

    pub fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats().find(|seat| seat.player == player)
    }

    /// The seat of whoever makes this hero's moves.
    pub fn controller(&self, hero: HeroId) -> Option<&Seat> {
        if self.mode == Mode::Shared {
            self.seat(self.game.seating.driver())
        } else {
            self.seats().find(|seat| seat.hero == hero)
        }
    }

    pub fn habits(&self, player: PlayerId) -> Habits {
        self.habits.iter().copied().find(|habits| habits.player == player).unwrap_or_default()
    }

    pub(super) fn habits_mut(&mut self, player: PlayerId) -> &mut Habits {
        let at = self.habits.iter().position(|habits| habits.player == player).unwrap_or_else(|| {
            self.habits.push(Habits { player, ..Habits::default() });
            self.habits.len() - 1
        });
        &mut self.habits[at]
    }

    /// The seats of those who are not away.
    pub fn attending(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.seats().filter(|seat| !self.habits(seat.player).away)
    }

    pub fn is_unattended(&self, hero: HeroId) -> bool {
        self.controller(hero).is_none_or(|seat| self.habits(seat.player).away)
    }

    pub fn is_gm(&self, player: &Player) -> bool {
        player.manages || player.id == self.gm
    }

    pub fn barred(&self) -> &BTreeSet<PlayerId> {
        &self.barred
    }

    pub fn votes(&self) -> bool {
        self.mode == Mode::Shared || self.settings.vote
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.game.scene.stage()? {
            Stage::Ended(ending) => Some(ending),
            Stage::Ready | Stage::Underway | Stage::Open | Stage::Settled(_) => None,
        }
    }

    pub fn is_running(&self) -> bool {
        !self.closed && self.ending().is_none()
    }

    /// Whether an action might set off a long run of automatic moves.
    pub fn has_absent_hands(&self) -> bool {
        !self.autopilots.is_empty() || self.habits.iter().any(|habits| habits.away || habits.orders.is_some())
    }
}
