//! One user who floods the bot is slowed, and nobody else is.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::time::Instant;

use crate::campaign::PlayerId;

/// Seconds' worth of requests that may come at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(3).unwrap();
/// A request that would have to wait longer is refused.
const MAX_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Weight {
    Light,
    /// Odds, exports and uploads count for half a second's worth of requests.
    Heavy,
}

pub struct Flood {
    /// None if there is no limit.
    limiter: Option<DefaultKeyedRateLimiter<PlayerId>>,
    heavy_cost: NonZeroU32,
}

impl Flood {
    pub fn new(per_second: u32) -> Self {
        let quota = |rate| Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Self {
            limiter: NonZeroU32::new(per_second).map(quota).map(RateLimiter::keyed),
            heavy_cost: NonZeroU32::new(per_second / 2).unwrap_or(NonZeroU32::MIN),
        }
    }

    /// Waits for the user's next allowance, if it comes soon enough.
    pub async fn admit(&self, user: PlayerId, weight: Weight) -> bool {
        let Some(limiter) = &self.limiter else { return true };
        let cost = match weight {
            Weight::Light => NonZeroU32::MIN,
            Weight::Heavy => self.heavy_cost,
        };
        let deadline = Instant::now() + MAX_WAIT;
        while let Ok(Err(later)) = limiter.check_key_n(&user, cost) {
            let ready = Instant::now() + later.wait_time_from(limiter.clock().now());
            if ready > deadline {
                return false;
            }
            tokio::time::sleep_until(ready).await;
        }
        true
    }

    /// Forgets the users who have been quiet.
    pub fn tidy(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}
