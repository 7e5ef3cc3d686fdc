//! Servers that have removed the bot, and the deletion of their data.

use super::library::DROP_UNUSED_BOOK;
use super::rows::row;
use super::writer::Statement;
use super::{Error, Result, Store};

const DEPART: Statement = Statement {
    rank: 13,
    sql: "INSERT INTO departures (guild, left_at) VALUES ($1, $2) ON CONFLICT (guild) DO NOTHING",
    guarded: false,
};
const RETURN: Statement =
    Statement { rank: 14, sql: "DELETE FROM departures WHERE guild = $1", guarded: false };
/// Guarded, so that a server which has come back in the meantime keeps everything.
const EXPIRE: Statement =
    Statement { rank: 15, sql: "DELETE FROM departures WHERE guild = $1 AND left_at = $2", guarded: true };
const PURGE_CAMPAIGNS: Statement =
    Statement { rank: 16, sql: "DELETE FROM campaigns WHERE guild = $1", guarded: false };
const PURGE_LIBRARY: Statement =
    Statement { rank: 17, sql: "DELETE FROM library WHERE guild = $1", guarded: false };

impl Store {
    /// Every server of which anything is stored.
    pub async fn guilds(&self) -> Result<Vec<i64>> {
        let sql = "SELECT guild FROM campaigns WHERE guild > 0 UNION SELECT guild FROM library";
        Ok(sqlx::query_scalar(sql).fetch_all(&self.pool).await?)
    }

    /// The servers that had left by `cutoff`, and when.
    pub async fn departures(&self, cutoff: i64) -> Result<Vec<(i64, i64)>> {
        let sql = "SELECT guild, left_at FROM departures WHERE left_at <= $1";
        Ok(sqlx::query_as(sql).bind(cutoff).fetch_all(&self.pool).await?)
    }

    /// Notes of each server whether it has the bot. One that had left already keeps its date.
    pub async fn note_presence(&self, guilds: &[(i64, bool)], now: i64) -> Result<()> {
        let note = |&(guild, is_present): &(i64, bool)| {
            if is_present { (&RETURN, row![guild]) } else { (&DEPART, row![guild, now]) }
        };
        self.writer.write(guilds.iter().map(note).collect()).await
    }

    /// Deletes a server's data. Gives false if it has come back, or another process has done it.
    pub async fn purge(&self, guild: i64, left_at: i64) -> Result<bool> {
        let sql = "SELECT book FROM campaigns WHERE guild = $1 AND book IS NOT NULL UNION SELECT book FROM library WHERE guild = $1";
        let books = sqlx::query_scalar::<_, String>(sql).bind(guild).fetch_all(&self.pool).await?;
        let mut job = vec![
            (&EXPIRE, row![guild, left_at]),
            (&PURGE_CAMPAIGNS, row![guild]),
            (&PURGE_LIBRARY, row![guild]),
        ];
        job.extend(books.into_iter().map(|hash| (&DROP_UNUSED_BOOK, row![hash])));
        match self.writer.write(job).await {
            Err(Error::Conflict(_)) => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }
}
