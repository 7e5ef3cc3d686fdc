//! The application as Discord knows it: how it can be installed, and its registered commands.

use std::collections::BTreeMap;
use std::time::Duration;

use poise::serenity_prelude::http::Route;
use poise::serenity_prelude::{
    ApplicationId, CreateCommand, InstallationContext, InteractionContext, Permissions,
};
use reqwest::Method;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::api::{self, Api, Call};
use super::commands::OptionSpec;

/// The history is read only to learn whether a post whose reply was lost went through.
const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY);
const FIRST_PAUSE: Duration = Duration::from_secs(15);
const MAX_PAUSE: Duration = Duration::from_secs(3600);

#[derive(Deserialize)]
pub struct Application {
    pub id: ApplicationId,
    integration_types_config: Option<BTreeMap<String, IgnoredAny>>,
}

/// What Cygni declares of a command. Discord lists it with more fields, and omits empty ones.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
struct Registered {
    name: String,
    description: String,
    options: Vec<OptionSpec>,
    contexts: Option<Vec<u8>>,
    integration_types: Option<Vec<u8>>,
}

impl Application {
    /// A new application does, until its owner turns that off.
    fn allows_user_installs(&self) -> bool {
        self.integration_types_config.as_ref().is_none_or(|types| types.contains_key("1"))
    }

    pub fn log_links(&self) {
        let link = format!("https://discord.com/oauth2/authorize?client_id={}", self.id);
        let permissions = PERMISSIONS.bits();
        tracing::info!("invite the bot: {link}&scope=bot+applications.commands&permissions={permissions}");
        if self.allows_user_installs() {
            tracing::info!(
                "add it to your account, to play anywhere: {link}&integration_type=1&scope=applications.commands"
            );
        } else {
            tracing::info!(
                "to allow play in group DMs, tick User Install on the application's Installation page"
            );
        }
    }

    async fn try_to_register(&self, api: &Api, commands: &[CreateCommand]) -> Result<(), api::Error> {
        let route = Route::Commands { application_id: self.id };
        let wanted: Vec<Registered> =
            serde_json::from_value(serde_json::json!(commands)).expect("commands are plain data");
        let registered: Vec<Registered> = api.get(route).await.unwrap_or_default();
        if registered.len() != wanted.len() || wanted.iter().any(|command| !registered.contains(command)) {
            api.send(Call::new(Method::PUT, route).json(&commands)).await?;
            tracing::info!("registered the commands");
        }
        Ok(())
    }

    /// Registers the commands if they have changed, and keeps trying. Those that Discord has are served meanwhile.
    pub async fn register(&self, api: &Api, commands: Vec<CreateCommand>) {
        let mut installs = vec![InstallationContext::Guild];
        if self.allows_user_installs() {
            installs.push(InstallationContext::User);
        }
        let places =
            [InteractionContext::Guild, InteractionContext::BotDm, InteractionContext::PrivateChannel];
        let everywhere =
            |command: CreateCommand| command.integration_types(installs.clone()).contexts(places.into());
        let commands: Vec<_> = commands.into_iter().map(everywhere).collect();
        let mut pause = FIRST_PAUSE;
        while let Err(error) = self.try_to_register(api, &commands).await {
            tracing::warn!(%error, retry_in_seconds = pause.as_secs(), "could not register the commands");
            tokio::time::sleep(pause).await;
            pause = MAX_PAUSE.min(pause * 2);
        }
    }
}
