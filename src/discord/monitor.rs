//! The health and Prometheus endpoint.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use poise::serenity_prelude::{ConnectionStage, ShardManager};

use super::Bot;

const PING_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Count(AtomicU64);

impl Count {
    pub fn add(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Counts {
    pub interactions: Count,
    pub changes: Count,
    pub floods: Count,
    pub faults: Count,
    pub failed_calls: Count,
}

/// With the number of shards that this process is to run.
type Shared = (Arc<Bot>, Arc<ShardManager>, usize);

async fn connected(manager: &ShardManager) -> usize {
    manager.runners.lock().await.values().filter(|runner| runner.stage == ConnectionStage::Connected).count()
}

async fn database_is_up(bot: &Bot) -> bool {
    matches!(tokio::time::timeout(PING_TIMEOUT, bot.service.store().ping()).await, Ok(Ok(())))
}

async fn health(State((bot, manager, shards)): State<Shared>) -> (StatusCode, &'static str) {
    if !database_is_up(&bot).await {
        (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n")
    } else if connected(&manager).await < shards {
        (StatusCode::SERVICE_UNAVAILABLE, "a shard is not connected\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(State((bot, manager, _)): State<Shared>) -> String {
    let (counts, read) = (&bot.counts, |count: &Count| count.0.load(Ordering::Relaxed));
    let metrics = [
        ("interactions_total", "Commands, presses and forms received", read(&counts.interactions)),
        ("changes_total", "Requests that were committed", read(&counts.changes)),
        ("floods_total", "Requests refused for their user's rate", read(&counts.floods)),
        ("faults_total", "Requests that met a fault in the bot", read(&counts.faults)),
        ("failed_calls_total", "Calls to Discord that failed for good", read(&counts.failed_calls)),
        ("failed_writes_total", "Writes that the database failed", bot.service.store().failed_writes()),
        ("shards_connected", "Shards that are connected", connected(&manager).await as u64),
        ("database_up", "1 if the database answers", database_is_up(&bot).await.into()),
    ];
    let lines = |(name, help, value): (&str, &str, u64)| {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        format!("# HELP cygni_{name} {help}\n# TYPE cygni_{name} {kind}\ncygni_{name} {value}\n")
    };
    metrics.map(lines).concat()
}

pub async fn listen(
    address: SocketAddr,
    bot: Arc<Bot>,
    manager: Arc<ShardManager>,
    shards: usize,
) -> std::io::Result<()> {
    let listener = tokio::net::TcpListener::bind(address).await?;
    tracing::info!(address = %listener.local_addr()?, "serving /health and /metrics");
    let routes = axum::Router::new().route("/health", get(health)).route("/metrics", get(metrics));
    tokio::spawn(axum::serve(listener, routes.with_state((bot, manager, shards))).into_future());
    Ok(())
}
