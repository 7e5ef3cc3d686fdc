//! Copying a whole database, as it stood at one moment, into another of either kind.

use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Column, Row as _};

use super::rows::{self, Cell, Row};
use super::{Error, Result, Store};

/// Every table, in an order that suits the foreign keys, with its text columns. The rest are numbers.
const TABLES: [(&str, &[&str]); 8] = [
    ("books", &["hash", "source"]),
    ("library", &["slug", "title", "blurb", "book"]),
    ("campaigns", &["book", "state"]),
    ("sheets", &["name", "details"]),
    ("possessions", &["card", "unit"]),
    ("journal", &["action", "events", "dice"]),
    ("saves", &["slot", "game"]),
    ("departures", &[]),
];
const ROWS_AT_ONCE: usize = 16;

fn cells(row: &AnyRow, texts: &[&str]) -> Result<Row, sqlx::Error> {
    let cell = |at| {
        if texts.contains(&row.column(at).name()) {
            row.try_get(at).map(Cell::Text)
        } else {
            row.try_get(at).map(Cell::Number)
        }
    };
    (0..row.len()).map(cell).collect()
}

impl Store {
    /// Copies everything into an empty store, all or nothing, while the bot may be running. Gives the number of campaigns.
    pub async fn copy_to(&self, target: &Self) -> Result<u64> {
        let snapshot =
            if self.is_sqlite { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" };
        let (mut source, mut target) = (self.pool.begin_with(snapshot).await?, target.pool.begin().await?);
        let mut campaigns = 0;
        for (table, texts) in TABLES {
            if !sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table} LIMIT 1")))
                .fetch_all(&mut *target)
                .await?
                .is_empty()
            {
                return Err(Error::Unavailable(
                    "the target already holds games, and has been left untouched".into(),
                ));
            }
            let all = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}")));
            let mut chunks = all.fetch(&mut *source).try_chunks(ROWS_AT_ONCE);
            while let Some(chunk) = chunks.try_next().await.map_err(|error| error.1)? {
                let columns: Vec<&str> = chunk[0].columns().iter().map(Column::name).collect();
                let sql = format!("INSERT INTO {table} ({}) VALUES {{rows}}", columns.join(", "));
                let copied: Vec<Row> = chunk.iter().map(|row| cells(row, texts)).collect::<Result<_, _>>()?;
                let count = rows::execute(&mut target, &sql, &copied.iter().collect::<Vec<_>>()).await?;
                campaigns += if table == "campaigns" { count } else { 0 };
            }
        }
        target.commit().await?;
        Ok(campaigns)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_table_of_every_migration_is_copied() {
        let migrator = sqlx::migrate!();
        let created = migrator.iter().flat_map(|step| step.sql.as_str().split("CREATE TABLE ").skip(1));
        let created: Vec<&str> = created.filter_map(|table| table.split(' ').next()).collect();
        assert_eq!(created, super::TABLES.map(|(table, _)| table));
    }
}
