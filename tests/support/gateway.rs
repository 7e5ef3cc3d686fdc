//! The gateway: sessions, shards, dispatch and resuming.

use std::collections::VecDeque;
use std::time::Instant;

use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::world::{Shared, World};
use super::{Fault, Guild, TOKEN, payloads};

/// How many events a session keeps for a resume.
const BACKLOG: usize = 256;
/// Members, presences and message content.
const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;

/// Who gets an event when several connections serve its shard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delivery {
    #[default]
    All,
    /// One of them, each in turn.
    One,
}

pub enum Outgoing {
    Frame(Frame),
    /// Ends the connection with no close frame, as a network fault does.
    Cut,
}

type Socket = UnboundedSender<Outgoing>;

pub struct Session {
    pub shard: u64,
    pub total: u64,
    pub intents: u64,
    pub socket: Option<Socket>,
    pub resumes: usize,
    is_ended: bool,
    sequence: u64,
    backlog: VecDeque<(u64, Frame)>,
}

#[derive(Default)]
pub struct Gateway {
    /// Every session there has been. Its index is its id.
    pub sessions: Vec<Session>,
    pub recommended_shards: u64,
    pub delivery: Delivery,
    pub bad_handshakes: Vec<Fault>,
    pub identifies: Vec<Instant>,
    pub refuses_sessions: bool,
    pub has_no_starts_left: bool,
    turn: usize,
}

fn send(socket: &Socket, frame: Frame) {
    // The connection may just have ended, which its own task deals with.
    let _ = socket.send(Outgoing::Frame(frame));
}

fn close(socket: &Socket, code: u16, reason: &'static str) {
    send(socket, Frame::Close(Some(CloseFrame { code, reason: reason.into() })));
}

impl Session {
    fn serves(&self, guild: Option<Guild>) -> bool {
        guild.map_or(0, |guild| (guild.id >> 22) % self.total) == self.shard
    }

    fn dispatch(&mut self, event: &str, data: &str) {
        self.sequence += 1;
        let frame = Frame::text(format!(r#"{{"t":"{event}","s":{},"op":0,"d":{data}}}"#, self.sequence));
        if let Some(socket) = &self.socket {
            send(socket, frame.clone());
        }
        if self.backlog.len() == BACKLOG {
            self.backlog.pop_front();
        }
        self.backlog.push_back((self.sequence, frame));
    }
}

impl Gateway {
    /// Sends an event to its server's shard, and returns how many connections got it. With none connected, it
    /// waits in the shard's last session, and is lost unless that is resumed.
    pub fn dispatch(&mut self, guild: Option<Guild>, event: &str, data: &str) -> usize {
        let (mut connected, mut detached): (Vec<_>, Vec<_>) = (self.sessions.iter_mut())
            .filter(|session| session.serves(guild))
            .partition(|session| session.socket.is_some());
        if connected.is_empty() {
            connected.extend(detached.pop());
        } else if self.delivery == Delivery::One {
            self.turn += 1;
            connected = vec![connected.swap_remove(self.turn % connected.len())];
        }
        connected.iter_mut().for_each(|session| session.dispatch(event, data));
        connected.len()
    }

    pub fn close_all(&self, code: u16, reason: &'static str) {
        self.sessions
            .iter()
            .flat_map(|session| &session.socket)
            .for_each(|socket| close(socket, code, reason));
    }

    pub fn send_all(&self, frame: &Frame) {
        self.sessions
            .iter()
            .flat_map(|session| &session.socket)
            .for_each(|socket| send(socket, frame.clone()));
    }

    pub fn end_all(&mut self) {
        self.sessions.iter_mut().for_each(|session| session.is_ended = true);
        self.cut_all();
    }

    pub fn cut_all(&mut self) {
        for socket in self.sessions.iter_mut().filter_map(|session| session.socket.take()) {
            let _ = socket.send(Outgoing::Cut);
        }
    }
}

pub async fn serve(mut connection: WebSocket, shared: Shared) {
    let (socket, mut outgoing) = unbounded_channel();
    send(&socket, Frame::text(r#"{"op":10,"d":{"heartbeat_interval":41250}}"#));
    loop {
        tokio::select! {
            received = connection.recv() => match received {
                Some(Ok(Frame::Text(text))) => {
                    receive(&mut shared.lock(), &socket, &serde_json::from_str(&text).unwrap_or_default());
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
            next = outgoing.recv() => {
                let Some(Outgoing::Frame(frame)) = next else { break };
                if connection.send(frame).await.is_err() {
                    break;
                }
            }
        }
    }
    for session in &mut shared.lock().gateway.sessions {
        session.socket.take_if(|own| own.same_channel(&socket));
    }
}

fn receive(world: &mut World, socket: &Socket, payload: &Value) {
    let data = &payload["d"];
    let is_authorised = !world.is_token_revoked
        && data["token"].as_str().is_some_and(|token| token.trim_start_matches("Bot ") == TOKEN);
    match payload["op"].as_u64() {
        Some(1) => send(socket, Frame::text(r#"{"op":11}"#)),
        Some(2 | 6) if !is_authorised => close(socket, 4004, "Authentication failed."),
        Some(2) => identify(world, socket, data),
        Some(3) => {}
        Some(6) => resume(&mut world.gateway, socket, data),
        _ => {
            world.violations.push(format!("gateway: unknown opcode {}", payload["op"]));
            close(socket, 4001, "Unknown opcode.");
        }
    }
}

fn identify(world: &mut World, socket: &Socket, data: &Value) {
    let (shard, total) = (data["shard"][0].as_u64().unwrap_or(0), data["shard"][1].as_u64().unwrap_or(1));
    let intents = data["intents"].as_u64().unwrap_or(0);
    world.gateway.identifies.push(Instant::now());
    if world.gateway.has_no_starts_left {
        world.violations.push("gateway: no session starts were left".into());
    }
    if world.gateway.refuses_sessions {
        return send(socket, Frame::text(r#"{"op":9,"d":false}"#));
    }
    if shard >= total {
        world.violations.push(format!("gateway: shard {shard} of {total}"));
        return close(socket, 4010, "Invalid shard.");
    }
    if intents & PRIVILEGED_INTENTS != 0 {
        world.violations.push(format!("gateway: privileged intents in {intents}"));
        return close(socket, 4014, "Disallowed intent(s).");
    }
    let socket = Some(socket.clone());
    let mut session = Session {
        shard,
        total,
        intents,
        socket,
        resumes: 0,
        is_ended: false,
        sequence: 0,
        backlog: VecDeque::new(),
    };
    let guilds: Vec<_> = world.guilds.iter().copied().filter(|&guild| session.serves(Some(guild))).collect();
    let ready = json!({
        "v": 10, "user": payloads::bot_user(), "application": payloads::application(), "shard": [shard, total],
        "session_id": world.gateway.sessions.len().to_string(),
        "resume_gateway_url": format!("ws://{}", world.address),
        "guilds": Vec::from_iter(guilds.iter().map(|g| json!({ "id": g.id.to_string(), "unavailable": true }))),
    });
    session.dispatch("READY", &ready.to_string());
    for guild in guilds.into_iter().filter(|guild| !world.unavailable.contains(guild)) {
        session.dispatch("GUILD_CREATE", &payloads::guild(guild).to_string());
    }
    world.gateway.sessions.push(session);
}

fn resume(gateway: &mut Gateway, socket: &Socket, data: &Value) {
    let id = data["session_id"].as_str().and_then(|id| id.parse::<usize>().ok());
    let session = id.and_then(|id| gateway.sessions.get_mut(id)).filter(|session| !session.is_ended);
    let (Some(session), Some(seen)) = (session, data["seq"].as_u64()) else {
        return send(socket, Frame::text(r#"{"op":9,"d":false}"#));
    };
    for (_, frame) in session.backlog.iter().filter(|(sequence, _)| *sequence > seen) {
        send(socket, frame.clone());
    }
    session.socket = Some(socket.clone());
    session.resumes += 1;
    session.dispatch("RESUMED", "{}");
}
