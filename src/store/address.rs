//! Where a database is, how to connect to it, and why that can fail.

use std::path::PathBuf;
use std::time::Duration;

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::MigrateError;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, AnyPool, ConnectOptions, Executor};

/// How long a statement waits for a lock, or a request for a connection.
pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
/// `synchronous = FULL` syncs every commit, so that a power cut loses nothing that was announced.
pub(super) const SQLITE_SETUP: &str = "PRAGMA busy_timeout = 10000; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";
/// The second limit frees the locks of a process whose machine vanished in the middle of a commit.
const POSTGRES_SETUP: &str = "SET lock_timeout = '10s'; SET idle_in_transaction_session_timeout = '60s'";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("a database's URL starts with sqlite:// or postgres://")]
    Scheme,
    #[error("a database in memory would lose every game; name a file, as in sqlite://cygni.db")]
    InMemory,
    #[error("it was made by a newer version of Cygni, and has been left untouched; run that version")]
    Newer,
    #[error("it has a later schema than the database that is being copied; give an empty one")]
    Later,
    #[error("Cygni has never stored anything in it")]
    Foreign,
    #[error("{0}")]
    Failed(String),
}

// sqlx's errors repeat their causes, so only their text is kept.
impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        if super::is_pooled_by_transaction(&error) || error.to_string().contains("extra_float_digits") {
            return Self::Failed(format!("{error}. {}", super::POOLING_ADVICE));
        }
        Self::Failed(error.to_string())
    }
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> Self {
        Self::Failed(error.to_string())
    }
}

/// The way to a database.
#[derive(Clone)]
pub(super) struct Address {
    options: AnyConnectOptions,
    pub is_sqlite: bool,
}

/// A server that has dropped off the network never answers, and would otherwise be waited for.
pub(super) async fn within<T>(
    limit: Duration,
    work: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    let silence = |_| Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()));
    tokio::time::timeout(limit, work).await.unwrap_or_else(silence)
}

impl Address {
    pub fn new(url: &str) -> Result<Self, OpenError> {
        let is_sqlite = url.starts_with("sqlite:");
        if !is_sqlite && !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(OpenError::Scheme);
        }
        if is_sqlite && (url.contains(":memory:") || url.contains("mode=memory")) {
            return Err(OpenError::InMemory);
        }
        let mut options = url.parse::<AnyConnectOptions>()?.disable_statement_logging();
        if is_sqlite && options.database_url.query_pairs().all(|(name, _)| name != "mode") {
            options.database_url.query_pairs_mut().append_pair("mode", "rwc");
        }
        sqlx::any::install_default_drivers();
        Ok(Self { options, is_sqlite })
    }

    pub fn sqlite_file(&self) -> Option<PathBuf> {
        let options = SqliteConnectOptions::try_from(&self.options).ok()?;
        self.is_sqlite.then(|| options.get_filename().into())
    }

    pub fn is_read_only(&self) -> bool {
        self.options.database_url.query_pairs().any(|(name, value)| name == "mode" && value == "ro")
    }

    fn setup(&self) -> &'static str {
        if self.is_sqlite { SQLITE_SETUP } else { POSTGRES_SETUP }
    }

    pub async fn connect(&self) -> sqlx::Result<AnyConnection> {
        within(TIMEOUT, async {
            let mut connection = self.options.connect().await?;
            connection.execute(self.setup()).await?;
            Ok(connection)
        })
        .await
    }

    pub fn pool(&self) -> AnyPool {
        let setup = self.setup();
        AnyPoolOptions::new()
            .max_connections(if self.is_sqlite { 3 } else { 7 })
            .acquire_timeout(TIMEOUT)
            .test_before_acquire(!self.is_sqlite)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(setup).await.map(drop) })
            })
            .connect_lazy_with(self.options.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_in_memory_is_refused() {
        for url in ["sqlite::memory:", "sqlite://games?mode=memory"] {
            assert!(matches!(Address::new(url), Err(OpenError::InMemory)), "{url}");
        }
    }
}
