//! Throwaway databases, and a look inside them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Connection as _, Row};
use tempfile::TempDir;
use tokio::runtime::Runtime;

/// A database that is deleted when its last clone is dropped.
#[derive(Clone)]
pub struct Database {
    url: String,
    home: Arc<Home>,
}

enum Home {
    Folder(TempDir),
    Server { url: String, name: String },
}

const FILE: &str = "cygni.db";

impl Database {
    /// A SQLite file that does not exist yet.
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        let url = format!("sqlite://{}?mode=rwc", folder.path().join(FILE).display());
        Self { url, home: Arc::new(Home::Folder(folder)) }
    }

    /// A copy of a SQLite file.
    pub fn copy_of(file: impl AsRef<Path>) -> Self {
        let database = Self::sqlite();
        std::fs::copy(file, database.path()).expect("the database to copy exists");
        database
    }

    /// An empty database on the server at `TEST_POSTGRES_URL`. Tests that use one are `#[ignore]`d.
    pub fn postgres() -> Self {
        let server = std::env::var("TEST_POSTGRES_URL").expect("TEST_POSTGRES_URL names a PostgreSQL server");
        let name = format!("cygni_test_{:016x}", rand::random::<u64>());
        Connection::open(&server).execute(&format!("CREATE DATABASE {name}"));
        let mut url: reqwest::Url = server.parse().expect("TEST_POSTGRES_URL is a URL");
        url.set_path(&name);
        Self { url: url.into(), home: Arc::new(Home::Server { url: server, name }) }
    }

    /// The value for `DATABASE_URL`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The SQLite file.
    pub fn path(&self) -> PathBuf {
        let Home::Folder(folder) = &*self.home else { panic!("only SQLite has a file") };
        folder.path().join(FILE)
    }

    pub fn connect(&self) -> Connection {
        Connection::open(&self.url)
    }

    /// The number of rows in a table, which may be followed by a `WHERE` clause.
    #[track_caller]
    pub fn count(&self, table: &str) -> i64 {
        self.connect().numbers(&format!("SELECT COUNT(*) FROM {table}"))[0]
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        if let Self::Server { url, name } = self {
            Connection::open(url).execute(&format!("DROP DATABASE {name} WITH (FORCE)"));
        }
    }
}

/// A connection of the test's own. A transaction that it begins holds its locks until it is dropped.
pub struct Connection {
    connection: Option<AnyConnection>,
    runtime: Runtime,
}

impl Connection {
    fn open(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let connection = runtime.block_on(AnyConnection::connect(url)).expect("the database opens");
        Self { connection: Some(connection), runtime }
    }

    #[track_caller]
    fn rows(&mut self, sql: &str) -> Vec<AnyRow> {
        let query = sqlx::raw_sql(AssertSqlSafe(sql.to_owned()));
        self.runtime.block_on(query.fetch_all(self.connection.as_mut().unwrap())).expect(sql)
    }

    #[track_caller]
    pub fn execute(&mut self, sql: &str) {
        self.rows(sql);
    }

    /// The first column of a query, which must hold integers.
    #[track_caller]
    pub fn numbers(&mut self, sql: &str) -> Vec<i64> {
        self.rows(sql).iter().map(|row| row.get(0)).collect()
    }

    /// The first column of a query, which must hold text.
    #[track_caller]
    pub fn texts(&mut self, sql: &str) -> Vec<String> {
        self.rows(sql).iter().map(|row| row.get(0)).collect()
    }

    /// Every column of every row, written out so that two results can be compared.
    #[track_caller]
    pub fn dump(&mut self, sql: &str) -> Vec<String> {
        let cell = |row: &AnyRow, column: usize| {
            (row.try_get::<Option<i64>, _>(column).map(|number| format!("{number:?}")))
                .or_else(|_| row.try_get::<String, _>(column))
                .unwrap_or_else(|_| hex::encode(row.get::<Vec<u8>, _>(column)))
        };
        let line =
            |row: &AnyRow| (0..row.len()).map(|column| cell(row, column)).collect::<Vec<_>>().join(" | ");
        self.rows(sql).iter().map(line).collect()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // Closing in the background would leave locks held for a while longer.
        let _ = self.connection.take().map(|connection| self.runtime.block_on(connection.close()));
    }
}
