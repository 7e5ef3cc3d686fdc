//! The one writer. Jobs that queue up during a commit share the next, so a sync's cost is split among them.

use std::sync::Arc;

use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, AnyPool, Executor};
use tokio::sync::{mpsc, oneshot};

use super::rows::{self, Row};
use super::{Error, Result};

const MAX_BATCH: usize = 64;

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
    Write(Job, oneshot::Sender<Result<()>>),
    Finish(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Writer(Arc<mpsc::UnboundedSender<Order>>);

impl Writer {
    pub fn start(pool: AnyPool, is_sqlite: bool) -> Self {
        let (sender, orders) = mpsc::unbounded_channel();
        let begin = if is_sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" };
        tokio::spawn(Session { pool, connection: None, begin }.serve(orders));
        Self(Arc::new(sender))
    }

    /// Returns once the job is on disk.
    pub async fn write(&self, job: Job) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        let stopped = || Error::Unavailable("the store is closed".into());
        self.0.send(Order::Write(job, done)).map_err(|_| stopped())?;
        outcome.await.map_err(|_| stopped())?
    }

    pub async fn finish(&self) {
        let (done, finished) = oneshot::channel();
        if self.0.send(Order::Finish(done)).is_ok() {
            let _ = finished.await;
        }
    }
}

struct Session {
    pool: AnyPool,
    connection: Option<PoolConnection<Any>>,
    begin: &'static str,
}

impl Session {
    async fn serve(mut self, mut orders: mpsc::UnboundedReceiver<Order>) {
        let mut batch = Vec::new();
        while orders.recv_many(&mut batch, MAX_BATCH).await > 0 {
            let (mut jobs, mut waiting, mut finish) = (Vec::new(), Vec::new(), None);
            for order in batch.drain(..) {
                match order {
                    Order::Write(job, done) => (jobs.push(job), waiting.push(done)).0,
                    Order::Finish(done) => finish = Some(done),
                }
            }
            let together = if jobs.is_empty() { Ok(()) } else { self.commit(&jobs).await };
            for (job, done) in jobs.chunks(1).zip(waiting) {
                // One job's conflict must not fail the others.
                let in_doubt = matches!(together, Err(Error::Conflict(_))) && jobs.len() > 1;
                let _ = done.send(if in_doubt { self.commit(job).await } else { together.clone() });
            }
            if let Some(done) = finish {
                drop(self.connection.take());
                let _ = done.send(());
                return;
            }
        }
    }

    /// A connection that has lain idle may have been cut, which is no reason to refuse a write.
    async fn begin(&mut self) -> Result<PoolConnection<Any>> {
        if let Some(mut connection) = self.connection.take() {
            match connection.execute(self.begin).await {
                Ok(_) => return Ok(connection),
                Err(error) => {
                    connection.close_on_drop();
                    if self.begin != "BEGIN" {
                        return Err(error.into());
                    }
                }
            }
        }
        let mut connection = self.pool.acquire().await?;
        connection.close_on_drop();
        connection.execute(self.begin).await?;
        Ok(connection)
    }

    /// After any trouble but a conflict the connection is dropped, so that the next write starts afresh.
    async fn commit(&mut self, jobs: &[Job]) -> Result<()> {
        let mut connection = self.begin().await?;
        let outcome = match run(&mut connection, jobs).await {
            Ok(()) => connection.execute("COMMIT").await.map(drop).map_err(|error| match error {
                sqlx::Error::Database(_) => error.into(),
                _ => Error::Unconfirmed(error.to_string()),
            }),
            Err(error) => Err(error),
        };
        let is_sound = match &outcome {
            Ok(()) => true,
            Err(error) => connection.execute("ROLLBACK").await.is_ok() && matches!(error, Error::Conflict(_)),
        };
        self.connection = is_sound.then_some(connection);
        outcome
    }
}

async fn run(connection: &mut AnyConnection, jobs: &[Job]) -> Result<()> {
    let mut writes: Vec<&(&Statement, Row)> = jobs.iter().flatten().collect();
    writes.sort_by_key(|(statement, _)| (statement.rank, statement.sql));
    for alike in writes.chunk_by(|(a, _), (b, _)| a.sql == b.sql) {
        let (statement, rows) = (alike[0].0, alike.iter().map(|(_, row)| row).collect::<Vec<_>>());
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
