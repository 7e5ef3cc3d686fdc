//! Erasing the bytes of deleted rows from SQLite's files.
//!
//! `secure_delete` zeroes a row, but not the copies of it in the log, nor those left behind when it moved between
//! pages. Only rebuilding the file is sure to remove them all. Writes wait for that, so it is rationed.

use std::time::{Duration, Instant};

use sqlx::{AnyConnection, Connection, Executor};
use tokio::sync::Mutex;

use super::address::Address;
use super::rows::Job;
use super::{Error, Result, Store};

/// Rebuilding a larger file would hold up every game for too long.
const MAX_REBUILT_BYTES: i64 = 128 << 20;
/// After an erasure, the next waits this many times as long as that one took.
const REST_FACTOR: u32 = 50;

pub struct Eraser {
    address: Address,
    schedule: Mutex<Schedule>,
}

struct Schedule {
    is_due: bool,
    not_before: Instant,
}

impl Eraser {
    pub fn new(address: Address, is_due: bool) -> Self {
        Self { address, schedule: Mutex::new(Schedule { is_due, not_before: Instant::now() }) }
    }
}

async fn erase(connection: &mut AnyConnection) -> Result<()> {
    // Writes wait for as long as this does, and a backup may be reading for minutes.
    connection.execute("PRAGMA busy_timeout = 200").await?;
    let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    if sqlx::query_scalar::<_, i64>(size).fetch_one(&mut *connection).await? <= MAX_REBUILT_BYTES {
        connection.execute("VACUUM").await?;
    }
    match sqlx::query_scalar::<_, i64>("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(connection).await? {
        0 => Ok(()),
        _ => Err(Error::Unavailable("something is still reading the log".into())),
    }
}

impl Store {
    pub(super) async fn write_and_erase(&self, job: Job) -> Result<()> {
        self.writer.write(job).await?;
        self.erase_deleted().await;
        Ok(())
    }

    /// Follows a deletion. It erases at once if it may, and otherwise leaves that to [`Self::erase_if_due`].
    pub async fn erase_deleted(&self) {
        self.eraser.schedule.lock().await.is_due = self.is_sqlite;
        self.erase_if_due().await;
    }

    pub async fn erase_if_due(&self) {
        let mut schedule = self.eraser.schedule.lock().await;
        let start = Instant::now();
        if !schedule.is_due || start < schedule.not_before {
            return;
        }
        let erased = async {
            let mut connection = self.eraser.address.connect().await?;
            let outcome = erase(&mut connection).await;
            connection.close().await?;
            outcome
        };
        let outcome = erased.await;
        schedule.not_before = Instant::now() + start.elapsed() * REST_FACTOR;
        match outcome {
            Ok(()) => schedule.is_due = false,
            Err(error) => {
                tracing::warn!(%error, "cannot erase deleted data from the file yet");
                schedule.not_before += Duration::from_secs(5);
            }
        }
    }

    /// As the process stops, nobody is held up.
    pub(super) async fn erase_before_closing(&self) {
        self.eraser.schedule.lock().await.not_before = Instant::now();
        self.erase_if_due().await;
    }
}
