//! Interactions that serenity cannot parse.
//!
//! One odd value fails the whole event, even in a field that Cygni never reads, such as an avatar's decoration. So
//! the interaction is built again from only the fields that it does read.

use poise::serenity_prelude::http::Route;
use poise::serenity_prelude::{self as serenity, Interaction, InteractionId};
use reqwest::Method;
use serde::Serialize;
use serde_json::{Value, json};

use super::api::{Api, Call};
use super::layout;
use super::markup::Ink;
use super::payload::{self, Callback};
use crate::view::notices;

/// A blank object, with the named fields of `odd` where it has them.
fn keep(blank: impl Serialize, odd: &Value, fields: &[&str]) -> Value {
    let mut plain = json!(blank);
    for &field in fields {
        if !odd[field].is_null() {
            plain[field] = odd[field].clone();
        }
    }
    plain
}

fn user(odd: &Value) -> Value {
    keep(json!({}), odd, &["id", "username", "global_name"])
}

fn attachment(odd: &Value) -> Value {
    keep(json!({ "proxy_url": "" }), odd, &["id", "filename", "size", "url"])
}

/// Makes each value of an object plain.
fn each(odd: &Value, plain: fn(&Value) -> Value) -> Value {
    let entries = odd.as_object().into_iter().flatten();
    Value::Object(entries.map(|(id, value)| (id.clone(), plain(value))).collect())
}

pub fn interaction(odd: &Value) -> Option<Interaction> {
    let blank = json!({ "version": 1, "locale": "", "entitlements": [], "attachment_size_limit": 0 });
    let fields = ["id", "application_id", "type", "token", "data", "guild_id", "channel_id"];
    let mut plain = keep(blank, odd, &fields);
    plain = keep(plain, odd, &["context", "app_permissions", "authorizing_integration_owners"]);
    if odd["member"].is_object() {
        plain["member"] = keep(serenity::Member::default(), &odd["member"], &["nick", "permissions"]);
        plain["member"]["user"] = user(&odd["member"]["user"]);
    } else {
        plain["user"] = user(&odd["user"]);
    }
    if odd["message"].is_object() {
        plain["message"] = keep(serenity::Message::default(), &odd["message"], &["id", "flags"]);
    }
    if let Some(resolved) = plain["data"].get_mut("resolved") {
        *resolved = json!({
            "users": each(&resolved["users"], user),
            "attachments": each(&resolved["attachments"], attachment),
        });
    }
    serde_json::from_value(plain).ok()
}

/// Answers an interaction of which nothing else can be made.
pub async fn apologise(api: &Api, odd: &Value) {
    let Ok(interaction_id) = serde_json::from_value::<InteractionId>(odd["id"].clone()) else { return };
    let Some(token) = odd["token"].as_str() else { return };
    let page = layout::last_page(notices::unreadable(), Ink::Unicode);
    let call = Call::new(Method::POST, Route::InteractionResponse { interaction_id, token });
    if let Err(error) = api.send(call.json(&Callback { kind: 4, data: payload::post(&page) })).await {
        tracing::warn!(%error, "a call to Discord failed");
    }
}
