//! Which servers have the bot. The gateway's word is kept in memory, and written down when the database allows.

use std::mem::take;
use std::sync::{Mutex, MutexGuard, PoisonError};

use poise::serenity_prelude::{GuildId, utils};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::store::{self, Store};

#[derive(Default)]
pub struct Roster(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    total: u32,
    /// The servers, available or not, of each shard that has been ready.
    shards: FxHashMap<u32, FxHashSet<i64>>,
    /// Servers that have come or gone since the last record.
    changed: FxHashSet<i64>,
    /// A shard has started afresh, so anything may have happened while it was down.
    needs_review: bool,
}

impl Lists {
    fn shard_of(&mut self, guild: i64) -> Option<&mut FxHashSet<i64>> {
        self.shards.get_mut(&utils::shard_id(GuildId::new(guild as u64), self.total.max(1)))
    }
}

impl Roster {
    fn lists(&self) -> MutexGuard<'_, Lists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A shard is ready, and these are all its servers.
    pub fn list(&self, shard: u32, total: u32, guilds: impl Iterator<Item = i64>) {
        let mut lists = self.lists();
        lists.shards.insert(shard, guilds.collect());
        (lists.total, lists.needs_review) = (total, true);
    }

    pub fn note(&self, guild: i64, is_present: bool) {
        let mut lists = self.lists();
        let Some(shard) = lists.shard_of(guild) else { return };
        if if is_present { shard.insert(guild) } else { shard.remove(&guild) } {
            lists.changed.insert(guild);
        }
    }

    /// `None` if the server's shard is another process's, or has not been ready yet.
    pub fn has(&self, guild: i64) -> Option<bool> {
        self.lists().shard_of(guild).map(|shard| shard.contains(&guild))
    }

    /// Brings the database's list of departures up to date. What fails is left for the next time.
    pub async fn record(&self, store: &Store, now: i64) -> store::Result<()> {
        if take(&mut self.lists().needs_review) {
            self.review(store).await.inspect_err(|_| self.lists().needs_review = true)?;
        }
        let changed = take(&mut self.lists().changed);
        let news: Vec<_> = changed.iter().filter_map(|&guild| Some((guild, self.has(guild)?))).collect();
        if news.is_empty() {
            return Ok(());
        }
        store.note_presence(&news, now).await.inspect_err(|_| self.lists().changed.extend(changed))
    }

    async fn review(&self, store: &Store) -> store::Result<()> {
        let departed: FxHashSet<i64> =
            store.departures(i64::MAX).await?.into_iter().map(|(guild, _)| guild).collect();
        let known = store.guilds().await?.into_iter().chain(departed.iter().copied());
        let wrong: Vec<i64> =
            known.filter(|guild| self.has(*guild) == Some(departed.contains(guild))).collect();
        self.lists().changed.extend(wrong);
        Ok(())
    }
}
