//! Mentions and a server's emojis in typed text. Discord sends them as ids, and they are kept as names.

use std::sync::LazyLock;
use std::time::Duration;

use poise::serenity_prelude::{CommandDataOption, CommandDataOptionValue, CommandInteraction};
use regex::{Captures, Regex};

use super::Bot;
use super::incoming::Incoming;
use crate::campaign::{Campaign, PlayerId};
use crate::view::notices::{SOME_CHANNEL, SOME_ROLE, SOMEONE};

/// How long a name is worth waiting for the database.
const TIMEOUT: Duration = Duration::from_millis(300);

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"<(?:(?P<kind>@!?|@&|#)(?P<id>[0-9]+)|a?(?P<emoji>:\w+:)[0-9]+|(?P<command>/[\w -]+):[0-9]+)>";
    Regex::new(pattern).expect("a valid pattern")
});

fn marked_texts<'a>(options: &'a mut [CommandDataOption], found: &mut Vec<&'a mut String>) {
    for option in options {
        match &mut option.value {
            CommandDataOptionValue::String(text) if text.contains('<') && MARKUP.is_match(text) => {
                found.push(text)
            }
            CommandDataOptionValue::SubCommand(options) => marked_texts(options, found),
            _ => {}
        }
    }
}

fn user_name<'a>(
    id: u64,
    command: &'a CommandInteraction,
    campaign: Option<&'a Campaign>,
) -> Option<&'a str> {
    let resolved = &command.data.resolved;
    let nickname =
        resolved.members.iter().find(|(user, _)| user.get() == id).and_then(|(_, it)| it.nick.as_deref());
    let seated = || Some(campaign?.game.seating.of(PlayerId(id))?.name.as_str());
    let mut users = resolved.users.values().chain([&command.user]);
    nickname.or_else(seated).or_else(|| Some(users.find(|user| user.id.get() == id)?.display_name()))
}

fn name(markup: &Captures, command: &CommandInteraction, campaign: Option<&Campaign>) -> String {
    if let Some(plain) = markup.name("emoji").or(markup.name("command")) {
        return plain.as_str().to_owned();
    }
    let id: u64 = markup["id"].parse().unwrap_or_default();
    let resolved = &command.data.resolved;
    match &markup["kind"] {
        "#" => {
            let channel =
                resolved.channels.values().chain(&command.channel).find(|channel| channel.id.get() == id);
            format!("#{}", channel.and_then(|channel| channel.name.as_deref()).unwrap_or(SOME_CHANNEL))
        }
        "@&" => {
            let role = resolved.roles.values().find(|role| role.id.get() == id);
            format!("@{}", role.map_or(SOME_ROLE, |role| &role.name))
        }
        _ => format!("@{}", user_name(id, command, campaign).unwrap_or(SOMEONE)),
    }
}

/// Puts names in place of the ids in every text option.
pub async fn spell_out(bot: &Bot, command: &mut CommandInteraction) {
    let mut options = std::mem::take(&mut command.data.options);
    let mut texts = Vec::new();
    marked_texts(&mut options, &mut texts);
    // Discord need not say who is mentioned, but the campaign knows its players.
    let mut loaded = None;
    if command.data.resolved.users.is_empty() && texts.iter().any(|text| text.contains("<@")) {
        let place = Incoming::of_command(command).caller.place;
        if let Ok(Ok(current)) = tokio::time::timeout(TIMEOUT, Box::pin(bot.service.current(place))).await {
            loaded = current;
        }
    }
    let campaign = loaded.as_ref().map(|loaded| &*loaded.campaign);
    for text in texts {
        *text = MARKUP.replace_all(text, |markup: &Captures| name(markup, command, campaign)).into_owned();
    }
    command.data.options = options;
}
