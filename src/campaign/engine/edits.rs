//! Changes made to sheets by hand. Every one is public and goes in the journal.

use super::{Engine, line};
use crate::campaign::{Event, MAX_NAME_CHARS, MAX_NOTE_CHARS, MAX_NOTES, PlayerId, Refusal, SheetAction};
use crate::input::doubt::{Doubt, Topic};
use crate::input::names;
use crate::input::stats::{self, Named};
use crate::rules::sheet::{Level, MAX_CHANGE, MAX_OWN_STATS, MAX_SCORE, Stat, Status};
use crate::rules::{self, Cause, HeroId};
use crate::text::{self, Name};

/// What `/note remove:` can take away, with its place on the sheet.
enum Removable {
    Item,
    Note(usize),
    Line(usize),
}

fn existing_stat(typed: &str, own: &[Name]) -> Result<Stat, Refusal> {
    stats::existing(typed, own).map_err(|doubt| {
        let unknown = Refusal::UnknownStat(doubt.typed.clone());
        Refusal::unsure_or(doubt, unknown)
    })
}

/// A question about the name in `Initial lcuk` is still about the Initial value.
fn with_initial(refusal: Refusal) -> Refusal {
    if let Refusal::Unsure(doubt) = refusal {
        Refusal::Unsure(doubt.map(|name| format!("Initial {name}")))
    } else {
        refusal
    }
}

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

    /// Notes are only text, so anyone may keep their own. The GM's also give and take the book's items.
    pub(super) fn edit_notes(
        &mut self,
        add: Option<&str>,
        remove: Option<&str>,
        player: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        let hero = self.sheet_of(player)?;
        self.require_sight_of(hero)?;
        if add.is_none() && remove.is_none() {
            return Err(Refusal::NothingToChange);
        }
        if let Some(typed) = remove {
            self.remove_note(hero, line(typed, MAX_NOTE_CHARS)?)?;
        }
        if let Some(typed) = add {
            self.add_note(hero, line(typed, MAX_NOTE_CHARS)?)?;
        }
        Ok(())
    }

    fn add_note(&mut self, hero: HeroId, note: Name) -> Result<(), Refusal> {
        if self.require_free_hand().is_ok()
            && let Some(item) = self.context.book.and_then(|book| book.item(&note))
            && !self.game().story.items.contains(item)
        {
            self.note(Event::Granted { by: self.caller() });
            self.gain_item(item);
            return Ok(());
        }
        let notes = &mut self.campaign.game.party[hero].details.notes;
        if notes.len() == MAX_NOTES {
            return Err(Refusal::TooManyNotes);
        }
        notes.push(note.clone());
        self.note_edit(hero, note, true);
        Ok(())
    }

    fn remove_note(&mut self, hero: HeroId, typed: Name) -> Result<(), Refusal> {
        let details = &self.game().party[hero].details;
        let mut known = Vec::new();
        let free_hand = self.require_free_hand().is_ok();
        if free_hand {
            known.extend(self.game().story.items.iter().map(|item| (item.clone(), Removable::Item)));
        }
        known.extend(details.notes.iter().enumerate().map(|(at, note)| (note.clone(), Removable::Note(at))));
        if free_hand {
            known.extend(
                details.own.iter().enumerate().map(|(at, (name, _))| (name.clone(), Removable::Line(at))),
            );
        }
        let (name, removable) =
            names::find(&typed, known, |(name, _)| name).exact().map_err(|candidates| {
                let doubt = Doubt::new(Topic::NoteToRemove, &typed, candidates.iter().map(|(name, _)| name));
                Refusal::unsure_or(doubt, Refusal::NoSuchNote(typed.clone()))
            })?;
        let details = &mut self.campaign.game.party[hero].details;
        match removable {
            Removable::Item => {
                self.note(Event::Granted { by: self.caller() });
                self.lose_item(&name);
                return Ok(());
            }
            Removable::Note(at) => drop(details.notes.remove(at)),
            Removable::Line(at) => drop(details.own.remove(at)),
        }
        self.note_edit(hero, name, false);
        Ok(())
    }

    fn note_edit(&mut self, hero: HeroId, note: Name, added: bool) {
        self.note(Event::Noted {
            by: self.caller(),
            hero: self.game().party[hero].name.clone(),
            note,
            added,
        });
    }

    pub(super) fn require_on_sheet(&self, stat: Stat) -> Result<(), Refusal> {
        if self.campaign.settings.omitted.hides(&stat) { Err(Refusal::NotOnSheet(stat)) } else { Ok(()) }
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
        let hero = self.sheet_of(player)?;
        let typed = line(typed, MAX_NOTE_CHARS)?;
        let reason = reason.map(|reason| line(reason, MAX_NOTE_CHARS)).transpose()?;
        let cause = Cause::Edit { by: self.caller(), reason };
        let sheet = &self.game().party[hero];
        if sheet.details.status == Status::Dead {
            return Err(rules::Refusal::Dead(sheet.name.clone()).into());
        }
        amount(by, MAX_CHANGE)?;
        let own = stats::own_names(sheet);
        let (stat, initial) = match stats::strip_initial(&typed, &own) {
            Some(name) => (existing_stat(name, &own).map_err(with_initial)?, true),
            None if by < 0 => (existing_stat(&typed, &own)?, initial),
            None => match stats::existing_or_new(&typed, &own).map_err(Refusal::Unsure)? {
                Named::Known(stat) => (stat, initial),
                Named::New(name) => return self.add_line(hero, &name, by, initial, cause),
            },
        };
        self.require_on_sheet(stat.clone())?;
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

    /// A gain in something new puts it on the sheet.
    fn add_line(
        &mut self,
        hero: HeroId,
        name: &str,
        by: i64,
        is_score: bool,
        cause: Cause,
    ) -> Result<(), Refusal> {
        let name = line(name, MAX_NAME_CHARS)?;
        let now = amount(by, if is_score { MAX_SCORE } else { MAX_CHANGE })?;
        if text::fold(&name).is_empty() {
            return Err(Refusal::UnknownStat(name));
        } else if self.game().party[hero].details.own.len() >= MAX_OWN_STATS {
            return Err(Refusal::TooManyStats);
        }
        let level = Level { now, initial: is_score.then_some(now) };
        self.referee().write(hero, &Stat::Own(name), level, cause);
        Ok(())
    }

    pub(super) fn give_supply(&mut self, typed: &str, count: i64, to: PlayerId) -> Result<(), Refusal> {
        let giver = self.active_hero()?;
        let taker = self.hero_named(to)?;
        let typed = line(typed, MAX_NOTE_CHARS)?;
        if self.scene().activity().fight().is_some() {
            return Err(rules::Refusal::Busy.into());
        }
        let stat = existing_stat(&typed, &stats::own_names(&self.game().party[giver]))?;
        self.require_on_sheet(stat.clone())?;
        let theirs = stats::own_names(&self.game().party[taker]);
        if let Stat::Own(name) = &stat
            && theirs.len() >= MAX_OWN_STATS
            && !theirs.iter().any(|own| text::same(own, name))
        {
            return Err(Refusal::TooManyStats);
        }
        Ok(self.referee().give_supply(giver, taker, &stat, amount(count, MAX_CHANGE)?)?)
    }
}
