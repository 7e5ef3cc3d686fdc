//! Small games to make trouble for, and what the database holds of them.

use crate::support::{CIRCUIT, Database, Discord, Guild, Pending, Reply, Table};

const STARTING_KOPECKS: i64 = 5_000;
const TABLES: [&str; 9] =
    ["books", "library", "campaigns", "sheets", "possessions", "journal", "saves", "departures", "players"];

impl Discord {
    /// An open table in the home server, with one hero.
    #[track_caller]
    pub fn open_table(&self) -> Table<'_> {
        self.table().joined()
    }

    /// Two players share a hero, and only one has voted, for "Look in on the stores".
    #[track_caller]
    pub fn open_vote(&self, guild: Guild, deadline: &str) -> Table<'_> {
        let table = self.shared_table(guild, deadline);
        table.start_press("Look in on the stores").played();
        table
    }

    /// The same, before anyone has voted.
    #[track_caller]
    pub fn shared_table(&self, guild: Guild, deadline: &str) -> Table<'_> {
        let table = self.table_in(guild);
        table.open("play", &[("adventure", CIRCUIT), ("mode", "shared")]);
        table.run("gm settings", &[("deadline", deadline)]).assert_public();
        let idler = self.user(&format!("idler of {}", table.user.name));
        self.slash(&idler, &table.channel, "join", &[]).assert_public();
        table
    }
}

impl<'a> Table<'a> {
    #[track_caller]
    pub fn joined(self) -> Self {
        self.open("join", &[]);
        self
    }

    /// A fight that lasts, in which each attack edits the card.
    #[track_caller]
    pub fn fighting(self) -> Self {
        self.open("fight", &[("kind", "melee"), ("foes", "Dummy 1/90"), ("nonlethal", "true")]);
        self
    }

    /// Adds one kopeck: an action that shows if it is lost or doubled.
    #[track_caller]
    pub fn start_earning(&self) -> Pending<'a> {
        self.start("adjust", &[("stat", "kopecks"), ("by", "1")])
    }

    #[track_caller]
    pub fn earn(&self) -> Reply {
        let reply = self.start_earning().answered();
        reply.assert_public();
        reply
    }

    /// How many public messages show this text.
    pub fn shows(&self, text: &str) -> usize {
        self.discord.messages(&self.channel).iter().filter(|message| message.text().contains(text)).count()
    }
}

fn campaign_of(table: &Table) -> String {
    format!("(SELECT id FROM campaigns WHERE channel = {} AND live = 1)", table.channel.id)
}

impl Database {
    #[track_caller]
    pub fn earned(&self, table: &Table) -> i64 {
        let sql = format!("SELECT kopecks FROM sheets WHERE campaign = {}", campaign_of(table));
        self.connect().numbers(&sql)[0] - STARTING_KOPECKS
    }

    /// How many of the table's actions have this word in their JSON.
    pub fn actions(&self, table: &Table, word: &str) -> i64 {
        self.count(&format!("journal WHERE campaign = {} AND action LIKE '%{word}%'", campaign_of(table)))
    }

    /// Every row, in a form that is the same for SQLite and PostgreSQL.
    pub fn contents(&self) -> Vec<String> {
        let mut connection = self.connect();
        let mut rows = TABLES.map(|table| connection.dump(&format!("SELECT * FROM {table}"))).concat();
        rows.sort();
        rows
    }

    pub fn is_sqlite(&self) -> bool {
        self.url().starts_with("sqlite:")
    }

    #[track_caller]
    pub fn assert_intact(&self) {
        if self.is_sqlite() {
            let mut connection = self.connect();
            assert_eq!(connection.texts("PRAGMA integrity_check"), ["ok"]);
            assert_eq!(connection.dump("PRAGMA foreign_key_check"), [""; 0]);
        }
    }
}
