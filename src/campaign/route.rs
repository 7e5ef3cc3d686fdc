//! The places that the party has been, and the ways that it did not take.
//!
//! It holds only what the whole table has seen. Private events are left out, and so is any choice that may have been
//! hidden. A way not taken has its label, and never its destination.

use rustc_hash::{FxHashMap, FxHashSet};

use super::event::Event;
use crate::adventure::{Adventure, Choice, PassageId};
use crate::picture::chart::MAX_PLACES;
use crate::text::Name;

#[derive(Default)]
struct Place {
    /// The order of the first visit.
    number: usize,
    /// The labels of the choices that were taken here.
    taken: FxHashSet<Name>,
}

/// A party's route, gathered from its journal.
#[derive(Default)]
pub struct Route {
    places: FxHashMap<PassageId, Place>,
    /// The latest places, the last first.
    latest: Vec<PassageId>,
    ways: FxHashSet<(PassageId, PassageId)>,
    /// Where the party is leaving from. It is not known after a jump.
    from: Option<PassageId>,
}

fn was_surely_shown(choice: &Choice) -> bool {
    choice.condition.is_none()
        && choice.trigger.is_none()
        && choice.role.is_none()
        && choice.answers.is_empty()
}

impl Route {
    pub fn add(&mut self, book: &Adventure, events: &[Event]) {
        for event in events {
            match event {
                Event::Entered { passage, .. } if passage.index() < book.passages.len() => {
                    self.enter(*passage)
                }
                Event::Chose { label, .. }
                | Event::VoteClosed { label, .. }
                | Event::WentOn { label }
                | Event::WentApart { label, .. } => self.take(book, label),
                Event::TurnedTo { .. } | Event::Undone { .. } | Event::Rewound { .. } => self.from = None,
                _ => {}
            }
        }
    }

    fn enter(&mut self, id: PassageId) {
        let number = self.places.len();
        self.places.entry(id).or_insert_with(|| Place { number, ..Place::default() });
        self.ways.extend(self.from.replace(id).map(|from| (from, id)));
        self.latest.retain(|&other| other != id);
        self.latest.insert(0, id);
        self.latest.truncate(MAX_PLACES);
    }

    /// After an undo, only the label tells where the party had gone back to.
    fn take(&mut self, book: &Adventure, label: &Name) {
        let has_it = |id: &PassageId| book[*id].choices.iter().any(|choice| choice.label == *label);
        self.from = self.from.into_iter().chain(self.latest.iter().copied()).find(has_it).or(self.from);
        if let Some(place) = self.from.and_then(|from| self.places.get_mut(&from)) {
            place.taken.insert(label.clone());
        }
    }

    /// How many places there have been in all.
    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// The latest places, in the order in which they were found.
    pub fn latest(&self) -> Vec<PassageId> {
        let mut latest = self.latest.clone();
        latest.sort_by_key(|id| self.places[id].number);
        latest
    }

    pub fn ways(&self) -> impl Iterator<Item = (PassageId, PassageId)> {
        self.ways.iter().copied().filter(|(from, to)| from != to)
    }

    pub fn untaken<'a>(&self, book: &'a Adventure, id: PassageId) -> Vec<&'a str> {
        let taken = &self.places[&id].taken;
        // A party that made no choice here may never have been offered any.
        if taken.is_empty() {
            return Vec::new();
        }
        let ways = book[id]
            .choices
            .iter()
            .filter(|choice| was_surely_shown(choice) && !book.is_purchase(id, choice));
        ways.map(|choice| choice.label.as_str()).filter(|&label| !taken.contains(label)).collect()
    }
}
