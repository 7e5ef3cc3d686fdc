//! Heavy work, shared fairly among servers.
//!
//! Each lane has a few places. A server has one job at a time in a lane's queue, and its other jobs wait
//! behind that one. So servers take turns, however much one of them asks for.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::response::Error;
use crate::store::Place;

/// One server's jobs in one lane, running and waiting.
const MAX_JOBS: usize = 100;
const TIMEOUT: Duration = Duration::from_secs(120);

/// Work is kept apart by kind, so that short jobs never wait for long ones, and memory has a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// Odds, automatic moves, our own pictures, and a page of an export.
    Short,
    /// Parsing a stored book.
    Parse,
    /// Converting and checking an upload.
    Check,
    /// Holding an upload or an export in memory. It takes no thread, and its job may use the other lanes.
    Files,
}

impl Lane {
    const ALL: [Self; 4] = [Self::Short, Self::Parse, Self::Check, Self::Files];

    fn places(self) -> usize {
        match self {
            Self::Short => 2,
            Self::Parse | Self::Check => 1,
            Self::Files => 3,
        }
    }
}

/// The server has too many jobs waiting, or this one has waited too long.
#[derive(Debug, PartialEq, Eq)]
pub struct Busy;

impl From<Busy> for Error {
    fn from(_: Busy) -> Self {
        Self::Busy
    }
}

pub struct Workers {
    lanes: FxHashMap<Lane, Arc<Semaphore>>,
    /// Each job holds its server's queue, which goes with the last of them.
    queues: Mutex<FxHashMap<(Lane, i64), Weak<Semaphore>>>,
}

/// A place in a lane.
pub struct Permit {
    _lane: OwnedSemaphorePermit,
    _queue: OwnedSemaphorePermit,
}

impl Permit {
    /// Runs work off the async thread. The place is kept until it ends, even if nobody waits for it any more.
    pub async fn run<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let job = tokio::task::spawn_blocking(move || {
            let _permit = self;
            work()
        });
        job.await.unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic()))
    }
}

impl Workers {
    pub fn new() -> Self {
        let lanes = Lane::ALL.map(|lane| (lane, Arc::new(Semaphore::new(lane.places()))));
        Self { lanes: lanes.into_iter().collect(), queues: Mutex::default() }
    }

    /// A DM counts as a server of its own.
    fn queue(&self, lane: Lane, place: Place) -> Result<Arc<Semaphore>, Busy> {
        let key = (lane, place.guild.unwrap_or(place.channel));
        let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
        queues.retain(|_, queue| queue.strong_count() > 0);
        match queues.get(&key).and_then(Weak::upgrade) {
            Some(queue) if Arc::strong_count(&queue) > MAX_JOBS => Err(Busy),
            Some(queue) => Ok(queue),
            None => {
                let queue = Arc::new(Semaphore::new(1));
                queues.insert(key, Arc::downgrade(&queue));
                Ok(queue)
            }
        }
    }

    pub async fn wait(&self, lane: Lane, place: Place) -> Result<Permit, Busy> {
        let queue = self.queue(lane, place)?;
        let permit = async {
            let _queue = queue.acquire_owned().await.ok()?;
            let _lane = self.lanes[&lane].clone().acquire_owned().await.ok()?;
            Some(Permit { _lane, _queue })
        };
        tokio::time::timeout(TIMEOUT, permit).await.ok().flatten().ok_or(Busy)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        place: Place,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Busy> {
        Ok(self.wait(lane, place).await?.run(work).await)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    fn server(guild: i64) -> Place {
        Place { channel: 0, guild: Some(guild), kind: crate::store::PlaceKind::Channel }
    }

    #[tokio::test]
    async fn servers_take_turns_however_many_jobs_one_has() {
        let workers = Workers::new();
        let order = Mutex::new(Vec::new());
        let first = workers.wait(Lane::Check, server(1)).await;
        let job = async |guild| {
            let _permit = workers.wait(Lane::Check, server(guild)).await;
            order.lock().unwrap().push(guild);
            tokio::task::yield_now().await;
        };
        let jobs = [1, 1, 1, 1, 2, 2, 3].map(job);
        let mut jobs = Box::pin(join_all(jobs));
        assert!((&mut jobs).now_or_never().is_none());
        drop(first);
        jobs.await;
        assert_eq!(*order.lock().unwrap(), [2, 3, 1, 2, 1, 1, 1]);
    }

    #[tokio::test]
    async fn a_full_queue_refuses_only_its_own_server_and_lane() {
        let workers = Workers::new();
        let running = workers.wait(Lane::Short, server(1)).await;
        let mut waiting: Vec<_> =
            (1..MAX_JOBS).map(|_| Box::pin(workers.wait(Lane::Short, server(1)))).collect();
        assert!(waiting.iter_mut().all(|job| job.now_or_never().is_none()));
        assert!(workers.wait(Lane::Short, server(1)).await.is_err());
        assert!(workers.wait(Lane::Parse, server(1)).await.is_ok());
        drop((running, waiting));
        assert!(workers.wait(Lane::Short, server(2)).await.is_ok());
        assert_eq!(workers.queues.lock().unwrap().len(), 1, "queues that are empty are cleared away");
    }

    #[tokio::test]
    async fn work_that_nobody_waits_for_keeps_its_place_until_it_ends() {
        let workers = Workers::new();
        let (finish, finished) = std::sync::mpsc::channel::<()>();
        assert!(workers.run(Lane::Parse, server(1), move || finished.recv()).now_or_never().is_none());
        assert!(workers.wait(Lane::Parse, server(2)).now_or_never().is_none());
        drop(finish);
        assert!(workers.wait(Lane::Parse, server(2)).await.is_ok());
    }
}
