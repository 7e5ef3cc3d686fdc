//! The fake itself: its server, its people and places, and what can be seen in it.

use std::sync::MutexGuard;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{State, WebSocketUpgrade};
use axum::routing::get;
use axum::serve::ListenerExt;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::process::Process;
use super::world::{Room, Shared, World};
use super::{
    Call, Channel, Fault, File, Guild, Message, PATIENCE, Permissions, User, commands, gateway, payloads,
    rest,
};

/// A time in 2024, as a snowflake counts it, that every number up to 16 divides.
const FIRST_GUILD: u64 = 720_720 * 400_000;

/// A Discord of its own for one test, served from a background thread. It can be shared among threads.
pub struct Discord {
    pub(super) shared: Shared,
    home: Guild,
    server: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Discord {
    /// Starts on a free loopback port, with one server.
    pub fn start() -> Self {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").expect("a loopback port is free");
        let shared = Shared::default();
        shared.lock().address = listener.local_addr().unwrap().to_string();
        let (stop, stopped) = oneshot::channel();
        let server = thread::spawn({
            let shared = shared.clone();
            move || serve(listener, shared, stopped)
        });
        let mut discord = Self { shared, home: Guild { id: 0 }, server: Some((stop, server)) };
        discord.home = discord.guild();
        discord.recommend_shards(1);
        discord
    }

    pub(super) fn world(&self) -> MutexGuard<'_, World> {
        self.shared.lock()
    }

    /// The value for `DISCORD_API_URL`.
    pub fn url(&self) -> String {
        format!("http://{}", self.world().address)
    }

    /// An ordinary member.
    pub fn user(&self, name: &str) -> User {
        self.user_with(name, Permissions::empty())
    }

    /// A member who also has these permissions. As on Discord, an administrator has them all.
    pub fn user_with(&self, name: &str, extra: Permissions) -> User {
        let ordinary =
            Permissions::VIEW_CHANNEL | Permissions::SEND_MESSAGES | Permissions::USE_APPLICATION_COMMANDS;
        let permissions = if extra.administrator() { Permissions::all() } else { ordinary | extra };
        let mut world = self.world();
        let user = User { id: world.next_id(), name: name.into(), permissions };
        world.users.insert(name.into(), user.clone());
        user
    }

    /// The server that [`Self::channel`] uses. It is on shard 0.
    pub fn home(&self) -> Guild {
        self.home
    }

    /// A new server, which adds the bot. Each falls on the shard after that of the one before.
    pub fn guild(&self) -> Guild {
        let guild = {
            let mut world = self.world();
            world.guilds_made += 1;
            Guild { id: (FIRST_GUILD + world.guilds_made - 1) << 22 }
        };
        self.add_bot(guild);
        guild
    }

    /// A server adds the bot, or comes back from an outage: `GUILD_CREATE`.
    pub fn add_bot(&self, guild: Guild) {
        let mut world = self.world();
        world.unavailable.retain(|&other| other != guild);
        if !world.guilds.contains(&guild) {
            world.guilds.push(guild);
        }
        world.gateway.dispatch(Some(guild), "GUILD_CREATE", &payloads::guild(guild).to_string());
    }

    /// A server removes the bot: `GUILD_DELETE`.
    pub fn remove_bot(&self, guild: Guild) {
        let mut world = self.world();
        world.guilds.retain(|&other| other != guild);
        world.gateway.dispatch(
            Some(guild),
            "GUILD_DELETE",
            &json!({ "id": guild.id.to_string() }).to_string(),
        );
    }

    /// A server has an outage, until [`Self::add_bot`]: `GUILD_DELETE`, marked unavailable.
    pub fn outage(&self, guild: Guild) {
        let data = json!({ "id": guild.id.to_string(), "unavailable": true });
        let mut world = self.world();
        world.unavailable.push(guild);
        world.gateway.dispatch(Some(guild), "GUILD_DELETE", &data.to_string());
    }

    /// A new channel in the home server.
    pub fn channel(&self, name: &str) -> Channel {
        self.channel_in(self.home, name)
    }

    pub fn channel_in(&self, guild: Guild, name: &str) -> Channel {
        self.new_channel(name, Some(guild), None)
    }

    pub fn thread(&self, parent: &Channel, name: &str) -> Channel {
        self.new_channel(name, parent.guild, Some(parent.id))
    }

    /// A new direct-message channel between a user and the bot.
    pub fn dm(&self, user: &User) -> Channel {
        self.new_channel(&user.name, None, None)
    }

    /// A DM among friends, which only a user's install reaches.
    pub fn group_dm(&self) -> Channel {
        let channel = self.new_channel("friends", None, None);
        self.world().room(channel.id).is_group_dm = true;
        channel
    }

    fn new_channel(&self, name: &str, guild: Option<Guild>, parent: Option<u64>) -> Channel {
        let id = self.world().next_id();
        self.adopt(Channel { id, name: name.into(), guild, parent })
    }

    /// Opens a channel with a given id, such as one that a stored campaign names.
    pub fn adopt(&self, channel: Channel) -> Channel {
        let room = Room {
            channel: channel.clone(),
            messages: Vec::new(),
            archived: false,
            last_call: Instant::now(),
            is_group_dm: false,
            bot_permissions: payloads::BOT_PERMISSIONS,
            nonces: Default::default(),
        };
        self.world().rooms.insert(channel.id, room);
        channel
    }

    /// Uploads a file, whose name can then be given for an attachment option.
    pub fn upload(&self, name: &str, bytes: impl Into<Vec<u8>>) {
        let mut world = self.world();
        let file = File { id: world.next_id(), name: name.into(), bytes: bytes.into().into() };
        world.uploads.push(file);
    }

    /// The public messages of a channel as they now stand, oldest first.
    pub fn messages(&self, channel: &Channel) -> Vec<Message> {
        self.world()
            .room(channel.id)
            .messages
            .iter()
            .filter(|message| !message.is_ephemeral())
            .cloned()
            .collect()
    }

    /// The public messages of a channel as one text, buttons included.
    pub fn transcript(&self, channel: &Channel) -> String {
        self.messages(channel).iter().map(|message| format!("{message}\n\n")).collect()
    }

    /// The newest message of a channel, public or private, that passes a test.
    pub fn newest(&self, channel: &Channel, test: impl Fn(&Message) -> bool) -> Option<Message> {
        self.world().room(channel.id).messages.iter().rfind(|message| test(message)).cloned()
    }

    /// The newest public message of a channel that has a working button or menu.
    #[track_caller]
    pub fn card(&self, channel: &Channel) -> Message {
        let is_card = |message: &Message| message.is_live() && !message.offers("Roll again");
        let Some(card) = self.newest(channel, |message| !message.is_ephemeral() && is_card(message)) else {
            panic!("no message has a working button in:\n{}", self.transcript(channel));
        };
        card
    }

    /// A message as it now stands.
    #[track_caller]
    pub fn latest(&self, message: &Message) -> Message {
        self.world().message(message.channel, message.id).cloned().expect("the message has not been deleted")
    }

    /// The public messages of a channel that have a working button or menu.
    pub fn live_cards(&self, channel: &Channel) -> Vec<Message> {
        self.messages(channel).into_iter().filter(Message::is_live).collect()
    }

    /// The commands as the bot registered them.
    pub fn commands(&self) -> Vec<Value> {
        self.world().commands.clone()
    }

    /// The full name of every command and subcommand that can be run.
    pub fn command_names(&self) -> Vec<String> {
        commands::runnable(&self.world().commands)
    }

    /// Lets a bot that starts from now on have its emojis.
    pub fn allow_emojis(&self) {
        self.world().emojis.get_or_insert_default();
    }

    /// Every REST call so far.
    pub fn calls(&self) -> Vec<Call> {
        self.world().calls.clone()
    }

    /// How many REST calls there have been, forgotten ones included.
    pub fn call_count(&self) -> usize {
        let world = self.world();
        world.forgotten_calls + world.calls.len()
    }

    /// The shard, the total of shards and the intents of each open gateway connection.
    pub fn connections(&self) -> Vec<(u64, u64, u64)> {
        let world = self.world();
        let open = world.gateway.sessions.iter().filter(|session| session.socket.is_some());
        open.map(|session| (session.shard, session.total, session.intents)).collect()
    }

    /// How many times a gateway session has been resumed.
    pub fn resumes(&self) -> usize {
        self.world().gateway.sessions.iter().map(|session| session.resumes).sum()
    }

    /// When each session start was asked for, refused ones included.
    pub fn identifies(&self) -> Vec<Instant> {
        self.world().gateway.identifies.clone()
    }

    /// Removes and returns the rules broken so far, for a test that expects some.
    pub fn take_violations(&self) -> Vec<String> {
        std::mem::take(&mut self.world().violations)
    }

    /// Frees the log of calls, all interactions and all but each channel's last messages. For long runs.
    pub fn forget(&self) {
        let mut world = self.world();
        world.forgotten_calls += std::mem::take(&mut world.calls).len();
        world.exchanges.retain(|_, exchange| exchange.sent.elapsed() < Duration::from_secs(10));
        for room in world.rooms.values_mut() {
            let card = room.messages.iter().rposition(|message| !message.is_ephemeral() && message.is_live());
            room.messages.drain(..card.unwrap_or(room.messages.len().saturating_sub(1)));
        }
    }

    /// Waits for something that the bot does in its own time, such as closing a vote.
    #[track_caller]
    pub fn until(&self, what: &str, condition: impl FnMut() -> bool) {
        assert!(
            eventually(condition),
            "gave up waiting until {what}; violations: {:#?}",
            self.take_violations()
        );
    }
}

/// Whether a condition comes true before patience runs out.
pub(super) fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}

impl Drop for Discord {
    fn drop(&mut self) {
        if let Some((stop, server)) = self.server.take() {
            drop(stop);
            let _ = server.join();
        }
        let violations = self.take_violations().join("\n");
        if thread::panicking() {
            eprintln!("{violations}");
        } else {
            assert!(violations.is_empty(), "the bot broke Discord's rules:\n{violations}");
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn serve(listener: std::net::TcpListener, shared: Shared, stopped: oneshot::Receiver<()>) {
    shared.lock().workers.push(Process::this_thread());
    listener.set_nonblocking(true).unwrap();
    let listener = tokio::net::TcpListener::from_std(listener).unwrap().tap_io(|stream| {
        let _ = stream.set_nodelay(true);
    });
    let connect = async |State(shared): State<Shared>, upgrade: WebSocketUpgrade| {
        let fault = shared.lock().gateway.bad_handshakes.pop();
        match fault.map(Fault::response) {
            Some(Some(refusal)) => refusal,
            Some(None) => std::future::pending().await,
            None => upgrade.on_upgrade(|socket| gateway::serve(socket, shared)),
        }
    };
    let routes = Router::new().route("/", get(connect)).fallback(rest::handle).with_state(shared);
    tokio::select! {
        result = axum::serve(listener, routes).into_future() => result.unwrap(),
        _ = stopped => {}
    }
}
