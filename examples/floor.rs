//! The least that a poise bot can do: `/ping` answers with a constant embed.
//!
//! The benchmark runs it beside Cygni and states each cost as a multiple of this one's. It talks only to the
//! loopback server named by `DISCORD_API_URL`.

use anyhow::{Error, Result, ensure};
use poise::serenity_prelude::{ClientBuilder, CreateEmbed, GatewayIntents, HttpBuilder};

/// Answers with a constant embed.
#[poise::command(slash_command)]
async fn ping(context: poise::Context<'_, (), Error>) -> Result<()> {
    let embed = CreateEmbed::new().title("Pong").description("The same answer every time.");
    context.send(poise::CreateReply::default().embed(embed)).await?;
    Ok(())
}

#[tokio::main]
pub async fn main() -> Result<()> {
    let (token, api) = (std::env::var("DISCORD_TOKEN")?, std::env::var("DISCORD_API_URL")?);
    ensure!(api.starts_with("http://127.0.0.1:"), "DISCORD_API_URL is not on loopback");
    let framework = poise::Framework::builder()
        .options(poise::FrameworkOptions { commands: vec![ping()], ..Default::default() })
        .setup(|context, _, framework| {
            Box::pin(async move {
                Ok(poise::builtins::register_globally(context, &framework.options().commands).await?)
            })
        })
        .build();
    // With its rate limiter on, serenity ignores the proxy.
    let http = HttpBuilder::new(token).proxy(api).ratelimiter_disabled(true).build();
    let mut client = ClientBuilder::new_with_http(http, GatewayIntents::GUILDS).framework(framework).await?;
    ensure!(client.ws_url.lock().await.starts_with("ws://127.0.0.1:"), "the gateway is not on loopback");
    Ok(client.start().await?)
}
