//! Splitting up, and meeting again.

use super::Engine;
use crate::adventure::PassageId;
use crate::campaign::{Audience, Event, Mode, OpenChoice, Split};
use crate::rules::HeroId;

impl Engine<'_> {
    pub(super) fn begin_split(&mut self, at: PassageId, visits: u8) {
        let private = self.campaign.mode != Mode::Shared && self.game().party.active().nth(1).is_some();
        self.campaign.game.split = Some(Split::new(at, visits, private));
    }

    fn split(&mut self) -> &mut Split {
        self.campaign.game.split.as_mut().expect("the party has split up")
    }

    /// Whether a link to this passage ends a branch. An ending does, as it is for the whole party.
    pub(super) fn ends_branch(&self, target: PassageId) -> bool {
        let Some((split, book)) = self.game().split.as_ref().zip(self.context.book) else { return false };
        book[target].regroup || (split.is_private() && book[target].ending.is_some())
    }

    /// Takes one of the split passage's own choices.
    pub(super) fn take_branch(&mut self, open: &OpenChoice, target: PassageId) {
        if self.ends_branch(target) {
            self.split().stay(open.hero);
            self.split().meet_at(target);
            return self.pay_and_do(open);
        }
        self.split().set_out(open.hero, open.index);
        if !self.split().is_private() {
            return self.follow(open, target);
        }
        let audience = Audience::Hero(open.hero);
        let mut scene = self.scene().clone();
        scene.set_lead(open.hero);
        self.campaign.open_scene_apart(audience, scene, self.context.now);
        self.in_scene(Some(audience), |engine| engine.follow(open, target));
    }

    /// Ends the branch that is in focus, at a link to `target`.
    pub(super) fn end_branch(&mut self, target: PassageId) {
        let hero = self.scene().lead();
        // One hero's fall does not end the story for the others.
        let is_own_defeat = self.campaign.focus().is_some()
            && !self.game().party[hero].is_active()
            && self.context.book.is_some_and(|book| book[target].ending.is_some());
        if !is_own_defeat {
            self.split().meet_at(target);
        }
        self.come_back();
    }

    /// Ends the branch that is in focus, wherever it has got to.
    pub(super) fn come_back(&mut self) {
        let hero = self.scene().lead();
        self.split().come_back(hero);
        if self.campaign.focus().is_some() {
            return;
        }
        // The split's prose has been read, and its effects have happened.
        let at = self.split().at();
        self.scene_mut().enter(at);
        self.go_idle();
        let paragraphs = self.here().map_or(0, |passage| passage.paragraphs.len() as u32);
        self.scene_mut().hide_paragraphs((0..paragraphs).collect());
    }

    /// Whether the scene in focus is a hero's branch, and that is over.
    pub(super) fn is_branch_over(&self) -> bool {
        match self.campaign.focus() {
            Some(Audience::Hero(hero)) => self.game().split.as_ref().is_none_or(|split| !split.is_out(hero)),
            Some(Audience::Side(_) | Audience::Nobody) | None => false,
        }
    }

    /// Takes an absent player's hero out of the split. A branch that they had not finished is open to the others again.
    pub(super) fn give_up_visits(&mut self, hero: HeroId) {
        self.split().give_up(hero);
        self.split().stay(hero);
    }

    /// Closes the branches that are over and, if nothing is left to do, brings the party together. Says whether it did.
    pub(super) fn regroup_if_done(&mut self) -> bool {
        let Some(split) = self.game().split.clone() else { return false };
        for audience in self.campaign.audiences() {
            if let Audience::Hero(hero) = audience
                && !split.is_out(hero)
            {
                self.campaign.close_scene_apart(audience);
                self.set_autopilot(hero, None);
                if self.game().party[hero].is_active() {
                    self.note(Event::CameBack { hero: self.game().party[hero].name.clone() });
                } else if !self.game().party[hero].details.gone {
                    self.note(Event::WentMissing { hero: self.game().party[hero].name.clone() });
                }
            }
        }
        if split.is_anyone_out() || !self.campaign.is_running() || self.can_anyone_set_out() {
            return false;
        }
        self.campaign.game.split = None;
        let meeting = split.meeting().or_else(|| self.context.book?.first_regroup_from(split.at()));
        if let Some(meeting) = meeting
            && self.anyone_lives()
        {
            self.open_scene();
            self.enter(meeting);
        }
        true
    }

    fn can_anyone_set_out(&self) -> bool {
        let party = &self.game().party;
        // A table where everyone is away stands still, and so does one with something to settle first.
        let must_wait = self.campaign.attending().next().is_none()
            || !self.scene().activity().is_idle()
            || party.offered().is_some();
        must_wait
            || party.active().any(|hero| {
                self.campaign.can_choose(hero) && self.campaign.has_a_choice(self.context.book, hero)
            })
    }

    /// Drops a split that is under way, as when the GM turns to another passage.
    pub(super) fn abandon_split(&mut self) {
        if self.campaign.game.split.take().is_some() {
            for audience in self.campaign.audiences() {
                self.campaign.close_scene_apart(audience);
            }
        }
    }
}
