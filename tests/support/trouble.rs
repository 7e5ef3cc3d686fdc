//! The ways in which Discord can be made to misbehave.

use std::time::Duration;

use axum::Json;
use axum::extract::ws::Message as Frame;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::rest::{Refusal, Target};
use super::world::World;
use super::{Channel, Delivery, Discord, Message, Pending, Permissions, Route};

/// What happens to a REST call in place of its usual reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// 429, with this `retry_after`.
    RateLimited(Duration),
    /// The same, for all of the bot's routes.
    GloballyLimited(Duration),
    /// The same from Discord's firewall, with HTML for a body.
    Firewalled(Duration),
    /// 502, with a proxy's HTML for a body.
    ServerError,
    /// The same, though the call took effect.
    ServerErrorAfterApplying,
    /// 403.
    Forbidden,
    /// No reply, ever.
    Hang,
    /// The usual reply, late.
    Delay(Duration),
    /// The call takes effect at once, and only its reply is late.
    SlowReceipt(Duration),
}

impl Fault {
    pub(super) fn response(self) -> Option<Response> {
        Some(match self {
            Self::RateLimited(wait) | Self::GloballyLimited(wait) => {
                let global = matches!(self, Self::GloballyLimited(_));
                let wait = wait.as_secs_f64();
                let body = json!({ "message": "You are being rate limited.", "retry_after": wait, "global": global });
                let headers = [(header::RETRY_AFTER, wait.ceil().to_string())];
                (StatusCode::TOO_MANY_REQUESTS, headers, Json(body)).into_response()
            }
            Self::Firewalled(wait) => {
                let headers = [(header::RETRY_AFTER, wait.as_secs().to_string())];
                (StatusCode::TOO_MANY_REQUESTS, headers, "<html>1015</html>").into_response()
            }
            Self::ServerError | Self::ServerErrorAfterApplying => {
                (StatusCode::BAD_GATEWAY, "<html>502 Bad Gateway</html>").into_response()
            }
            Self::Forbidden => Refusal::new(403, 50013, "Missing Permissions").into_response(),
            Self::Hang | Self::Delay(_) | Self::SlowReceipt(_) => return None,
        })
    }
}

impl World {
    pub fn take_fault(&mut self, route: Route, target: Target) -> Option<Fault> {
        let (_, fault, left) = self.faults.iter_mut().find(|(on, _, left)| *on == route && *left > 0)?;
        *left -= 1;
        if let Some(exchange) = target.interaction.and_then(|id| self.exchanges.get_mut(&id)) {
            exchange.progress.troubled = true;
        }
        Some(*fault)
    }
}

impl Discord {
    /// Spoils the next `times` calls on a route.
    pub fn inject(&self, route: Route, fault: Fault, times: usize) {
        self.world().faults.push((route, fault, times));
    }

    pub fn clear_faults(&self) {
        self.world().faults.clear();
    }

    /// Every REST call takes this long from now on.
    pub fn set_latency(&self, latency: Duration) {
        self.world().latency = latency;
    }

    /// Starts a Discord whose clock is behind the host's.
    pub fn start_with_clock_lag(lag: Duration) -> Self {
        let discord = Self::start();
        discord.world().clock_lag = lag;
        discord
    }

    /// Rewrites every interaction from now on.
    pub fn tamper(&self, rewrite: fn(&mut serde_json::Value)) {
        self.world().tamper = Some(rewrite);
    }

    pub fn deny_bot(&self, channel: &Channel, permissions: Permissions) {
        self.world().room(channel.id).bot_permissions -= permissions;
    }

    /// Spoils the next attempt to connect to the gateway.
    pub fn spoil_handshake(&self, fault: Fault) {
        self.world().gateway.bad_handshakes.push(fault);
    }

    /// Answers every session start with opcode 9, or stops doing so.
    pub fn refuse_sessions(&self, refuses: bool) {
        self.world().gateway.refuses_sessions = refuses;
    }

    pub fn use_up_session_starts(&self, are_used_up: bool) {
        self.world().gateway.has_no_starts_left = are_used_up;
    }

    /// Sends text, as it stands, on every gateway connection.
    pub fn send_frame(&self, text: &str) {
        self.world().gateway.send_all(&Frame::text(text));
    }

    pub fn close_sockets_without_a_code(&self) {
        self.world().gateway.send_all(&Frame::Close(None));
    }

    /// A moderator deletes a message.
    pub fn delete(&self, message: &Message) {
        self.world().room(message.channel).messages.retain(|other| other.id != message.id);
    }

    /// Archives a thread: its messages cannot be edited until something is posted there.
    pub fn archive(&self, thread: &Channel) {
        self.world().room(thread.id).archived = true;
    }

    /// As on Discord, no event says that a channel's threads have gone with it.
    pub fn delete_channel(&self, channel: &Channel) {
        let (event, kind) =
            if channel.parent.is_some() { ("THREAD_DELETE", 11) } else { ("CHANNEL_DELETE", 0) };
        let data = serde_json::json!({
            "id": channel.id.to_string(), "type": kind, "name": channel.name,
            "guild_id": channel.guild.map(|guild| guild.id.to_string()),
            "parent_id": channel.parent.map(|id| id.to_string()),
        });
        self.world().gateway.dispatch(channel.guild, event, &data.to_string());
    }

    /// Ends the life of every interaction token issued so far.
    pub fn expire_tokens(&self) {
        for exchange in self.world().exchanges.values_mut() {
            exchange.progress.expired = true;
            exchange.progress.troubled = true;
        }
    }

    /// Cuts every gateway connection. Events from now on wait for the bot to resume.
    pub fn drop_sockets(&self) {
        self.world().gateway.cut_all();
    }

    /// Closes every gateway connection with one of Discord's close codes.
    pub fn close_sockets(&self, code: u16) {
        self.world().gateway.close_all(code, "");
    }

    /// Cuts every gateway connection, and refuses to resume them. Events are lost until the bot identifies again.
    pub fn end_sessions(&self) {
        self.world().gateway.end_all();
    }

    /// The bot's token is reset in the developer portal: the gateway closes, and nothing accepts it again.
    pub fn revoke_token(&self) {
        let mut world = self.world();
        world.is_token_revoked = true;
        world.gateway.close_all(4004, "Authentication failed.");
    }

    /// Sends an interaction again, however old: a late or second answer is then no violation.
    pub fn redeliver(&self, id: u64) -> Pending<'_> {
        self.world().exchange(id).progress.troubled = true;
        self.deliver(id)
    }

    pub fn set_delivery(&self, delivery: Delivery) {
        self.world().gateway.delivery = delivery;
    }

    /// Sets the number of shards that `/gateway/bot` recommends.
    pub fn recommend_shards(&self, count: u64) {
        self.world().gateway.recommended_shards = count;
    }
}
