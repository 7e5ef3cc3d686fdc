//! Sending a reply. What has been committed is announced: by the interaction if that works, or else in the channel.

use std::sync::PoisonError;
use std::time::Duration;

use poise::serenity_prelude::http::Route;
use poise::serenity_prelude::{ChannelId, MessageId};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::Bot;
use super::api::{Call, Failure};
use super::interactions::Incoming;
use super::layout::{self, Page};
use super::payload::{self, Callback};
use crate::service::Answer;
use crate::view::line::prose;
use crate::view::{Message, Reply};

/// An interaction is dead to a first answer after this.
const ANSWER_WITHIN: Duration = Duration::from_millis(2900);
/// How long a slow call may hold up the channel's next request.
const HOLD_TURN: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(1100);
/// Files larger than this may not arrive within the three seconds.
const SLOW_UPLOAD: usize = 256 << 10;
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

pub struct Delivery<'a> {
    bot: &'a Bot,
    incoming: Option<&'a Incoming<'a>>,
    channel: i64,
    /// The message that an update replaces.
    pressed: Option<u64>,
    stage: Stage,
    changed: bool,
    started: Instant,
    rest_until: Option<Instant>,
}

impl<'a> Delivery<'a> {
    pub fn new(bot: &'a Bot, incoming: &'a Incoming<'a>) -> Self {
        Self {
            incoming: Some(incoming),
            stage: Stage::Unanswered,
            ..Self::unasked(bot, incoming.caller.place.channel, incoming.message)
        }
    }

    /// For news that nobody asked for, such as a vote that has closed.
    pub fn unasked(bot: &'a Bot, channel: i64, card: Option<u64>) -> Self {
        Self {
            bot,
            incoming: None,
            channel,
            pressed: card,
            stage: Stage::Lost,
            changed: false,
            started: Instant::now(),
            rest_until: None,
        }
    }

    async fn call(&mut self, call: Call<'_>) -> Result<Option<u64>, Failure> {
        if let Some(until) = self.rest_until.take() {
            tokio::time::sleep_until(until).await;
        }
        let sent = self.bot.api.send(call).await.inspect_err(|&failure| {
            if failure != Failure::Acknowledged {
                self.bot.counts.failed_calls.add();
                tracing::warn!(channel = self.channel, ?failure, "a call to Discord failed");
            }
        })?;
        self.rest_until = sent.rest_until;
        Ok(sent.message)
    }

    /// The one first answer.
    async fn respond(
        &mut self,
        body: &impl serde::Serialize,
        message: Option<&Page>,
    ) -> Result<Option<u64>, Failure> {
        let incoming = self.incoming.ok_or(Failure::Unreachable)?;
        let route = Route::InteractionResponse { interaction_id: incoming.id, token: incoming.token };
        let mut call = Call::new(Method::POST, route, body);
        call.patience = ANSWER_WITHIN.saturating_sub(self.started.elapsed()).max(HOLD_TURN);
        if let Some(message) = message {
            (call.files, call.query) =
                (&message.files, if message.is_live() { "?with_response=true" } else { "" });
        }
        let outcome = self.call(call).await;
        self.stage =
            if matches!(outcome, Ok(_) | Err(Failure::Acknowledged)) { Stage::Answered } else { Stage::Lost };
        outcome
    }

    pub async fn show_form(&mut self, form: &Value) {
        let _ = self.respond(form, None).await;
    }

    pub async fn defer(&mut self, private: bool) {
        if self.pressed.is_some() {
            let _ = self.respond(&json!({ "type": 6 }), None).await;
        } else if self.respond(&payload::thinking(private), None).await.is_ok() {
            self.stage = Stage::Thinking { private };
        }
    }

    fn original(&self) -> Result<Route<'a>, Failure> {
        let incoming = self.incoming.filter(|_| self.stage != Stage::Lost).ok_or(Failure::Unreachable)?;
        Ok(Route::WebhookOriginalInteractionResponse {
            application_id: incoming.application,
            token: incoming.token,
        })
    }

    async fn edit_original(&mut self, message: &Page) -> Result<Option<u64>, Failure> {
        let call = Call::new(Method::PATCH, self.original()?, &payload::edit(message));
        self.call(Call { files: &message.files, ..call }).await
    }

    async fn follow_up(&mut self, message: &Page) -> Result<Option<u64>, Failure> {
        let incoming = self.incoming.filter(|_| self.stage != Stage::Lost).ok_or(Failure::Unreachable)?;
        let route =
            Route::WebhookFollowupMessages { application_id: incoming.application, token: incoming.token };
        self.call(Call { files: &message.files, ..Call::new(Method::POST, route, &payload::post(message)) })
            .await
    }

    async fn edit_in_channel(
        &mut self,
        message: u64,
        body: &impl serde::Serialize,
    ) -> Result<Option<u64>, Failure> {
        let route = Route::ChannelMessage {
            channel_id: ChannelId::new(self.channel as u64),
            message_id: MessageId::new(message),
        };
        self.call(Call::new(Method::PATCH, route, body)).await
    }

    async fn by_interaction(&mut self, message: &Page) -> Result<Option<u64>, Failure> {
        if self.stage == Stage::Unanswered
            && message.files.iter().map(|file| file.bytes.len()).sum::<usize>() > SLOW_UPLOAD
        {
            self.defer(message.private).await;
        }
        match self.stage {
            Stage::Unanswered => {
                match self.respond(&Callback { kind: 4, data: payload::post(message) }, Some(message)).await {
                    // Another process got the same interaction, and is showing "thinking" for it.
                    Err(Failure::Acknowledged) if self.changed => self.follow_up(message).await,
                    outcome => outcome,
                }
            }
            Stage::Thinking { private } if private == message.private && message.pings.is_empty() => {
                self.stage = Stage::Answered;
                self.edit_original(message).await
            }
            // A follow-up would take over the placeholder and its audience, so that is filled first.
            Stage::Thinking { .. } => {
                self.stage = Stage::Answered;
                self.edit_original(&Page { content: "…".into(), ..Page::default() }).await?;
                let sent = self.follow_up(message).await;
                let _ =
                    self.call(Call { json: None, ..Call::new(Method::DELETE, self.original()?, &()) }).await;
                sent
            }
            Stage::Answered | Stage::Lost => self.follow_up(message).await,
        }
    }

    /// Gives false if someone else is answering.
    async fn post(&mut self, message: &Page) -> bool {
        let was_unanswered = self.stage == Stage::Unanswered;
        let mut sent = self.by_interaction(message).await;
        match sent {
            Ok(_) => {}
            Err(Failure::Acknowledged) => return false,
            Err(failure) => sent = Box::pin(self.recover(message, failure, was_unanswered)).await,
        }
        if let (Ok(Some(id)), true) = (sent, message.is_live()) {
            self.bot.cards.insert(self.channel, id);
        }
        true
    }

    async fn recover(
        &mut self,
        message: &Page,
        failure: Failure,
        was_unanswered: bool,
    ) -> Result<Option<u64>, Failure> {
        let mut sent = Err(failure);
        let is_refused = matches!(failure, Failure::Refused { status: 400 | 403 | 413, .. });
        let notice = layout::last_page(Message::aside(prose(
            "Discord would not show that. Your game is saved, and `/look` brings it back. If this goes on, check that the \
             bot may send messages, embed links and attach files here.",
        )));
        if was_unanswered && is_refused {
            let _ = self.respond(&Callback { kind: 4, data: payload::post(&notice) }, None).await;
        }
        if self.changed && !message.private {
            let route = Route::ChannelMessages { channel_id: ChannelId::new(self.channel as u64) };
            sent = self.call(Call::new(Method::POST, route, &payload::post(message))).await;
        }
        if sent.is_err() && !was_unanswered {
            let _ = self.follow_up(&notice).await;
        }
        sent
    }

    async fn replace_pressed(&mut self, message: &Page) -> Result<Option<u64>, Failure> {
        if self.stage == Stage::Unanswered {
            match self.respond(&Callback { kind: 7, data: payload::edit(message) }, None).await {
                Err(Failure::Acknowledged) if self.changed => {}
                Err(Failure::Refused { status: 400 | 403 | 404, code }) if code != UNKNOWN_INTERACTION => {
                    self.stage = Stage::Unanswered;
                    return Err(Failure::Unreachable);
                }
                outcome @ (Ok(_) | Err(Failure::Acknowledged)) => return outcome,
                Err(_) => {}
            }
        }
        match (self.edit_original(message).await, self.pressed) {
            (Err(_), Some(pressed)) if !message.private => {
                self.edit_in_channel(pressed, &payload::edit(message)).await
            }
            (outcome, _) => outcome,
        }
    }

    /// If the pressed message is gone, its successor is posted afresh.
    async fn update(&mut self, message: &Page) -> bool {
        match self.replace_pressed(message).await {
            Ok(_) => true,
            Err(Failure::Acknowledged) => false,
            Err(_) => Box::pin(self.post(message)).await,
        }
    }

    fn showing<T>(&self, work: impl FnOnce(&mut rustc_hash::FxHashMap<u64, u64>) -> T) -> T {
        work(&mut self.bot.showing.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Shows the rest of an Auto fight, unless a later press has taken the message over.
    async fn play_out(&mut self, pressed: u64, frames: &[Page], last: &Page) {
        let mine = self.incoming.map(|incoming| incoming.id.get());
        for (message, is_last) in frames.iter().map(|frame| (frame, false)).chain([(last, true)]) {
            let hurried = self.bot.stopping.run_until_cancelled(tokio::time::sleep(FRAME)).await.is_none();
            if hurried && !is_last {
                continue;
            }
            let turn = self.bot.service.turn(self.channel).await;
            if self.showing(|showing| showing.get(&pressed).copied()) != mine {
                return;
            } else if is_last {
                self.showing(|showing| showing.remove(&pressed));
                holding(turn, self.update(message)).await;
            } else {
                let _ = holding(turn, self.edit_original(message)).await;
            }
        }
    }

    /// Takes the buttons off a card whose scene a command has ended. It is only tidiness, so it is never waited for.
    async fn retire(&mut self, card: u64) {
        if self.bot.tidying.check_key(&self.channel).is_ok() {
            let _ = self.edit_in_channel(card, &json!({ "components": [] })).await;
        }
    }

    pub async fn deliver(mut self, answer: Answer) {
        let Answer { reply: Reply { frames, update, posts, retires }, changed, card, turn } = answer;
        self.changed = changed;
        let old_card =
            retires.then(|| card.or(self.bot.cards.remove(&self.channel).map(|(_, card)| card))).flatten();
        let mut frames: Vec<Page> = frames.into_iter().map(layout::last_page).collect();
        let update = update.map(layout::last_page);
        let posts: Vec<Page> = posts.into_iter().flat_map(layout::pages).collect();
        let mut posts = posts.iter();
        let goes_on = match &update {
            Some(update) => {
                let shows = self
                    .incoming
                    .zip(self.pressed)
                    .filter(|_| !frames.is_empty() && self.stage == Stage::Unanswered);
                match (shows, self.pressed) {
                    (Some((incoming, pressed)), _) => {
                        self.showing(|showing| showing.insert(pressed, incoming.id.get()))
                    }
                    (None, pressed) => {
                        pressed.and_then(|pressed| self.showing(|showing| showing.remove(&pressed)))
                    }
                };
                frames.truncate(if shows.is_some() { usize::MAX } else { 0 });
                holding(turn, self.update(frames.first().unwrap_or(update))).await
            }
            None => match posts.next() {
                Some(first) => holding(turn, self.post(first)).await,
                None => false,
            },
        };
        if let (Some((_, later)), Some(last), Some(pressed)) = (frames.split_first(), &update, self.pressed) {
            Box::pin(self.play_out(pressed, later, last)).await;
        }
        for message in posts.filter(|_| goes_on) {
            Box::pin(self.post(message)).await;
        }
        if let Some(card) = old_card {
            Box::pin(self.retire(card)).await;
        }
    }
}

/// Keeps the channel's turn until `work` is done, or has taken too long.
async fn holding<T>(turn: Option<crate::service::ChannelGuard>, work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    if turn.is_some()
        && let Ok(done) = tokio::time::timeout(HOLD_TURN, &mut work).await
    {
        return done;
    }
    drop(turn);
    work.await
}
