//! Opening a database, and bringing its schema up to date.

use std::sync::Arc;

use sqlx::migrate::Migrator;
use sqlx::{AnyConnection, Connection, Executor};

use super::Store;
use super::address::{Address, OpenError};
use super::erase::Eraser;
use super::writer::Writer;

static MIGRATOR: Migrator = sqlx::migrate!();

/// The last migration that the database has had, which this version must know.
async fn schema(connection: &mut AnyConnection) -> Result<Option<i64>, OpenError> {
    let latest = sqlx::query_scalar::<_, Option<i64>>("SELECT MAX(version) FROM _sqlx_migrations");
    // SQLite's code and PostgreSQL's, for a table that is not there.
    let is_new = |error: &sqlx::Error| matches!(super::code(error).as_deref(), Some("1" | "42P01"));
    match latest.fetch_one(connection).await {
        Ok(Some(version)) if !MIGRATOR.version_exists(version) => Err(OpenError::Newer),
        Err(error) if is_new(&error) => Ok(None),
        latest => Ok(latest?),
    }
}

/// How far to bring a database's schema.
#[derive(Clone, Copy)]
enum Migration {
    UpTo(i64),
    None,
}

/// Gives the schema that the database had, if any, and the one that it has now.
async fn migrate(
    connection: &mut AnyConnection,
    is_sqlite: bool,
    migration: Migration,
) -> Result<(Option<i64>, i64), OpenError> {
    let found = schema(connection).await?;
    let Migration::UpTo(wanted) = migration else {
        return Ok((found, found.ok_or(OpenError::Foreign)?));
    };
    if found > Some(wanted) {
        return Err(OpenError::Later);
    }
    if is_sqlite {
        connection.execute("PRAGMA journal_mode = WAL").await?;
    }
    MIGRATOR.run_to(wanted, connection).await?;
    Ok((found, wanted))
}

impl Store {
    /// Opens a database and brings it up to date, creating a SQLite file that is not there yet.
    pub async fn open(url: &str) -> Result<Self, OpenError> {
        let latest = MIGRATOR.iter().map(|step| step.version).max().unwrap_or_default();
        Self::open_with(url, Migration::UpTo(latest)).await
    }

    /// Opens a database to copy it. It is not migrated, as an earlier version's bot may be running on it.
    pub async fn open_as_it_is(url: &str) -> Result<Self, OpenError> {
        Self::open_with(url, Migration::None).await
    }

    /// Opens a database to copy this one into, with the same schema.
    pub async fn open_alike(&self, url: &str) -> Result<Self, OpenError> {
        Self::open_with(url, Migration::UpTo(self.schema)).await
    }

    async fn open_with(url: &str, migration: Migration) -> Result<Self, OpenError> {
        let address = Address::new(url)?;
        let is_sqlite = address.is_sqlite;
        let mut connection = address.connect().await?;
        let migrated = migrate(&mut connection, is_sqlite, migration).await;
        let _ = connection.close().await;
        let (found, schema) = migrated?;
        // The first schema's release left the bytes of what it deleted.
        let needs_erasing = is_sqlite && found == Some(1) && schema > 1;
        Ok(Self {
            pool: address.pool(),
            is_sqlite,
            schema,
            eraser: Arc::new(Eraser::new(address.clone(), needs_erasing)),
            writer: Writer::start(address).map_err(|error| OpenError::Failed(error.to_string()))?,
        })
    }
}
