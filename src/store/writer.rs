//! The one writer. Jobs that queue up during a commit share the next, so a sync's cost is split among them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use sqlx::{AnyConnection, Connection, Executor};
use tokio::sync::{mpsc, oneshot};

use super::open::{Address, TIMEOUT, within};
use super::rows::{self, Cell, Row};
use super::{Error, Result};

const MAX_BATCH: usize = 64;
/// While this many writes overlap, a commit waits [`GATHER`] for more. With fewer, it never waits.
const CROWD: usize = 4;
const GATHER: Duration = Duration::from_millis(1);
/// A server's connection that takes longer over a `BEGIN`, which waits for no lock, has been cut.
const IDLE_CHECK: Duration = Duration::from_secs(3);
/// And so has one that takes longer over a whole batch.
const LONGEST_COMMIT: Duration = Duration::from_secs(60);

/// A kind of write.
#[derive(Debug)]
pub struct Statement {
    /// Statements run in this order, which suits the foreign keys.
    pub rank: u8,
    /// With `{rows}` in it, all of a batch's rows go in one statement. Otherwise it runs once for each.
    pub sql: &'static str,
    /// Each row must change exactly one, or else its job is in conflict.
    pub guarded: bool,
}

/// Writes that happen together or not at all.
pub type Job = Vec<(&'static Statement, Row)>;

enum Order {
    Write(Job, Instant, oneshot::Sender<Result<()>>),
    Finish(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Writer {
    orders: mpsc::UnboundedSender<Order>,
    failures: Arc<AtomicU64>,
}

impl Writer {
    pub fn start(address: Address, connection: AnyConnection) -> Self {
        let (orders, queue) = mpsc::unbounded_channel();
        tokio::spawn(Session { address, connection: Some(connection) }.serve(queue));
        Self { orders, failures: Arc::default() }
    }

    /// Returns once the job is on disk.
    pub async fn write(&self, job: Job) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        let stopped = || Error::Unavailable("the store is closed".into());
        self.orders.send(Order::Write(job, Instant::now(), done)).map_err(|_| stopped())?;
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
        if self.orders.send(Order::Finish(done)).is_ok() {
            let _ = finished.await;
        }
    }
}

/// Its connection is never one of the readers': one that has found the database read-only stays so for good.
struct Session {
    address: Address,
    connection: Option<AnyConnection>,
}

impl Session {
    async fn serve(mut self, mut orders: mpsc::UnboundedReceiver<Order>) {
        let mut batch = Vec::new();
        let mut is_busy = false;
        while orders.recv_many(&mut batch, MAX_BATCH).await > 0 {
            if is_busy && batch.len() < MAX_BATCH {
                tokio::time::sleep(GATHER).await;
                batch.extend(std::iter::from_fn(|| orders.try_recv().ok()).take(MAX_BATCH - batch.len()));
            }
            let mut jobs = Vec::new();
            let mut waiting = Vec::new();
            let mut finish = None;
            for order in batch.drain(..) {
                match order {
                    // Or else each batch of a long queue would wait out the same lock in its turn.
                    Order::Write(_, since, done) if since.elapsed() > TIMEOUT => {
                        let _ = done.send(Err(Error::Unavailable("earlier writes took too long".into())));
                    }
                    Order::Write(job, _, done) => {
                        jobs.push(job);
                        waiting.push(done);
                    }
                    Order::Finish(done) => finish = Some(done),
                }
            }
            let together = if jobs.is_empty() { Ok(()) } else { self.commit(&jobs).await };
            is_busy = jobs.len() + orders.len() >= CROWD;
            // One job's fault must not fail the others.
            let retries_each = jobs.len() > 1 && together.as_ref().is_err_and(is_fault_of_a_job);
            for (job, done) in jobs.chunks(1).zip(waiting) {
                let _ = done.send(if retries_each { self.commit(job).await } else { together.clone() });
            }
            if let Some(done) = finish {
                if let Some(connection) = self.connection.take() {
                    let _ = connection.close().await;
                }
                let _ = done.send(());
                return;
            }
        }
    }

    /// A server's connection that has lain idle may have been cut, which is no reason to refuse a write.
    async fn begin(&mut self) -> sqlx::Result<AnyConnection> {
        let is_sqlite = self.address.is_sqlite;
        let mut connection = match self.connection.take() {
            Some(connection) if is_sqlite => connection,
            Some(mut connection) => match within(IDLE_CHECK, connection.execute("BEGIN")).await {
                Ok(_) => return Ok(connection),
                Err(_) => self.address.connect().await?,
            },
            None => self.address.connect().await?,
        };
        within(LONGEST_COMMIT, connection.execute(if is_sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" }))
            .await?;
        Ok(connection)
    }

    /// After a fault of the database the connection is dropped, so that the next write starts afresh.
    async fn commit(&mut self, jobs: &[Job]) -> Result<()> {
        let mut connection = self.begin().await?;
        let is_sqlite = self.address.is_sqlite;
        let transaction = async {
            let outcome = match run(&mut connection, jobs).await {
                Ok(()) => {
                    connection.execute("COMMIT").await.map(drop).map_err(|error| unsure(error, is_sqlite))
                }
                Err(error) => Err(error),
            };
            let is_sound = match &outcome {
                Ok(()) => true,
                Err(error) => connection.execute("ROLLBACK").await.is_ok() && is_fault_of_a_job(error),
            };
            (outcome, is_sound)
        };
        let silence = |_| (Err(Error::Unconfirmed("the database went silent".into())), false);
        let (outcome, is_sound) =
            tokio::time::timeout(LONGEST_COMMIT, transaction).await.unwrap_or_else(silence);
        self.connection = is_sound.then_some(connection);
        outcome
    }
}

fn is_fault_of_a_job(error: &Error) -> bool {
    matches!(error, Error::Conflict(_) | Error::Constraint(_))
}

/// What a failed `COMMIT` means. A server may have stopped just after it; SQLite is sure, unless its sync failed.
fn unsure(error: sqlx::Error, is_sqlite: bool) -> Error {
    const SQLITE_IOERR_FSYNC: &str = "1034";
    match super::code(&error) {
        Some(code) if is_sqlite && code != SQLITE_IOERR_FSYNC => error.into(),
        _ => Error::Unconfirmed(error.to_string()),
    }
}

async fn run(connection: &mut AnyConnection, jobs: &[Job]) -> Result<()> {
    let mut writes: Vec<&(&Statement, Row)> = jobs.iter().flatten().collect();
    // Rows go in the order of their keys, so that processes seldom lock them in opposite orders.
    let key = |row: &Row| if let Some(&Cell::Number(key)) = row.first() { key } else { None };
    writes.sort_by_key(|(statement, row)| (statement.rank, statement.sql, key(row)));
    for alike in writes.chunk_by(|(a, _), (b, _)| a.sql == b.sql) {
        let statement = alike[0].0;
        let rows: Vec<&Row> = alike.iter().map(|(_, row)| row).collect();
        let mut changed = 0;
        if statement.sql.contains("{rows}") {
            changed = rows::execute(connection, statement.sql, &rows).await?;
        } else {
            for row in &rows {
                let query = sqlx::query_with(statement.sql, rows::arguments(*row)?);
                changed += query.execute(&mut *connection).await?.rows_affected();
            }
        }
        if statement.guarded && changed != rows.len() as u64 {
            return Err(Error::Conflict("the row is not as it was read".into()));
        }
    }
    Ok(())
}
