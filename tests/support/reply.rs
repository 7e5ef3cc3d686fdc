//! Waiting for the bot, and what it answered.

use std::time::{Duration, Instant};
use std::{fmt, thread};

use serde::Deserialize;

use super::process::Process;
use super::world::World;
use super::{Discord, Message, Modal, PATIENCE};

/// The bot is quiet once it has been seen asleep this many times in a row, a millisecond apart.
const ASLEEP_IN_A_ROW: usize = 4;
/// A bot that is busy elsewhere, or cannot be watched, is quiet once it has left the channel alone this long.
const SILENCE: Duration = Duration::from_millis(750);

/// The type of an interaction's first answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Message,
    Update,
    Deferred,
    DeferredUpdate,
    Choices,
    Modal,
}

/// An autocomplete suggestion.
#[derive(Clone, Debug, Deserialize)]
pub struct Choice {
    pub name: String,
    pub value: serde_json::Value,
}

/// What the bot has done with one interaction's token.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The interaction's id.
    pub id: u64,
    pub answer: Answer,
    /// From dispatch to the first answer.
    pub latency: Duration,
    /// The messages that it posted or edited, in the order of first touch, less any that are deleted.
    pub messages: Vec<Message>,
    pub modal: Option<Modal>,
    pub choices: Vec<Choice>,
    /// REST calls, failed ones included.
    pub calls: usize,
    /// Tries at the first answer that reached Discord. More than one means that two answers raced.
    pub callbacks: usize,
}

impl Reply {
    /// The last message posted or edited.
    #[track_caller]
    pub fn message(&self) -> &Message {
        let Some(message) = self.messages.last() else { panic!("the reply has no message: {self:?}") };
        message
    }

    /// The text of all its messages.
    pub fn text(&self) -> String {
        self.messages.iter().map(Message::text).collect::<Vec<_>>().join("\n")
    }

    /// Whether it showed something, and only to the user who asked.
    pub fn is_ephemeral(&self) -> bool {
        !self.messages.is_empty() && self.messages.iter().all(Message::is_ephemeral)
    }

    #[track_caller]
    pub fn assert_says(&self, text: &str) -> &Self {
        assert!(self.text().contains(text), "expected {text:?} in:\n{self}");
        self
    }

    #[track_caller]
    pub fn assert_private(&self) -> &Self {
        assert!(self.is_ephemeral(), "expected a private reply, but got:\n{self}");
        self
    }

    #[track_caller]
    pub fn assert_public(&self) -> &Self {
        let is_public = self.messages.iter().any(|message| !message.is_ephemeral());
        assert!(is_public, "expected a public reply, but got:\n{self}");
        self
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.messages.iter().try_for_each(|message| writeln!(f, "{message}"))
    }
}

/// An interaction that has been sent. Dropping it abandons the wait, not the interaction.
#[derive(Clone, Copy)]
pub struct Pending<'a> {
    pub(super) discord: &'a Discord,
    /// The interaction's id.
    pub id: u64,
    pub(super) channel: u64,
}

impl Pending<'_> {
    /// Waits until the bot has answered, made good any deferral and gone quiet. What it does later on a timer,
    /// such as a paced edit or a retry, needs [`Self::until`] or `Discord::until`.
    #[track_caller]
    pub fn wait(self) -> Reply {
        self.answered();
        self.discord.settle(self.channel);
        self.answered()
    }

    /// Waits only until the bot has answered and made good any deferral.
    #[track_caller]
    pub fn answered(self) -> Reply {
        self.until(|_| true)
    }

    /// Waits until the reply passes a test.
    #[track_caller]
    pub fn until(self, test: impl Fn(&Reply) -> bool) -> Reply {
        let Some(reply) = self.within(PATIENCE, test) else {
            let (so_far, violations) = (self.so_far(), self.discord.take_violations());
            panic!("gave up waiting for a reply, which so far is {so_far:#?}; violations: {violations:#?}");
        };
        reply
    }

    /// As [`Self::until`], but with a time limit, and None if that passes.
    pub fn within(self, limit: Duration, test: impl Fn(&Reply) -> bool) -> Option<Reply> {
        let start = Instant::now();
        let mut world = self.discord.world();
        let changed = world.exchange(self.id).changed.clone();
        loop {
            if self.is_made_good(&world)
                && let Some(reply) = self.read(&world).filter(&test)
            {
                return Some(reply);
            }
            let left = limit.checked_sub(start.elapsed())?;
            // Another press may make a deferral good, and that wakes nobody.
            world = changed
                .wait_timeout(world, left.min(Duration::from_millis(200)))
                .unwrap_or_else(|poison| poison.into_inner())
                .0;
        }
    }

    /// The reply as it stands, if there has been a first answer. A deferral counts as one.
    pub fn so_far(self) -> Option<Reply> {
        self.read(&self.discord.world())
    }

    /// The edits of a crowd's presses are merged, so any edit of the pressed message will do.
    fn is_made_good(self, world: &World) -> bool {
        let exchange = &world.exchanges[&self.id];
        let pressed = exchange.source.and_then(|id| world.message(self.channel, id));
        !exchange.progress.deferred
            || pressed.is_some_and(|message| message.edits > exchange.source_edits || !message.is_live())
    }

    fn read(self, world: &World) -> Option<Reply> {
        let progress = &world.exchanges.get(&self.id)?.progress;
        let (answer, latency) = progress.answer?;
        Some(Reply {
            id: self.id,
            answer,
            latency,
            messages: progress
                .touched
                .iter()
                .filter_map(|&id| world.message(self.channel, id).cloned())
                .collect(),
            modal: progress.modal.clone(),
            choices: progress.choices.clone(),
            calls: progress.calls,
            callbacks: progress.callbacks,
        })
    }
}

impl Discord {
    /// Waits until the bot has nothing more on its way to the channel with this id.
    pub fn settle(&self, channel: u64) {
        let start = Instant::now();
        let (mut asleep, mut last_seen) = (0, start);
        while asleep < ASLEEP_IN_A_ROW && last_seen.max(start).elapsed() < SILENCE {
            thread::sleep(Duration::from_millis(1));
            let workers = self.world().workers.clone();
            let all_asleep = workers.iter().all(Process::is_asleep);
            let last_call = self.world().room(channel).last_call;
            asleep = if all_asleep && last_call == last_seen { asleep + 1 } else { 0 };
            last_seen = last_call;
        }
    }
}
