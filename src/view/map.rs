//! `/map`: the places that the party has been, and the ways that it did not take.
//!
//! It tells only what the whole table has seen. Private events are left out, and so is any choice that may have been
//! hidden. A way not taken has its label, and never its destination.

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Line, emphasis, say, strong};
use super::{Message, Panel, Tone, View};
use crate::adventure::{Adventure, Choice, PassageId};
use crate::campaign::Event;
use crate::picture::chart::{Chart, MAX_PLACES};
use crate::picture::{Picture, Source};
use crate::text::{self, Name};

const TITLE_CHARS: usize = 36;
const LABEL_CHARS: usize = 36;
/// The ways not taken that are named for one place.
const LABELS: usize = 3;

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

    fn untaken<'a>(&self, book: &'a Adventure, id: PassageId) -> Vec<&'a str> {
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

    pub fn message(&self, view: View) -> Message {
        let Some(book) = view.book else {
            return Message::aside("A map is drawn from a book's passages, and this table has no book.");
        };
        let mut shown = self.latest.clone();
        shown.sort_by_key(|id| self.places[id].number);
        let index = |id| shown.iter().position(|&other| other == id);
        let mut chart = Chart {
            here: view.campaign.game.scene.visit().and_then(|visit| index(visit.at)),
            ..Chart::default()
        };
        chart.routes = self.ways.iter().filter_map(|&(from, to)| index(from).zip(index(to))).collect();
        chart.routes.sort_unstable();
        let mut panel = Panel::titled("Map").toned(Tone::Story);
        for (at, &id) in shown.iter().enumerate() {
            let untaken = self.untaken(book, id);
            chart.untaken.push(untaken.len());
            let mut line = say![strong(at + 1), " ", text::clip(&book[id].title, TITLE_CHARS)];
            if chart.here == Some(at) {
                line.push(say![" · ", strong("you are here")]);
            }
            panel.lines.push(line);
            if !untaken.is_empty() {
                panel.lines.push(not_taken(&untaken));
            }
        }
        panel.footer.push("○ A way not taken".into());
        if self.places.len() > shown.len() {
            panel.footer.push(format!("The latest {} of {} places", shown.len(), self.places.len()));
        }
        let ways: Vec<String> =
            chart.routes.iter().map(|(from, to)| format!("{} to {}", from + 1, to + 1)).collect();
        let ways = if ways.is_empty() { "none yet".to_owned() } else { ways.join(", ") };
        let alt = format!("A chart of the numbered places. The ways taken: {ways}.");
        panel.pictures.push(Picture::large(Some(Source::Chart(chart)), alt));
        Message::from(panel).private()
    }
}

fn not_taken(labels: &[&str]) -> Line {
    let named = labels.iter().take(LABELS).map(|label| say!["○ ", emphasis(text::clip(label, LABEL_CHARS))]);
    let mut line = Line::join(named, "  ");
    if labels.len() > LABELS {
        line.push(say![" and ", labels.len() - LABELS, " more"]);
    }
    line
}
