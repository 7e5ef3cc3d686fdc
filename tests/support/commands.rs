//! Turns what a user types into a command's payload, by the definitions that the bot registered.

use serde_json::{Value, json};

use super::world::World;
use super::{Channel, Permissions, User, payloads};

const SUBCOMMAND: u64 = 1;
const GROUP: u64 = 2;
const STRING: u64 = 3;
const INTEGER: u64 = 4;
const BOOLEAN: u64 = 5;
const USER: u64 = 6;
const NUMBER: u64 = 10;
const ATTACHMENT: u64 = 11;

pub fn options_of(definition: &Value) -> &[Value] {
    definition["options"].as_array().map_or(&[], Vec::as_slice)
}

fn find<'a>(definitions: &'a [Value], name: &str) -> Result<&'a Value, String> {
    definitions.iter().find(|definition| definition["name"] == name).ok_or_else(|| {
        let known: Vec<_> = definitions.iter().filter_map(|definition| definition["name"].as_str()).collect();
        format!("there is no {name:?}, only {known:?}")
    })
}

fn is_command(definition: &Value) -> bool {
    definition["type"] == SUBCOMMAND || definition["type"] == GROUP
}

/// The full name of everything that can be run, such as `gm undo`.
pub fn runnable(definitions: &[Value]) -> Vec<String> {
    let mut names = Vec::new();
    for definition in definitions {
        let name = definition["name"].as_str().unwrap_or_default();
        match options_of(definition) {
            inner if inner.iter().any(is_command) => {
                names.extend(runnable(inner).iter().map(|rest| format!("{name} {rest}")));
            }
            _ => names.push(name.to_owned()),
        }
    }
    names
}

/// A command as typed. While it is being completed, the last option has the focus.
pub struct Typed<'a> {
    pub command: &'a str,
    pub options: &'a [(&'a str, &'a str)],
    pub completing: bool,
}

impl Typed<'_> {
    /// The interaction's `data`, or why Discord's app would not send it.
    pub fn data(&self, world: &World, user: &User, channel: &Channel) -> Result<Value, String> {
        let mut path: Vec<&Value> = Vec::new();
        for word in self.command.trim_start_matches('/').split_whitespace() {
            path.push(find(path.last().map_or(&world.commands, |parent| options_of(parent)), word)?);
        }
        let (top, inner) = path.split_first().ok_or("no command is named")?;
        may_use(top, user, channel)?;

        let definitions = options_of(inner.last().unwrap_or(top));
        for definition in definitions {
            let is_given = self.options.iter().any(|(name, _)| definition["name"] == *name);
            if is_command(definition) || (definition["required"] == true && !is_given && !self.completing) {
                return Err(format!("it needs more, such as {}", definition["name"]));
            }
        }
        let mut resolved = json!({});
        let mut options = Vec::new();
        for (index, &(name, text)) in self.options.iter().enumerate() {
            let definition = find(definitions, name)?;
            let mut option = json!({ "name": name, "type": definition["type"], "value": text });
            if !self.completing || index + 1 < self.options.len() {
                option["value"] = value(world, channel, definition, text, &mut resolved)?;
            } else if definition["autocomplete"] == true {
                option["focused"] = true.into();
            } else {
                return Err(format!("{name} has no autocomplete"));
            }
            options.push(option);
        }
        for level in inner.iter().rev() {
            options = vec![json!({ "name": level["name"], "type": level["type"], "options": options })];
        }
        Ok(
            json!({ "id": top["id"], "name": top["name"], "type": 1, "options": options, "resolved": resolved }),
        )
    }
}

fn may_use(command: &Value, user: &User, channel: &Channel) -> Result<(), String> {
    let context = json!(u8::from(channel.guild.is_none()));
    if command["contexts"].as_array().is_some_and(|contexts| !contexts.contains(&context))
        || (channel.guild.is_none() && command["dm_permission"] == false)
    {
        return Err("it is not offered in this kind of channel".into());
    }
    let needed = command["default_member_permissions"].as_str().and_then(|bits| bits.parse().ok());
    let needed = Permissions::from_bits_truncate(needed.unwrap_or(0));
    if channel.guild.is_some() && !user.permissions.contains(needed) {
        return Err(format!("it is hidden from those without {needed}"));
    }
    Ok(())
}

fn value(
    world: &World,
    channel: &Channel,
    definition: &Value,
    text: &str,
    resolved: &mut Value,
) -> Result<Value, String> {
    if let Some(choices) = definition["choices"].as_array().filter(|choices| !choices.is_empty()) {
        let is_meant = |choice: &&Value| {
            choice["value"] == text
                || choice["name"].as_str().is_some_and(|name| name.eq_ignore_ascii_case(text))
        };
        return Ok(choices.iter().find(is_meant).map_or_else(|| find(choices, text), Ok)?["value"].clone());
    }
    let bounded = |size: f64, least: &str, most: &str| {
        let (least, most) = (definition[least].as_f64(), definition[most].as_f64());
        let fits = least.is_none_or(|least| size >= least) && most.is_none_or(|most| size <= most);
        fits.then_some(()).ok_or_else(|| format!("{} is outside {least:?} to {most:?}", definition["name"]))
    };
    match definition["type"].as_u64().unwrap_or_default() {
        STRING if !(1..=6000).contains(&text.chars().count()) => {
            Err("a text is 1 to 6,000 characters".into())
        }
        STRING => bounded(text.chars().count() as f64, "min_length", "max_length").map(|()| text.into()),
        INTEGER | NUMBER => {
            let number: serde_json::Number = text.parse().map_err(|_| format!("{text:?} is not a number"))?;
            bounded(number.as_f64().unwrap_or_default(), "min_value", "max_value").map(|()| number.into())
        }
        BOOLEAN => text.parse::<bool>().map(Value::from).map_err(|error| error.to_string()),
        USER => {
            let user = world.users.get(text).ok_or_else(|| format!("no user is called {text:?}"))?;
            let id = user.id.to_string();
            resolved["users"][&id] = payloads::user(user);
            if channel.guild.is_some() {
                resolved["members"][&id] = payloads::member(user);
            }
            Ok(id.into())
        }
        ATTACHMENT => {
            let file = world.uploads.iter().rfind(|file| file.name == text);
            let file = file.ok_or_else(|| format!("{text:?} has not been uploaded"))?;
            let id = file.id.to_string();
            resolved["attachments"][&id] = payloads::attachment(file, &world.address);
            Ok(id.into())
        }
        other => Err(format!("option type {other} is not modelled")),
    }
}
