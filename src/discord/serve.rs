//! Starting and stopping.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use poise::serenity_prelude::http::Route;
use poise::serenity_prelude::{Http, HttpBuilder};

use super::api::Api;
use super::application::Application;
use super::events::Dispatcher;
use super::{Bot, Config, commands, emojis, gateway, monitor, upkeep};
use crate::service::Service;

/// How long a stop waits for requests that are in flight.
const STOP_TIMEOUT: Duration = Duration::from_secs(23);

async fn require_own_database(service: &Service, application: &Application) -> Result<()> {
    let id = application.id.get() as i64;
    let owner = service.store().claim(id).await.context("cannot read whose database this is")?;
    ensure!(
        owner == id,
        "this database holds the games of application {owner}, and the token is of application {id}. Set \
         DATABASE_URL to another database or, to move the games on purpose, run: cygni reassign {id}"
    );
    Ok(())
}

/// Serenity's client, with which poise answers autocomplete. Its limiter would ignore the proxy, and leak buckets.
fn serenity_http(config: &Config, api: &Api) -> Http {
    let http = HttpBuilder::new(&config.token).client(api.client().clone()).ratelimiter_disabled(true);
    match &config.api_url {
        Some(url) => http.proxy(url).build(),
        None => http.build(),
    }
}

/// Runs the bot until it is told to stop. The database is opened only once Discord has accepted the token.
pub async fn serve(config: Config, service: impl Future<Output = Result<Service>>) -> Result<()> {
    let api = Api::new(&config.token, config.api_url.as_deref())?;
    let gateway = gateway::ask(&api).await?.context("cannot reach Discord")?;
    let application: Application =
        api.get(Route::Oauth2ApplicationCurrent).await.context("cannot read the application")?;
    let http = serenity_http(&config, &api);
    let service = service.await?;
    require_own_database(&service, &application).await?;
    let bot = Arc::new(Bot::new(service, api, config.user_rate));
    application.log_links();

    let recommended = gateway.shards.max(1);
    let (shards, total) = config.shards.unwrap_or((0..=recommended - 1, recommended));
    if total < recommended {
        tracing::warn!(
            "SHARD_TOTAL is {total}, but Discord recommends {recommended}, and refuses a shard of over 2,500 servers"
        );
    }
    if let Some(address) = config.metrics {
        let listening = monitor::listen(address, bot.clone(), shards.clone().count() as u64);
        listening.await.with_context(|| format!("cannot listen on {address}"))?;
    }
    bot.in_flight.spawn(upkeep::close_votes(bot.clone()));
    bot.in_flight.spawn(upkeep::do_chores(bot.clone(), config.removal_grace));

    let stop = crate::signal::stop()?;
    let dispatcher = Arc::new(Dispatcher::new(bot.clone(), http)?);
    let commands = poise::builtins::create_application_commands(&commands::declarations());
    let (outcome, ..) = tokio::join!(
        gateway::run(&dispatcher, shards, total, gateway.session_start_limit.max_concurrency),
        bot.stopping.run_until_cancelled(application.register(&bot.api, commands)),
        bot.stopping.run_until_cancelled(emojis::provide(&bot.api, application.id, &bot.emojis)),
        bot.stopping.run_until_cancelled(async {
            stop.await;
            bot.stopping.cancel();
        }),
    );

    tracing::info!("stopping, once the requests in flight are answered");
    let drained = async {
        bot.in_flight.close();
        bot.in_flight.wait().await;
        bot.service.store().close().await;
    };
    tokio::time::timeout(STOP_TIMEOUT, drained).await.context("some requests did not finish")?;
    outcome
}
