//! Statements that take many rows at once. A trip to the database costs far more than a row does.

use std::fmt::Write;

use sqlx::any::AnyArguments;
use sqlx::{AnyConnection, Arguments, AssertSqlSafe};

/// Few enough sizes of statement that they all stay prepared.
const ROWS_A_STATEMENT: usize = 16;

/// Values and nulls have a type, as PostgreSQL needs.
#[derive(Clone, Debug)]
pub enum Cell {
    Number(Option<i64>),
    Text(Option<String>),
}

pub type Row = Vec<Cell>;

impl From<i64> for Cell {
    fn from(number: i64) -> Self {
        Self::Number(Some(number))
    }
}

impl From<i32> for Cell {
    fn from(number: i32) -> Self {
        i64::from(number).into()
    }
}

impl From<bool> for Cell {
    fn from(flag: bool) -> Self {
        i64::from(flag).into()
    }
}

impl From<Option<i64>> for Cell {
    fn from(number: Option<i64>) -> Self {
        Self::Number(number)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(Some(text))
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Option<String>> for Cell {
    fn from(text: Option<String>) -> Self {
        Self::Text(text)
    }
}

macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::store::rows::Cell::from($cell)),*] };
}
pub(super) use row;

pub fn arguments<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Result<AnyArguments, sqlx::Error> {
    let mut arguments = AnyArguments::default();
    for cell in cells {
        match cell {
            Cell::Number(number) => arguments.add(number),
            Cell::Text(text) => arguments.add(text.as_deref()),
        }
        .map_err(sqlx::Error::Encode)?;
    }
    Ok(arguments)
}

/// Runs `sql` with the rows in place of its `{rows}`, and gives how many rows it changed.
pub async fn execute(connection: &mut AnyConnection, sql: &str, rows: &[&Row]) -> Result<u64, sqlx::Error> {
    let mut changed = 0;
    for rows in rows.chunks(ROWS_A_STATEMENT) {
        let (mut list, mut number) = (String::new(), 0);
        for row in rows {
            list += if list.is_empty() { "(" } else { ",(" };
            for _ in row.iter() {
                number += 1;
                let _ = write!(list, "${number},");
            }
            list.pop();
            list += ")";
        }
        let query = sqlx::query_with(
            AssertSqlSafe(sql.replace("{rows}", &list)),
            arguments(rows.iter().copied().flatten())?,
        );
        changed += query.execute(&mut *connection).await?.rows_affected();
    }
    Ok(changed)
}
