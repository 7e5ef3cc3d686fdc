//! Which servers have the bot, and which channels have gone. The gateway's word is kept in memory, and written down
//! when the database allows.

use std::mem::take;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use poise::serenity_prelude::{GuildId, utils};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::store::{self, Presence, Store};

/// A server that plays without the bot has no way to remove it, so only a long silence says that it has finished.
const SILENCE: Duration = Duration::from_hours(365 * 24);

#[derive(Default)]
pub struct Roster(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    total: u32,
    /// The servers, available or not, of each shard that has been ready.
    shards: FxHashMap<u32, FxHashSet<i64>>,
    /// What has yet to be recorded.
    servers: FxHashMap<i64, Presence>,
    deleted_channels: FxHashSet<i64>,
    /// A shard has started afresh, so anything may have happened while it was down.
    needs_review: bool,
}

impl Lists {
    fn shard_of(&mut self, guild: i64) -> Option<&mut FxHashSet<i64>> {
        self.shards.get_mut(&utils::shard_id(GuildId::new(guild as u64), self.total.max(1)))
    }

    /// `None` if the server's shard is another process's, or has not been ready yet.
    fn has_bot(&mut self, guild: i64) -> Option<bool> {
        self.shard_of(guild).map(|shard| shard.contains(&guild))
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
        lists.total = total;
        lists.needs_review = true;
    }

    pub fn note_added(&self, guild: i64) {
        let mut lists = self.lists();
        if lists.shard_of(guild).is_some_and(|shard| shard.insert(guild)) {
            lists.servers.insert(guild, Presence::HasBot);
        }
    }

    pub fn note_removed(&self, guild: i64) {
        let mut lists = self.lists();
        if lists.shard_of(guild).is_some_and(|shard| shard.remove(&guild)) {
            lists.servers.insert(guild, Presence::LacksBot);
        }
    }

    /// A server can play without the bot, through a user's install or one of the commands alone.
    pub fn note_play(&self, guild: i64) {
        let mut lists = self.lists();
        if lists.has_bot(guild) == Some(false) {
            lists.servers.insert(guild, Presence::PlaysWithoutBot);
        }
    }

    pub fn note_deleted_channel(&self, channel: i64) {
        self.lists().deleted_channels.insert(channel);
    }

    /// Brings the database up to date. What fails is left for the next time.
    pub async fn record(&self, store: &Store, now: i64) -> store::Result<()> {
        if take(&mut self.lists().needs_review) {
            self.review(store).await.inspect_err(|_| self.lists().needs_review = true)?;
        }
        let servers = take(&mut self.lists().servers);
        let channels = take(&mut self.lists().deleted_channels);
        if servers.is_empty() && channels.is_empty() {
            return Ok(());
        }
        let deletions = channels.iter().map(|&channel| (channel, Presence::ChannelDeleted));
        let outcome = store.note_presence(servers.clone().into_iter().chain(deletions), now).await;
        if outcome.is_err() {
            let mut lists = self.lists();
            lists.deleted_channels.extend(channels);
            for (guild, presence) in servers {
                lists.servers.entry(guild).or_insert(presence);
            }
        }
        outcome
    }

    async fn review(&self, store: &Store) -> store::Result<()> {
        let departed: FxHashSet<i64> = store.departures().await?.iter().map(|gone| gone.guild).collect();
        let stored = store.guilds().await?;
        let mut lists = self.lists();
        for &guild in stored.iter().chain(&departed) {
            let presence = match lists.has_bot(guild) {
                Some(true) if departed.contains(&guild) => Presence::HasBot,
                Some(false) if !departed.contains(&guild) => Presence::LacksBot,
                _ => continue,
            };
            lists.servers.entry(guild).or_insert(presence);
        }
        Ok(())
    }

    /// Deletes what has been gone for longer than `grace`.
    pub async fn purge(&self, store: &Store, now: i64, grace: Duration) -> store::Result<()> {
        let before = |time: Duration| now.saturating_sub_unsigned(time.as_secs());
        store.purge_orphans(before(grace)).await?;
        for departure in store.departures().await? {
            let guild = departure.guild;
            let cutoff = before(if departure.plays_on { grace.max(SILENCE) } else { grace });
            // Only a shard that is connected can vouch that a server has not come back.
            let is_gone = departure.since <= cutoff && self.lists().has_bot(guild) == Some(false);
            if is_gone && store.purge(guild, cutoff).await? {
                tracing::info!(server = guild, "deleted the data of a server that is without the bot");
            }
        }
        Ok(())
    }
}
