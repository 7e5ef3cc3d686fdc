//! The health and Prometheus endpoint.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;

use super::Bot;

const PING_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Count(AtomicU64);

impl Count {
    pub fn add(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn subtract(&self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
pub struct Counts {
    pub interactions: Count,
    pub changes: Count,
    pub floods: Count,
    pub faults: Count,
    pub expired: Count,
    pub failed_calls: Count,
    pub lost_connections: Count,
    pub failed_connects: Count,
    pub unparsed_events: Count,
    pub shards_connected: Count,
}

/// With the number of shards that this process is to run.
type Shared = (Arc<Bot>, u64);

async fn database_is_up(bot: &Bot) -> bool {
    matches!(tokio::time::timeout(PING_TIMEOUT, bot.service.store().ping()).await, Ok(Ok(())))
}

async fn health(State((bot, shards)): State<Shared>) -> (StatusCode, &'static str) {
    if !database_is_up(&bot).await {
        (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n")
    } else if bot.counts.shards_connected.get() < shards {
        (StatusCode::SERVICE_UNAVAILABLE, "a shard is not connected\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(State((bot, _)): State<Shared>) -> String {
    let counts = &bot.counts;
    let metrics = [
        ("interactions_total", "Commands, presses and forms received", counts.interactions.get()),
        ("changes_total", "Requests that were committed", counts.changes.get()),
        ("floods_total", "Requests refused for their user's rate", counts.floods.get()),
        ("faults_total", "Requests that met a fault in the bot", counts.faults.get()),
        ("expired_total", "Requests that came too late, and were dropped", counts.expired.get()),
        (
            "lost_connections_total",
            "Connections to the gateway that were lost",
            counts.lost_connections.get(),
        ),
        ("failed_connects_total", "Failed attempts to connect or resume", counts.failed_connects.get()),
        ("unparsed_events_total", "Events that could not be parsed whole", counts.unparsed_events.get()),
        ("failed_calls_total", "Calls to Discord that failed for good", counts.failed_calls.get()),
        ("failed_writes_total", "Writes that the database failed", bot.service.store().failed_writes()),
        ("shards_connected", "Shards that are connected", counts.shards_connected.get()),
        ("database_up", "1 if the database answers", database_is_up(&bot).await.into()),
    ];
    let lines = |(name, help, value): (&str, &str, u64)| {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        format!("# HELP cygni_{name} {help}\n# TYPE cygni_{name} {kind}\ncygni_{name} {value}\n")
    };
    metrics.map(lines).concat()
}

pub async fn listen(address: SocketAddr, bot: Arc<Bot>, shards: u64) -> std::io::Result<()> {
    let listener = tokio::net::TcpListener::bind(address).await?;
    tracing::info!(address = %listener.local_addr()?, "serving /health and /metrics");
    let routes = axum::Router::new().route("/health", get(health)).route("/metrics", get(metrics));
    tokio::spawn(axum::serve(listener, routes.with_state((bot, shards))).into_future());
    Ok(())
}
