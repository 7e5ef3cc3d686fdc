//! Who has joined, and which hero each plays.

use serde::{Deserialize, Serialize};

use super::PlayerId;
use crate::rules::{HeroId, is_default};
use crate::text::Name;

/// Someone who has joined. With a shared hero, every seat has the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub player: PlayerId,
    pub name: Name,
    pub hero: HeroId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: bool,
}

/// One seat for each player who has ever joined, in the order of joining.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    seats: Vec<Seat>,
    /// Who handles a shared hero's fights and supplies.
    #[serde(default, skip_serializing_if = "is_default")]
    driver: PlayerId,
}

impl Seating {
    /// Every seat, those of players who have left included.
    pub fn all(&self) -> &[Seat] {
        &self.seats
    }

    /// The seats of those who have not left.
    pub fn taken(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.seats.iter().filter(|seat| !seat.gone)
    }

    /// The player's seat, even if they have left it.
    pub fn of(&self, player: PlayerId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.player == player)
    }

    pub fn driver(&self) -> PlayerId {
        self.driver
    }

    /// The taken seats in turn, from the one after the driver's round to the driver's own.
    pub(super) fn after_driver(&self) -> impl Iterator<Item = &Seat> {
        let next = self.seats.iter().position(|seat| seat.player == self.driver).map_or(0, |at| at + 1);
        self.seats[next..].iter().chain(&self.seats[..next]).filter(|seat| !seat.gone)
    }

    pub(super) fn set_driver(&mut self, player: PlayerId) {
        self.driver = player;
    }

    /// Adds the seat, or puts it in place of its player's old one.
    pub(super) fn sit(&mut self, seat: Seat) {
        match self.seats.iter_mut().find(|old| old.player == seat.player) {
            Some(old) => *old = seat,
            None => self.seats.push(seat),
        }
    }

    pub(super) fn rename(&mut self, player: PlayerId, name: Name) {
        if let Some(seat) = self.seats.iter_mut().find(|seat| seat.player == player) {
            seat.name = name;
        }
    }

    /// Marks the player as gone, and gives their hero.
    pub(super) fn vacate(&mut self, player: PlayerId) -> Option<HeroId> {
        let seat = self.seats.iter_mut().find(|seat| seat.player == player)?;
        seat.gone = true;
        Some(seat.hero)
    }
}
