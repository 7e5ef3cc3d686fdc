//! One request at a time in each channel, in the order of arrival.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::sync::OwnedMutexGuard;

/// A request that has waited this long for its turn is refused.
const TIMEOUT: Duration = Duration::from_secs(15);

type Queues = Arc<Mutex<FxHashMap<i64, Arc<tokio::sync::Mutex<()>>>>>;

#[derive(Default)]
pub struct ChannelLocks(Queues);

/// The right to act in a channel.
#[derive(Debug)]
pub struct ChannelGuard {
    queues: Queues,
    channel: i64,
    guard: Option<OwnedMutexGuard<()>>,
}

impl ChannelLocks {
    pub async fn take(&self, channel: i64) -> Option<ChannelGuard> {
        // Made first, so that the queue is cleared away even if the wait is given up.
        let mut turn = ChannelGuard { queues: self.0.clone(), channel, guard: None };
        let queue = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(channel).or_default().clone();
        turn.guard = Some(tokio::time::timeout(TIMEOUT, queue.lock_owned()).await.ok()?);
        Some(turn)
    }
}

impl Drop for ChannelGuard {
    fn drop(&mut self) {
        self.guard = None;
        let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Occupied(queue) = queues.entry(self.channel)
            && Arc::strong_count(queue.get()) == 1
        {
            queue.remove();
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_turn_holds_up_only_its_own_channel_and_leaves_nothing_behind() {
        let turns = ChannelLocks::default();
        let first = turns.take(1).await;
        assert!(turns.take(1).now_or_never().is_none());
        assert!(turns.take(2).await.is_some());
        drop(first);
        assert!(turns.0.lock().unwrap().is_empty());
    }
}
