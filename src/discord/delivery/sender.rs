//! Posting and editing in one channel: by the interaction if there is one and it works, or else in some other way.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude::http::Route;
use poise::serenity_prelude::{ChannelId, InteractionId, MessageId};
use reqwest::{Method, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::board::{Board, Card, Handle};
use crate::discord::Bot;
use crate::discord::api::{Call, Error, Receipt};
use crate::discord::incoming::{Incoming, Pressed, Token};
use crate::discord::layout::{self, Page};
use crate::discord::markup::Ink;
use crate::discord::payload::{self, Callback};
use crate::view::{File, notices};

/// An interaction takes no first answer after this.
const ANSWER_WITHIN: Duration = Duration::from_millis(2900);
/// Files larger than this may not arrive within that time.
const SLOW_UPLOAD: usize = 256 << 10;
/// How long a post whose reply was lost is given to appear.
const SETTLE: Duration = Duration::from_millis(300);
const UNKNOWN_INTERACTION: i64 = 10062;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unanswered,
    /// A command shows "thinking", to everyone or in private.
    Thinking {
        private: bool,
    },
    Answered,
    /// The interaction is of no more use, or there never was one.
    Lost,
}

/// A message that has been posted. Its id is known if it was asked for.
pub struct Posted {
    pub id: Option<u64>,
    pub handle: Option<Handle>,
}

/// As much of a message, or of the reply to a first answer, as tells which message it is.
#[derive(Deserialize)]
struct Reference {
    id: Option<MessageId>,
    interaction_metadata: Option<Origin>,
    resource: Option<Resource>,
}

#[derive(Deserialize)]
struct Origin {
    id: InteractionId,
}

#[derive(Deserialize)]
struct Resource {
    message: Option<Box<Reference>>,
}

fn message_id(receipt: &Receipt) -> Option<u64> {
    let reference: Reference = receipt.json()?;
    let id = reference.id.or_else(|| reference.resource?.message?.id);
    id.map(MessageId::get)
}

/// Discord makes one message of channel posts with the same nonce, so they are safe to repeat.
#[derive(Serialize)]
struct Once<T> {
    #[serde(flatten)]
    body: T,
    nonce: String,
    enforce_nonce: bool,
}

fn no_way() -> Error {
    Error::NotSent("there is no way to reach the channel".into())
}

pub struct Sender<'a> {
    pub bot: &'a Bot,
    pub board: Arc<Board>,
    channel: ChannelId,
    /// The interaction that is being answered.
    token: Option<Arc<Token>>,
    pub pressed: Option<Pressed>,
    is_asked: bool,
    stage: Stage,
    /// Something was committed, so it must be shown by any means.
    pub must_show: bool,
    /// The latest message that is known to have been posted.
    newest: u64,
}

impl<'a> Sender<'a> {
    /// For news that nobody asked for, such as a vote that has closed.
    pub fn unasked(bot: &'a Bot, channel: i64) -> Self {
        Self {
            bot,
            board: bot.board(channel),
            channel: ChannelId::new(channel as u64),
            token: None,
            pressed: None,
            is_asked: false,
            stage: Stage::Lost,
            must_show: false,
            newest: 0,
        }
    }

    pub fn new(bot: &'a Bot, incoming: &Incoming) -> Self {
        let sender = Self::unasked(bot, incoming.caller.place.channel);
        sender.board.set_access(incoming.access);
        if let Some(Pressed { id, is_card: true, is_private: false }) = incoming.pressed {
            sender.board.recall(id);
        }
        let token = Some(incoming.token.clone());
        Self { token, pressed: incoming.pressed, is_asked: true, stage: Stage::Unanswered, ..sender }
    }

    /// Posts from now on may follow up an earlier interaction.
    pub fn borrow_token(&mut self, handle: Handle) {
        self.token = Some(handle.token);
        self.stage = Stage::Answered;
    }

    async fn call(&self, call: Call<'_>) -> Result<Receipt, Error> {
        let outcome = self.bot.api.send(call).await;
        if let Err(error) = &outcome
            && *error != Error::Acknowledged
        {
            self.bot.counts.failed_calls.add();
            tracing::warn!(channel = self.channel.get(), %error, "a call to Discord failed");
        }
        outcome
    }

    fn token(&self) -> Result<Arc<Token>, Error> {
        match &self.token {
            Some(token) if self.stage != Stage::Lost => Ok(token.clone()),
            _ => Err(no_way()),
        }
    }

    /// The one first answer.
    async fn respond(
        &mut self,
        body: &impl Serialize,
        files: &[File],
        query: &str,
    ) -> Result<Receipt, Error> {
        let token = self.token()?;
        let call = Call::new(Method::POST, token.first_answer()).json(body).files(files);
        let outcome = self.call(Call { query, deadline: token.arrived + ANSWER_WITHIN, ..call }).await;
        self.stage = match &outcome {
            Ok(_) | Err(Error::Acknowledged) => Stage::Answered,
            // It was the answer that was refused, so another can be given.
            Err(Error::Refused { code, .. }) if *code != UNKNOWN_INTERACTION => Stage::Unanswered,
            Err(_) => Stage::Lost,
        };
        outcome
    }

    pub async fn show_form(&mut self, form: &impl Serialize) {
        let _ = self.respond(form, &[], "").await;
    }

    /// Tells Discord that an answer is coming, unless it has had one. Gives false if it does not take that.
    pub async fn defer(&mut self, private: bool) -> bool {
        if self.stage != Stage::Unanswered {
            return self.stage != Stage::Lost;
        }
        if self.pressed.is_some() {
            return self.respond(&json!({ "type": 6 }), &[], "").await.is_ok();
        }
        let is_deferred = self.respond(&payload::thinking(private), &[], "").await.is_ok();
        if is_deferred {
            self.stage = Stage::Thinking { private };
        }
        is_deferred
    }

    async fn edit_original(&self, body: &impl Serialize, files: &[File]) -> Result<Receipt, Error> {
        let token = self.token()?;
        self.call(Call::new(Method::PATCH, token.original()).json(body).files(files).bucket(&token.bucket))
            .await
    }

    fn posted(&self, id: Option<u64>, is_original: bool) -> Posted {
        Posted { id, handle: self.token.clone().map(|token| Handle { token, is_original }) }
    }

    /// Looks in the channel for a post of this interaction's whose reply was lost.
    async fn find_lost_post(&self) -> Result<Option<u64>, Error> {
        let token = self.token.as_ref().ok_or_else(no_way)?;
        if !self.board.access().can_read {
            return Err(no_way());
        }
        tokio::time::sleep(SETTLE).await;
        let query = format!("?after={}&limit=100", self.newest.max(token.interaction.get()));
        let call = Call::new(Method::GET, Route::ChannelMessages { channel_id: self.channel });
        let messages: Vec<Reference> =
            self.call(Call { query: &query, ..call }).await?.json().ok_or_else(no_way)?;
        let is_ours = |message: &&Reference| {
            message.interaction_metadata.as_ref().is_some_and(|origin| origin.id == token.interaction)
        };
        Ok(messages.iter().filter(is_ours).filter_map(|message| message.id).max().map(MessageId::get))
    }

    async fn follow_up(&mut self, page: &Page) -> Result<Posted, Error> {
        let token = self.token()?;
        let mut may_have_twin = false;
        let mut has_retried = false;
        let id = loop {
            let call = Call::new(Method::POST, token.follow_ups()).json(&payload::post(page));
            let error = match self.call(call.files(&page.files).bucket(&token.bucket)).await {
                Ok(receipt) => break message_id(&receipt),
                Err(error @ Error::Unconfirmed(_)) => error,
                Err(error) => return Err(error),
            };
            if !page.private {
                match self.find_lost_post().await {
                    Ok(Some(id)) => break Some(id),
                    Ok(None) => {}
                    // A card that is shown twice is better than none.
                    Err(_) => may_have_twin = true,
                }
            }
            if has_retried {
                return Err(error);
            }
            has_retried = true;
        };
        if may_have_twin && let Some(id) = id {
            self.board.mark_untidy_before(id);
        }
        Ok(self.posted(id, false))
    }

    /// Learns whether a first answer whose reply was lost went through.
    async fn find_first_answer(&self) -> Option<u64> {
        if let Ok(found) = self.find_lost_post().await {
            return found;
        }
        let call = Call::new(Method::GET, self.token.as_ref()?.original());
        message_id(&self.bot.api.send(call).await.ok()?)
    }

    async fn post_as_first_answer(&mut self, page: &Page, wants_id: bool) -> Result<Posted, Error> {
        let query = if wants_id { "?with_response=true" } else { "" };
        let body = Callback { kind: 4, data: payload::post(page) };
        let id = match self.respond(&body, &page.files, query).await {
            Ok(receipt) => match message_id(&receipt) {
                None if page.is_live() && !page.private => Box::pin(self.find_first_answer()).await,
                id => id,
            },
            // Another process got the same interaction, and is showing "thinking" for it.
            Err(Error::Acknowledged) if self.must_show => return Box::pin(self.follow_up(page)).await,
            Err(error @ Error::Unconfirmed(_)) if self.must_show && !page.private => {
                let id = Box::pin(self.find_first_answer()).await.ok_or(error)?;
                self.stage = Stage::Answered;
                Some(id)
            }
            Err(error) => return Err(error),
        };
        Ok(self.posted(id, true))
    }

    async fn post_over_placeholder(&mut self, page: &Page, is_private: bool) -> Result<Posted, Error> {
        self.stage = Stage::Answered;
        if is_private == page.private && page.pings.is_empty() {
            let receipt = self.edit_original(&payload::edit(page), &page.files).await?;
            return Ok(self.posted(message_id(&receipt), true));
        }
        // A follow-up would take over the placeholder and its audience, so that is filled first.
        let placeholder = self.edit_original(&json!({ "content": "…" }), &[]).await?;
        self.newest = message_id(&placeholder).unwrap_or(self.newest);
        let posted = self.follow_up(page).await;
        let token = self.token()?;
        let _ = self.call(Call::new(Method::DELETE, token.original()).bucket(&token.bucket)).await;
        posted
    }

    async fn post_in_channel(&self, page: &Page) -> Result<Posted, Error> {
        if page.private || !self.board.access().can_post {
            return Err(no_way());
        }
        let body =
            Once { body: payload::post(page), nonce: rand::random::<u64>().to_string(), enforce_nonce: true };
        let call = Call::new(Method::POST, Route::ChannelMessages { channel_id: self.channel });
        let receipt = self.call(call.json(&body).files(&page.files).bucket(&self.board.posts)).await?;
        Ok(Posted { id: message_id(&receipt), handle: None })
    }

    /// Shows a page in the channel if it must be shown, and tells the user if it was not.
    async fn recover(&mut self, page: &Page, error: Error) -> Result<Posted, Error> {
        let notice = layout::last_page(notices::not_shown(), Ink::Words);
        let is_told = self.stage == Stage::Unanswered;
        if is_told {
            let _ = self.post_as_first_answer(&notice, false).await;
        }
        let posted = if self.must_show { self.post_in_channel(page).await } else { Err(error) };
        if posted.is_err() && !is_told {
            let _ = self.follow_up(&notice).await;
        }
        posted
    }

    /// Posts by the interaction's token, and in no other way.
    async fn post_by_token(&mut self, page: &Page, wants_id: bool) -> Result<Posted, Error> {
        if page.files.iter().map(|file| file.bytes.len()).sum::<usize>() > SLOW_UPLOAD {
            Box::pin(self.defer(page.private)).await;
        }
        let posted = match self.stage {
            Stage::Unanswered => self.post_as_first_answer(page, wants_id).await,
            Stage::Thinking { private } => Box::pin(self.post_over_placeholder(page, private)).await,
            Stage::Answered | Stage::Lost => Box::pin(self.follow_up(page)).await,
        }?;
        self.newest = posted.id.unwrap_or(self.newest);
        Ok(posted)
    }

    /// The channel's own route comes first, as it never expires.
    async fn post_unasked(&mut self, page: &Page) -> Result<Posted, Error> {
        match self.post_in_channel(page).await {
            Err(Error::Refused { .. } | Error::NotSent(_) | Error::RateLimited) => {
                self.post_by_token(page, true).await
            }
            outcome => outcome,
        }
    }

    pub async fn post(&mut self, page: &Page, wants_id: bool) -> Result<Posted, Error> {
        if !self.is_asked {
            return Box::pin(self.post_unasked(page)).await;
        }
        match self.post_by_token(page, wants_id).await {
            Err(error) if error != Error::Acknowledged => Box::pin(self.recover(page, error)).await,
            outcome => outcome,
        }
    }

    /// Edits the pressed message by its own interaction.
    pub async fn edit_pressed(&mut self, body: &impl Serialize, files: &[File]) -> Result<(), Error> {
        if self.stage == Stage::Unanswered {
            match self.respond(&Callback { kind: 7, data: body }, files, "").await {
                // Another process got the same interaction, and has deferred it.
                Err(Error::Acknowledged) if self.must_show => {}
                outcome => return outcome.map(drop),
            }
        }
        Box::pin(self.edit_original(body, files)).await.map(drop)
    }

    /// Edits a card that no interaction in hand can reach.
    async fn edit_unpressed(&self, card: &Card, body: &impl Serialize, files: &[File]) -> Result<(), Error> {
        let handle = card.handle();
        let by_token = handle.as_ref().map(|Handle { token, is_original }| {
            let route = if *is_original { token.original() } else { token.follow_up(card.id) };
            (route, &token.bucket)
        });
        let mut ways = Vec::from_iter(by_token);
        if self.board.access().can_edit {
            let route = Route::ChannelMessage { channel_id: self.channel, message_id: card.id.into() };
            // The channel's route never expires, but it is rationed.
            let has_room = self.board.edits.has_room() && self.bot.api.has_room();
            ways.insert(if has_room { 0 } else { ways.len() }, (route, &self.board.edits));
        }
        let mut outcome = Err(no_way());
        for (route, bucket) in ways {
            let call = Call::new(Method::PATCH, route).json(body).files(files).bucket(bucket);
            outcome = self.call(call).await.map(drop);
            if matches!(outcome, Ok(()) | Err(Error::Refused { status: StatusCode::NOT_FOUND, .. })) {
                break;
            }
        }
        outcome
    }

    pub async fn edit(&mut self, card: &Card, body: &impl Serialize, files: &[File]) -> Result<(), Error> {
        if let Some(pressed) = self.pressed
            && pressed.id == card.id
        {
            match self.edit_pressed(body, files).await {
                Ok(()) => {
                    card.set_handle(self.posted(None, true).handle);
                    return Ok(());
                }
                // The interaction still awaits its answer, which cannot be an edit.
                Err(error) if self.stage == Stage::Unanswered => return Err(error),
                Err(error) if error == Error::Acknowledged || pressed.is_private => return Err(error),
                Err(_) => card.set_handle(None),
            }
        }
        Box::pin(self.edit_unpressed(card, body, files)).await
    }

    /// Takes the buttons off a card that is no longer live.
    pub async fn retire(&self, card: &Card) {
        let _drawing = card.drawing.lock().await;
        if self.edit_unpressed(card, &json!({ "components": [] }), &[]).await.is_err() {
            self.board.mark_untidy_before(card.id + 1);
        }
    }
}
