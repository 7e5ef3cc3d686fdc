//! Reading a passage's paragraphs: who sees each, its effects, and its clues.

use super::Engine;
use crate::adventure::{Paragraph, Passage};
use crate::campaign::{Audience, Clue, Event, Excerpt, Mode, Refusal, Visit, Whisper};
use crate::rules::rest::Rest;
use crate::rules::{Activity, HeroId};

impl Engine<'_> {
    /// Reads the passage that has just been entered, and gives the paragraphs that the scene does not show.
    pub(super) fn read_paragraphs(&mut self, passage: &Passage) -> Vec<u32> {
        let at = self.visit().at;
        let has_company = self.campaign.mode != Mode::Shared
            && self.campaign.focus().is_none()
            && self.campaign.seats().nth(1).is_some();
        let mut hidden = Vec::new();
        let mut one_was_shown = false;
        for (index, paragraph) in (0..).zip(&passage.paragraphs) {
            let lead = self.scene().lead();
            let held_back = paragraph.secret || (paragraph.otherwise && one_was_shown);
            let reader = match &paragraph.only {
                _ if held_back => None,
                Some(role) => self.game().role_holder(role, lead),
                None => Some(lead),
            };
            let reader = reader.filter(|&hero| self.game().allows(paragraph.condition.as_ref(), hero));
            one_was_shown = paragraph.condition.is_some() && (one_was_shown || reader.is_some());
            let text = Excerpt { passage: at, paragraph: index };
            // At an ending there is nothing left to keep from the others.
            let is_whisper = paragraph.only.is_some() && has_company && passage.ending.is_none();
            match reader {
                Some(hero) if is_whisper => {
                    hidden.push(index);
                    self.whisper(hero, text, paragraph, passage);
                }
                Some(hero) => self.read(hero, text, paragraph, passage, self.campaign.focus().is_some()),
                None => hidden.push(index),
            }
        }
        hidden
    }

    fn whisper(&mut self, hero: HeroId, text: Excerpt, paragraph: &Paragraph, passage: &Passage) {
        if !paragraph.text.is_empty() {
            self.story().whispers.retain(|whisper| whisper.to != hero || whisper.text != text);
            self.story().whispers.push(Whisper { to: hero, text, fresh: true });
        }
        self.privately(Audience::Hero(hero), |engine| {
            engine.note(Event::Uncovered { passage: text.passage, paragraph: text.paragraph });
            engine.read(hero, text, paragraph, passage, true);
        });
    }

    fn read(&mut self, hero: HeroId, text: Excerpt, paragraph: &Paragraph, passage: &Passage, private: bool) {
        for name in &paragraph.clues {
            self.find_clue(Clue { name: name.clone(), text, finder: hero, private });
        }
        for consequence in &paragraph.consequences {
            self.apply_consequence(consequence, &[hero], &passage.title);
        }
    }

    fn find_clue(&mut self, clue: Clue) {
        let story = self.story();
        if !story.items.contains(&clue.name) {
            story.items.push(clue.name.clone());
        }
        match story.clues.iter_mut().find(|known| known.name == clue.name) {
            // What the whole table has now read is no secret.
            Some(known) if known.private && !clue.private => *known = clue.clone(),
            Some(_) => return,
            None => story.clues.push(clue.clone()),
        }
        self.note(Event::FoundClue { name: clue.name });
    }

    /// Puts one of the caller's private clues on the board for everyone, or else all of them.
    pub(super) fn share_clues(&mut self, only: Option<u16>) -> Result<(), Refusal> {
        let hero = self.require_seat()?;
        let by = self.game().party[hero].name.clone();
        let mut shared = Vec::new();
        for (index, clue) in (0..).zip(&mut self.story().clues) {
            if clue.private && clue.finder == hero && only.is_none_or(|only| only == index) {
                clue.private = false;
                shared.push(Event::SharedClue { by: by.clone(), name: clue.name.clone(), text: clue.text });
            }
        }
        if shared.is_empty() {
            return Err(Refusal::NothingToShare);
        }
        for event in shared {
            self.note(event);
        }
        Ok(())
    }

    /// Shows the passage's secret once its rest has revealed it, and says whether it did.
    pub(super) fn uncover_secret(&mut self) -> bool {
        let is_revealed = matches!(self.scene().activity(), Activity::Rest(Rest { has_secret: false, .. }));
        let (Some(passage), true) = (self.here(), is_revealed && !self.scene().is_aside()) else {
            return false;
        };
        let Visit { at, mut hidden, .. } = self.visit().clone();
        let mut uncovered = false;
        for (index, paragraph) in (0..).zip(&passage.paragraphs).filter(|(_, paragraph)| paragraph.secret) {
            let lead = self.scene().lead();
            if hidden.contains(&index) && self.game().allows(paragraph.condition.as_ref(), lead) {
                hidden.retain(|&other| other != index);
                uncovered = true;
                // The secret is on this card, which must stay to be read.
                self.scene_mut().pause();
                self.note(Event::Uncovered { passage: at, paragraph: index });
                let text = Excerpt { passage: at, paragraph: index };
                self.read(lead, text, paragraph, passage, self.campaign.focus().is_some());
            }
        }
        self.scene_mut().hide_paragraphs(hidden);
        uncovered
    }
}
