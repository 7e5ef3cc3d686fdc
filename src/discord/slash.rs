//! Slash commands as poise knows them, made from the one table of commands.

use poise::serenity_prelude as serenity;
use poise::{ApplicationContext, BoxFuture, CommandParameter, CommandParameterChoice, FrameworkError};
use serenity::{
    AutocompleteChoice, CommandOptionType, CreateAutocompleteResponse, CreateCommandOption, ResolvedValue,
    Unresolved,
};

use super::flood::Weight;
use super::incoming::Incoming;
use super::{Data, Never, interactions};
use crate::campaign::PlayerId;
use crate::commands::{self, GROUPS, Given, Kind, Opt, Spec, Upload, Value};
use crate::view::{Message, notices};

/// No option has any use for more. A list of twenty foes is the longest.
const MAX_TYPED: u16 = 2000;
/// Autocomplete cannot be deferred.
const SUGGESTION_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(2);

type Context<'a> = ApplicationContext<'a, Data, Never>;

fn parameter(option: &Opt) -> CommandParameter<Data, Never> {
    let type_setter: fn(CreateCommandOption) -> CreateCommandOption = match option.kind {
        Kind::Text | Kind::Suggested(_) => {
            |option| option.kind(CommandOptionType::String).max_length(MAX_TYPED)
        }
        Kind::Choice(_) | Kind::Number => |option| option.kind(CommandOptionType::Integer),
        Kind::Switch => |option| option.kind(CommandOptionType::Boolean),
        Kind::Player => |option| option.kind(CommandOptionType::User),
        Kind::File => |option| option.kind(CommandOptionType::Attachment),
    };
    let names = if let Kind::Choice(names) = option.kind { names } else { &[] };
    let choice = |&name: &&'static str| CommandParameterChoice {
        name: name.into(),
        localizations: Default::default(),
        __non_exhaustive: (),
    };
    CommandParameter {
        name: option.name.into(),
        name_localizations: Default::default(),
        description: Some(option.about.into()),
        description_localizations: Default::default(),
        required: option.required,
        channel_types: None,
        choices: names.iter().map(choice).collect(),
        type_setter: Some(type_setter),
        autocomplete_callback: matches!(option.kind, Kind::Suggested(_)).then_some(suggest),
        __non_exhaustive: (),
    }
}

fn command(name: &'static str, about: &'static str) -> poise::Command<Data, Never> {
    poise::Command {
        name: name.into(),
        description: Some(about.into()),
        slash_action: Some(run),
        ..Default::default()
    }
}

pub fn commands() -> Vec<poise::Command<Data, Never>> {
    let mut commands: Vec<_> = GROUPS.iter().map(|&(name, about)| command(name, about)).collect();
    for spec in commands::all() {
        let (group, name) = spec.name.split_once(' ').unwrap_or(("", spec.name));
        let parameters = spec.options.iter().map(parameter).collect();
        let leaf = poise::Command { parameters, custom_data: Box::new(spec), ..command(name, spec.about) };
        match commands.iter_mut().find(|command| command.name == group) {
            Some(group) => group.subcommands.push(leaf),
            None => commands.push(leaf),
        }
    }
    commands
}

fn spec(context: Context) -> Option<&'static Spec> {
    context.command().custom_data.downcast_ref().copied()
}

fn given(spec: &Spec, context: Context) -> Given {
    let read = |argument: &serenity::ResolvedOption| {
        let option = spec.options.iter().find(|option| option.name == argument.name)?;
        let value = match (&argument.value, option.kind) {
            (ResolvedValue::Integer(index), Kind::Choice(names)) => {
                Value::Text((*names.get(*index as usize)?).into())
            }
            (ResolvedValue::Integer(number), _) => Value::Number(*number),
            (ResolvedValue::String(typed), _) => Value::Text((*typed).into()),
            (ResolvedValue::Boolean(on), _) => Value::Switch(*on),
            (ResolvedValue::User(user, _), _) => Value::Player(PlayerId(user.id.get())),
            (ResolvedValue::Unresolved(Unresolved::User(id)), _) => Value::Player(PlayerId(id.get())),
            (ResolvedValue::Attachment(file), _) => Value::File(Upload {
                name: file.filename.clone(),
                bytes: file.size as usize,
                url: file.url.clone(),
            }),
            _ => return None,
        };
        Some((option.name, value))
    };
    Given(context.args.iter().filter_map(read).collect())
}

fn run(context: Context<'_>) -> BoxFuture<'_, Result<(), FrameworkError<'_, Data, Never>>> {
    Box::pin(async move {
        let (bot, incoming) = (context.data(), Incoming::of_command(context.interaction));
        match spec(context).map_or_else(|| Err(OUT_OF_DATE.into()), |spec| spec.build(&given(spec, context)))
        {
            Ok(command) => interactions::command(bot, &incoming, command).await,
            Err(fault) => interactions::say(bot, &incoming, Message::aside(fault)).await,
        }
        Ok(())
    })
}

fn suggest<'a>(context: Context<'a>, typed: &'a str) -> BoxFuture<'a, CreateAutocompleteResponse> {
    Box::pin(async move {
        let offers = async {
            let spec = spec(context)?;
            let focused = context
                .args
                .iter()
                .find(|argument| matches!(argument.value, ResolvedValue::Autocomplete { .. }))?;
            let Kind::Suggested(what) = spec.options.iter().find(|option| option.name == focused.name)?.kind
            else {
                return None;
            };
            let caller = Incoming::of_command(context.interaction).caller;
            if !context.data().flood.admit(caller.player.id, Weight::Light).await {
                return None;
            }
            Some(context.data().service.suggest(&caller, what, &given(spec, context), typed).await)
        };
        let offers =
            tokio::time::timeout(SUGGESTION_TIMEOUT, offers).await.ok().flatten().unwrap_or_default();
        CreateAutocompleteResponse::new().set_choices(
            offers.into_iter().map(|(label, value)| AutocompleteChoice::new(label, value)).collect(),
        )
    })
}

const OUT_OF_DATE: &str = "That command has changed. Restart Discord to get the new list, and try again.";

/// Whatever stopped poise from running a command, the user still gets an answer.
pub async fn on_error(error: FrameworkError<'_, Data, Never>) {
    let (bot, interaction) = match (&error, error.ctx()) {
        (FrameworkError::UnknownInteraction { framework, interaction, .. }, _) => {
            (framework.user_data, *interaction)
        }
        (_, Some(poise::Context::Application(context)))
            if context.interaction_type == poise::CommandInteractionType::Command =>
        {
            (context.data(), context.interaction)
        }
        _ => return tracing::error!("an event was not handled"),
    };
    tracing::warn!(command = interaction.data.name, "a command could not be run");
    interactions::say(bot, &Incoming::of_command(interaction), notices::command_has_changed()).await;
}
