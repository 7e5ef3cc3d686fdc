//! Showing an answer. What has been committed is announced, and a channel is left with one live card.
//!
//! [`Plan::new`] runs as soon as the service has answered, so it fixes the order of what is shown without holding
//! up the channel. The calls to Discord come afterwards.

mod board;
mod sender;

use std::sync::Arc;
use std::time::Duration;

pub use board::Board;
use board::{Card, Target};
use sender::Posted;
pub use sender::Sender;
use serde_json::json;
use tokio::time::{sleep, timeout};

use super::api::Error;
use super::drawn::Drawn;
use super::emojis::Emojis;
use super::incoming::Pressed;
use super::layout::{self, Page};
use super::markup::Ink;
use super::{Bot, payload, pictures};
use crate::store::Place;
use crate::view::{File, Reply, notices};

/// How long a press waits for a busy card, so as to be answered in one call, before it is acknowledged.
const WAIT_FOR_CARD: Duration = Duration::from_millis(100);
/// The rest between the edits of a card that a crowd is pressing.
const CROWD_PAUSE: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(1100);
/// Where only a user has installed the application, Discord allows an interaction this many follow-ups.
const MAX_FOLLOW_UPS: usize = 5;
/// The messages of one reply anywhere else. The longest passage takes sixteen in plain text.
const MAX_POSTS: usize = 20;

pub struct Plan {
    number: u64,
    changed: bool,
    edit: Option<Edit>,
    posts: Vec<Page>,
    retires: bool,
}

/// A card whose first face has been queued.
struct Edit {
    target: Target,
    face: u64,
    /// The rest of an Auto fight.
    later_faces: Vec<Page>,
}

/// Puts the pages past `most` into one file, which comes before the last page.
fn fit_posts(posts: &mut Vec<Page>, most: usize) {
    if posts.len() <= most {
        return;
    }
    let mut folded = layout::last_page(notices::continued_in_file(), Ink::Words);
    let mut text = String::new();
    for page in posts.drain(most - 2..posts.len() - 1) {
        text.extend([&page.content, "\n"]);
        if let Some(embed) = &page.embed {
            text.extend([&embed.title, "\n\n", &embed.description, "\n"]);
            text.extend(embed.fields.iter().map(|(name, value)| format!("\n{name}\n{value}\n")));
        }
        text.extend(page.files.iter().filter_map(|file| Some(format!("\n🖼️ {}\n", file.alt.as_ref()?))));
        folded.private |= page.private;
    }
    folded.files.push(File::new("continued.txt", text));
    posts.insert(posts.len() - 1, folded);
}

impl Plan {
    /// `pressed` is the message that an update replaces. Dropping the answer lets the channel's next request in.
    pub fn new(board: &Board, pressed: Option<Pressed>, answer: Drawn, emojis: Option<&Emojis>) -> Self {
        let Reply { frames, update, posts, retires, is_plain } = answer.reply;
        let ink = if is_plain { Ink::Words } else { emojis.map_or(Ink::Unicode, Ink::Emojis) };
        let last_page = |message| layout::last_page(message, ink);
        if let Some(card) = answer.card {
            board.recall(card);
        }
        let mut posts: Vec<Page> =
            posts.into_iter().flat_map(|message| layout::pages(message, ink)).collect();
        let mut edit = None;
        match (update.map(last_page), pressed) {
            (Some(mut update), Some(pressed)) => {
                // A private message is a card of its own, and never the channel's.
                update.private = pressed.is_private;
                let target = if pressed.is_private {
                    Target { card: board.card(pressed.id), outdated: None }
                } else {
                    board.target(pressed.id, update.is_live())
                };
                let mut faces: Vec<Page> = frames.into_iter().map(last_page).chain([update]).collect();
                let face = target.card.queue(faces.remove(0));
                edit = Some(Edit { target, face, later_faces: faces });
            }
            (Some(update), None) => posts.insert(0, update),
            (None, _) => {}
        }
        fit_posts(&mut posts, if board.access().has_bot { MAX_POSTS } else { MAX_FOLLOW_UPS });
        Self { number: board.number_answer(), changed: answer.changed, edit, posts, retires }
    }
}

struct Delivery<'a> {
    sender: Sender<'a>,
    number: u64,
    /// Cards that are to lose their buttons.
    outdated: Vec<Arc<Card>>,
}

impl Delivery<'_> {
    fn note(&mut self, page: &Page, posted: Posted) {
        if page.private || !page.is_live() {
            return;
        }
        let card = posted.id.map(|id| self.sender.board.card(id));
        if let Some(card) = &card {
            card.set_handle(posted.handle);
            card.set_pictures(page.picture_names());
        }
        self.outdated.extend(self.sender.board.posted(self.number, card));
    }

    async fn post(&mut self, page: &Page, is_followed: bool) -> Result<(), Error> {
        let posted = self.sender.post(page, is_followed || page.is_live()).await?;
        self.note(page, posted);
        Ok(())
    }

    /// Pictures that the card has already are not sent again.
    async fn edit(&mut self, card: &Card, face: &Page) -> Result<(), Error> {
        let pictures = face.picture_names();
        let (body, files) = if !card.has_pictures(&pictures) {
            (payload::edit(face).replacing_files(), &face.files[..])
        } else if pictures.is_empty() {
            (payload::edit(face), &face.files[..])
        } else {
            (payload::edit(face).keeping_files(), &[][..])
        };
        self.sender.edit(card, &body, files).await?;
        card.set_pictures(pictures);
        Ok(())
    }

    /// Draws the card's latest face, unless another press has. If the card is gone, the face is posted afresh.
    async fn draw(&mut self, card: &Arc<Card>) -> Result<(), Error> {
        let drawing = match timeout(WAIT_FOR_CARD, card.drawing.lock()).await {
            Ok(drawing) => drawing,
            Err(_) => {
                Box::pin(self.sender.defer(false)).await;
                card.drawing.lock().await
            }
        };
        let Some(face) = card.take_face() else {
            drop(drawing);
            Box::pin(self.sender.defer(false)).await;
            return Ok(());
        };
        let edited = self.edit(card, &face).await;
        if edited.is_ok() && card.is_crowded() {
            sleep(CROWD_PAUSE).await;
        }
        drop(drawing);
        match edited {
            Ok(()) | Err(Error::Acknowledged) => edited,
            Err(_) => {
                if !face.private && !face.is_live() {
                    self.outdated.push(card.clone());
                }
                Box::pin(self.post(&face, true)).await
            }
        }
    }

    /// Shows the rest of an Auto fight, unless a later press has taken the card over.
    async fn play_out(&mut self, card: &Arc<Card>, mut face: u64, later_faces: Vec<Page>) {
        let last = later_faces.len();
        for (number, page) in (1..).zip(later_faces) {
            let is_hurried = self.sender.bot.stopping.run_until_cancelled(sleep(FRAME)).await.is_none();
            if !card.is_latest(face) {
                return;
            }
            if number == last {
                card.queue(page);
                let _ = self.draw(card).await;
            } else if !is_hurried {
                face = card.queue(page);
                // A frame that cannot be shown is not worth a message of its own.
                let _drawing = card.drawing.lock().await;
                if card.is_latest(face)
                    && let Some(frame) = card.take_face()
                {
                    let _ = self.edit(card, &frame).await;
                }
            }
        }
    }

    /// Answers a press on a card that has been replaced. If it still has its buttons, they go now.
    async fn answer_old_card(&mut self, pressed: Pressed, is_redirected: bool) {
        if pressed.is_card && !pressed.is_private && self.sender.board.is_leftover(pressed.id) {
            let _ = self.sender.edit_pressed(&json!({ "components": [] }), &[]).await;
        } else if is_redirected {
            self.sender.defer(false).await;
        }
    }

    /// Gives the first error, if anything was not shown.
    async fn show(&mut self, plan: Plan) -> Result<(), Error> {
        let mut outcome = Ok(());
        if let Some(Edit { target, face, later_faces }) = plan.edit {
            self.outdated.extend(target.outdated);
            outcome = self.draw(&target.card).await;
            if outcome.is_ok() && !later_faces.is_empty() {
                Box::pin(self.play_out(&target.card, face, later_faces)).await;
            }
        }
        for (number, page) in (1..).zip(&plan.posts) {
            // Another process has answered, and shows the rest.
            if outcome == Err(Error::Acknowledged) {
                return outcome;
            }
            outcome = outcome.and(Box::pin(self.post(page, number < plan.posts.len())).await);
        }
        if plan.retires && !plan.posts.iter().any(Page::is_live) {
            self.outdated.extend(self.sender.board.posted(self.number, None));
        }
        outcome
    }

    async fn retire_outdated(&self) {
        for card in &self.outdated {
            Box::pin(self.sender.retire(card)).await;
        }
    }
}

/// Answers an interaction.
pub async fn deliver(mut sender: Sender<'_>, plan: Plan) {
    sender.must_show = plan.changed;
    let mut delivery = Delivery { sender, number: plan.number, outdated: Vec::new() };
    let edited = plan.edit.as_ref().map(|edit| edit.target.card.id);
    let has_news = edited.is_some() || !plan.posts.is_empty();
    if let Some(pressed) = delivery.sender.pressed
        && has_news
        && edited != Some(pressed.id)
    {
        Box::pin(delivery.answer_old_card(pressed, edited.is_some())).await;
    }
    // The user has been told of anything that could not be shown.
    let _ = delivery.show(plan).await;
    delivery.retire_outdated().await;
}

/// Shows news that nobody asked for. If that cannot be done, the next press on the card shows it.
pub async fn announce(bot: &Bot, place: Place, mut answer: Drawn) {
    let mut sender = Sender::unasked(bot, place.channel);
    pictures::load(bot, place, &mut answer.reply).await;
    let board = sender.board.clone();
    if let Some(card) = answer.card {
        board.recall(card);
    }
    let card = board.live();
    if let Some(handle) = card.as_ref().and_then(|card| card.handle()) {
        sender.borrow_token(handle);
    }
    let news = answer.reply.clone();
    let pressed = card.as_ref().map(|card| Pressed { id: card.id, is_private: false, is_card: true });
    let plan = Plan::new(&board, pressed, answer, bot.emojis.get());
    let mut delivery = Delivery { sender, number: plan.number, outdated: Vec::new() };
    let has_failed = delivery.show(plan).await.is_err();
    let is_replaced = board.live().is_some_and(|live| Some(live.id) != pressed.map(|pressed| pressed.id));
    if !has_failed || is_replaced {
        return delivery.retire_outdated().await;
    }
    board.miss(news, card.clone());
    // The card may have lost its buttons already.
    if let Some(card) = card {
        let button = layout::last_page(notices::show_result(), Ink::Unicode);
        let body = json!({ "components": json!(payload::edit(&button))["components"] });
        let _ = delivery.sender.edit(&card, &body, &[]).await;
    }
}
