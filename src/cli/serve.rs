//! `cygni serve`: the Discord bot.

use std::io::IsTerminal;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::database::{self, Database};
use crate::adventure::shelf::BUNDLED;
use crate::discord::{self, Config, HOW_TO_GET_A_TOKEN};
use crate::service::Service;

#[derive(clap::Args)]
pub struct Args {
    /// The bot's token. Prefer the environment or .env: other users can see a flag
    #[arg(long, env = "DISCORD_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    discord_token: Option<String>,
    #[command(flatten)]
    database: Database,
    /// A rate-limit proxy, or a stand-in for Discord
    #[arg(long, env = "DISCORD_API_URL", hide_env_values = true, value_name = "URL")]
    discord_api_url: Option<String>,
    /// This process's shards, such as 0-3 or 2 [default: all]
    #[arg(long, env = "SHARDS", value_parser = shards)]
    shards: Option<RangeInclusive<u32>>,
    /// The shards of all processes together [default: what Discord recommends]
    #[arg(long, env = "SHARD_TOTAL", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    shard_total: Option<u32>,
    /// Serve /health and /metrics on this port of loopback, or at this address
    #[arg(long, env = "METRICS", value_name = "[HOST:]PORT", value_parser = address)]
    metrics: Option<SocketAddr>,
    /// Requests a second from one user before they are slowed; 0 for no limit
    #[arg(long, env = "USER_RATE", value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    user_rate: u32,
    /// How long a server's data is kept after it removes the bot
    #[arg(long, env = "REMOVAL_GRACE", value_name = "TIME", default_value = "30days", value_parser = humantime::parse_duration)]
    removal_grace: Duration,
    /// error, warn, info or debug
    #[arg(long, env = "LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// text or json
    #[arg(long, env = "LOG_FORMAT", value_name = "FORMAT", default_value = "text", ignore_case = true, value_parser = ["text", "json"], hide_possible_values = true)]
    log_format: String,
}

fn shards(typed: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = typed.split_once(['-', '–']).unwrap_or((typed, typed));
    let range = first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("give one shard or a range, such as 2 or 0-3")
}

fn address(typed: &str) -> Result<SocketAddr, &'static str> {
    let port = typed.trim().trim_start_matches("localhost").trim_start_matches(':').parse::<u16>();
    let on_loopback = port.map(|port| (Ipv4Addr::LOCALHOST, port).into());
    on_loopback
        .or_else(|_| typed.trim().parse())
        .map_err(|_| "give a port, or an address such as 0.0.0.0:9464")
}

impl Args {
    fn config(&self) -> Result<Config> {
        let token = self
            .discord_token
            .as_deref()
            .unwrap_or_default()
            .trim()
            .trim_matches(['"', '\''])
            .trim_start_matches("Bot ");
        ensure!(!token.is_empty(), "DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}");
        let is_well_formed =
            token.split('.').count() >= 3 && token.bytes().all(|byte| byte.is_ascii_graphic());
        ensure!(
            is_well_formed,
            "DISCORD_TOKEN is not a bot token, which has three parts with dots between. {HOW_TO_GET_A_TOKEN}"
        );
        let shards = match (self.shards.clone(), self.shard_total) {
            (Some(_), None) => {
                bail!("SHARDS needs SHARD_TOTAL, the number of shards of all processes together")
            }
            (Some(shards), Some(total)) if *shards.end() >= total => {
                bail!("with SHARD_TOTAL={total}, SHARDS must be from 0 to {}", total - 1)
            }
            (shards, total) => total.map(|total| (shards.unwrap_or(0..=total - 1), total)),
        };
        let api_url =
            self.discord_api_url.as_deref().map(str::trim).filter(|url| !url.is_empty()).map(String::from);
        if let Some(url) = &api_url {
            reqwest::Url::parse(url)
                .ok()
                .filter(|url| url.scheme().starts_with("http"))
                .context("DISCORD_API_URL must start with http:// or https://")?;
        }
        Ok(Config {
            token: token.into(),
            api_url,
            shards,
            user_rate: self.user_rate,
            removal_grace: self.removal_grace,
            metrics: self.metrics,
        })
    }

    /// Libraries are heard only for errors: below that, serenity logs whole payloads, tokens included.
    fn start_logging(&self) {
        let filter = Targets::new()
            .with_default(self.log_level.min(LevelFilter::ERROR))
            .with_target("cygni", self.log_level);
        let format = tracing_subscriber::fmt::layer()
            .with_writer(std::io::stderr)
            .with_ansi(std::io::stderr().is_terminal());
        let format =
            if self.log_format.eq_ignore_ascii_case("json") { format.json().boxed() } else { format.boxed() };
        tracing_subscriber::registry().with(format).with(filter).init();
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let config = args.config()?;
    args.start_logging();
    let service = async {
        let url = args.database.url()?;
        let store = database::open(&url).await?;
        tracing::info!(database = database::describe(&url), version = env!("CARGO_PKG_VERSION"), "opened");
        // Parsed now, so that no player waits for it.
        BUNDLED.iter().for_each(|bundled| _ = bundled.book());
        Ok(Service::new(store))
    };
    database::runtime()?.block_on(discord::serve(config, service))?;
    Ok(ExitCode::SUCCESS)
}
