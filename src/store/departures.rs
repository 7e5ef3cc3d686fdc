//! Servers that have removed the bot, and the deletion of their data.

use super::library::DROP_UNUSED_BOOK;
use super::rows::row;
use super::writer::Statement;
use super::{Result, Store};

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

    pub async fn note_departure(&self, guild: i64, now: i64) -> Result<()> {
        self.writer.write(vec![(&DEPART, row![guild, now])]).await
    }

    /// Every server is announced at each start, so this writes only if it must.
    pub async fn note_presence(&self, guild: i64) -> Result<()> {
        let departed = sqlx::query("SELECT guild FROM departures WHERE guild = $1")
            .bind(guild)
            .fetch_all(&self.pool)
            .await?;
        if departed.is_empty() { Ok(()) } else { self.writer.write(vec![(&RETURN, row![guild])]).await }
    }

    /// Deletes the data of servers that left by `cutoff`, and gives their number.
    pub async fn purge_departed(&self, cutoff: i64) -> Result<usize> {
        let sql = "SELECT guild, left_at, (SELECT MAX(updated_ms) FROM campaigns WHERE campaigns.guild = departures.guild) \
                   FROM departures WHERE left_at <= $1";
        let due =
            sqlx::query_as::<_, (i64, i64, Option<i64>)>(sql).bind(cutoff).fetch_all(&self.pool).await?;
        let mut purged = 0;
        for (guild, left_at, played_ms) in due {
            let mut job = vec![(&EXPIRE, row![guild, left_at])];
            // A server that has played since is plainly still here.
            if played_ms.is_none_or(|played| played / 1000 <= left_at) {
                let sql = "SELECT book FROM campaigns WHERE guild = $1 AND book IS NOT NULL UNION SELECT book FROM library WHERE guild = $1";
                let books = sqlx::query_scalar::<_, String>(sql).bind(guild).fetch_all(&self.pool).await?;
                job.extend([(&PURGE_CAMPAIGNS, row![guild]), (&PURGE_LIBRARY, row![guild])]);
                job.extend(books.into_iter().map(|hash| (&DROP_UNUSED_BOOK, row![hash])));
                purged += 1;
            }
            self.writer.write(job).await?;
        }
        Ok(purged)
    }
}
