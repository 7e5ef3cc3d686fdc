//! What the bot does unasked: closing votes, and deleting the data of servers and channels that have gone.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::drawn::Drawn;
use super::{Bot, delivery};
use crate::campaign::Player;
use crate::service::{Caller, Request, now_ms};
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
    let caller = Caller { place, player: Player::default(), manages_server: false, interaction: None };
    let answer = Drawn::new(bot.service.handle(&caller, &Request::Deadline).await, &caller);
    // Of several processes, only the one whose commit went through announces it.
    if answer.changed {
        bot.counts.changes.add();
        delivery::announce(&bot, place, answer).await;
    }
}

/// Waits a while, and gives false if the bot is stopping.
async fn pause(bot: &Bot, time: Duration) -> bool {
    bot.stopping.run_until_cancelled(tokio::time::sleep(time)).await.is_some()
}

/// Deadlines are read from the database, so they outlive a restart, and any process may meet them.
pub async fn close_votes(bot: Arc<Bot>) {
    let mut tried = FxHashMap::default();
    while pause(&bot, TICK).await {
        let now = now_ms() / 1000;
        tried.retain(|_, at| now < *at + RETRY_AFTER);
        let overdue =
            report("read the deadlines", bot.service.store().overdue(now).await).unwrap_or_default();
        let fresh =
            overdue.into_iter().filter(|(place, deadline)| !tried.contains_key(&(place.channel, *deadline)));
        for (place, deadline) in fresh.take(CLOSINGS_A_TICK).collect::<Vec<_>>() {
            tried.insert((place.channel, deadline), now);
            bot.in_flight.spawn(close_vote(bot.clone(), place));
        }
    }
}

/// Apart from the votes, so that no deadline waits for a large server's deletion.
pub async fn do_chores(bot: Arc<Bot>, removal_grace: Duration) {
    let store = bot.service.store();
    let mut next_chores = Instant::now();
    while pause(&bot, TICK).await {
        let now = now_ms() / 1000;
        let recorded = report("note which servers have the bot", bot.roster.record(store, now).await);
        if Instant::now() >= next_chores {
            next_chores = Instant::now() + CHORES_EVERY.min(removal_grace);
            bot.flood.tidy();
            if recorded.is_some() {
                let purge = bot.roster.purge(store, now, removal_grace);
                report("delete old data", bot.stopping.run_until_cancelled(purge).await.unwrap_or(Ok(())));
            }
        }
        store.erase_if_due().await;
    }
    // What the gateway said in the last second would be lost, and Discord does not say it again.
    report("note which servers have the bot", bot.roster.record(store, now_ms() / 1000).await);
}
