//! Connecting, and bringing the schema up to date.

use std::time::Duration;

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AnyPool, ConnectOptions, Executor};

use super::Store;
use super::writer::Writer;

static MIGRATOR: Migrator = sqlx::migrate!();

/// How long a statement waits for a lock, or a request for a connection.
const PATIENCE: Duration = Duration::from_secs(10);
/// `synchronous = FULL` syncs every commit, so that a power cut loses nothing that was announced.
const SQLITE_SETUP: &str = "PRAGMA busy_timeout = 10000; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST";
const POSTGRES_SETUP: &str = "SET lock_timeout = '10s'";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("DATABASE_URL must start with sqlite: or postgres://")]
    Scheme,
    #[error(
        "the database was made by a newer version of Cygni, and has been left untouched; run that version"
    )]
    Newer,
    #[error(transparent)]
    Migration(#[from] MigrateError),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

async fn pool(url: &str, is_sqlite: bool) -> Result<AnyPool, sqlx::Error> {
    sqlx::any::install_default_drivers();
    let options = url.parse::<AnyConnectOptions>()?.disable_statement_logging();
    // The pool would try for its whole patience, and then report only that it had timed out.
    sqlx::Connection::close(options.connect().await?).await?;
    let setup = if is_sqlite { SQLITE_SETUP } else { POSTGRES_SETUP };
    AnyPoolOptions::new()
        .max_connections(if is_sqlite { 4 } else { 8 })
        .acquire_timeout(PATIENCE)
        .test_before_acquire(!is_sqlite)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(setup).await.map(drop) })
        })
        .connect_with(options)
        .await
}

impl Store {
    /// Opens a database, creating a SQLite file that is not there yet.
    pub async fn open(url: &str) -> Result<Self, OpenError> {
        let is_sqlite = url.starts_with("sqlite:");
        if !is_sqlite && !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(OpenError::Scheme);
        }
        let joint = if url.contains('?') { '&' } else { '?' };
        let url = if is_sqlite && !url.contains("mode=") {
            format!("{url}{joint}mode=rwc")
        } else {
            url.to_owned()
        };
        let pool = pool(&url, is_sqlite).await?;
        // A new database has no such table.
        let applied = sqlx::query_scalar::<_, Option<i64>>("SELECT MAX(version) FROM _sqlx_migrations");
        if applied
            .fetch_one(&pool)
            .await
            .ok()
            .flatten()
            .is_some_and(|version| !MIGRATOR.version_exists(version))
        {
            pool.close().await;
            return Err(OpenError::Newer);
        }
        if is_sqlite {
            pool.execute("PRAGMA journal_mode = WAL").await?;
        }
        MIGRATOR.run(&pool).await?;
        Ok(Self { writer: Writer::start(pool.clone(), is_sqlite), pool, is_sqlite })
    }
}
