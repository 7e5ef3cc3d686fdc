//! Committing to PostgreSQL, over a connection that may be cut at any time.

use std::time::Duration;

use sqlx::{AnyConnection, Executor};

use super::address::{Address, within};
use super::rows::{self, Write};
use super::{Error, Result};

/// A connection that takes longer over a `BEGIN`, which waits for no lock, has been cut.
const BEGIN_TIMEOUT: Duration = Duration::from_secs(3);
/// And so has one that takes longer over a whole batch.
const COMMIT_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Postgres {
    address: Address,
    connection: Option<AnyConnection>,
}

impl Postgres {
    pub fn new(address: Address) -> Self {
        Self { address, connection: None }
    }

    /// A connection that has lain idle may have been cut, which is no reason to refuse a write.
    async fn begin(&mut self) -> sqlx::Result<AnyConnection> {
        if let Some(mut connection) = self.connection.take()
            && within(BEGIN_TIMEOUT, connection.execute("BEGIN")).await.is_ok()
        {
            return Ok(connection);
        }
        let mut connection = self.address.connect().await?;
        within(COMMIT_TIMEOUT, connection.execute("BEGIN")).await?;
        Ok(connection)
    }

    /// After a fault of the database the connection is dropped, so that the next write starts afresh.
    pub async fn commit(&mut self, writes: &[&Write]) -> Result<()> {
        let mut connection = self.begin().await?;
        let outcome = tokio::time::timeout(COMMIT_TIMEOUT, transact(&mut connection, writes)).await;
        let outcome = outcome.unwrap_or_else(|_| Err(Error::Unconfirmed("the database went silent".into())));
        let is_sound = match &outcome {
            Ok(()) => true,
            Err(error) if error.is_fault_of_the_rows() => {
                within(BEGIN_TIMEOUT, connection.execute("ROLLBACK")).await.is_ok()
            }
            Err(_) => false,
        };
        self.connection = is_sound.then_some(connection);
        outcome
    }
}

async fn transact(connection: &mut AnyConnection, writes: &[&Write]) -> Result<()> {
    for (statement, rows) in rows::by_statement(writes) {
        statement.check(rows::execute(connection, statement.sql, &rows).await?, rows.len())?;
    }
    // The server may have stopped just after it committed.
    connection.execute("COMMIT").await.map_err(|error| Error::Unconfirmed(error.to_string()))?;
    Ok(())
}
