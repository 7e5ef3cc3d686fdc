//! Everything that is saved about a campaign. A released field must stay readable.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Event, Settings, Stage, Story, Tally};
use crate::adventure::Ending;
use crate::rules::dice::Seed;
use crate::rules::{Activity, HeroId, Party, is_default};
use crate::text::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CampaignId(pub i64);

/// Whoever is acting.
#[derive(Clone, Debug, Default)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    /// May manage the channel, and so has a GM's powers in it.
    pub manages: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Party,
    Shared,
    /// An open table, with no book.
    Table,
}

/// Someone who has joined. With a shared hero, every seat has the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub player: PlayerId,
    pub name: Name,
    pub hero: HeroId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: bool,
}

/// What undo and bookmarks go back to. The dice are no part of it, so they never repeat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub seats: Vec<Seat>,
    pub party: Party,
    pub activity: Activity,
    pub lead: HeroId,
    /// Who handles a shared hero's fights and supplies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub driver: PlayerId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub story: Option<Story>,
    /// The scene is a fight, or something set by command, in place of the passage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aside: bool,
    /// There has been a rest, and no fight or mission since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rested: bool,
    /// Where an open table is in its paper book.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paragraph: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub named_heroes: Vec<Name>,
}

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
    /// Each voter's choice.
    #[serde(skip_serializing_if = "is_default")]
    pub ballots: Vec<(PlayerId, u8)>,
    #[serde(skip_serializing_if = "is_default")]
    pub vote_closes: Option<i64>,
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
    pub barred: BTreeSet<PlayerId>,
    pub settings: Settings,
    pub game: Game,
    pub dice: Stream,
    /// The version at which the present scene opened. Buttons drawn before it are stale.
    pub scene: u64,
    /// What has lately happened in this scene.
    pub log: Vec<Event>,
    /// The last message on which a button was pressed in this scene.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Option<u64>,
    pub wait: Wait,
    #[serde(default, skip_serializing_if = "is_default")]
    pub habits: Vec<Habits>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub autopilots: Vec<(HeroId, Autopilot)>,
    /// Undo saves form a ring: the slot for the next, and how many lie behind it.
    pub undo_slot: u8,
    pub undo_depth: u8,
    /// There is a save from just before the last real choice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checkpoint: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bookmarks: Vec<Name>,
    pub tally: Tally,
    /// Closed for good: the seed has been revealed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
}

impl Campaign {
    /// The seats of those who have joined and not left.
    pub fn seats(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.game.seats.iter().filter(|seat| !seat.gone)
    }

    pub fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.seats().find(|seat| seat.player == player)
    }

    /// The seat of whoever makes this hero's moves.
    pub fn controller(&self, hero: HeroId) -> Option<&Seat> {
        if self.mode == Mode::Shared {
            self.seat(self.game.driver)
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

    pub fn votes(&self) -> bool {
        self.mode == Mode::Shared || self.settings.vote
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.game.story.as_ref()?.stage {
            Stage::Ended(ending) => Some(ending),
            _ => None,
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
