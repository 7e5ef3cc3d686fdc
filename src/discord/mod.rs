//! The bot: translate an interaction, call the service, send the reply. Only here are serenity and poise known.

mod api;
mod deliver;
mod flood;
mod gateway;
mod interactions;
mod layout;
mod markup;
mod monitor;
mod pages;
mod payload;
mod roster;
mod slash;
mod upkeep;

use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::Duration;

pub use gateway::{HOW_TO_GET_A_TOKEN, serve};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use quick_cache::sync::Cache;
use rustc_hash::FxHashMap;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::service::Service;

/// How many interactions, and how many channels' cards, are remembered.
const REMEMBERED: usize = 8192;
const TIDY_EVERY: Duration = Duration::from_secs(2);

pub struct Config {
    pub token: String,
    /// A proxy or a stand-in, in place of Discord's own address.
    pub api_url: Option<String>,
    /// This process's shards, and the total. Without it, all that Discord recommends.
    pub shards: Option<(RangeInclusive<u32>, u32)>,
    /// Requests a second from one user; 0 is no limit.
    pub user_rate: u32,
    pub removal_grace: Duration,
    pub metrics: Option<SocketAddr>,
}

/// Everything that the handlers share.
struct Bot {
    service: Service,
    api: api::Api,
    flood: flood::Flood,
    counts: monitor::Counts,
    roster: roster::Roster,
    /// Interactions that have arrived already.
    seen: Cache<u64, ()>,
    /// The message of each channel's latest card.
    cards: Cache<i64, u64>,
    /// The messages that are showing an Auto fight, with the interaction that started it.
    showing: Mutex<FxHashMap<u64, u64>>,
    /// Keeps the removal of old buttons well within a channel's rate limit.
    tidying: DefaultKeyedRateLimiter<i64>,
    in_flight: TaskTracker,
    stopping: CancellationToken,
}

impl Bot {
    fn new(service: Service, api: api::Api, user_rate: u32) -> Self {
        Self {
            service,
            api,
            flood: flood::Flood::new(user_rate),
            counts: monitor::Counts::default(),
            roster: roster::Roster::default(),
            seen: Cache::new(REMEMBERED),
            cards: Cache::new(REMEMBERED),
            showing: Mutex::default(),
            tidying: RateLimiter::keyed(Quota::with_period(TIDY_EVERY).expect("the period is not zero")),
            in_flight: TaskTracker::new(),
            stopping: CancellationToken::new(),
        }
    }
}

type Data = std::sync::Arc<Bot>;
/// Handlers answer their own faults, so none reaches poise.
type Never = std::convert::Infallible;
