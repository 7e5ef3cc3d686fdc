//! The ways in which Discord can be made to misbehave.

use std::time::Duration;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::rest::{Refusal, Target};
use super::world::World;
use super::{Channel, Delivery, Discord, Message, Pending, Route};

/// What happens to a REST call in place of its usual reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// 429, with this `retry_after`.
    RateLimited(Duration),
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
}

impl Fault {
    pub(super) fn response(self) -> Option<Response> {
        Some(match self {
            Self::RateLimited(wait) => {
                let wait = wait.as_secs_f64();
                let body =
                    json!({ "message": "You are being rate limited.", "retry_after": wait, "global": false });
                let headers = [(header::RETRY_AFTER, wait.ceil().to_string())];
                (StatusCode::TOO_MANY_REQUESTS, headers, Json(body)).into_response()
            }
            Self::ServerError | Self::ServerErrorAfterApplying => {
                (StatusCode::BAD_GATEWAY, "<html>502 Bad Gateway</html>").into_response()
            }
            Self::Forbidden => Refusal::new(403, 50013, "Missing Permissions").into_response(),
            Self::Hang | Self::Delay(_) => return None,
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

    /// A moderator deletes a message.
    pub fn delete(&self, message: &Message) {
        self.world().room(message.channel).messages.retain(|other| other.id != message.id);
    }

    /// Archives a thread: its messages cannot be edited until something is posted there.
    pub fn archive(&self, thread: &Channel) {
        self.world().room(thread.id).archived = true;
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
