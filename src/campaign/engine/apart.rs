//! Playing in a scene apart, and keeping events from the rest of the table.

use std::mem::{replace, take};

use super::Engine;
use crate::campaign::{Audience, Event, PlayerId, Step};
use crate::rules::Cause;
use crate::text::Name;

impl Engine<'_> {
    /// Does `work` in the audience's scene, or else in the one that is in focus.
    pub(super) fn in_scene<T>(&mut self, audience: Option<Audience>, work: impl FnOnce(&mut Self) -> T) -> T {
        let (Some(audience), None) = (audience, self.campaign.focus()) else { return work(self) };
        self.flush();
        let earlier = self.step.apart.iter().position(|&(other, _)| other == audience);
        let own = earlier.map_or_else(Step::default, |at| self.step.apart.remove(at).1);
        let told_already = own.events.len();
        let tables = replace(&mut self.step, own);
        self.campaign.swap_focus(audience);

        let outcome = work(self);

        self.flush();
        self.campaign.swap_focus(audience);
        let mut own = replace(&mut self.step, tables);
        self.step.saves.extend(take(&mut own.saves));
        self.step.taken.append(&mut own.taken);
        self.note_privately(audience, own.events[told_already..].to_vec());
        if !own.events.is_empty() || own.new_scene.is_some() {
            self.step.apart.push((audience, own));
        }
        outcome
    }

    pub(super) fn in_scene_of<T>(&mut self, player: PlayerId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_scene(self.campaign.audience_of(player), work)
    }

    /// Does `work` in this scene, and keeps its events for the audience alone.
    pub(super) fn privately<T>(&mut self, audience: Audience, work: impl FnOnce(&mut Self) -> T) -> T {
        self.flush();
        let first = self.step.events.len();
        let was_sealed = replace(&mut self.is_sealed, true);
        let outcome = work(self);
        self.is_sealed = was_sealed;
        self.flush();
        let events = self.step.events.split_off(first);
        self.note_privately(audience, events);
        outcome
    }

    /// The cause of a book's change to a sheet. Anyone may read the kopeck ledger, so it names nothing private.
    pub(super) fn story_cause(&self, why: &Name) -> Cause {
        let is_private = self.is_sealed || self.campaign.focus().is_some();
        Cause::Story(if is_private { Name::default() } else { why.clone() })
    }

    fn note_privately(&mut self, to: Audience, events: Vec<Event>) {
        if !events.is_empty() {
            self.note(Event::Private { to, events });
        }
    }
}
