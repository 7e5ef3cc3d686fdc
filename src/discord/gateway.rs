//! Starting and stopping.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use poise::serenity_prelude as serenity;
use serenity::{
    FullEvent, GatewayIntents, HttpBuilder, Interaction, Permissions, ShardManager, ShardRunnerMessage,
};

use super::api::Api;
use super::{Bot, Config, Data, Never, interactions, monitor, slash, upkeep};
use crate::service::Service;

const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);
/// How long a stop waits for requests that are in flight.
const STOP_TIMEOUT: Duration = Duration::from_secs(25);
/// How long, of that, it waits for Discord to see the shards off.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(2);
const START_ATTEMPTS: u32 = 4;

pub const HOW_TO_GET_A_TOKEN: &str = "To get a token, open https://discord.com/developers/applications, make an \
    application, and press Reset Token on its Bot page. Then set DISCORD_TOKEN, in the environment or in a .env file.";

/// Serenity's errors are shown and never debugged, as some hold a token.
async fn persist<T, F: Future<Output = serenity::Result<T>>>(what: &str, call: impl Fn() -> F) -> Result<T> {
    let mut attempt = 0;
    loop {
        attempt += 1;
        let error = match call().await {
            Ok(answer) => return Ok(answer),
            Err(error) => error,
        };
        let status = if let serenity::Error::Http(error) = &error { error.status_code() } else { None };
        match status.map(|status| status.as_u16()) {
            Some(401) => return Err(anyhow!("Discord does not accept this token. {HOW_TO_GET_A_TOKEN}")),
            Some(429 | 500..) if attempt < START_ATTEMPTS => {
                tokio::time::sleep(Duration::from_secs(attempt.into())).await
            }
            None => return Err(anyhow!("cannot {what}: {}", anyhow::Error::from(error).root_cause())),
            _ => return Err(anyhow!("cannot {what}: {error}")),
        }
    }
}

async fn on_event(bot: &Bot, event: &FullEvent) {
    match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            interactions::press(bot, press).await
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            interactions::form(bot, form).await
        }
        FullEvent::Ready { data_about_bot: ready } => {
            let (shard, total) = ready.shard.map_or((0, 1), |shard| (shard.id.0, shard.total));
            bot.roster.list(shard, total, ready.guilds.iter().map(|guild| guild.id.get() as i64));
            tracing::info!(shard, total, servers = ready.guilds.len(), "ready");
        }
        FullEvent::GuildCreate { guild, .. } => bot.roster.note(guild.id.get() as i64, true),
        // An outage marks a server unavailable; a removal does not.
        FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
            bot.roster.note(incomplete.id.get() as i64, false)
        }
        _ => {}
    }
}

fn options() -> poise::FrameworkOptions<Data, Never> {
    poise::FrameworkOptions {
        commands: slash::commands(),
        event_handler: |framework, event| {
            Box::pin(async {
                on_event(framework.user_data, event).await;
                Ok(())
            })
        },
        on_error: |error| Box::pin(slash::on_error(error)),
        initialize_owners: false,
        manual_cooldowns: true,
        ..Default::default()
    }
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Serenity would close the shards one by one, and only after starting all that are still queued, 5 seconds apart.
async fn disconnect(manager: &ShardManager) {
    const NORMAL_CLOSURE: u16 = 1000;
    for (&shard, runner) in manager.runners.lock().await.iter() {
        runner.runner_tx.send_to_shard(ShardRunnerMessage::Shutdown(shard, NORMAL_CLOSURE));
    }
    let _ = tokio::time::timeout(GOODBYE_TIMEOUT, manager.shutdown_all()).await;
}

/// Runs the bot until it is told to stop. The database is opened only once Discord has accepted the token.
pub async fn serve(config: Config, service: impl Future<Output = Result<Service>>) -> Result<()> {
    let api = Api::new(&config)?;
    // Serenity's limiter would ignore the proxy, and never frees its buckets; `Api` obeys the limits instead.
    let mut http = HttpBuilder::new(&config.token).client(api.client().clone()).ratelimiter_disabled(true);
    if let Some(url) = &config.api_url {
        http = http.proxy(url);
    }
    let http = http.build();
    let gateway = persist("reach Discord", || http.get_bot_gateway()).await?;
    let application = persist("read the application", || http.get_current_application_info()).await?.id;
    http.set_application_id(application);
    let bot = Arc::new(Bot::new(service.await?, api, config.user_rate));

    let options = options();
    let commands = poise::builtins::create_application_commands(&options.commands);
    persist("register the commands", || http.create_global_commands(&commands)).await?;
    let permissions = PERMISSIONS.bits();
    tracing::info!(
        "invite the bot: https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={permissions}"
    );

    let data = bot.clone();
    let framework = poise::Framework::new(options, move |_, _, _| Box::pin(async { Ok(data) }));
    let client = serenity::ClientBuilder::new_with_http(http, GatewayIntents::GUILDS).framework(framework);
    let mut client = client.await.map_err(|error| anyhow!("cannot start: {error}"))?;
    // Serenity falls back to Discord's own gateway if its request fails, whatever the proxy.
    *client.ws_url.lock().await = gateway.url;
    let manager = client.shard_manager.clone();
    let recommended = gateway.shards.max(1);
    let (shards, total) = config.shards.unwrap_or((0..=recommended - 1, recommended));
    if total < recommended {
        tracing::warn!(
            "SHARD_TOTAL is {total}, but Discord recommends {recommended}, and refuses a shard of over 2,500 servers"
        );
    }
    if let Some(address) = config.metrics {
        monitor::listen(address, bot.clone(), manager.clone(), shards.clone().count())
            .await
            .with_context(|| format!("cannot listen on {address}"))?;
    }
    bot.in_flight.spawn(upkeep::close_votes(bot.clone()));
    bot.in_flight.spawn(upkeep::do_chores(bot.clone(), config.removal_grace));

    let stop = stop_signal()?;
    let outcome = tokio::select! {
        // Serenity's range includes its end.
        ended = client.start_shard_range(*shards.start()..*shards.end(), total) => ended.map_err(|error| match error {
            serenity::Error::Gateway(serenity::GatewayError::InvalidAuthentication) => {
                anyhow!("Discord does not accept this token. {HOW_TO_GET_A_TOKEN}")
            }
            error => anyhow!("the gateway gave up: {error}"),
        }),
        () = stop => Ok(()),
    };
    tracing::info!("stopping, once the requests in flight are answered");
    bot.stopping.cancel();
    let drained = async {
        disconnect(&manager).await;
        bot.in_flight.close();
        bot.in_flight.wait().await;
        bot.service.store().close().await;
    };
    tokio::time::timeout(STOP_TIMEOUT, drained).await.context("some requests did not finish")?;
    outcome
}
