//! Hands each of the gateway's events to what deals with it.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use poise::{CommandInteractionType, FrameworkError, serenity_prelude as serenity};
use serenity::{FullEvent, Http, Interaction, ShardManager};

use super::flood::Weight;
use super::incoming::Incoming;
use super::{Bot, Data, Never, commands, interactions, mentions, salvage};
use crate::view::notices;

pub struct Dispatcher {
    pub bot: Arc<Bot>,
    pub http: Arc<Http>,
    pub manager: Arc<ShardManager>,
    options: poise::FrameworkOptions<Data, Never>,
    /// Poise wants a context and the bot's id with every command, even one that serenity did not dispatch.
    first_ready: OnceLock<(serenity::Context, serenity::UserId)>,
}

/// Serenity's runner and poise both need a shard manager. This one can start nothing, as its task is dropped at once.
fn idle_manager(http: &Arc<Http>) -> Result<Arc<ShardManager>> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (manager, _) = {
        let _entered = runtime.enter();
        ShardManager::new(serenity::ShardManagerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            framework: Arc::default(),
            shard_index: 0,
            shard_init: 0,
            shard_total: 0,
            ws_url: Arc::default(),
            http: http.clone(),
            intents: serenity::GatewayIntents::empty(),
            presence: None,
        })
    };
    runtime.shutdown_background();
    Ok(manager)
}

fn note_presence(bot: &Bot, event: &FullEvent) {
    match event {
        FullEvent::Ready { data_about_bot: ready } => {
            let (shard, total) = ready.shard.map_or((0, 1), |shard| (shard.id.0, shard.total));
            bot.roster.list(shard, total, ready.guilds.iter().map(|guild| guild.id.get() as i64));
            tracing::info!(shard, total, servers = ready.guilds.len(), "ready");
        }
        FullEvent::GuildCreate { guild, .. } => bot.roster.note_added(guild.id.get() as i64),
        // An outage marks a server unavailable; a removal does not.
        FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
            bot.roster.note_removed(incomplete.id.get() as i64)
        }
        FullEvent::ChannelDelete { channel, .. } => bot.roster.note_deleted_channel(channel.id.get() as i64),
        FullEvent::ThreadDelete { thread, .. } => bot.roster.note_deleted_channel(thread.id.get() as i64),
        _ => {}
    }
}

/// Whatever stopped poise from running a command, the user still gets an answer.
async fn on_error(error: FrameworkError<'_, Data, Never>) {
    let (bot, interaction) = match (&error, error.ctx()) {
        (FrameworkError::UnknownInteraction { framework, interaction, .. }, _) => {
            (framework.user_data, *interaction)
        }
        (_, Some(poise::Context::Application(context)))
            if context.interaction_type == CommandInteractionType::Command =>
        {
            (context.data(), context.interaction)
        }
        _ => return tracing::error!("an event was not handled"),
    };
    tracing::warn!(command = interaction.data.name, "a command could not be run");
    interactions::say(bot, &Incoming::of_command(interaction), notices::command_has_changed()).await;
}

impl Dispatcher {
    pub fn new(bot: Arc<Bot>, http: Http) -> Result<Self> {
        let http = Arc::new(http);
        let options = poise::FrameworkOptions {
            commands: commands::declarations(),
            on_error: |error| Box::pin(on_error(error)),
            manual_cooldowns: true,
            ..Default::default()
        };
        Ok(Self { bot, manager: idle_manager(&http)?, http, options, first_ready: OnceLock::new() })
    }

    async fn interact(&self, mut interaction: Interaction) {
        if let Interaction::Command(command) = &mut interaction {
            mentions::spell_out(&self.bot, command).await;
        }
        match &interaction {
            Interaction::Component(press) => interactions::press(&self.bot, press).await,
            Interaction::Modal(form) => interactions::form(&self.bot, form).await,
            Interaction::Autocomplete(asked)
                if !self.bot.flood.admit(asked.user.id.into(), Weight::Light).await =>
            {
                let nothing = serenity::CreateInteractionResponse::Autocomplete(Default::default());
                let _ = Box::pin(asked.create_response(&self.http, nothing)).await;
            }
            _ => {
                let Some((serenity_context, bot_id)) = self.first_ready.get() else { return };
                let framework = poise::FrameworkContext {
                    serenity_context,
                    bot_id: *bot_id,
                    options: &self.options,
                    user_data: &self.bot,
                    shard_manager: &self.manager,
                };
                Box::pin(poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction }))
                    .await;
            }
        }
    }

    /// Makes what it can of an event that serenity could not parse.
    pub fn salvage(self: &Arc<Self>, event: serenity::UnknownEvent) {
        self.bot.counts.unparsed_events.add();
        tracing::warn!(kind = event.kind, "could not parse an event");
        let id = event.value["id"].as_str().and_then(|id| id.parse().ok());
        match (event.kind.as_str(), id) {
            ("INTERACTION_CREATE", _) => self.salvage_interaction(event.value),
            ("GUILD_CREATE", Some(guild)) => self.bot.roster.note_added(guild),
            ("CHANNEL_DELETE" | "THREAD_DELETE", Some(channel)) => {
                self.bot.roster.note_deleted_channel(channel)
            }
            _ => {}
        }
    }

    fn salvage_interaction(self: &Arc<Self>, odd: serde_json::Value) {
        let dispatcher = self.clone();
        self.bot.in_flight.spawn(async move {
            match salvage::interaction(&odd) {
                Some(interaction) => dispatcher.interact(interaction).await,
                None => salvage::apologise(&dispatcher.bot.api, &odd).await,
            }
        });
    }
}

#[serenity::async_trait]
impl serenity::Framework for Dispatcher {
    async fn dispatch(&self, context: serenity::Context, event: FullEvent) {
        if let FullEvent::Ready { data_about_bot: ready } = &event {
            self.first_ready.get_or_init(|| (context, ready.user.id));
        }
        match event {
            FullEvent::InteractionCreate { interaction } => self.interact(interaction).await,
            _ => note_presence(&self.bot, &event),
        }
    }
}
