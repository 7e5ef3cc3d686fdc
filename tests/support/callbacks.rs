//! The routes that answer interactions, and that post and edit messages.

use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::message::Draft;
use super::rest::{Body, Outcome, Refusal, Target};
use super::world::{Kind, World};
use super::{Answer, Choice, Message, Modal, Permissions, Route, limits, payloads};

const ANSWER_WITHIN: Duration = Duration::from_secs(3);
/// The mentions that count when the bot sends no `allowed_mentions`.
const REPLY_PINGS: &[&str] = &["users"];
const CHANNEL_PINGS: &[&str] = &["users", "roles", "everyone"];

#[derive(Deserialize)]
struct Envelope<T> {
    #[serde(rename = "type")]
    kind: u8,
    data: Option<T>,
}

#[derive(Deserialize)]
struct Suggestions {
    choices: Vec<Choice>,
}

fn data<T: DeserializeOwned>(body: &Body) -> Result<T, Refusal> {
    body.parse::<Envelope<T>>()?.data.ok_or_else(|| Refusal::invalid("the callback has no data"))
}

fn unknown_message() -> Refusal {
    Refusal::new(404, 10008, "Unknown Message")
}

impl World {
    pub fn callback(&mut self, target: Target, body: Body) -> Outcome {
        let unknown = |why: &str| Refusal::new(404, 10062, format!("Unknown interaction: {why}"));
        let id = target.interaction.filter(|id| self.exchanges.contains_key(id));
        let id = id.ok_or_else(|| unknown("never sent").violation_if(true))?;
        let exchange = self.exchange(id);
        let (kind, user, channel, source) = (exchange.kind, exchange.user, exchange.channel, exchange.source);
        let latency = exchange.sent.elapsed();
        let progress = &mut exchange.progress;
        progress.callbacks += 1;
        if progress.answer.is_some() {
            let is_to_blame = !progress.troubled && progress.callbacks > exchange.deliveries;
            let refusal = Refusal::new(400, 40060, "Interaction has already been acknowledged.");
            return Err(refusal.violation_if(is_to_blame));
        }
        if progress.expired || latency > ANSWER_WITHIN {
            return Err(unknown(&format!("answered after {latency:?}")).violation_if(!progress.troubled));
        }

        // Modals and suggestions have no field that clashes with a draft's, so one parse serves the common case.
        let envelope: Envelope<Draft> = body.parse()?;
        let mut draft = envelope.data.unwrap_or_default();
        draft.interaction = Some(id);
        let only_for = draft.is_ephemeral().then_some(user);
        let (answer, original) = match (envelope.kind, kind, source) {
            (8, Kind::Autocomplete, _) => {
                let Suggestions { choices } = data(&body)?;
                limits::choices(&choices).map_err(Refusal::invalid)?;
                self.exchange(id).progress.choices = choices;
                (Answer::Choices, None)
            }
            (9, Kind::Command | Kind::Component, _) => {
                let modal: Modal = data(&body)?;
                limits::modal(&modal).map_err(Refusal::invalid)?;
                self.exchange(id).progress.modal = Some(modal);
                (Answer::Modal, None)
            }
            (4, Kind::Command | Kind::Component | Kind::Modal, _) => {
                draft.files = body.files;
                (Answer::Message, Some(self.post(channel, only_for, draft, REPLY_PINGS)?))
            }
            (5, Kind::Command | Kind::Component | Kind::Modal, _) => {
                let placeholder = Message {
                    id: self.next_id(),
                    channel,
                    only_for,
                    interaction: Some(id),
                    ..Message::default()
                };
                let original = placeholder.id;
                self.room(channel).messages.push(placeholder);
                (Answer::Deferred, Some(original))
            }
            (6, _, Some(source)) => (Answer::DeferredUpdate, Some(source)),
            (7, _, Some(source)) => {
                draft.files = body.files;
                (Answer::Update, Some(self.edit(channel, source, draft, REPLY_PINGS)?))
            }
            (other, ..) => {
                return Err(Refusal::invalid(format!("callback type {other} cannot answer a {kind:?}")));
            }
        };
        let progress = &mut self.exchange(id).progress;
        progress.answer = Some((answer, latency));
        progress.original = original;
        progress.deferred = matches!(answer, Answer::Deferred | Answer::DeferredUpdate);
        progress.touched.extend(original.filter(|_| !progress.deferred));
        if target.with_response
            && let Some(message) = original.and_then(|id| self.message(channel, id))
        {
            let resource =
                json!({ "type": envelope.kind, "message": payloads::message(message, &self.address) });
            return Ok(Json(json!({ "interaction": { "id": id.to_string() }, "resource": resource }))
                .into_response());
        }
        Ok(StatusCode::NO_CONTENT.into_response())
    }

    pub fn webhook(&mut self, route: Route, target: Target, body: Body) -> Outcome {
        let unknown = Refusal::new(404, 10015, "Unknown Webhook: the interaction has no first answer");
        let Some(id) = target.interaction.filter(|id| self.exchanges.contains_key(id)) else {
            return Err(unknown.violation_if(true));
        };
        let exchange = self.exchange(id);
        let (user, channel, progress) = (exchange.user, exchange.channel, &exchange.progress);
        let Some((answer, _)) = progress.answer else { return Err(unknown.violation_if(!progress.troubled)) };
        if progress.expired {
            return Err(Refusal::new(401, 50027, "Invalid Webhook Token"));
        }
        let is_thinking = progress.deferred && answer == Answer::Deferred;
        let named = target.message.or(progress.original).ok_or_else(unknown_message);

        let shown = match route {
            Route::GetReply => return self.show(channel, named?),
            Route::DeleteReply => {
                let named = self.message(channel, named?).ok_or_else(unknown_message)?.id;
                self.room(channel).messages.retain(|message| message.id != named);
                self.exchange(id).progress.deferred = false;
                return Ok(StatusCode::NO_CONTENT.into_response());
            }
            Route::FollowUp if !is_thinking => {
                let draft = Draft { interaction: Some(id), ..body.draft()? };
                self.exchange(id).progress.follow_ups += 1;
                if self.exchange(id).progress.follow_ups > 5 && !self.has_bot(channel) {
                    return Err(Refusal::new(400, 40094, "Too many follow-ups").violation_if(true));
                }
                self.post(channel, draft.is_ephemeral().then_some(user), draft, REPLY_PINGS)?
            }
            // The first follow-up after a deferral fills in the placeholder, whose audience is already fixed.
            _ => {
                let (draft, named) = (body.draft()?, named?);
                if draft.is_ephemeral() && self.message(channel, named).is_some_and(|m| !m.is_ephemeral()) {
                    self.violations.push(format!("a private reply was shown in public: {draft:?}"));
                }
                self.edit(channel, named, draft, REPLY_PINGS)?
            }
        };
        let progress = &mut self.exchange(id).progress;
        progress.deferred = false;
        if !progress.touched.contains(&shown) {
            progress.touched.push(shown);
        }
        self.show(channel, shown)
    }

    pub fn channel_call(&mut self, route: Route, target: Target, body: Body) -> Outcome {
        let room = target.channel.and_then(|id| self.rooms.get(&id));
        let room = room.ok_or(Refusal::new(404, 10003, "Unknown Channel"))?;
        let channel = room.channel.id;
        let needs = match route {
            Route::CreateMessage => Permissions::SEND_MESSAGES,
            Route::ListMessages => Permissions::READ_MESSAGE_HISTORY,
            _ => Permissions::empty(),
        };
        if !self.has_bot(channel) || !room.bot_permissions.contains(needs | Permissions::VIEW_CHANNEL) {
            return Err(Refusal::new(403, 50001, "Missing Access"));
        }
        if route == Route::ListMessages {
            let later = room.messages.iter().rev().filter(|message| message.id > target.after);
            let listed = later.filter(|message| !message.is_ephemeral()).map(|message| {
                let mut listed = payloads::message(message, &self.address);
                listed["interaction_metadata"] =
                    json!(message.interaction.map(|id| json!({ "id": id.to_string() })));
                listed
            });
            return Ok(Json(Vec::from_iter(listed)).into_response());
        }
        let shown = match target.message {
            None => {
                let draft = body.draft()?;
                let nonce = draft.enforce_nonce.and(draft.nonce.clone());
                let twin = nonce.as_ref().and_then(|nonce| self.rooms[&channel].nonces.get(nonce).copied());
                let id = match twin {
                    Some(id) => id,
                    None => self.post(channel, None, draft, CHANNEL_PINGS)?,
                };
                self.room(channel).nonces.extend(nonce.map(|nonce| (nonce, id)));
                id
            }
            Some(id) if self.message(channel, id).is_some_and(Message::is_ephemeral) => {
                return Err(unknown_message());
            }
            Some(id) => self.edit(channel, id, body.draft()?, CHANNEL_PINGS)?,
        };
        self.show(channel, shown)
    }

    fn show(&self, channel: u64, id: u64) -> Outcome {
        let message = self.message(channel, id).ok_or_else(unknown_message)?;
        Ok(Json(payloads::message(message, &self.address)).into_response())
    }

    fn post(
        &mut self,
        channel: u64,
        only_for: Option<u64>,
        draft: Draft,
        pings: &[&str],
    ) -> Result<u64, Refusal> {
        let id = self.next_id();
        let mut message =
            Message { id, channel, only_for, interaction: draft.interaction, ..Message::default() };
        draft.apply_to(&mut message);
        message.pinged = vet(&message, pings)?;
        let room = self.room(channel);
        // Posting in an archived thread opens it again.
        room.archived &= only_for.is_some();
        room.messages.push(message);
        Ok(id)
    }

    fn edit(&mut self, channel: u64, id: u64, draft: Draft, pings: &[&str]) -> Result<u64, Refusal> {
        let room = self.room(channel);
        let message =
            room.messages.iter_mut().rfind(|message| message.id == id).ok_or_else(unknown_message)?;
        if room.archived && !message.is_ephemeral() {
            return Err(Refusal::new(400, 50083, "Thread is archived"));
        }
        let mut edited = Message { edits: message.edits + 1, ..message.clone() };
        draft.apply_to(&mut edited);
        vet(&edited, pings)?;
        *message = edited;
        Ok(id)
    }
}

/// Checks a message, and returns the users whom it mentions to effect.
fn vet(message: &Message, pings: &[&str]) -> Result<Vec<u64>, Refusal> {
    (limits::message(message).and_then(|()| limits::pings(message, pings)))
        .map_err(|rule| Refusal::invalid(format!("{rule}, in:\n{message}")))
}
