//! One action, from a saved campaign to the next.

use super::engine::Engine;
use super::{
    Action, Campaign, CampaignId, Event, Game, GmAction, Joining, Mode, Player, PlayerId, Refusal, Settings,
    Stream, Tally, UNDO_STEPS, Wait,
};
use crate::adventure::Adventure;
use crate::rules::dice::{Die, Seed};
use crate::rules::{self, Activity, Dice, HeroId, Party};
use crate::text::{self, Name};

/// How much of a scene stays in view.
const LOG_ROUNDS: usize = 3;
const LOG_EVENTS: usize = 60;

/// What an action needs from outside the campaign.
pub struct Context<'a> {
    pub book: Option<&'a Adventure>,
    pub player: &'a Player,
    /// Unix seconds.
    pub now: i64,
    /// For a button: the version at which it was drawn.
    pub drawn_at: Option<u64>,
    /// The save that [`Campaign::save_needed`] asked for.
    pub saved: Option<&'a Game>,
    /// Used if play goes on after the seed has been revealed.
    pub fresh_seed: Seed,
}

impl<'a> Context<'a> {
    /// A context for play that needs no clock, buttons or saves.
    pub fn plain(book: Option<&'a Adventure>, player: &'a Player) -> Self {
        Self { book, player, now: 0, drawn_at: None, saved: None, fresh_seed: Seed([0; 32]) }
    }
}

/// How a campaign begins.
pub struct Setup<'a> {
    pub id: CampaignId,
    pub mode: Mode,
    /// The hash of the context's book.
    pub book: Option<Name>,
    pub seed: Seed,
    pub joining: Joining,
    /// A finished campaign whose players and survivors come along.
    pub carried: Option<&'a Campaign>,
}

/// Where a [`Game`] is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveKey {
    Undo(u8),
    LastChoice,
    Bookmark(Name),
}

/// What one action did.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub events: Vec<Event>,
    /// If a new scene opened: how many of the events belong to the old one.
    pub new_scene: Option<usize>,
    /// The position of the first die, and every die.
    pub position: u64,
    pub rolled: Vec<Die>,
    /// Saves to write: a bookmark is of the game after the action, and the others of the game before it.
    pub saves: Vec<SaveKey>,
    /// Players who are newly awaited and have asked to be told.
    pub summoned: Vec<PlayerId>,
}

impl Step {
    /// Makes the game before this action the one that a rewind goes back to.
    pub(super) fn checkpoint(&mut self, campaign: &mut Campaign) {
        self.saves.push(SaveKey::LastChoice);
        campaign.checkpoint = true;
    }
}

impl Campaign {
    pub fn start(setup: Setup, context: &Context) -> Result<(Self, Step), Refusal> {
        let mut dice = Dice::seeded(&setup.seed, 0);
        Self::start_with(setup, context, &mut dice)
    }

    /// Like [`Self::start`], with the caller's dice.
    pub fn start_with(setup: Setup, context: &Context, dice: &mut Dice) -> Result<(Self, Step), Refusal> {
        let omitted = context.book.map(|book| book.settings.omitted).unwrap_or_default();
        // One shared hero cannot be dealt out to a party, nor a party's heroes made one.
        let mode = match setup.carried.map(|old| old.mode) {
            Some(Mode::Shared) => Mode::Shared,
            Some(Mode::Party | Mode::Table) if setup.mode == Mode::Shared => Mode::Party,
            _ => setup.mode,
        };
        let game = Game {
            seats: Vec::new(),
            party: Party::default(),
            activity: Activity::Idle { landed: true },
            lead: HeroId(0),
            driver: PlayerId::default(),
            story: None,
            aside: false,
            rested: false,
            paragraph: None,
            named_heroes: Vec::new(),
        };
        let mut campaign = Self {
            id: setup.id,
            version: 1,
            mode,
            book: setup.book,
            gm: setup.carried.map_or(context.player.id, |old| old.gm),
            barred: Default::default(),
            settings: Settings { omitted, ..setup.carried.map(|old| old.settings).unwrap_or_default() },
            game,
            dice: Stream { seed: setup.seed, position: 0 },
            scene: 1,
            log: Vec::new(),
            message: None,
            wait: Wait { since: context.now, ..Wait::default() },
            habits: Vec::new(),
            autopilots: Vec::new(),
            undo_slot: 0,
            undo_depth: 0,
            checkpoint: false,
            bookmarks: Vec::new(),
            tally: Tally::default(),
            closed: false,
        };
        let mut step = Engine::new(&mut campaign, context, dice).open(&setup.joining, setup.carried)?;
        campaign.record(&mut step, dice);
        Ok((campaign, step))
    }

    /// The next campaign and what led to it. A refusal changes nothing and uses no dice.
    pub fn play(&self, context: &Context, action: &Action) -> Result<(Self, Step), Refusal> {
        self.play_with(context, action, &mut Dice::seeded(&self.dice.seed, self.dice.position))
    }

    /// Like [`Self::play`], with the caller's dice.
    pub fn play_with(
        &self,
        context: &Context,
        action: &Action,
        dice: &mut Dice,
    ) -> Result<(Self, Step), Refusal> {
        let player = context.player.id;
        let live = self.scene.max(self.habits(player).pressed)..=self.version;
        if context.drawn_at.is_some_and(|drawn| !live.contains(&drawn)) {
            return Err(Refusal::Stale);
        }
        let mut next = self.clone();
        let mut step = next.apply(context, action, dice)?;
        if context.drawn_at.is_some() {
            next.habits_mut(player).pressed = next.version;
        }
        if next.game != self.game && !matches!(action, Action::Gm(GmAction::Undo(_))) {
            step.saves.push(SaveKey::Undo(next.undo_slot));
            next.undo_slot = (next.undo_slot + 1) % UNDO_STEPS;
            next.undo_depth = (next.undo_depth + 1).min(UNDO_STEPS);
            // Until there has been a real choice, a rewind goes back to the opening.
            if !next.checkpoint && next.game.story.is_some() {
                step.checkpoint(&mut next);
            }
        }
        next.record(&mut step, dice);
        next.restart_clock(self, context, &mut step);
        Ok((next, step))
    }

    /// Plays in place, without the log, figures, clock or undo. After a refusal the campaign must be thrown away.
    pub fn apply(&mut self, context: &Context, action: &Action, dice: &mut Dice) -> Result<Step, Refusal> {
        self.version += 1;
        Engine::new(self, context, dice).run(action)
    }

    /// The save that the caller must fetch for this action.
    pub fn save_needed(&self, action: &Action) -> Option<SaveKey> {
        let Action::Gm(action) = action else { return None };
        self.save_for(action)
    }

    pub(super) fn save_for(&self, action: &GmAction) -> Option<SaveKey> {
        match action {
            GmAction::Undo(steps) if (1..=self.undo_depth).contains(steps) => {
                Some(SaveKey::Undo((self.undo_slot + UNDO_STEPS - steps) % UNDO_STEPS))
            }
            GmAction::Rewind(None) if self.checkpoint => Some(SaveKey::LastChoice),
            GmAction::Rewind(Some(typed)) => {
                text::pick(typed, &self.bookmarks, |name| name).cloned().map(SaveKey::Bookmark)
            }
            _ => None,
        }
    }

    fn record(&mut self, step: &mut Step, dice: &mut Dice) {
        (step.position, step.rolled) = (self.dice.position, dice.take_rolled());
        self.dice.position += step.rolled.len() as u64;
        self.tally.count(&step.events, &step.rolled);
        if step.new_scene.is_some() {
            self.log.clear();
        }
        let in_scene =
            step.events[step.new_scene.unwrap_or(0)..].iter().filter(|event| event.stays_in_view());
        self.log.extend(in_scene.cloned());
        let rounds = self
            .log
            .iter()
            .enumerate()
            .filter(|(_, event)| matches!(event, Event::Rule(rules::Event::Round(_))));
        let mut rounds = rounds.rev().map(|(at, _)| at);
        let oldest = rounds.nth(LOG_ROUNDS - 1).filter(|_| rounds.next().is_some()).unwrap_or(0);
        self.log.drain(..oldest.max(self.log.len().saturating_sub(LOG_EVENTS)));
    }

    /// The clock starts afresh with each scene and round, and whenever someone new is awaited.
    fn restart_clock(&mut self, before: &Self, context: &Context, step: &mut Step) {
        let round = |campaign: &Self| campaign.game.activity.fight().map(|fight| fight.round);
        let afresh = step.new_scene.is_some() || round(self) != round(before);
        let already = if afresh { Vec::new() } else { before.awaited(context.book) };
        let mut newly = self.awaited(context.book);
        newly.retain(|player| !already.contains(player));
        if afresh || !newly.is_empty() {
            (self.wait.since, self.wait.nudged) = (context.now, false);
        }
        newly.retain(|&player| {
            player != context.player.id && self.habits(player).ping && !self.habits(player).away
        });
        step.summoned = newly;
    }
}

impl Event {
    /// Whether the event belongs on the scene's card, as well as in the reply to its own action.
    pub fn stays_in_view(&self) -> bool {
        match self {
            Self::Rule(event) => !matches!(event, rules::Event::HeroRolled { .. }),
            _ => matches!(
                self,
                Self::Chose { .. }
                    | Self::VoteClosed { .. }
                    | Self::ItemGained(_)
                    | Self::ItemLost(_)
                    | Self::CalledOff { .. }
                    | Self::Defaulted { .. }
                    | Self::ActedFor { .. }
                    | Self::AutoStopped { .. }
            ),
        }
    }
}

/// A step as the journal keeps it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The version that it made.
    pub step: u64,
    /// Unix seconds.
    pub at: i64,
    pub events: Vec<Event>,
    pub position: u64,
    pub rolled: Vec<Die>,
}
