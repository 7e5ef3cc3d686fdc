//! The one writer. Jobs that queue up during a commit share the next, so a sync's cost is split among them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};

use super::address::{Address, TIMEOUT};
use super::postgres::Postgres;
use super::rows::{self, Job, Write};
use super::sqlite::Sqlite;
use super::{Error, Result};

const MAX_BATCH: usize = 64;
/// While this many writes overlap, a commit waits [`GATHER`] for more. With fewer, it never waits.
const CROWD: usize = 4;
const GATHER: Duration = Duration::from_millis(1);

struct Order {
    job: Job,
    since: Instant,
    done: oneshot::Sender<Result<()>>,
}

enum Message {
    Write(Order),
    Finish(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Writer {
    messages: mpsc::UnboundedSender<Message>,
    failures: Arc<AtomicU64>,
}

impl Writer {
    /// The writer has a thread of its own, so that a whole batch costs one switch of threads.
    pub fn start(address: Address) -> std::io::Result<Self> {
        let (messages, queue) = mpsc::unbounded_channel();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let session = match address.sqlite_file() {
            Some(file) => Session::Sqlite(Sqlite::new(file, address.is_read_only())),
            None => Session::Postgres(Box::new(Postgres::new(address))),
        };
        std::thread::Builder::new()
            .name("writer".into())
            .spawn(move || runtime.block_on(session.serve(queue)))?;
        Ok(Self { messages, failures: Arc::default() })
    }

    /// Returns once the job is on disk.
    pub async fn write(&self, job: Job) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        let stopped = || Error::Unavailable("the store is closed".into());
        self.messages
            .send(Message::Write(Order { job, since: Instant::now(), done }))
            .map_err(|_| stopped())?;
        let outcome = outcome.await.map_err(|_| stopped())?;
        if !matches!(outcome, Ok(()) | Err(Error::Conflict(_))) {
            self.failures.fetch_add(1, Ordering::Relaxed);
        }
        outcome
    }

    pub fn failures(&self) -> u64 {
        self.failures.load(Ordering::Relaxed)
    }

    pub async fn finish(&self) {
        let (done, finished) = oneshot::channel();
        if self.messages.send(Message::Finish(done)).is_ok() {
            let _ = finished.await;
        }
    }
}

/// Its connection is never one of the readers': one that has found the database read-only stays so for good.
enum Session {
    Sqlite(Sqlite),
    Postgres(Box<Postgres>),
}

impl Session {
    async fn serve(mut self, mut messages: mpsc::UnboundedReceiver<Message>) {
        let mut is_busy = false;
        while let Some(first) = messages.recv().await {
            if is_busy && messages.len() < MAX_BATCH {
                std::thread::sleep(GATHER);
            }
            let queued = std::iter::from_fn(|| messages.try_recv().ok());
            let mut orders = Vec::new();
            let mut finish = None;
            for message in std::iter::once(first).chain(queued).take(MAX_BATCH) {
                match message {
                    // Or else each batch of a long queue would wait out the same lock in its turn.
                    Message::Write(order) if order.since.elapsed() > TIMEOUT => {
                        let _ =
                            order.done.send(Err(Error::Unavailable("earlier writes took too long".into())));
                    }
                    Message::Write(order) => orders.push(order),
                    Message::Finish(done) => finish = Some(done),
                }
            }
            let outcomes = self.commit_all(&orders).await;
            is_busy = orders.len() + messages.len() >= CROWD;
            for (order, outcome) in orders.into_iter().zip(outcomes) {
                let _ = order.done.send(outcome);
            }
            if let Some(done) = finish {
                drop(self);
                let _ = done.send(());
                return;
            }
        }
    }

    async fn commit_all(&mut self, orders: &[Order]) -> Vec<Result<()>> {
        match self.commit(orders.iter().flat_map(|order| &order.job).collect()).await {
            // One job's fault must not fail the others.
            Err(error) if error.is_fault_of_the_rows() && orders.len() > 1 => {
                let mut outcomes = Vec::new();
                for order in orders {
                    outcomes.push(self.commit(order.job.iter().collect()).await);
                }
                outcomes
            }
            outcome => vec![outcome; orders.len()],
        }
    }

    async fn commit(&mut self, mut writes: Vec<&Write>) -> Result<()> {
        rows::sort(&mut writes);
        match self {
            _ if writes.is_empty() => Ok(()),
            Self::Sqlite(sqlite) => sqlite.commit(&writes),
            Self::Postgres(postgres) => postgres.commit(&writes).await,
        }
    }
}
