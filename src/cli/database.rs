//! Which database a subcommand uses.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::store::Store;

#[derive(clap::Args)]
pub struct Database {
    /// sqlite://FILE or postgres://… [default: cygni.db in your data folder]
    #[arg(long, env = "DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
}

pub fn sqlite_url(path: &Path) -> String {
    format!("sqlite://{}", utf8_percent_encode(&path.to_string_lossy(), NON_ALPHANUMERIC))
}

/// A name for a database that has no password in it.
pub fn describe(url: &str) -> String {
    match url.strip_prefix("sqlite:") {
        Some(path) => {
            let path = path.strip_prefix("//").unwrap_or(path).split('?').next().unwrap_or_default();
            percent_decode_str(path).decode_utf8_lossy().into()
        }
        None if url.starts_with("postgres") => "the PostgreSQL database".into(),
        None => "the database".into(),
    }
}

pub async fn open(url: &str) -> Result<Store> {
    Store::open(url).await.with_context(|| format!("cannot open {}", describe(url)))
}

impl Database {
    /// The default is the same whatever the working folder, so that games are never left behind in another.
    pub fn url(&self) -> Result<String> {
        if let Some(url) = self.database_url.as_deref().map(str::trim).filter(|url| !url.is_empty()) {
            return Ok(url.into());
        }
        let folder =
            dirs::data_local_dir().context("there is no data folder; set DATABASE_URL")?.join("cygni");
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(sqlite_url(&folder.join("cygni.db")))
    }

    /// For work that must not be done on a new, empty file because a path was mistyped.
    pub fn existing_url(&self) -> Result<String> {
        let url = self.url()?;
        let name = describe(&url);
        ensure!(
            !url.starts_with("sqlite:") || Path::new(&name).is_file(),
            "there is no database at {name}; set DATABASE_URL"
        );
        Ok(url)
    }

    pub async fn open_existing(&self) -> Result<Store> {
        let url = self.existing_url()?;
        Store::open_as_it_is(&url).await.with_context(|| format!("cannot copy {}", describe(&url)))
    }
}

/// One thread serves thousands of actions a second, and spends nothing on waking others. Long work has its own.
pub fn runtime() -> Result<tokio::runtime::Runtime> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    // Long work gives way to play. Elsewhere than on Linux, this would slow the whole process.
    #[cfg(target_os = "linux")]
    builder.on_thread_start(|| _ = rustix::process::nice(10));
    Ok(builder.enable_all().build()?)
}
