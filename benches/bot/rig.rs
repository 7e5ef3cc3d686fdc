//! A bot with a fake Discord of its own, and how it is loaded and measured.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use crate::Settings;
use crate::support::{Bot, Database, Discord, Table};

pub const AS_FLOOR: &str = "--as-floor";
/// Interactions in flight.
pub const AT_ONCE: usize = 8;

pub struct Rig {
    pub bot: Bot,
    pub discord: Discord,
}

/// What one interaction cost the bot, on average.
#[derive(Clone, Copy)]
pub struct Cost {
    pub micros: f64,
    pub calls: f64,
}

impl Rig {
    pub fn floor() -> Self {
        let discord = Discord::start();
        let bot = discord.bot().program(std::env::current_exe().unwrap()).arg(AS_FLOOR).launch();
        Self { bot, discord }
    }

    pub fn cygni(settings: &Settings) -> Self {
        let discord = Discord::start();
        let database = if settings.postgres { Database::postgres() } else { Database::sqlite() };
        // The flood limit is set out of reach, not off, so that checking it is paid for.
        let launcher = discord.bot().program(&settings.bot).arg("serve").env("USER_RATE", "1000000");
        // The cards are measured as players get them.
        discord.allow_emojis();
        let bot = launcher.database(&database).launch();
        discord.until("the emojis are ready", || bot.log().contains("emojis are ready"));
        discord.shelve_circuit(discord.home());
        Self { bot, discord }
    }

    /// New tables, each set up by `prepare`.
    pub fn tables<'a>(&'a self, count: usize, prepare: impl Fn(&Table) + Sync) -> Vec<Table<'a>> {
        let tables: Vec<_> = (0..count).map(|_| self.discord.table()).collect();
        self.drive(&tables, 1, AT_ONCE, prepare);
        tables
    }

    /// Has every table act `turns` times, taking them in rotation, `at_once` at a time.
    pub fn drive(&self, tables: &[Table], turns: usize, at_once: usize, act: impl Fn(&Table) + Sync) {
        let done = AtomicUsize::new(0);
        thread::scope(|scope| {
            for first in 0..at_once.min(tables.len()) {
                let (act, done) = (&act, &done);
                scope.spawn(move || {
                    for table in (0..turns).flat_map(|_| tables[first..].iter().step_by(at_once)) {
                        act(table);
                        if done.fetch_add(1, Ordering::Relaxed) % FORGET_EVERY == FORGET_EVERY - 1 {
                            self.discord.forget();
                        }
                    }
                });
            }
        });
    }

    /// The cost of each action of [`Self::drive`], with all that the bot does until it is idle again.
    pub fn measure(
        &self,
        tables: &[Table],
        turns: usize,
        at_once: usize,
        act: impl Fn(&Table) + Sync,
    ) -> Cost {
        let channel = tables[0].channel.id;
        self.discord.settle(channel);
        self.discord.forget();
        let calls = self.discord.call_count();
        let before: HashMap<_, _> = self.bot.process().cpu_by_thread().collect();
        self.drive(tables, turns, at_once, act);
        self.discord.settle(channel);
        let spent: Duration = (self.bot.process().cpu_by_thread())
            .map(|(thread, total)| total - before.get(&thread).copied().unwrap_or_default())
            .sum();
        let actions = (tables.len() * turns) as f64;
        Cost {
            micros: spent.as_secs_f64() * 1e6 / actions,
            calls: (self.discord.call_count() - calls) as f64 / actions,
        }
    }

    /// The cost of the floor's one command.
    pub fn ping(&self, count: usize, at_once: usize) -> Cost {
        let tables = self.tables(at_once, |_| ());
        self.measure(&tables, count.div_ceil(at_once), at_once, |table| drop(table.run("ping", &[])))
    }
}

/// Keeps the fake's own memory bounded.
const FORGET_EVERY: usize = 20_000;

pub fn percentile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share) as usize).min(values.len() - 1)]
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 0.5)
}

/// Samples of a baseline and a subject, taken in turn so that the machine's noise falls on both.
pub struct Comparison(Vec<(f64, f64)>);

impl Comparison {
    /// A first pair warms both up, and is not counted.
    pub fn of(
        settings: &Settings,
        mut baseline: impl FnMut() -> f64,
        mut subject: impl FnMut() -> f64,
    ) -> Self {
        Self((0..=settings.repeats).map(|_| (baseline(), subject())).collect::<Vec<_>>().split_off(1))
    }

    fn ratios(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|(baseline, subject)| subject / baseline)
    }

    pub fn ratio(&self) -> f64 {
        median(self.ratios())
    }

    pub fn subject(&self) -> f64 {
        median(self.0.iter().map(|pair| pair.1))
    }

    /// Both medians, and the spread of the ratio.
    pub fn detail(&self) -> String {
        let baseline = median(self.0.iter().map(|pair| pair.0));
        let (least, most) = (percentile(self.ratios(), 0.0), percentile(self.ratios(), 1.0));
        format!("{:.0} µs against {baseline:.0}; ratios {least:.2} to {most:.2}", self.subject())
    }
}
