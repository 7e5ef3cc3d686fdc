//! Moving through a book: passages, choices and their effects.

use smallvec::SmallVec;

use super::{Engine, line};
use crate::adventure::{Cards, Challenge, Deed, Effect, Ending, Passage, PassageId, Takers};
use crate::campaign::{Campaign, Event, MAX_NAME_CHARS, Mode, OpenChoice, Refusal, SaveKey, Stage, Story};
use crate::rules::catalogue::Class;
use crate::rules::mission::Mission;
use crate::rules::possessions::{Find, Holding};
use crate::rules::rest::Rest;
use crate::rules::sheet::{MAX_SUPPLY, Status};
use crate::rules::trial::{Trial, TrialKind};
use crate::rules::{self, Activity, Cause, HeroId, Outcome};
use crate::text::{self, Name};

impl<'a> Engine<'a> {
    fn story(&mut self) -> &mut Story {
        self.campaign.game.story.as_mut().expect("only a campaign with a book narrates")
    }

    fn here(&self) -> Option<&'a Passage> {
        self.campaign.passage(self.context.book).map(|(_, passage)| passage)
    }

    pub(super) fn choose(&mut self, index: u8) -> Result<(), Refusal> {
        let (open, hero) = self.campaign.check_choice(self.context.book, self.actor, index)?;
        let own_purchase = open.stays && self.campaign.mode != Mode::Shared;
        let others_vote =
            self.campaign.votes() && self.campaign.attending().any(|seat| seat.player != self.actor);
        if others_vote && !own_purchase && Campaign::is_decision(&self.campaign.choices(self.context.book)) {
            return self.cast_vote(&open);
        }
        self.note(Event::Chose { by: self.name_of(self.actor), label: open.choice.label.as_str().into() });
        self.take(&open, hero);
        Ok(())
    }

    /// A puzzle is for everyone: whoever has the answer may give it.
    pub(super) fn answer(&mut self, typed: &str) -> Result<(), Refusal> {
        self.require_seat()?;
        if !self.campaign.invites_answer(self.context.book) {
            return Err(Refusal::NoSuchChoice);
        }
        let (folded, lead) = (text::fold(typed), self.game().lead);
        let choices = self.campaign.choices_of(self.context.book, lead);
        let open =
            choices.iter().find(|open| open.choice.answers.contains(&folded)).ok_or(Refusal::WrongAnswer)?;
        open.blocked.clone().map_or(Ok(()), Err)?;
        self.note(Event::Chose { by: self.name_of(self.actor), label: open.choice.label.as_str().into() });
        self.take(open, lead);
        Ok(())
    }

    pub(super) fn turn_to(&mut self, typed: &str) -> Result<(), Refusal> {
        let Some(book) = self.context.book else {
            self.require_free_hand()?;
            let paragraph = line(typed, MAX_NAME_CHARS)?;
            self.campaign.game.paragraph = Some(paragraph.clone());
            self.note(Event::TurnedTo { by: self.caller(), to: paragraph });
            return Ok(());
        };
        let answered = self.answer(typed);
        let target = book.find(typed.trim());
        let free_hand = self.require_free_hand();
        if answered.is_ok()
            || (answered == Err(Refusal::WrongAnswer) && (target.is_none() || free_hand.is_err()))
        {
            return answered;
        }
        free_hand?;
        let target = target
            .ok_or_else(|| Refusal::MissingPassage(text::clip(&text::tidy(typed), MAX_NAME_CHARS).into()))?;
        // Only the GM may walk the party out of a fight that has begun.
        if self.game().party.offered().is_some() || (self.game().activity.fight().is_some() && !self.is_gm())
        {
            return Err(rules::Refusal::Busy.into());
        }
        self.note(Event::TurnedTo { by: self.caller(), to: book[target].title.clone() });
        self.open_scene();
        self.pass_the_lead();
        self.enter(target);
        Ok(())
    }

    pub(super) fn take(&mut self, open: &OpenChoice, hero: HeroId) {
        let choice = open.choice;
        if !open.stays {
            if self.campaign.choices(self.context.book).iter().filter(|open| open.blocked.is_none()).count()
                > 1
            {
                self.step.saves.push(SaveKey::LastChoice);
                self.campaign.checkpoint = true;
            }
            self.open_scene();
        }
        let story = self.story();
        story.taken.extend(choice.once.then_some((story.at, open.index)));
        let stragglers = std::mem::take(&mut story.stragglers);
        let why = Name::from(text::clip(&choice.label, 2 * MAX_NAME_CHARS));
        for price in &choice.prices {
            for payer in self.subjects(price.all, &[hero]) {
                self.turn().change(payer, &price.stat, -price.amount, Cause::Story(why.clone()));
            }
        }
        if let Some((holder, card)) =
            choice.uses.and_then(|card| self.game().find_card(Cards::One(card), hero, Holding::works))
        {
            self.reported.push(rules::Event::CardUsed { hero: self.game().party[holder].name.clone(), card });
            self.turn().spend(card);
        }
        for deed in &choice.deeds {
            self.do_deed(
                deed,
                if stragglers.is_empty() { std::slice::from_ref(&hero) } else { &stragglers },
                &why,
            );
        }
        if let Some(target) = choice.target.filter(|_| !open.stays) {
            self.pass_the_lead();
            self.enter(target);
        }
    }

    pub(super) fn enter(&mut self, id: PassageId) {
        let story = self.story();
        (story.at, story.stage) = (id, Stage::Open);
        story.stragglers.clear();
        self.campaign.game.aside = false;
        self.go_idle();
        let Some(passage) = self.here() else { return };
        self.note(Event::Entered { passage: id, title: passage.title.clone(), hidden: Vec::new() });
        let entered = self.step.events.len() - 1;
        let mut hidden = Vec::new();
        let mut one_was_shown = false;
        for (index, paragraph) in (0..).zip(&passage.paragraphs) {
            let lead = self.game().lead;
            let held_back = paragraph.secret || (paragraph.otherwise && one_was_shown);
            let shown = !held_back && self.game().allows(paragraph.condition.as_ref(), lead);
            one_was_shown = paragraph.condition.is_some() && (one_was_shown || shown);
            if shown {
                paragraph.deeds.iter().for_each(|deed| self.do_deed(deed, &[lead], &passage.title));
            } else {
                hidden.push(index);
            }
        }
        if let Event::Entered { hidden: recorded, .. } = &mut self.step.events[entered] {
            recorded.clone_from(&hidden);
        }
        let story = self.story();
        story.hidden = hidden;
        story.visited.extend(passage.watched.then_some(id));
        self.keep_someone_in_charge();
        match (passage.ending, &passage.challenge) {
            (Some(ending), _) => self.end(ending),
            (None, Some(challenge)) if self.game().party.active().next().is_some() => {
                self.set_challenge(challenge, passage)
            }
            _ => {}
        }
    }

    fn set_challenge(&mut self, challenge: &Challenge, passage: &Passage) {
        if self.story().at != PassageId(0) {
            self.pass_the_wheel();
        }
        let (party, lead) = (&self.game().party, self.game().lead);
        self.campaign.game.activity = match *challenge {
            Challenge::Fight(_) => return self.story().stage = Stage::Ready,
            Challenge::Test { test, takers, penalty } => {
                let trial = |heroes: &mut dyn Iterator<Item = HeroId>| Trial {
                    penalty,
                    ..Trial::new(TrialKind::Test(test), heroes)
                };
                let worth = |hero| trial(&mut [hero].into_iter()).prospect(party, hero, test).value.total();
                let lead = party.best(lead, worth).filter(|_| takers == Takers::Best).unwrap_or(lead);
                let trial =
                    trial(&mut party.active_from(lead).filter(|&hero| hero == lead || takers == Takers::All));
                self.campaign.game.lead = lead;
                Activity::Trial(trial)
            }
            Challenge::Roll(dice) => Activity::Trial(Trial::new(TrialKind::Throw(dice), [lead])),
            Challenge::Spying(size) => Activity::Trial(Trial::new(TrialKind::Spying(size), [lead])),
            Challenge::Mission(briefing) => {
                Activity::Mission(Mission::with_best_leader(briefing, party, lead))
            }
            Challenge::Rest { landed } => {
                let has_secret = passage.paragraphs.iter().any(|paragraph| paragraph.secret);
                Activity::Rest(Rest::begin(&mut self.turn(), landed, has_secret, None))
            }
        };
        self.story().stage = Stage::Underway;
    }

    pub(super) fn begin_battle(&mut self) -> Result<(), Refusal> {
        self.require_seat()?;
        let battle = self.campaign.battle(self.context.book).ok_or(rules::Refusal::NotNow)?;
        self.story().stage = Stage::Underway;
        self.start_fight(self.game().muster(battle));
        Ok(())
    }

    /// Shows the passage's secret once its rest has revealed it.
    pub(super) fn uncover_secret(&mut self) {
        let Activity::Rest(Rest { has_secret: false, .. }) = self.game().activity else { return };
        let Some(passage) = self.here().filter(|_| !self.game().aside) else { return };
        for (index, paragraph) in (0..).zip(&passage.paragraphs).filter(|(_, paragraph)| paragraph.secret) {
            let lead = self.game().lead;
            if self.story().hidden.contains(&index) && self.game().allows(paragraph.condition.as_ref(), lead)
            {
                let story = self.story();
                story.hidden.retain(|&hidden| hidden != index);
                let uncovered = Event::Uncovered { passage: story.at, paragraph: index };
                self.note(uncovered);
                paragraph.deeds.iter().for_each(|deed| self.do_deed(deed, &[lead], &passage.title));
            }
        }
    }

    /// With nobody left alive and free, or a fight not won, the story follows its `lost` link or ends.
    pub(super) fn end_if_hopeless(&mut self) {
        let game = &mut self.campaign.game;
        let Some(story) = game.story.as_mut().filter(|story| !matches!(story.stage, Stage::Ended(_))) else {
            return;
        };
        if game.party.active().next().is_none() {
            story.stage = Stage::Settled(Outcome::Lost);
        } else if !matches!(story.stage, Stage::Settled(Outcome::Lost | Outcome::StandOff)) {
            return;
        }
        let can_be_shown = self.game().activity.is_idle() && self.game().party.offered().is_none();
        if can_be_shown && self.campaign.choices(self.context.book).iter().all(|open| open.blocked.is_some())
        {
            self.end(Ending::Defeat);
        }
    }

    fn end(&mut self, ending: Ending) {
        self.story().stage = Stage::Ended(ending);
        self.note(Event::Ended(ending));
    }

    fn subjects(&self, all: bool, named: &[HeroId]) -> SmallVec<[HeroId; 6]> {
        self.game().party.active().filter(|hero| all || named.contains(hero)).collect()
    }

    fn do_deed(&mut self, deed: &Deed, named: &[HeroId], why: &Name) {
        let you = named[0];
        match &deed.effect {
            Effect::Gain(item) => self.gain_item(item),
            Effect::Lose(item) => self.lose_item(item),
            Effect::Set(flag) => drop(self.story().flags.insert(flag.clone())),
            Effect::Clear(flag) => drop(self.story().flags.remove(flag)),
            Effect::Add(counter, by) => {
                let count = self.story().counters.entry(counter.clone()).or_default();
                *count = count.saturating_add(*by).max(0);
            }
            Effect::At(place) => self.campaign.game.party.place = Some(place.clone()),
            Effect::Free => self.turn().free_captives(),
            Effect::Grant(card) if self.game().party.can_find(*card, Find::Lucky) => {
                self.turn().bring_in(*card, you)
            }
            Effect::Grant(_) => {}
            Effect::Reclaim => {
                for card in self.game().party.stationed().map(|held| held.card).collect::<Vec<_>>() {
                    let party = &self.game().party;
                    let taker = party.active_from(you).find(|&hero| party.room_for(hero, card, None).is_ok());
                    // With no room for it, the ship stays with its unit.
                    let _ = taker.map(|hero| self.turn().reclaim(hero, card));
                }
            }
            Effect::Discard(_) | Effect::Damage(_) | Effect::Repair(_) | Effect::Station(_) => {
                let heroes = if deed.all { self.subjects(true, named) } else { [you].into_iter().collect() };
                heroes.into_iter().for_each(|hero| self.affect_card(&deed.effect, hero, deed.all));
            }
            effect => {
                // A captive keeps their sheet, so a passage that captures and then wounds does both.
                let party = &self.game().party;
                let held = named
                    .iter()
                    .copied()
                    .filter(|&hero| !deed.all && party[hero].details.status == Status::Captured);
                let heroes: SmallVec<[HeroId; 6]> =
                    self.subjects(deed.all, named).into_iter().chain(held).collect();
                heroes.into_iter().for_each(|hero| self.affect_hero(effect, hero, why));
            }
        }
    }

    pub(super) fn gain_item(&mut self, item: &Name) {
        if !self.story().items.contains(item) {
            self.story().items.push(item.clone());
            self.note(Event::ItemGained(item.clone()));
        }
    }

    pub(super) fn lose_item(&mut self, item: &Name) {
        let story = self.story();
        if story.items.contains(item) {
            story.items.retain(|held| held != item);
            story.former_items.insert(item.clone());
            self.note(Event::ItemLost(item.clone()));
        }
    }

    /// With `own_only`, a hero who holds no such card is passed over.
    fn affect_card(&mut self, effect: &Effect, hero: HeroId, own_only: bool) {
        let (cards, test): (Cards, fn(&Holding) -> bool) = match effect {
            Effect::Discard(cards) => (*cards, |_| true),
            Effect::Damage(cards) => (*cards, Holding::works),
            Effect::Repair(cards) => (*cards, Holding::is_damaged),
            _ => (Cards::Any(Some(Class::Ship)), |_| true),
        };
        let found =
            self.game().find_card(cards, hero, test).filter(|&(holder, _)| holder == hero || !own_only);
        let Some((holder, card)) = found else { return };
        let mut turn = self.turn();
        match effect {
            Effect::Discard(_) => turn.discard(card),
            Effect::Damage(_) => turn.damage_card(card),
            Effect::Station(unit) => {
                turn.station(holder, card, unit.clone()).expect("the hero holds this ship")
            }
            _ => {
                turn.mend_card(card);
                turn.events.push(rules::Event::CardMended { card });
            }
        }
    }

    fn affect_hero(&mut self, effect: &Effect, hero: HeroId, why: &Name) {
        let (mut turn, cause) = (self.turn(), Cause::Story(why.clone()));
        match effect {
            Effect::Change { stat, amount, gain, initial } => {
                let (faces, size) = amount.roll(turn.dice);
                turn.events
                    .extend((!faces.is_empty()).then_some(rules::Event::Threw { faces, plus: amount.plus }));
                let by = if *gain { size } else { -size };
                if !initial || turn.change_initial(hero, stat, by, cause.clone()).is_err() {
                    turn.change(hero, stat, by, cause);
                }
            }
            Effect::Restore(stat) => turn.change(hero, stat, MAX_SUPPLY, cause),
            Effect::LoseAll(stat) => turn.change(hero, stat, -MAX_SUPPLY, cause),
            Effect::Kill => turn.kill(hero),
            Effect::Capture if turn.party[hero].is_active() => turn.capture(hero),
            Effect::Draw(class) if turn.party[hero].is_active() => turn.draw(hero, *class, Find::Lucky),
            _ => {}
        }
    }
}
