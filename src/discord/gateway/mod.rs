//! Keeps each shard connected.
//!
//! Serenity's shard manager has no timeouts, does not back off, and ignores the day's limit on session starts. So
//! this takes its place, and runs serenity's shards itself.

mod listener;
mod session;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use futures_util::future::join_all;
use poise::serenity_prelude::http::Route;
use poise::serenity_prelude::{BotGateway, GatewayIntents, ShardId, ShardInfo};
use reqwest::StatusCode;
use session::End;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};

use super::api::{self, Api};
use super::events::Dispatcher;

const INTENTS: GatewayIntents = GatewayIntents::GUILDS;
/// Discord allows each group of shards one session start in this time.
const START_GAP: Duration = Duration::from_secs(5);
/// The longest pause while Discord cannot be reached. Trying costs nothing then.
const MAX_OUTAGE_PAUSE: Duration = Duration::from_secs(15);
/// The longest pause between sessions that fail. A day of these stays within Discord's 1,000 starts.
const MAX_SESSION_PAUSE: Duration = Duration::from_secs(120);
/// How soon to ask again when the day's session starts are used up.
const MAX_QUOTA_PAUSE: Duration = Duration::from_secs(600);

pub const HOW_TO_GET_A_TOKEN: &str = "To get a token, open https://discord.com/developers/applications, make an \
    application, and press Reset Token on its Bot page. Then set DISCORD_TOKEN, in the environment or in a .env file.";

fn bad_token() -> anyhow::Error {
    anyhow!("Discord does not accept this token. {HOW_TO_GET_A_TOKEN}")
}

fn fatal(close_code: u16) -> anyhow::Error {
    match close_code {
        4004 => bad_token(),
        4010 => anyhow!("Discord refuses these shards (close code 4010). Check SHARDS and SHARD_TOTAL."),
        4011 => anyhow!(
            "Discord wants more shards, as one has over 2,500 servers (close code 4011). Raise SHARD_TOTAL, or unset it."
        ),
        _ => {
            anyhow!("Discord refuses this version of Cygni (close code {close_code}). Look for a newer one.")
        }
    }
}

/// The gateway's address and limits. The outer error is one that no retry can mend.
pub async fn ask(api: &Api) -> Result<Result<BotGateway, api::Error>> {
    match api.get(Route::GatewayBot).await {
        Err(api::Error::Refused { status: StatusCode::UNAUTHORIZED, .. }) => Err(bad_token()),
        outcome => Ok(outcome),
    }
}

/// One second, then two, four and so on, with a little chance so that shards do not retry in step.
fn backoff(failures: u32, most: Duration) -> Duration {
    let doubled = Duration::from_secs(2u64.saturating_pow(failures.saturating_sub(1)));
    doubled.min(most).mul_f64(rand::random_range(1.0..1.2))
}

/// Waits until Discord allows a session to start, and gives the address for it.
async fn await_start(api: &Api, next_start: &Mutex<Instant>) -> Result<Result<String, api::Error>> {
    let mut next_start = next_start.lock().await;
    sleep_until(*next_start).await;
    loop {
        let gateway = match ask(api).await? {
            Ok(gateway) => gateway,
            Err(error) => return Ok(Err(error)),
        };
        let limit = gateway.session_start_limit;
        if limit.remaining > 0 {
            *next_start = Instant::now() + START_GAP;
            return Ok(Ok(gateway.url));
        }
        let reset = Duration::from_millis(limit.reset_after);
        let minutes = reset.as_secs().div_ceil(60);
        tracing::error!(minutes, "the day's session starts are used up, so the bot waits for more");
        sleep(reset.clamp(START_GAP, MAX_QUOTA_PAUSE)).await;
    }
}

async fn supervise(
    dispatcher: &Arc<Dispatcher>,
    shard: ShardInfo,
    next_start: &Mutex<Instant>,
) -> Result<()> {
    let bot = &dispatcher.bot;
    let mut failed_connections = 0;
    let mut failed_sessions = 0;
    while let Some(start) = bot.stopping.run_until_cancelled(await_start(&bot.api, next_start)).await {
        let end = match start? {
            Ok(url) => session::run(dispatcher, shard, url).await,
            Err(error) => End::Unreachable(error.to_string()),
        };
        let (cause, pause) = match &end {
            End::Stopped => break,
            End::Fatal(close_code) => return Err(fatal(*close_code)),
            End::Unreachable(cause) => {
                failed_connections += 1;
                (cause.as_str(), backoff(failed_connections, MAX_OUTAGE_PAUSE))
            }
            End::Lost { cause, was_sound } => {
                failed_connections = 0;
                failed_sessions = if *was_sound { 1 } else { failed_sessions + 1 };
                (*cause, backoff(failed_sessions, MAX_SESSION_PAUSE))
            }
        };
        bot.counts.failed_connects.add();
        tracing::warn!(shard = shard.id.0, cause, retry_in_seconds = pause.as_secs(), "could not connect");
        bot.stopping.run_until_cancelled(sleep(pause)).await;
    }
    Ok(())
}

/// Runs until the bot is stopping. An error that no retry can mend stops it.
pub async fn run(
    dispatcher: &Arc<Dispatcher>,
    shards: RangeInclusive<u32>,
    total: u32,
    groups: u64,
) -> Result<()> {
    let next_starts: Vec<_> = (0..groups.max(1)).map(|_| Mutex::new(Instant::now())).collect();
    let run_shard = async |id: u32| {
        let shard = ShardInfo { id: ShardId(id), total };
        let outcome = supervise(dispatcher, shard, &next_starts[id as usize % next_starts.len()]).await;
        dispatcher.bot.stopping.cancel();
        outcome
    };
    join_all(shards.map(run_shard)).await.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_failing_sessions_stays_within_discords_starts() {
        let day: Duration = (1..1000).map(|failures| backoff(failures, MAX_SESSION_PAUSE)).sum();
        assert!(day > Duration::from_secs(86_400));
        assert!(backoff(1, MAX_SESSION_PAUSE) < Duration::from_secs(2));
    }
}
