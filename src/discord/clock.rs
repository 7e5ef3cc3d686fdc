//! How long ago Discord sent an interaction.
//!
//! Its id holds the time by Discord's clock, and the host's clock may be wrong. So its age is judged against the
//! difference between the two clocks that prompt interactions have shown.

use std::sync::Mutex;
use std::time::Duration;

use poise::serenity_prelude::InteractionId;

use super::lock;

const DISCORD_EPOCH_MS: i64 = 1_420_070_400_000;
/// Discord takes no answer to an interaction that is older.
const MAX_AGE_MS: i64 = 3000;
/// Clocks drift, so a difference that was seen longer ago gives way to a larger one.
const TRUSTED_FOR_MS: i64 = 60_000;

#[derive(Default)]
pub struct Clock(Mutex<Sample>);

#[derive(Default)]
struct Sample {
    /// The host's time of arrival, less Discord's time of sending.
    difference_ms: i64,
    seen_ms: i64,
}

fn difference_ms(id: InteractionId, arrived_ms: i64) -> i64 {
    arrived_ms - ((id.get() >> 22) as i64 + DISCORD_EPOCH_MS)
}

impl Clock {
    pub fn age(&self, id: InteractionId, arrived_ms: i64) -> Duration {
        let age_ms = difference_ms(id, arrived_ms) - lock(&self.0).difference_ms;
        Duration::from_millis(age_ms.max(0) as u64)
    }

    /// Learns from an interaction that is known to have come in time.
    pub fn learn(&self, id: InteractionId, arrived_ms: i64) {
        let mut best = lock(&self.0);
        let difference_ms = difference_ms(id, arrived_ms);
        let is_quicker = difference_ms <= best.difference_ms;
        let was_wrong = difference_ms > best.difference_ms + MAX_AGE_MS;
        if is_quicker || was_wrong || arrived_ms > best.seen_ms + TRUSTED_FOR_MS {
            *best = Sample { difference_ms, seen_ms: arrived_ms };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn age_is_right_whether_the_hosts_clock_is_fast_or_slow() {
        let sent_at = |ms: i64| InteractionId::new(((ms - DISCORD_EPOCH_MS) << 22) as u64);
        let start = DISCORD_EPOCH_MS + 1_000_000_000;
        let clock = Clock::default();
        for error in [3_600_000, -3_600_000, 0] {
            clock.learn(sent_at(start), start + error);
            clock.learn(sent_at(start + 1000), start + 2000 + error);
            assert_eq!(clock.age(sent_at(start + 5000), start + 13_000 + error), Duration::from_secs(8));
        }
    }
}
