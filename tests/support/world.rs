//! Everything that the fake knows, behind one lock.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde_json::Value;

use super::gateway::Gateway;
use super::process::Process;
use super::{Answer, Call, Choice, Fault, File, Message, Modal, Permissions, Route};

const DISCORD_EPOCH_MS: u64 = 1_420_070_400_000;

/// Someone who uses the bot. They hold the same permissions in every server.
#[derive(Clone, Debug)]
pub struct User {
    pub id: u64,
    pub name: String,
    pub permissions: Permissions,
}

/// A server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guild {
    pub id: u64,
}

/// A text channel, a thread (it has a parent) or a DM (it has no server).
#[derive(Clone, Debug)]
pub struct Channel {
    pub id: u64,
    pub name: String,
    pub guild: Option<Guild>,
    pub parent: Option<u64>,
}

pub struct Room {
    pub channel: Channel,
    /// Oldest first.
    pub messages: Vec<Message>,
    pub archived: bool,
    pub last_call: Instant,
    pub is_group_dm: bool,
    pub bot_permissions: Permissions,
    /// The message that each nonce has made.
    pub nonces: HashMap<String, u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Command = 2,
    Component = 3,
    Autocomplete = 4,
    Modal = 5,
}

/// One interaction, and what has come of it.
pub struct Exchange {
    pub kind: Kind,
    pub user: u64,
    pub channel: u64,
    /// The message whose component was used.
    pub source: Option<u64>,
    /// How often that had been edited by then.
    pub source_edits: usize,
    pub payload: Arc<str>,
    pub sent: Instant,
    pub deliveries: usize,
    pub progress: Progress,
    /// Woken by each call on this interaction's token.
    pub changed: Arc<Condvar>,
}

#[derive(Default)]
pub struct Progress {
    pub answer: Option<(Answer, Duration)>,
    /// Callbacks that got through, accepted or not.
    pub callbacks: usize,
    pub calls: usize,
    /// Deferred, and nothing has been shown since.
    pub deferred: bool,
    pub follow_ups: usize,
    /// The message that `@original` names.
    pub original: Option<u64>,
    pub touched: Vec<u64>,
    pub modal: Option<Modal>,
    pub choices: Vec<Choice>,
    pub expired: bool,
    /// A fault was injected, so a late or repeated answer is not the bot's doing.
    pub troubled: bool,
}

#[derive(Default)]
pub struct World {
    /// `127.0.0.1:PORT`.
    pub address: String,
    pub last_id: u64,
    pub users: HashMap<String, User>,
    pub guilds_made: u64,
    /// The servers that have the bot.
    pub guilds: Vec<Guild>,
    /// Those of them that have an outage.
    pub unavailable: Vec<Guild>,
    pub is_token_revoked: bool,
    pub rooms: HashMap<u64, Room>,
    pub exchanges: HashMap<u64, Exchange>,
    pub commands: Vec<Value>,
    /// Until this is set the bot is refused its emojis, and draws dice in Unicode, which tests can read.
    pub emojis: Option<Vec<Value>>,
    pub uploads: Vec<File>,
    pub calls: Vec<Call>,
    pub forgotten_calls: usize,
    pub violations: Vec<String>,
    pub faults: Vec<(Route, Fault, usize)>,
    /// How long each REST call takes to arrive.
    pub latency: Duration,
    /// How far Discord's clock is behind the host's.
    pub clock_lag: Duration,
    /// Rewrites each interaction before it is sent.
    pub tamper: Option<fn(&mut Value)>,
    pub gateway: Gateway,
    /// The running bots and the fake's own thread: while all of them sleep, nothing is on its way.
    pub workers: Vec<Process>,
}

impl World {
    /// A fresh snowflake, which carries the time as Discord's do.
    pub fn next_id(&mut self) -> u64 {
        let now = (SystemTime::now() - self.clock_lag).duration_since(UNIX_EPOCH).unwrap().as_millis() as u64;
        self.last_id = (self.last_id + 1).max((now - DISCORD_EPOCH_MS) << 22);
        self.last_id
    }

    pub fn room(&mut self, channel: u64) -> &mut Room {
        self.rooms.get_mut(&channel).expect("the channel belongs to this fake")
    }

    /// Where it has not, only a user's install can have sent an interaction.
    pub fn has_bot(&self, channel: u64) -> bool {
        let room = &self.rooms[&channel];
        !room.is_group_dm && room.channel.guild.is_none_or(|guild| self.guilds.contains(&guild))
    }

    pub fn exchange(&mut self, id: u64) -> &mut Exchange {
        self.exchanges.get_mut(&id).expect("the interaction has not been forgotten")
    }

    pub fn message(&self, channel: u64, id: u64) -> Option<&Message> {
        self.rooms.get(&channel)?.messages.iter().rfind(|message| message.id == id)
    }
}

#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<World>>);

impl Shared {
    /// Ignores poisoning, so that a failed test is reported once and can still clean up.
    pub fn lock(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
