//! `cygni backup` and `cygni transfer`: the whole database, as of one moment, copied elsewhere.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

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

async fn copy(from: &Database, to: &str) -> Result<String> {
    let source = from.open_existing().await?;
    let target = database::open(to).await?;
    let copied = source.copy_to(&target).await;
    target.close().await;
    source.close().await;
    Ok(count(copied.context("nothing was copied")? as usize, "campaign"))
}

/// The copy takes its name only when it is whole.
pub fn backup(BackupArgs { file, database }: &BackupArgs) -> Result<ExitCode> {
    ensure!(!file.exists(), "{} exists already; give the backup a new name", file.display());
    let partial = file.with_added_extension(format!("{}.partial", std::process::id()));
    std::fs::File::create_new(&partial).with_context(|| format!("cannot write {}", file.display()))?;
    let copied =
        database::runtime()?.block_on(copy(database, &database::sqlite_url(&partial))).and_then(|copied| {
            // Closing folds SQLite's log into the file, unless the disk is full.
            let log = std::fs::metadata(format!("{}-wal", partial.display()));
            ensure!(!log.is_ok_and(|log| log.len() > 0), "cannot finish writing {}", file.display());
            std::fs::rename(&partial, file).with_context(|| format!("cannot write {}", file.display()))?;
            Ok(copied)
        });
    let copied = copied.inspect_err(|_| drop(std::fs::remove_file(&partial)))?;
    println!("Saved {copied} to {}.", file.display());
    Ok(ExitCode::SUCCESS)
}

pub fn transfer(TransferArgs { target, database }: &TransferArgs) -> Result<ExitCode> {
    let copied = database::runtime()?.block_on(copy(database, target.trim()))?;
    println!("Copied {copied}. Point DATABASE_URL at the new database, and start the bot.");
    Ok(ExitCode::SUCCESS)
}
