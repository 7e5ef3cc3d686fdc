//! A player who plays alone and without end, for load.

use super::{Channel, Discord, Guild, Message, Pending, Permissions, Reply, User};

/// The title of an adventure that loops through choices, a Luck test and a fight.
pub const CIRCUIT: &str = "The Circuit";

/// A channel with one player of its own, who may manage the server.
#[derive(Clone)]
pub struct Table<'a> {
    pub discord: &'a Discord,
    pub user: User,
    pub channel: Channel,
}

impl Discord {
    /// A new channel and player in the home server.
    pub fn table(&self) -> Table<'_> {
        self.table_in(self.home())
    }

    pub fn table_in(&self, guild: Guild) -> Table<'_> {
        let channel = self.channel_in(guild, "table");
        let user =
            self.user_with(&format!("player{}", channel.id % 1_000_000_007), Permissions::MANAGE_GUILD);
        Table { discord: self, user, channel }
    }

    /// Adds [`CIRCUIT`] to a server's library.
    #[track_caller]
    pub fn shelve_circuit(&self, guild: Guild) {
        self.upload("circuit.md", include_str!("books/circuit.md"));
        self.table_in(guild).run("library add", &[("file", "circuit.md")]).assert_says(CIRCUIT);
    }
}

impl<'a> Table<'a> {
    #[track_caller]
    pub fn start(&self, command: &str, options: &[(&str, &str)]) -> Pending<'a> {
        self.discord.start_slash(&self.user, &self.channel, command, options)
    }

    /// Runs a command, and waits only for its answer.
    #[track_caller]
    pub fn run(&self, command: &str, options: &[(&str, &str)]) -> Reply {
        self.start(command, options).answered()
    }

    /// Runs a command that shows a card, and waits for that.
    #[track_caller]
    pub fn open(&self, command: &str, options: &[(&str, &str)]) -> Reply {
        self.start(command, options).played()
    }

    /// Starts [`CIRCUIT`], which must be in the server's library.
    #[track_caller]
    pub fn play_circuit(self) -> Self {
        self.open("play", &[("adventure", CIRCUIT)]);
        self
    }

    #[track_caller]
    pub fn card(&self) -> Message {
        self.discord.card(&self.channel)
    }

    #[track_caller]
    pub fn start_press(&self, label: &str) -> Pending<'a> {
        self.discord.start_click(&self.user, &self.card(), label)
    }

    /// Attacks if there is a fight, and otherwise presses the card's first button.
    #[track_caller]
    pub fn start_step(&self) -> Pending<'a> {
        let card = self.card();
        let label = ["Attack", "Fire"].into_iter().find(|label| card.offers(label));
        self.discord.start_click(&self.user, &card, label.unwrap_or_else(|| card.labels()[0]))
    }

    /// Takes one step, and waits for the next card.
    #[track_caller]
    pub fn step(&self) -> Reply {
        self.start_step().played()
    }
}

impl Reply {
    /// Whether it has shown a card to play on from, or else a refusal.
    pub fn is_complete(&self) -> bool {
        self.is_ephemeral() || self.messages.last().is_some_and(Message::is_live)
    }
}

impl Pending<'_> {
    /// Waits for the card to play on from, and fails on a refusal. Quicker than [`Self::wait`], and exact
    /// under load.
    #[track_caller]
    pub fn played(self) -> Reply {
        let reply = self.until(Reply::is_complete);
        reply.assert_public();
        reply
    }
}
