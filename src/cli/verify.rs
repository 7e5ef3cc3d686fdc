//! `cygni verify`: every die of an export, against its seed.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::files;
use crate::record::Record;
use crate::text;

const MAX_EXPORT_BYTES: usize = 512 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The campaign.json from /campaign export
    #[arg(value_name = "EXPORT.json")]
    file: PathBuf,
}

pub fn run(Args { file }: &Args) -> Result<ExitCode> {
    let json = text::decode(&files::read(file, MAX_EXPORT_BYTES)?);
    let record: Record = serde_json::from_str(&json)
        .with_context(|| format!("{} is not a campaign's JSON export", file.display()))?;
    let dice = record.verify().with_context(|| format!("{} does not verify", file.display()))?;
    let hashes: String = record.seeds.iter().map(|sealed| format!("  {}\n", sealed.commitment)).collect();
    files::print(&format!(
        "All {} dice match the seed, with none skipped.\nCompare with the hash that was posted when play began:\n{hashes}",
        text::thousands(dice as i64)
    ))?;
    Ok(ExitCode::SUCCESS)
}
