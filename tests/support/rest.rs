//! The REST API: routing, authorisation, request bodies and the log of calls.

use std::time::Instant;

use axum::Json;
use axum::body::{Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::message::Draft;
use super::world::{Shared, World};
use super::{APPLICATION, Fault, File, INTERACTION_TOKEN, TOKEN, limits, payloads};

const LARGEST_REQUEST: usize = 25 << 20;

/// A kind of REST call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Gateway,
    GatewayBot,
    CurrentUser,
    Application,
    ListCommands,
    SetCommands,
    ListEmojis,
    CreateEmoji,
    /// The first answer to an interaction.
    Callback,
    FollowUp,
    /// Reading the original answer or a follow-up, with the interaction's token.
    GetReply,
    EditReply,
    DeleteReply,
    /// Posting in a channel with the bot's own token.
    CreateMessage,
    EditMessage,
    ListMessages,
    /// Fetching a user's upload.
    Download,
    Unknown,
}

/// One REST call that the bot made.
#[derive(Clone, Debug)]
pub struct Call {
    pub route: Route,
    pub interaction: Option<u64>,
    pub channel: Option<u64>,
    /// None if it was left hanging.
    pub status: Option<u16>,
    pub at: Instant,
}

/// What a path names. A message of `None` is the original answer.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub interaction: Option<u64>,
    pub channel: Option<u64>,
    pub message: Option<u64>,
    /// From the query: list only later messages.
    pub after: u64,
    /// From the query: a first answer wants its message back.
    pub with_response: bool,
}

/// An error reply, and the rule that was broken if the bot is to blame.
pub struct Refusal {
    status: u16,
    code: u32,
    text: String,
    is_violation: bool,
}

pub type Outcome = Result<Response, Refusal>;

impl Refusal {
    pub fn new(status: u16, code: u32, text: impl Into<String>) -> Self {
        Self { status, code, text: text.into(), is_violation: false }
    }

    pub fn violation_if(self, is_violation: bool) -> Self {
        Self { is_violation, ..self }
    }

    pub fn invalid(text: impl ToString) -> Self {
        Self::new(400, 50035, text.to_string()).violation_if(true)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap();
        (status, Json(json!({ "code": self.code, "message": self.text }))).into_response()
    }
}

/// A request's JSON and files.
pub struct Body {
    json: Bytes,
    pub files: Vec<File>,
}

impl Body {
    fn new(world: &mut World, headers: &HeaderMap, bytes: Bytes) -> Self {
        let content_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let Some((_, boundary)) = content_type.and_then(|value| value.split_once("boundary=")) else {
            return Self { json: bytes, files: Vec::new() };
        };
        let boundary = regex::escape(boundary);
        let boundary = regex::bytes::Regex::new(&format!("(^|\r\n)--{boundary}")).unwrap();
        let mut body = Self { json: Bytes::new(), files: Vec::new() };
        for part in boundary.split(&bytes) {
            let Some(gap) = part.windows(4).position(|window| window == b"\r\n\r\n") else { continue };
            let (head, content) = (String::from_utf8_lossy(&part[..gap]), bytes.slice_ref(&part[gap + 4..]));
            match head.split_once("filename=\"").and_then(|(_, rest)| rest.split_once('"')) {
                Some((name, _)) => {
                    body.files.push(File { id: world.next_id(), name: name.into(), bytes: content })
                }
                None => body.json = content,
            }
        }
        body
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_slice(&self.json).map_err(Refusal::invalid)
    }

    pub fn draft(self) -> Result<Draft, Refusal> {
        let draft: Draft = self.parse()?;
        Ok(Draft { files: self.files, ..draft })
    }
}

fn route(method: &str, path: &str) -> (Route, Target) {
    let path = path.strip_prefix("/api/v10").unwrap_or(path);
    let parts: Vec<_> = path.split('/').skip(1).collect();
    let by_token = |token: &str, message: &str| Target {
        interaction: token.strip_prefix(INTERACTION_TOKEN).and_then(|id| id.parse().ok()),
        message: message.parse().ok(),
        ..Target::default()
    };
    let by_id = |channel: &str, message: &str| Target {
        channel: channel.parse().ok(),
        message: message.parse().ok(),
        ..Target::default()
    };
    let none = Target::default();
    let is_own = |application: &str| application.parse() == Ok(APPLICATION);
    match (method, parts.as_slice()) {
        ("GET", ["gateway"]) => (Route::Gateway, none),
        ("GET", ["gateway", "bot"]) => (Route::GatewayBot, none),
        ("GET", ["users", "@me"]) => (Route::CurrentUser, none),
        ("GET", ["applications", "@me"] | ["oauth2", "applications", "@me"]) => (Route::Application, none),
        ("GET", ["applications", app, "commands"]) if is_own(app) => (Route::ListCommands, none),
        ("PUT", ["applications", app, "commands"]) if is_own(app) => (Route::SetCommands, none),
        ("GET", ["applications", app, "emojis"]) if is_own(app) => (Route::ListEmojis, none),
        ("POST", ["applications", app, "emojis"]) if is_own(app) => (Route::CreateEmoji, none),
        ("POST", ["interactions", _, token, "callback"]) => (Route::Callback, by_token(token, "")),
        ("POST", ["webhooks", app, token]) if is_own(app) => (Route::FollowUp, by_token(token, "")),
        (_, ["webhooks", app, token, "messages", message]) if is_own(app) => match method {
            "GET" => (Route::GetReply, by_token(token, message)),
            "PATCH" => (Route::EditReply, by_token(token, message)),
            "DELETE" => (Route::DeleteReply, by_token(token, message)),
            _ => (Route::Unknown, none),
        },
        ("POST", ["channels", channel, "messages"]) => (Route::CreateMessage, by_id(channel, "")),
        ("GET", ["channels", channel, "messages"]) => (Route::ListMessages, by_id(channel, "")),
        ("PATCH", ["channels", channel, "messages", message]) => {
            (Route::EditMessage, by_id(channel, message))
        }
        ("GET", ["attachments", file]) => (Route::Download, by_id("", file)),
        _ => (Route::Unknown, none),
    }
}

pub async fn handle(State(shared): State<Shared>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let (route, mut target) = route(head.method.as_str(), head.uri.path());
    for parameter in head.uri.query().unwrap_or_default().split('&') {
        match parameter.split_once('=') {
            Some(("after", id)) => target.after = id.parse().unwrap(),
            Some(("with_response", "true")) => target.with_response = true,
            _ => {}
        }
    }
    // Also fails when the bot dies in mid-request, so it is no violation.
    let Ok(bytes) = to_bytes(body, LARGEST_REQUEST).await else {
        return Refusal::new(413, 40005, "Request entity too large").into_response();
    };
    let at = Instant::now();
    let latency = shared.lock().latency;
    if !latency.is_zero() {
        tokio::time::sleep(latency).await;
    }
    let fault = shared.lock().take_fault(route, target);
    match fault {
        Some(Fault::Hang) => {
            shared.lock().record(route, target, None, at);
            std::future::pending::<()>().await;
        }
        Some(Fault::Delay(delay)) => tokio::time::sleep(delay).await,
        _ => {}
    }
    let response = {
        let mut world = shared.lock();
        let response = apply(&mut world, &head, bytes, route, target, fault);
        world.record(route, target, Some(response.status().as_u16()), at);
        response
    };
    if let Some(Fault::SlowReceipt(delay)) = fault {
        tokio::time::sleep(delay).await;
    }
    response
}

fn apply(
    world: &mut World,
    head: &Parts,
    bytes: Bytes,
    route: Route,
    target: Target,
    fault: Option<Fault>,
) -> Response {
    let mut response = fault.and_then(Fault::response);
    if response.is_none() || fault == Some(Fault::ServerErrorAfterApplying) {
        let body = Body::new(world, &head.headers, bytes);
        let authorisation = head.headers.get(header::AUTHORIZATION);
        let is_authorised =
            !world.is_token_revoked && authorisation.is_some_and(|value| *value == *format!("Bot {TOKEN}"));
        let own = world.respond(route, target, is_authorised, body).unwrap_or_else(|refusal| {
            if refusal.is_violation {
                world.violations.push(format!("{} {}: {}", head.method, head.uri.path(), refusal.text));
            }
            refusal.into_response()
        });
        response.get_or_insert(own);
    }
    response.unwrap()
}

impl World {
    fn record(&mut self, route: Route, target: Target, status: Option<u16>, at: Instant) {
        let mut channel = target.channel;
        if let Some(exchange) = target.interaction.and_then(|id| self.exchanges.get_mut(&id)) {
            channel = Some(exchange.channel);
            exchange.progress.calls += 1;
            exchange.changed.notify_all();
        }
        if let Some(room) = channel.and_then(|id| self.rooms.get_mut(&id)) {
            room.last_call = Instant::now();
        }
        self.calls.push(Call { route, interaction: target.interaction, channel, status, at });
    }

    fn respond(&mut self, route: Route, target: Target, is_authorised: bool, body: Body) -> Outcome {
        let gateway = format!("ws://{}", self.address);
        let value = match route {
            Route::Unknown => return Err(Refusal::new(404, 0, "no such route").violation_if(true)),
            Route::Callback => return self.callback(target, body),
            Route::FollowUp | Route::GetReply | Route::EditReply | Route::DeleteReply => {
                return self.webhook(route, target, body);
            }
            Route::Download => {
                let file = self.uploads.iter().find(|file| Some(file.id) == target.message);
                return Ok(file.ok_or(Refusal::new(404, 0, "no such file"))?.bytes.clone().into_response());
            }
            Route::Gateway => json!({ "url": gateway }),
            _ if !is_authorised => return Err(Refusal::new(401, 0, "401: Unauthorized")),
            Route::CreateMessage | Route::EditMessage | Route::ListMessages => {
                return self.channel_call(route, target, body);
            }
            Route::GatewayBot => json!({
                "url": gateway, "shards": self.gateway.recommended_shards,
                "session_start_limit": {
                    "total": 1000, "remaining": if self.gateway.has_no_starts_left { 0 } else { 999 },
                    "reset_after": 1000, "max_concurrency": 1,
                },
            }),
            Route::CurrentUser => payloads::bot_user(),
            Route::Application => payloads::application(),
            Route::ListEmojis => {
                json!({ "items": self.emojis.as_ref().ok_or(Refusal::new(403, 50001, "Missing Access"))? })
            }
            Route::CreateEmoji => self.create_emoji(&body.parse()?)?,
            Route::ListCommands => self.commands.clone().into(),
            Route::SetCommands => self.set_commands(body.parse()?)?,
        };
        Ok(Json(value).into_response())
    }

    fn create_emoji(&mut self, emoji: &Value) -> Result<Value, Refusal> {
        let is_png =
            emoji["image"].as_str().is_some_and(|image| image.starts_with("data:image/png;base64,iVBOR"));
        let created = json!({ "id": self.next_id().to_string(), "name": emoji["name"] });
        let emojis = self.emojis.get_or_insert_default();
        if !is_png || emojis.iter().any(|known| known["name"] == emoji["name"]) {
            return Err(Refusal::invalid("an emoji needs a PNG and a name of its own"));
        }
        emojis.push(created.clone());
        Ok(created)
    }

    fn set_commands(&mut self, mut commands: Vec<Value>) -> Result<Value, Refusal> {
        limits::commands(&commands).map_err(Refusal::invalid)?;
        for command in &mut commands {
            command["id"] = self.next_id().to_string().into();
            command["version"] = command["id"].clone();
            command["application_id"] = APPLICATION.to_string().into();
            command["type"] = 1.into();
        }
        self.commands = commands;
        Ok(self.commands.clone().into())
    }
}
