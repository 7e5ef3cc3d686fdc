//! What can be done now, and by whom. The cards and the engine both ask here.

use smallvec::SmallVec;

use super::{Action, Campaign, Mode, PlayerId, Refusal, Stage, StoryAction, Visit};
use crate::adventure::{Adventure, Battle, Cards, Challenge, Choice, Passage, Trigger};
use crate::rules::combat::Fight;
use crate::rules::possessions::Holding;
use crate::rules::sheet::Stat;
use crate::rules::{Activity, HeroId, Move, Outcome};

/// A choice that is in view, with the reason if it cannot be taken.
#[derive(Clone, Debug)]
pub struct OpenChoice<'a> {
    pub index: u8,
    pub choice: &'a Choice,
    pub blocked: Option<Refusal>,
    /// A purchase, which does not leave the passage.
    pub stays: bool,
}

impl Campaign {
    pub fn passage<'a>(&self, book: Option<&'a Adventure>) -> Option<(&Visit, &'a Passage)> {
        let visit = self.game.scene.visit()?;
        Some((visit, book?.passages.get(visit.at.0 as usize)?))
    }

    fn is_between_things(&self) -> bool {
        !self.closed && self.game.scene.activity().is_idle() && self.game.party.offered().is_none()
    }

    /// The passage's fight, if it is waiting to be begun.
    pub fn battle<'a>(&self, book: Option<&'a Adventure>) -> Option<&'a Battle> {
        match self.passage(book).filter(|_| self.is_between_things())? {
            (
                Visit { stage: Stage::Ready, .. },
                Passage { challenge: Some(Challenge::Fight(battle)), .. },
            ) => Some(battle),
            _ => None,
        }
    }

    /// The passage's choices that no condition hides from `hero`, whatever outcome they wait for.
    fn available<'a>(
        &self,
        visit: &Visit,
        passage: &'a Passage,
        hero: HeroId,
    ) -> impl Iterator<Item = (u8, &'a Choice)> {
        (0..=u8::MAX).zip(&passage.choices).filter(move |&(index, choice)| {
            !(choice.once && self.game.story.taken.contains(&(visit.at, index)))
                && self.game.allows(choice.condition.as_ref(), hero)
                && choice
                    .uses
                    .is_none_or(|card| self.game.find_card(Cards::One(card), hero, Holding::works).is_some())
        })
    }

    /// The passage's fight as it would be if it were begun now.
    pub fn coming_fight(&self, book: Option<&Adventure>) -> Option<Fight> {
        let mut fight = self.game.muster(self.battle(book)?);
        fight.terms.escape_after = self.escape_after(book);
        Some(fight)
    }

    /// After how many rounds the passage's fight may be left. An escape that the party cannot take allows nothing.
    fn escape_after(&self, book: Option<&Adventure>) -> Option<u32> {
        let ((visit, passage), lead) = (self.passage(book)?, self.game.scene.lead());
        let escapes = self.available(visit, passage, lead).filter_map(|(_, choice)| match choice.trigger {
            Some(Trigger::Escape { after }) if self.check_price(choice, lead).is_ok() => Some(after),
            _ => None,
        });
        escapes.min()
    }

    /// The choices that are open to `hero`, those that need a typed answer included.
    pub fn choices_of<'a>(&self, book: Option<&'a Adventure>, hero: HeroId) -> Vec<OpenChoice<'a>> {
        let Some((visit, passage)) = self.passage(book).filter(|_| self.is_between_things()) else {
            return Vec::new();
        };

        let outcome = match visit.stage {
            Stage::Open => None,
            Stage::Settled(Outcome::StandOff) => {
                Some(if self.escape_after(book).is_some() { Outcome::Escaped } else { Outcome::Lost })
            }
            Stage::Settled(outcome) => Some(outcome),
            Stage::Ready | Stage::Underway | Stage::Ended(_) => return Vec::new(),
        };
        let opens = |choice: &Choice| match &choice.trigger {
            Some(Trigger::Escape { after }) if visit.fled_after.is_some_and(|fought| fought < *after) => {
                false
            }
            Some(trigger) => outcome.is_some_and(|outcome| trigger.matches(outcome)),
            None => outcome != Some(Outcome::Lost),
        };
        let open = self.available(visit, passage, hero).filter(|(_, choice)| opens(choice)).map(
            |(index, choice)| OpenChoice {
                index,
                choice,
                blocked: match choice.target {
                    Some(_) => self.check_price(choice, hero).err(),
                    None => Some(Refusal::MissingPassage(choice.link.as_str().into())),
                },
                stays: passage.shop && choice.target == Some(visit.at),
            },
        );
        open.collect()
    }

    fn check_price(&self, choice: &Choice, hero: HeroId) -> Result<(), Refusal> {
        let party = &self.game.party;
        for price in &choice.prices {
            // Nobody is asked to pay with their life.
            let needs = price.amount + i32::from(price.stat == Stat::Stamina);
            let payers = self.game.subjects(price.all, &[hero]);
            if payers.is_empty() {
                party.require_active(hero)?;
            }
            payers.into_iter().try_for_each(|payer| party.require_funds(payer, &price.stat, needs))?;
        }
        Ok(())
    }

    /// The choices to show: the lead hero's, with every purchase that some hero can make.
    pub fn choices<'a>(&self, book: Option<&'a Adventure>) -> Vec<OpenChoice<'a>> {
        let mut shown = self.choices_of(book, self.game.scene.lead());
        if self.passage(book).is_some_and(|(_, passage)| passage.shop) {
            let others = self.game.party.active().filter(|&hero| hero != self.game.scene.lead());
            for purchase in others.flat_map(|hero| self.choices_of(book, hero)).filter(|open| open.stays) {
                match shown.iter_mut().find(|open| open.index == purchase.index) {
                    Some(open) => drop(open.blocked.take_if(|_| purchase.blocked.is_none())),
                    None => shown.push(purchase),
                }
            }
            shown.sort_by_key(|open| open.index);
        }
        shown.retain(|open| open.choice.answers.is_empty());
        shown
    }

    /// Whether it is time to choose, and no choice can be taken.
    pub(super) fn has_no_way_on(&self, book: Option<&Adventure>) -> bool {
        self.is_between_things() && self.choices(book).iter().all(|open| open.blocked.is_some())
    }

    /// Whether a scripted story is stuck, as when its GM has turned to a passage without what its choices ask for.
    pub fn is_at_dead_end(&self, book: Option<&Adventure>) -> bool {
        book.is_some_and(|book| !book.settings.manual)
            && self.is_running()
            && self.seats().next().is_some()
            && self.battle(book).is_none()
            && self.has_no_way_on(book)
            && self.choices_of(book, self.game.scene.lead()).iter().all(|open| open.blocked.is_some())
    }

    /// Whether the passage has a typed answer to give, even one that the party cannot use yet.
    pub fn invites_answer(&self, book: Option<&Adventure>) -> bool {
        self.passage(book).is_some_and(|(visit, passage)| {
            let open = matches!(visit.stage, Stage::Open | Stage::Settled(_))
                && visit.stage != Stage::Settled(Outcome::Lost);
            open && self.is_between_things()
                && passage.choices.iter().any(|choice| !choice.answers.is_empty())
        })
    }

    /// Whether there is a real decision. Anyone may press the only way on, if it is free.
    pub fn is_decision(choices: &[OpenChoice]) -> bool {
        let mut takeable = choices.iter().filter(|open| open.blocked.is_none());
        takeable.next().is_some_and(|first| !first.choice.prices.is_empty() || first.choice.uses.is_some())
            || takeable.next().is_some()
    }

    /// Whether the choices call for a decision. Walking away from a puzzle is one too.
    pub fn has_decision(&self, book: Option<&Adventure>) -> bool {
        self.decides(book, &self.choices(book))
    }

    fn decides(&self, book: Option<&Adventure>, shown: &[OpenChoice]) -> bool {
        Self::is_decision(shown)
            || (self.invites_answer(book) && shown.iter().any(|open| open.blocked.is_none()))
    }

    /// The choice that a player's press would take or vote for, and the hero on whom it would fall.
    pub(super) fn check_choice<'a>(
        &self,
        book: Option<&'a Adventure>,
        player: PlayerId,
        index: u8,
    ) -> Result<(OpenChoice<'a>, HeroId), Refusal> {
        let seat = self.seat(player).ok_or(Refusal::NotJoined)?;
        let (game, shown) = (&self.game, self.choices(book));
        let mut open = shown.iter().find(|open| open.index == index).ok_or(Refusal::NoSuchChoice)?.clone();
        let mut hero = game.scene.lead();
        if open.stays && self.mode != Mode::Shared {
            hero = seat.hero;
            game.party.require_active(hero)?;
            open = self
                .choices_of(book, hero)
                .into_iter()
                .find(|own| own.index == index)
                .ok_or(Refusal::NoSuchChoice)?;
        } else if !self.votes() && seat.hero != hero && self.decides(book, &shown) && self.lead_can_choose() {
            return Err(Refusal::NotLead(game.party[hero].name.clone()));
        }
        open.blocked.take().map_or(Ok((open, hero)), Err)
    }

    fn lead_can_choose(&self) -> bool {
        self.game.party[self.game.scene.lead()].is_active() && !self.is_unattended(self.game.scene.lead())
    }

    /// The hero whose moves this player makes.
    pub fn hero_of(&self, player: PlayerId) -> Result<HeroId, Refusal> {
        let seat = self.seat(player).ok_or(Refusal::NotJoined)?;
        match self.controller(seat.hero) {
            Some(driver) if driver.player != player && !self.is_unattended(seat.hero) => {
                Err(Refusal::NotDriver(driver.name.clone()))
            }
            _ => Ok(seat.hero),
        }
    }

    /// The moves to offer a hero, with the preparations for a fight that is about to begin.
    pub fn moves(&self, book: Option<&Adventure>, hero: HeroId) -> Vec<Move> {
        let (party, activity) = (&self.game.party, self.game.scene.activity());
        if !self.is_running() {
            return Vec::new();
        }
        let mut moves = activity.moves(party, hero);
        if let Some(battle) = self.battle(book) {
            let mut preparations = Fight::arrangements(battle.kind, party, hero);
            if !battle.kind.rules().is_aboard() {
                preparations.push(Move::Pill);
            }
            moves.extend(
                preparations.into_iter().filter(|&choice| activity.check(party, hero, choice).is_ok()),
            );
        }
        moves.retain(|&choice| self.check_omitted(choice).is_ok());
        moves
    }

    pub(super) fn check_omitted(&self, choice: Move) -> Result<(), Refusal> {
        if choice == Move::Pill && self.settings.omitted.pills {
            Err(Refusal::NotOnSheet(Stat::Pills))
        } else {
            Ok(())
        }
    }

    /// The moves and choices that this player could press now. Every one is legal.
    pub fn options(&self, book: Option<&Adventure>, player: PlayerId) -> Vec<Action> {
        let mut options = Vec::new();
        if self.seat(player).is_some() && self.battle(book).is_some() {
            options.push(Action::Story(StoryAction::Begin));
        }
        let choices = self.choices(book);
        // A lone player, like the lead, can take whatever is not blocked.
        let sure = self.game.seating.all().len() == 1 && self.seat(player).is_some();
        let is_their_vote = |open: &OpenChoice| self.vote.choice_of(player) == Some(open.index);
        let open = choices.iter().filter(|open| open.blocked.is_none() && !is_their_vote(open));
        let legal =
            open.filter(|open| (sure && !open.stays) || self.check_choice(book, player, open.index).is_ok());
        options.extend(legal.map(|open| Action::Story(StoryAction::Choose(open.index))));
        if let Ok(hero) = self.hero_of(player) {
            options.extend(self.moves(book, hero).into_iter().map(Action::Move));
        }
        options
    }

    /// The heroes for whom the present activity waits. Where one of several will do, the absent are left out.
    pub(super) fn awaited_heroes(&self) -> SmallVec<[HeroId; 6]> {
        let (party, activity) = (&self.game.party, self.game.scene.activity());
        let awaited = activity.awaited(party);
        let present = |hero: &HeroId| !self.is_unattended(*hero);
        let stand_ins: SmallVec<_> = match (party.offered(), activity.current()) {
            (Some((card, finder)), _) => {
                let same_side =
                    party.active_from(finder).filter(|&hero| party[hero].details.side == card.side);
                same_side.filter(present).take(1).collect()
            }
            (None, Activity::Trial(_)) => awaited.iter().copied().filter(present).collect(),
            _ => SmallVec::new(),
        };
        if stand_ins.is_empty() { awaited } else { stand_ins }
    }

    /// The players without whom nothing goes on. Empty when anyone, or nobody, can act.
    pub fn awaited(&self, book: Option<&Adventure>) -> Vec<PlayerId> {
        if !self.is_running() {
            return Vec::new();
        }
        let mut heroes = self.awaited_heroes();
        if heroes.is_empty() && self.has_decision(book) {
            if self.votes() {
                let has_voted = |player| self.vote.choice_of(player).is_some();
                return self
                    .attending()
                    .map(|seat| seat.player)
                    .filter(|&player| !has_voted(player))
                    .collect();
            }
            heroes.extend(self.lead_can_choose().then_some(self.game.scene.lead()));
        }
        heroes.iter().filter_map(|&hero| self.controller(hero)).map(|seat| seat.player).collect()
    }
}
