//! The ballots on a passage's choices.

use serde::{Deserialize, Serialize};

use super::PlayerId;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Vote {
    /// Each voter, and the index of their choice.
    ballots: Vec<(PlayerId, u8)>,
    /// Unix seconds.
    closes: Option<i64>,
}

impl Vote {
    pub fn ballots(&self) -> &[(PlayerId, u8)] {
        &self.ballots
    }

    pub fn closes(&self) -> Option<i64> {
        self.closes
    }

    pub fn choice_of(&self, player: PlayerId) -> Option<u8> {
        self.ballots.iter().find(|&&(voter, _)| voter == player).map(|&(_, choice)| choice)
    }

    pub fn voters_for(&self, choice: u8) -> impl Iterator<Item = PlayerId> {
        self.ballots.iter().filter(move |&&(_, chosen)| chosen == choice).map(|&(voter, _)| voter)
    }

    /// Records a ballot, in place of the voter's last.
    pub(super) fn cast(&mut self, voter: PlayerId, choice: u8) {
        self.ballots.retain(|&(other, _)| other != voter);
        self.ballots.push((voter, choice));
    }

    /// Sets the deadline, unless there is one.
    pub(super) fn start_clock(&mut self, closes: i64) {
        self.closes.get_or_insert(closes);
    }

    pub(super) fn postpone(&mut self, seconds: i64) {
        self.closes = self.closes.map(|closes| closes + seconds);
    }

    /// Keeps the ballots that still count. With none left, the clock stops.
    pub(super) fn retain(&mut self, counts: impl Fn(PlayerId, u8) -> bool) {
        self.ballots.retain(|&(voter, choice)| counts(voter, choice));
        if self.ballots.is_empty() {
            self.closes = None;
        }
    }
}
