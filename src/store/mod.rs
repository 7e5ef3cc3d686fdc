//! All the SQL. Each query is written once, for SQLite and PostgreSQL alike.
//!
//! Reads go through a pool. Every write goes through one writer, which commits whatever has queued up in one
//! synced transaction. Several processes may share a database: a write names the version that it follows, and
//! fails with [`Error::Conflict`] if another got there first.

mod campaigns;
mod change;
mod copy;
mod departures;
pub mod format;
mod journal;
mod library;
mod open;
mod rows;
mod writer;

pub use campaigns::Head;
pub use change::{Change, JournalEntry};
pub use open::OpenError;
use sqlx::AnyPool;
use sqlx::error::ErrorKind;

/// Where a campaign is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub channel: i64,
    /// `None` in a DM, and negative in the terminal.
    pub guild: Option<i64>,
}

impl Place {
    /// Whether nobody else could join.
    pub fn is_private(self) -> bool {
        self.guild.is_none() || self.is_terminal()
    }

    pub fn is_terminal(self) -> bool {
        self.guild.is_some_and(|guild| guild < 0)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("something else changed the same rows first: {0}")]
    Conflict(String),
    #[error("saved data cannot be read: {0}")]
    Unreadable(String),
    #[error("saved data is in format {0}, which is newer than this version of Cygni")]
    Newer(i64),
    /// Nothing was written.
    #[error("{0}")]
    Unavailable(String),
    /// The connection broke during a commit, which may or may not have gone through.
    #[error("a commit went unconfirmed: {0}")]
    Unconfirmed(String),
}

/// The database's own code for an error.
fn code(error: &sqlx::Error) -> Option<String> {
    Some(error.as_database_error()?.code()?.into())
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match &error {
            // PostgreSQL has settled a deadlock, or a clash of snapshots, in another process's favour.
            _ if matches!(code(&error).as_deref(), Some("40P01" | "40001")) => {
                Self::Conflict(error.to_string())
            }
            sqlx::Error::Database(cause) if cause.kind() != ErrorKind::Other => {
                Self::Conflict(error.to_string())
            }
            sqlx::Error::ColumnDecode { .. } | sqlx::Error::Decode(_) => Self::Unreadable(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Error {
    /// Only the place of the fault: the text could hold a seed.
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(format!("{:?} error in JSON at column {}", error.classify(), error.column()))
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone)]
pub struct Store {
    pool: AnyPool,
    writer: writer::Writer,
    is_sqlite: bool,
}

impl Store {
    pub async fn ping(&self) -> Result<()> {
        Ok(sqlx::query("SELECT 1 FROM campaigns LIMIT 1").execute(&self.pool).await.map(drop)?)
    }

    /// How many writes the database has failed.
    pub fn failed_writes(&self) -> u64 {
        self.writer.failures()
    }

    /// Waits for queued writes. SQLite folds its log into the file as the last connection closes.
    pub async fn close(&self) {
        self.pool.close().await;
        self.writer.finish().await;
    }
}
