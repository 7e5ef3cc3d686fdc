//! Several tables that play as fast as they are answered, and the audit of what they were told.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio_util::sync::CancellationToken;

use crate::support::{Database, Discord, Guild, Pending, Reply, Table};

/// A player who has had no answer for this long asks for the card again.
const GIVE_UP_AFTER: Duration = Duration::from_secs(4);

pub struct Load<'a> {
    discord: &'a Discord,
    pub tables: Vec<Table<'a>>,
    told: Mutex<Told>,
}

/// The ids of actions, by what their players saw of them.
#[derive(Clone, Default)]
pub struct Told {
    pub done: Vec<u64>,
    pub refused: Vec<u64>,
    pub nothing: Vec<u64>,
}

impl<'a> Load<'a> {
    /// Starts so many games in each server.
    pub fn new(discord: &'a Discord, guilds: &[Guild], each: usize) -> Self {
        let mut tables = Vec::new();
        for &guild in guilds {
            discord.shelve_circuit(guild);
            tables.extend((0..each).map(|_| discord.table_in(guild).play_circuit()));
        }
        Self { discord, tables, told: Mutex::default() }
    }

    pub fn told(&self) -> Told {
        self.told.lock().unwrap().clone()
    }

    /// Waits until so many more actions have been acknowledged.
    #[track_caller]
    pub fn await_actions(&self, more: usize) {
        let done = || self.told.lock().unwrap().done.len();
        let wanted = done() + more;
        self.discord.until("more actions are acknowledged", || done() >= wanted);
    }

    /// Every table plays for as long as `trouble` takes. Their last actions may still be on their way.
    pub fn during<T>(&self, trouble: impl FnOnce() -> T) -> T {
        let over = CancellationToken::new();
        thread::scope(|scope| {
            for table in &self.tables {
                scope.spawn(|| self.play(table, &over));
            }
            let _even_on_a_panic = over.drop_guard_ref();
            trouble()
        })
    }

    fn play(&self, table: &Table, over: &CancellationToken) {
        let wait = |pending: Pending, is_whole: fn(&Reply) -> bool| {
            let since = Instant::now();
            loop {
                let was_over = over.is_cancelled();
                let reply = pending.within(Duration::from_millis(10), is_whole);
                if reply.is_some() || was_over || since.elapsed() > GIVE_UP_AFTER {
                    return reply.is_some_and(|reply| !reply.is_ephemeral());
                }
            }
        };
        let mut has_card = false;
        for turn in (0..).take_while(|_| !over.is_cancelled()) {
            if !has_card {
                has_card = wait(table.start("look", &[]), Reply::is_complete);
                continue;
            }
            let earns = turn % 3 == 0;
            let pending = if earns { table.start_earning() } else { table.start_step() };
            has_card = wait(pending, if earns { |_| true } else { Reply::is_complete });
            let mut told = self.told.lock().unwrap();
            match pending.so_far().filter(|reply| !reply.messages.is_empty()) {
                Some(reply) if reply.is_ephemeral() => {
                    println!("refused: {reply}");
                    told.refused.push(pending.id);
                }
                Some(_) => told.done.push(pending.id),
                None => told.nothing.push(pending.id),
            }
        }
    }

    /// What was acknowledged is stored, what was refused is not, and nothing is stored twice or in part. Nothing
    /// may be writing to the database.
    #[track_caller]
    pub fn audit(&self, database: &Database, told: &Told) {
        database.assert_intact();
        let (stored, mut connection) = (interactions(database), database.connect());
        assert_eq!(told.done.iter().find(|id| !stored.contains(id)), None, "an acknowledged action is lost");
        assert_eq!(told.refused.iter().find(|id| stored.contains(id)), None, "a refused action was applied");
        for table in &self.tables {
            assert_eq!(
                database.earned(table),
                database.actions(table, "adjust"),
                "the sheet and the journal"
            );
            let own = format!("FROM campaigns WHERE channel = {}", table.channel.id);
            let state: Value = connection.texts(&format!("SELECT state {own}"))[0].parse().unwrap();
            let journal = format!("FROM journal WHERE campaign = (SELECT id {own}) ORDER BY step");
            let steps = connection.numbers(&format!("SELECT step {journal}"));
            assert_eq!(steps, Vec::from_iter(1..=state["version"].as_i64().unwrap()));
            let (positions, mut next) = (connection.numbers(&format!("SELECT position {journal}")), 0);
            for (position, dice) in
                positions.into_iter().zip(connection.texts(&format!("SELECT dice {journal}")))
            {
                assert_eq!(position, next, "a die was skipped or used twice");
                next += serde_json::from_str::<Vec<Value>>(&dice).unwrap().len() as i64;
            }
            assert_eq!(state["dice"]["position"], next);
        }
    }

    /// Every table gets its card back, and takes a step.
    #[track_caller]
    pub fn assert_playable(&self) {
        for table in &self.tables {
            self.discord.settle(table.channel.id);
            table.open("look", &[]);
            table.step();
        }
    }
}

/// The interactions in the journal, none of which may be there twice.
pub fn interactions(database: &Database) -> HashSet<u64> {
    let all = database.connect().numbers("SELECT interaction FROM journal WHERE interaction IS NOT NULL");
    let distinct: HashSet<u64> = all.iter().map(|&id| id as u64).collect();
    assert_eq!(distinct.len(), all.len());
    distinct
}
