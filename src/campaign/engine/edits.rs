//! Changes made to sheets by hand. Every one is public and goes in the journal.

use super::{Engine, line, optional_name};
use crate::campaign::{Event, MAX_NAME_CHARS, MAX_NOTE_CHARS, MAX_NOTES, PlayerId, Refusal, SheetAction};
use crate::input;
use crate::rules::sheet::{Level, MAX_CHANGE, MAX_OWN_STATS, MAX_SCORE, Stat, Status};
use crate::rules::{self, Cause, HeroId};
use crate::text;

/// A change that is not nothing, and not absurd.
fn amount(by: i64, most: i32) -> Result<i32, Refusal> {
    let fits = i32::try_from(by).ok().filter(|by| (1..=most.unsigned_abs()).contains(&by.unsigned_abs()));
    fits.ok_or(rules::Refusal::AmountOutOfRange { most }.into())
}

impl Engine<'_> {
    pub(super) fn perform_sheet(&mut self, action: &SheetAction) -> Result<(), Refusal> {
        match action {
            SheetAction::Rename { hero, ship } => self.rename(hero.as_ref(), ship.as_ref()),
            SheetAction::Note { add, remove, player } => {
                self.edit_notes(add.as_deref(), remove.as_deref(), *player)
            }
            SheetAction::Adjust { stat, by, player, initial, reason } => {
                self.adjust(stat, *by, *player, *initial, reason.as_deref())
            }
            SheetAction::GiveSupply { stat, amount, to } => self.give_supply(stat, *amount, *to),
        }
    }

    /// Whose sheet a command means: one's own, or for the GM anyone's.
    pub(super) fn sheet_of(&self, player: Option<PlayerId>) -> Result<HeroId, Refusal> {
        match player.filter(|&player| player != self.actor) {
            Some(other) if self.is_gm() => self.hero_named(other),
            Some(_) => Err(Refusal::GmOnly),
            None => self.require_seat(),
        }
    }

    pub(super) fn rename(&mut self, hero: Option<&String>, ship: Option<&String>) -> Result<(), Refusal> {
        let id = if self.is_gm() { self.require_seat()? } else { self.campaign.hero_of(self.actor)? };
        let (hero, ship) = (optional_name(hero)?, optional_name(ship)?);
        let sheet = &mut self.campaign.game.party[id];
        let renamed = [(hero, &mut sheet.name), (ship, &mut sheet.details.ship_name)]
            .map(|(to, name)| to.map(|to| Event::Renamed { from: std::mem::replace(name, to.clone()), to }));
        if renamed.iter().all(Option::is_none) {
            return Err(Refusal::NothingToChange);
        }
        renamed.into_iter().flatten().for_each(|event| self.note(event));
        Ok(())
    }

    /// Notes are only text, so anyone may keep their own. The GM's also give and take the book's items.
    pub(super) fn edit_notes(
        &mut self,
        add: Option<&str>,
        remove: Option<&str>,
        player: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        let hero = self.sheet_of(player)?;
        add.or(remove).ok_or(Refusal::NothingToChange)?;
        for (typed, added) in [(remove, false), (add, true)] {
            let Some(mut note) = typed.map(|typed| line(typed, MAX_NOTE_CHARS)).transpose()? else {
                continue;
            };
            let free_hand = self.require_free_hand().is_ok();
            if let Some(item) = self.context.book.and_then(|book| book.item(&note)).filter(|_| free_hand) {
                let has = self.game().story.items.contains(item);
                if has != added {
                    self.note(Event::Granted { by: self.caller() });
                    if added {
                        self.gain_item(item)
                    } else {
                        self.lose_item(item)
                    }
                    continue;
                }
            }
            let details = &mut self.campaign.game.party[hero].details;
            let own_stat = details.own.iter().position(|(name, _)| free_hand && text::same(name, &note));
            if added && details.notes.len() == MAX_NOTES {
                return Err(Refusal::TooManyNotes);
            } else if added {
                details.notes.push(note.clone());
            } else if let Some((at, _)) =
                text::pick(&note, details.notes.iter().enumerate(), |(_, note)| note)
            {
                note = details.notes.remove(at);
            } else if let Some(at) = own_stat {
                note = details.own.remove(at).0;
            } else {
                return Err(Refusal::NoSuchNote(note));
            }
            self.note(Event::Noted {
                by: self.caller(),
                hero: self.game().party[hero].name.clone(),
                note,
                added,
            });
        }
        Ok(())
    }

    pub(super) fn require_on_sheet(&self, stat: Stat) -> Result<(), Refusal> {
        if self.campaign.settings.omitted.hides(&stat) { Err(Refusal::NotOnSheet(stat)) } else { Ok(()) }
    }

    fn stat_on_sheet(&self, hero: HeroId, typed: &str) -> Result<Option<Stat>, Refusal> {
        let sheet = &self.game().party[hero];
        match sheet.stat_named(typed) {
            Some(stat) => self.require_on_sheet(stat.clone()).map(|()| Some(stat)),
            None => input::sheet::refuse_slip(typed, sheet.details.own.iter().map(|(name, _)| name.as_str()))
                .map(|()| None),
        }
    }

    pub(super) fn adjust(
        &mut self,
        typed: &str,
        by: i64,
        player: Option<PlayerId>,
        initial: bool,
        reason: Option<&str>,
    ) -> Result<(), Refusal> {
        self.require_free_hand()?;
        let (hero, typed) = (self.sheet_of(player)?, line(typed, MAX_NAME_CHARS)?);
        let reason = reason.map(|reason| line(reason, MAX_NOTE_CHARS)).transpose()?;
        let (cause, sheet) = (Cause::Edit { by: self.caller(), reason }, &self.game().party[hero]);
        if sheet.details.status == Status::Dead {
            return Err(rules::Refusal::Dead(sheet.name.clone()).into());
        }
        let Some(stat) = self.stat_on_sheet(hero, &typed)? else {
            // A gain in something new puts it on the sheet.
            let now = amount(by, if initial { MAX_SCORE } else { MAX_CHANGE })?;
            if now < 0 || text::fold(&typed).is_empty() {
                return Err(Refusal::UnknownStat { typed, near: None });
            } else if sheet.details.own.len() >= MAX_OWN_STATS {
                return Err(Refusal::TooManyStats);
            }
            self.referee().write(
                hero,
                &Stat::Own(typed),
                Level { now, initial: initial.then_some(now) },
                cause,
            );
            return Ok(());
        };
        let is_score = sheet.level(&stat).initial.is_some();
        let by = amount(by, if is_score { MAX_SCORE } else { MAX_CHANGE })?;
        if initial {
            return Ok(self.referee().change_initial(hero, &stat, by, cause)?);
        } else if !is_score {
            self.game().party.require_funds(hero, &stat, -by)?;
        }
        self.referee().change(hero, &stat, by, cause);
        Ok(())
    }

    pub(super) fn give_supply(&mut self, typed: &str, count: i64, to: PlayerId) -> Result<(), Refusal> {
        let (giver, taker, typed) = (self.active_hero()?, self.hero_named(to)?, line(typed, MAX_NAME_CHARS)?);
        if self.scene().activity().fight().is_some() {
            return Err(rules::Refusal::Busy.into());
        }
        let stat = self
            .stat_on_sheet(giver, &typed)?
            .ok_or(Refusal::UnknownStat { typed: typed.clone(), near: None })?;
        let theirs = &self.game().party[taker];
        if theirs.stat_named(&typed).is_none() && theirs.details.own.len() >= MAX_OWN_STATS {
            return Err(Refusal::TooManyStats);
        }
        Ok(self.referee().give_supply(giver, taker, &stat, amount(count, MAX_CHANGE)?)?)
    }
}
