//! Discord's JSON objects, about as full as the real ones, so that parsing them costs what it would.

use serde_json::{Value, json};

use super::message::EPHEMERAL;
use super::world::{Kind, World};
use super::{APPLICATION, File, Guild, INTERACTION_TOKEN, Message, Permissions, User};

const LONG_AGO: &str = "2024-01-01T00:00:00.000000+00:00";
pub const BOT_PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

pub fn user(user: &User) -> Value {
    json!({
        "id": user.id.to_string(), "username": user.name, "global_name": user.name, "discriminator": "0",
        "avatar": null, "public_flags": 0,
    })
}

pub fn bot_user() -> Value {
    json!({ "id": APPLICATION.to_string(), "username": "Cygni", "discriminator": "0001", "avatar": null, "bot": true })
}

pub fn member(member: &User) -> Value {
    json!({
        "user": user(member), "nick": null, "roles": [], "joined_at": LONG_AGO, "deaf": false, "mute": false,
        "flags": 0, "pending": false, "permissions": member.permissions,
    })
}

pub fn application() -> Value {
    json!({
        "id": APPLICATION.to_string(), "name": "Cygni", "description": "", "icon": null, "bot_public": true,
        "bot_require_code_grant": false, "verify_key": "00", "flags": 0,
    })
}

pub fn guild(guild: Guild) -> Value {
    json!({
        "id": guild.id.to_string(), "name": "A server", "owner_id": "1", "verification_level": 0,
        "default_message_notifications": 0, "explicit_content_filter": 0, "roles": [], "emojis": [],
        "features": [], "mfa_level": 0, "system_channel_flags": 0, "premium_tier": 0, "preferred_locale": "en-US",
        "nsfw_level": 0, "stickers": [], "premium_progress_bar_enabled": false, "joined_at": LONG_AGO,
        "large": false, "unavailable": false, "member_count": 2, "voice_states": [], "members": [], "channels": [],
        "threads": [], "presences": [], "stage_instances": [], "guild_scheduled_events": [],
    })
}

pub fn attachment(file: &File, address: &str) -> Value {
    let url = format!("http://{address}/attachments/{}", file.id);
    json!({
        "id": file.id.to_string(), "filename": file.name, "size": file.bytes.len(), "url": url, "proxy_url": url,
    })
}

pub fn message(message: &Message, address: &str) -> Value {
    let attachments: Vec<_> = message.files.iter().map(|file| attachment(file, address)).collect();
    json!({
        "id": message.id.to_string(), "channel_id": message.channel.to_string(), "author": bot_user(), "type": 0,
        "content": message.content, "embeds": message.embeds, "components": message.rows,
        "attachments": attachments, "flags": if message.is_ephemeral() { EPHEMERAL } else { 0 },
        "timestamp": LONG_AGO, "edited_timestamp": null, "tts": false, "pinned": false,
        "mention_everyone": false, "mentions": [], "mention_roles": [],
    })
}

pub fn interaction(world: &World, id: u64, kind: Kind, by: &User, channel: u64, data: Value) -> Value {
    let room = &world.rooms[&channel];
    let channel = &room.channel;
    let context = match channel.guild {
        Some(_) => 0,
        None if room.is_group_dm => 2,
        None => 1,
    };
    let install = match channel.guild {
        _ if !world.has_bot(channel.id) => json!({ "1": by.id.to_string() }),
        Some(guild) => json!({ "0": guild.id.to_string() }),
        None => json!({ "0": "0" }),
    };
    let channel_type = match (channel.guild, channel.parent) {
        (None, _) if room.is_group_dm => 3,
        (None, _) => 1,
        (_, None) => 0,
        (_, Some(_)) => 11,
    };
    let mut interaction = json!({
        "id": id.to_string(), "application_id": APPLICATION.to_string(), "type": kind as u8, "version": 1,
        "token": format!("{INTERACTION_TOKEN}{id}"), "channel_id": channel.id.to_string(),
        "channel": {
            "id": channel.id.to_string(), "name": channel.name, "type": channel_type,
            "parent_id": channel.parent.map(|id| id.to_string()),
        },
        "app_permissions": room.bot_permissions, "locale": "en-US", "entitlements": [],
        "attachment_size_limit": 10 << 20, "context": context, "authorizing_integration_owners": install,
    });
    interaction["data"] = data;
    match channel.guild {
        Some(guild) => {
            interaction["guild_id"] = guild.id.to_string().into();
            interaction["member"] = member(by);
        }
        None => interaction["user"] = user(by),
    }
    interaction
}
