//! `cygni backup` and `cygni transfer`, which copy the whole database as of one moment, and `cygni reassign`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::database::{self, Database};
use crate::adventure::report::count;

#[derive(clap::Args)]
pub struct BackupArgs {
    /// The SQLite file to make
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Args)]
pub struct TransferArgs {
    /// An empty database, such as postgres://cygni@localhost/cygni
    #[arg(value_name = "TARGET_URL")]
    target: String,
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Args)]
pub struct ReassignArgs {
    /// The id of the Discord application that is to have the games
    #[arg(value_parser = clap::value_parser!(i64).range(1..))]
    application_id: i64,
    #[command(flatten)]
    database: Database,
}

async fn copy(from: &Database, to: &str) -> Result<String> {
    let source = from.open_existing().await?;
    let target =
        source.open_alike(to).await.with_context(|| format!("cannot open {}", database::describe(to)))?;
    let copied = source.copy_to(&target).await;
    target.close().await;
    source.close().await;
    Ok(count(copied.context("nothing was copied")? as usize, "campaign"))
}

/// A folder for the copy and the files that SQLite puts beside it. It goes however the backup ends.
struct Workspace(PathBuf);

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

/// The copy takes its name only when it is whole.
async fn write_backup(file: &Path, database: &Database) -> Result<String> {
    let cannot_write = || format!("cannot write {}", file.display());
    let folder = file.with_added_extension(format!("{}.partial", std::process::id()));
    std::fs::create_dir(&folder).with_context(cannot_write)?;
    let workspace = Workspace(folder);
    let partial = workspace.0.join("copy");
    let copied = copy(database, &database::sqlite_url(&partial)).await?;
    // Closing folds SQLite's log into the file, unless the disk is full.
    let log = std::fs::metadata(workspace.0.join("copy-wal"));
    ensure!(!log.is_ok_and(|log| log.len() > 0), "cannot finish writing {}", file.display());
    std::fs::rename(&partial, file).with_context(cannot_write)?;
    Ok(copied)
}

pub fn backup(BackupArgs { file, database }: &BackupArgs) -> Result<ExitCode> {
    ensure!(!file.exists(), "{} exists already; give the backup a new name", file.display());
    let copied = database::runtime()?.block_on(async {
        let stop = crate::signal::stop()?;
        tokio::select! {
            copied = write_backup(file, database) => copied,
            () = stop => bail!("interrupted, so no backup was made"),
        }
    })?;
    println!("Saved {copied} to {}.", file.display());
    Ok(ExitCode::SUCCESS)
}

pub fn transfer(TransferArgs { target, database }: &TransferArgs) -> Result<ExitCode> {
    let copied = database::runtime()?.block_on(copy(database, target.trim()))?;
    println!("Copied {copied}. Point DATABASE_URL at the new database, and start the bot.");
    Ok(ExitCode::SUCCESS)
}

pub fn reassign(ReassignArgs { application_id, database }: &ReassignArgs) -> Result<ExitCode> {
    database::runtime()?.block_on(async {
        let store = database::open(&database.existing_url()?).await?;
        let outcome = store.reassign(*application_id).await;
        store.close().await;
        anyhow::Ok(outcome?)
    })?;
    println!(
        "The games now belong to application {application_id}. A server that does not invite its bot, or play, \
         within REMOVAL_GRACE will lose its data."
    );
    Ok(ExitCode::SUCCESS)
}
