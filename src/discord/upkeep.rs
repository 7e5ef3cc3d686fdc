//! What the bot does unasked: closing votes, and deleting the data of servers that have removed it.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::{GuildId, Ready};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Bot;
use super::deliver::Delivery;
use crate::campaign::Player;
use crate::service::{Asker, Request, now_ms};
use crate::store::{self, Place};

const TICK: Duration = Duration::from_secs(1);
/// Seconds before a vote that would not close is tried again.
const RETRY_AFTER: i64 = 15;
/// After downtime many votes are due. This many a tick, at two or three calls each, stays within Discord's 50 a second.
const CLOSINGS_A_TICK: usize = 12;
const CHORES_EVERY: Duration = Duration::from_secs(60);

fn report<T>(what: &str, outcome: store::Result<T>) -> Option<T> {
    outcome.inspect_err(|error| tracing::error!(%error, "cannot {what}")).ok()
}

async fn close_vote(bot: Arc<Bot>, place: Place) {
    let asker = Asker { place, player: Player::default(), manages_server: false, interaction: None };
    let answer = bot.service.handle(&asker, &Request::Deadline).await;
    // Of several processes, only the one whose commit went through announces it.
    if answer.changed {
        bot.counts.changes.add();
        let card = answer.card.or_else(|| bot.cards.get(&place.channel));
        Delivery::unasked(&bot, place.channel, card).deliver(answer).await;
    }
}

/// Deadlines are read from the database, so they outlive a restart, and any process may meet them.
pub async fn run(bot: Arc<Bot>, removal_grace: Duration) {
    let (store, mut tried) = (bot.service.store(), FxHashMap::default());
    let mut next_chores = tokio::time::Instant::now() + TICK;
    while bot.stopping.run_until_cancelled(tokio::time::sleep(TICK)).await.is_some() {
        let now = now_ms() / 1000;
        tried.retain(|_, at| now < *at + RETRY_AFTER);
        let overdue = report("read the deadlines", store.overdue(now).await).unwrap_or_default();
        let fresh =
            overdue.into_iter().filter(|(place, deadline)| !tried.contains_key(&(place.channel, *deadline)));
        for (place, deadline) in fresh.take(CLOSINGS_A_TICK).collect::<Vec<_>>() {
            tried.insert((place.channel, deadline), now);
            bot.in_flight.spawn(close_vote(bot.clone(), place));
        }
        if tokio::time::Instant::now() >= next_chores {
            next_chores += CHORES_EVERY.min(removal_grace);
            bot.flood.tidy();
            bot.tidying.retain_recent();
            let purged = report(
                "delete old servers' data",
                store.purge_departed(now - removal_grace.as_secs() as i64).await,
            );
            if let Some(servers @ 1..) = purged {
                tracing::info!(servers, "deleted the data of servers that removed the bot");
            }
        }
    }
}

pub async fn on_presence(bot: &Bot, guild: GuildId, present: bool) {
    let (store, guild) = (bot.service.store(), guild.get() as i64);
    let noted = if present {
        store.note_presence(guild).await
    } else {
        store.note_departure(guild, now_ms() / 1000).await
    };
    report("note a server's coming or going", noted);
}

/// A shard lists all its servers, available or not. One that is missing removed the bot while it was down.
pub async fn on_ready(bot: &Bot, ready: &Ready) {
    let (shard, total) = ready.shard.map_or((0, 1), |shard| (shard.id.0, shard.total));
    tracing::info!(shard, total, servers = ready.guilds.len(), "ready");
    let present: FxHashSet<GuildId> = ready.guilds.iter().map(|guild| guild.id).collect();
    let stored = report("list the servers", bot.service.store().guilds().await).unwrap_or_default();
    for guild in stored.into_iter().map(|guild| GuildId::new(guild as u64)) {
        if poise::serenity_prelude::utils::shard_id(guild, total) == shard && !present.contains(&guild) {
            on_presence(bot, guild, false).await;
        }
    }
}
