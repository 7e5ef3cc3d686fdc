//! Discord's documented limits on what a bot sends.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::message::Row;
use super::{Choice, Component, Embed, Message, Modal};

type Verdict = Result<(), String>;

fn within(what: &str, size: usize, limits: RangeInclusive<usize>) -> Verdict {
    if limits.contains(&size) { Ok(()) } else { Err(format!("{what}: {size} is outside {limits:?}")) }
}

fn length(what: &str, text: &str, limits: RangeInclusive<usize>) -> Verdict {
    within(what, text.trim().chars().count(), limits)
}

fn distinct<'a>(what: &str, mut items: impl Iterator<Item = &'a str>) -> Verdict {
    let mut seen = HashSet::new();
    items.find(|item| !seen.insert(*item)).map_or(Ok(()), |item| Err(format!("{what} {item:?} stands twice")))
}

pub fn message(message: &Message) -> Verdict {
    if message.content.trim().is_empty()
        && message.embeds.is_empty()
        && message.rows.is_empty()
        && message.files.is_empty()
    {
        return Err("the message is empty".into());
    }
    length("content", &message.content, 0..=2000)?;
    within("embeds", message.embeds.len(), 0..=10)?;
    message.embeds.iter().try_for_each(embed)?;
    let text = message.embeds.iter().flat_map(Embed::texts).map(|text| text.chars().count()).sum();
    within("text of all embeds", text, 0..=6000)?;
    within("files", message.files.len(), 0..=10)?;
    message.files.iter().try_for_each(|file| within("file size", file.bytes.len(), 0..=10 << 20))?;
    for image in message.embeds.iter().flat_map(|embed| [&embed.image, &embed.thumbnail]).flatten() {
        if !message.files.iter().any(|file| image.url == format!("attachment://{}", file.name)) {
            return Err(format!("{} is not attached", image.url));
        }
    }
    within("rows", message.rows.len(), 0..=5)?;
    rows(&message.rows)
}

fn embed(embed: &Embed) -> Verdict {
    if embed.texts().next().is_none() && embed.image.is_none() {
        return Err("an embed is empty".into());
    }
    length("embed title", &embed.title, 0..=256)?;
    length("embed description", &embed.description, 0..=4096)?;
    within("embed fields", embed.fields.len(), 0..=25)?;
    for field in &embed.fields {
        length("field name", &field.name, 0..=256)?;
        length("field value", &field.value, 0..=1024)?;
    }
    embed.footer.iter().try_for_each(|footer| length("footer", &footer.text, 0..=2048))?;
    embed.author.iter().try_for_each(|author| length("author", &author.name, 0..=256))
}

fn rows(rows: &[Row]) -> Verdict {
    for row in rows {
        let all_buttons = row.components.iter().all(|component| component.kind == Component::BUTTON);
        within("components in a row", row.components.len(), 1..=if all_buttons { 5 } else { 1 })?;
    }
    let components = rows.iter().flat_map(|row| &row.components);
    components.clone().try_for_each(component)?;
    distinct("custom id", components.filter(|each| each.url.is_none()).map(|each| each.custom_id.as_str()))
}

fn component(component: &Component) -> Verdict {
    if component.url.is_none() {
        length("custom id", &component.custom_id, 1..=100)?;
    }
    let placeholder = component.placeholder.as_deref().unwrap_or_default();
    match component.kind {
        Component::BUTTON => length("button label", &component.label, component.emoji.is_none().into()..=80),
        Component::MENU => {
            length("menu placeholder", placeholder, 0..=150)?;
            within("menu options", component.options.len(), 1..=25)?;
            for option in &component.options {
                length("option label", &option.label, 1..=100)?;
                length("option value", &option.value, 1..=100)?;
                length("option description", option.description.as_deref().unwrap_or_default(), 0..=100)?;
            }
            distinct("option value", component.options.iter().map(|option| option.value.as_str()))
        }
        Component::INPUT => {
            length("input label", &component.label, 1..=45)?;
            length("input placeholder", placeholder, 0..=100)?;
            length("input value", component.value.as_deref().unwrap_or_default(), 0..=4000)
        }
        other => Err(format!("component type {other} is not modelled")),
    }
}

pub fn modal(modal: &Modal) -> Verdict {
    length("modal id", &modal.custom_id, 1..=100)?;
    length("modal title", &modal.title, 1..=45)?;
    within("modal inputs", modal.rows.len(), 1..=5)?;
    rows(&modal.rows)
}

pub fn choices(choices: &[Choice]) -> Verdict {
    within("choices", choices.len(), 0..=25)?;
    choices.iter().try_for_each(|choice| {
        length("choice name", &choice.name, 1..=100)?;
        length("choice value", choice.value.as_str().unwrap_or_default(), 0..=100)
    })
}

pub fn commands(commands: &[Value]) -> Verdict {
    within("commands", commands.len(), 0..=100)?;
    named(commands)
}

/// Commands, subcommands and options follow the same rules.
fn named(items: &[Value]) -> Verdict {
    distinct("name", items.iter().filter_map(|item| item["name"].as_str()))?;
    if !items.is_sorted_by_key(|item| item["required"] != true) {
        return Err("a required option follows an optional one".into());
    }
    for item in items {
        let name = item["name"].as_str().unwrap_or_default();
        length("name", name, 1..=32)?;
        if name.chars().any(|c| c.is_uppercase() || !(c.is_alphanumeric() || "-_'".contains(c))) {
            return Err(format!("{name:?} is not a valid name"));
        }
        length(&format!("description of {name}"), item["description"].as_str().unwrap_or_default(), 1..=100)?;
        let listed: Vec<Choice> = serde_json::from_value(item["choices"].clone()).unwrap_or_default();
        if !listed.is_empty() && item["autocomplete"] == true {
            return Err(format!("{name} has both choices and autocomplete"));
        }
        choices(&listed)?;
        let options = super::commands::options_of(item);
        within(&format!("options of {name}"), options.len(), 0..=25)?;
        named(options)?;
    }
    Ok(())
}

/// The users whom a message notifies, or an error if it reaches a role or everyone.
/// `by_default` is what Discord parses on this route when the bot sends no `allowed_mentions`.
pub fn pings(message: &Message, by_default: &[&str]) -> Result<Vec<u64>, String> {
    let allowed = message.allowed_mentions.as_ref();
    let parses =
        |kind| allowed.map_or(by_default.contains(&kind), |allowed| allowed.parse.iter().any(|k| k == kind));
    let mentioned = |opening| {
        (message.content.split(opening).skip(1))
            .filter_map(|rest: &str| rest.trim_start_matches('!').split_once('>')?.0.parse::<u64>().ok())
    };
    if parses("everyone") && ["@everyone", "@here"].iter().any(|all| message.content.contains(all)) {
        return Err("the message pings everyone".into());
    }
    if mentioned("<@&")
        .any(|id| parses("roles") || allowed.is_some_and(|a| a.roles.iter().any(|r| r.get() == id)))
    {
        return Err("the message pings a role".into());
    }
    let is_listed = |id| allowed.is_some_and(|allowed| allowed.users.iter().any(|user| user.get() == id));
    Ok(mentioned("<@").filter(|&id| parses("users") || is_listed(id)).collect())
}
