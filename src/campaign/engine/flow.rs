//! Going on without a press, wherever a press would decide nothing.

use super::Engine;
use crate::adventure::{Challenge, Passage, PassageId};
use crate::campaign::{Audience, Event, OpenChoice, Stage};
use crate::rules::Outcome;

/// The most prose that one press brings, in bytes, before the story waits for its readers.
const MAX_PROSE: usize = 4000;
/// Secret rolls go on past that, and may go round a loop.
const MAX_PASSAGES: usize = 200;

/// What one action has flowed through.
#[derive(Default)]
pub struct Flow {
    passages: Vec<PassageId>,
    prose: usize,
}

fn has_secret_roll(passage: &Passage) -> bool {
    matches!(passage.challenge, Some(Challenge::Roll { secret: true, .. }))
}

impl<'a> Engine<'a> {
    /// Takes the one way on, or begins the passage's fight. Says whether it did.
    pub(super) fn flow_on(&mut self) -> bool {
        let book = self.context.book;
        let Some(passage) = self.here() else { return false };
        if self.flow.passages.len() >= MAX_PASSAGES {
            return false;
        }
        let visit = self.visit();
        let at = visit.at;
        if has_secret_roll(passage) && matches!(visit.stage, Stage::Settled(Outcome::Total(_))) {
            let Some(open) = self.campaign.choices(book).into_iter().find(|open| open.blocked.is_none())
            else {
                return false;
            };
            self.flow.passages.push(at);
            self.privately(Audience::Nobody, |engine| engine.note_going_on(&open));
            self.take(&open);
            return true;
        }
        if passage.pause || visit.paused || !self.is_scripted() || !self.context.flows {
            return false;
        }
        if let Some(fight) = self.campaign.coming_fight(book) {
            self.begin_battle(fight);
            return true;
        }
        let Some(open) = self.only_way_on(passage) else { return false };
        // After a challenge, the passage's prose has been on the screen for a while.
        if visit.stage == Stage::Open {
            let shown = (0..).zip(&passage.paragraphs).filter(|(index, _)| !visit.hidden.contains(index));
            self.flow.prose += shown.map(|(_, paragraph)| paragraph.text.len()).sum::<usize>();
        }
        if self.flow.prose > MAX_PROSE || self.flow.passages.contains(&at) {
            self.scene_mut().pause();
            return false;
        }
        self.flow.passages.push(at);
        self.note_going_on(&open);
        self.take(&open);
        true
    }

    fn note_going_on(&mut self, open: &OpenChoice) {
        self.note(Event::WentOn { label: open.choice.label.as_str().into() });
    }

    /// The one choice in view, if there is nothing else to think about.
    fn only_way_on(&self, passage: &Passage) -> Option<OpenChoice<'a>> {
        let book = self.context.book;
        let choices = self.campaign.choices(book);
        let is_plain =
            choices.len() == 1 && choices[0].blocked.is_none() && !self.campaign.decides(book, &choices);
        if !is_plain || passage.shop || self.campaign.is_splitting_up() {
            return None;
        }
        // On the ground, a ship may be for sale.
        if self.game().party.active().any(|hero| !self.campaign.moves(book, hero).is_empty()) {
            return None;
        }
        choices.into_iter().next()
    }

    /// Whether the effects of this passage's choices would give a secret roll away.
    pub(super) fn are_choices_sealed(&self) -> bool {
        self.here().is_some_and(has_secret_roll)
    }
}
