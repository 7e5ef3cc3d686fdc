//! A party that has split up: who has gone where, and how many visits are left.

use serde::{Deserialize, Serialize};

use crate::adventure::PassageId;
use crate::rules::HeroId;

/// One hero's trip down one branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Errand {
    hero: HeroId,
    /// The index of the split passage's choice.
    branch: u8,
    is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    at: PassageId,
    /// The fewest visits that the party may make between them.
    visits: u8,
    /// Each branch is a private scene. Otherwise one hero takes them in turn, in the open.
    private: bool,
    errands: Vec<Errand>,
    /// The heroes who will make no more visits.
    staying: Vec<HeroId>,
    /// Where the party will meet, once some branch has said.
    meeting: Option<PassageId>,
}

impl Split {
    pub(super) fn new(at: PassageId, visits: u8, private: bool) -> Self {
        Self { at, visits, private, errands: Vec::new(), staying: Vec::new(), meeting: None }
    }

    pub fn at(&self) -> PassageId {
        self.at
    }

    pub fn is_private(&self) -> bool {
        self.private
    }

    pub(super) fn meeting(&self) -> Option<PassageId> {
        self.meeting
    }

    pub(super) fn is_taken(&self, branch: u8) -> bool {
        self.errands.iter().any(|errand| errand.branch == branch)
    }

    pub(super) fn is_out(&self, hero: HeroId) -> bool {
        self.errands.iter().any(|errand| errand.hero == hero && !errand.is_over)
    }

    pub(super) fn is_anyone_out(&self) -> bool {
        self.errands.iter().any(|errand| !errand.is_over)
    }

    /// Whether the hero still has the one visit that every hero is sure of.
    pub(super) fn is_owed_a_visit(&self, hero: HeroId) -> bool {
        self.private && !self.staying.contains(&hero) && self.errands.iter().all(|errand| errand.hero != hero)
    }

    /// The visits that are left for anyone, once `owed` have been kept back.
    pub(super) fn spare_visits(&self, owed: usize) -> usize {
        usize::from(self.visits).saturating_sub(self.errands.len() + owed)
    }

    pub(super) fn is_staying(&self, hero: HeroId) -> bool {
        if self.private { self.staying.contains(&hero) } else { !self.staying.is_empty() }
    }

    pub(super) fn set_out(&mut self, hero: HeroId, branch: u8) {
        self.errands.push(Errand { hero, branch, is_over: false });
    }

    pub(super) fn come_back(&mut self, hero: HeroId) {
        for errand in &mut self.errands {
            errand.is_over |= errand.hero == hero || !self.private;
        }
    }

    /// Takes the hero's unfinished visit back, so that another can make it.
    pub(super) fn give_up(&mut self, hero: HeroId) {
        self.errands.retain(|errand| errand.hero != hero || errand.is_over);
    }

    pub(super) fn stay(&mut self, hero: HeroId) {
        self.staying.push(hero);
    }

    /// Of the places that the branches lead to, the last in the book is the one.
    pub(super) fn meet_at(&mut self, passage: PassageId) {
        self.meeting = self.meeting.max(Some(passage));
    }
}
