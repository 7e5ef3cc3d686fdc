//! Who leads the party, and who drives a shared hero.

use super::Engine;
use crate::adventure::Effect;
use crate::campaign::{Mode, OpenChoice, Stage};
use crate::rules::{HeroId, Outcome};

impl Engine<'_> {
    /// At a real decision, the lead goes to whoever has made the fewest.
    pub(super) fn pass_the_lead_if_due(&mut self) {
        let book = self.context.book;
        let Some(visit) = self.scene().visit() else { return };
        let is_first = self.game().story.decisions.is_empty();
        let is_alone = self.game().party.active().nth(1).is_none();
        if visit.lead_is_settled || is_first || is_alone || self.campaign.is_splitting_up() {
            return;
        }
        let choices = self.campaign.choices(book);
        if !self.campaign.decides(book, &choices) {
            return;
        }
        let falls_on_you = |open: &OpenChoice| {
            open.choice
                .consequences
                .iter()
                .any(|consequence| !consequence.all && matches!(consequence.effect, Effect::Hero(_)))
        };
        let was_tested =
            matches!(visit.stage, Stage::Settled(Outcome::Passed | Outcome::Failed | Outcome::Total(_)));
        let bears_the_outcome = was_tested && choices.iter().any(falls_on_you);
        self.scene_mut().settle_lead();
        if bears_the_outcome {
            return;
        }
        let game = self.game();
        let in_turn = game.party.active_from(HeroId(game.scene.lead().0 + 1));
        // The choices may depend on who leads, and must not all close.
        let able = in_turn.filter(|&hero| self.campaign.has_a_choice(book, hero));
        let next =
            able.min_by_key(|&hero| (self.campaign.is_unattended(hero), game.story.decisions_of(hero)));
        if let Some(hero) = next {
            self.scene_mut().set_lead(hero);
        }
    }

    pub(super) fn count_decision(&mut self, hero: HeroId) {
        let count = self.game().story.decisions_of(hero);
        self.story().set_decisions(hero, count + 1);
    }

    /// A latecomer joins the queue for the lead, and is not owed all the decisions that they missed.
    pub(super) fn queue_for_the_lead(&mut self, hero: HeroId) {
        let game = self.game();
        let others = game.party.ids().filter(|&other| other != hero && game.party[other].is_active());
        let fewest = others.map(|other| game.story.decisions_of(other)).min().unwrap_or(0);
        if fewest > game.story.decisions_of(hero) {
            self.story().set_decisions(hero, fewest);
        }
    }

    /// The lead goes to the next hero whose player is here, if there is one.
    pub(super) fn pass_the_lead(&mut self) {
        self.lead_from(HeroId(self.scene().lead().0 + 1));
    }

    fn lead_from(&mut self, first: HeroId) {
        let game = self.game();
        let next = game.party.active_from(first).min_by_key(|&hero| self.campaign.is_unattended(hero));
        // With nobody free, "you" is a captive rather than one of the dead.
        let captive = || game.captives().min_by_key(|&hero| hero != game.scene.lead());
        if let Some(hero) = next.or_else(captive) {
            self.scene_mut().set_lead(hero);
        }
    }

    /// A shared hero's next driver takes over.
    pub(super) fn pass_the_wheel(&mut self) {
        if self.campaign.mode != Mode::Shared {
            return;
        }
        let next =
            self.game().seating.after_driver().min_by_key(|seat| self.campaign.habits(seat.player).away);
        if let Some(player) = next.map(|seat| seat.player) {
            self.campaign.game.seating.set_driver(player);
        }
    }

    pub(super) fn keep_someone_in_charge(&mut self) {
        let lead = self.scene().lead();
        if self.campaign.is_unattended(lead)
            && (self.campaign.attending().next().is_some() || self.campaign.controller(lead).is_none())
        {
            self.pass_the_wheel();
        }
        // The hero who faces a passage's challenge keeps the lead for its outcome, if they live.
        let faced = matches!(self.scene().stage(), Some(Stage::Underway | Stage::Settled(_)));
        if self.game().party.require_active(lead).is_err() || (self.campaign.is_unattended(lead) && !faced) {
            self.lead_from(lead);
        }
    }
}
