//! Load, play, commit, and only then announce: one request at a time in each channel.
//!
//! Campaigns are held in a bounded cache, but the database has the last word. A change is committed only if it
//! follows the stored version, and any other answer is checked against that version before it is given.

mod books;
mod cache;
mod command;
mod error;
mod export;
mod library;
mod locks;
mod pictures;
mod play;
mod questions;
mod roll;
mod start;
mod views;
mod workers;

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

pub use command::{Command, LibraryCommand, Show, Upload};
use error::Error;
pub use library::MAX_BOOKS;
pub use locks::ChannelGuard;
use quick_cache::sync::Cache;
use roll::Roll;
pub use start::Fixed;

use crate::adventure::shelf::Book;
use crate::campaign::{Action, Campaign, Player, StoryAction};
use crate::store::{self, Place, Store};
use crate::view::{self, Message, Press, Reply, Ticket, View};

/// Campaigns kept in memory. Any other costs one more query.
const CACHED_CAMPAIGNS: usize = 2048;
/// How often a request is tried afresh after another process has got there first.
const ATTEMPTS: usize = 6;

/// Who is asking, and where.
#[derive(Clone, Debug)]
pub struct Caller {
    pub place: Place,
    pub player: Player,
    /// May change the server's library.
    pub manages_server: bool,
    /// Discord's id for the request, by which a second delivery is known.
    pub interaction: Option<i64>,
}

#[derive(Clone, Debug)]
pub enum Request {
    Command(Command),
    /// A button, and the message that it is on.
    Press {
        ticket: Ticket,
        press: Press,
        message: Option<u64>,
    },
    /// The clock has reached a vote's deadline.
    Deadline,
}

#[derive(Debug, Default)]
pub struct Answer {
    /// Empty if the request has been answered already.
    pub reply: Reply,
    /// Something was committed.
    pub changed: bool,
    /// The message of the scene's card before the request, if it is known.
    pub card: Option<u64>,
    /// While this is held the channel's next request waits, so that cards are shown in order.
    pub turn: Option<ChannelGuard>,
}

impl<T: Into<Reply>> From<T> for Answer {
    fn from(reply: T) -> Self {
        Self { reply: reply.into(), ..Self::default() }
    }
}

/// A campaign with its book.
#[derive(Clone)]
pub struct Loaded {
    pub campaign: Arc<Campaign>,
    pub book: Option<Arc<Book>>,
}

impl Loaded {
    pub fn view(&self, place: Place) -> View<'_> {
        View {
            campaign: &self.campaign,
            book: self.book.as_ref().map(|book| &book.adventure),
            alone: place.is_private(),
            in_words: place.is_terminal() || self.campaign.settings.plain,
        }
    }
}

pub struct Service {
    store: Store,
    campaigns: Cache<i64, Arc<Campaign>>,
    books: books::Books,
    pictures: pictures::Pictures,
    locks: locks::ChannelLocks,
    workers: workers::Workers,
}

pub fn now_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

/// The answer to a command that needs no campaign and no database.
pub fn at_once(command: &Command) -> Option<Message> {
    match command {
        Command::Roll { dice, private, secret: false } => {
            Roll { typed: dice, private: *private, pressed_by: None }.without_sheet()
        }
        Command::HelpPage(page) => Some(view::answers::help_page(page)),
        Command::Help(topic) => Some(view::answers::help(topic.as_deref())),
        _ => None,
    }
}

impl Service {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            campaigns: Cache::new(CACHED_CAMPAIGNS),
            books: books::Books::new(),
            pictures: pictures::Pictures::new(),
            locks: locks::ChannelLocks::default(),
            workers: workers::Workers::new(),
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Waits until no request is being answered in the channel.
    pub async fn turn(&self, channel: i64) -> Option<ChannelGuard> {
        self.locks.take(channel).await
    }

    /// Answers a request, whatever goes wrong.
    pub async fn handle(&self, caller: &Caller, request: &Request) -> Answer {
        let mut answer = self.try_handle(caller, request).await.unwrap_or_else(|error| error.answer(caller));
        answer.reply.is_plain =
            self.campaigns.peek(&caller.place.channel).is_some_and(|campaign| campaign.settings.plain);
        answer
    }

    async fn try_handle(&self, caller: &Caller, request: &Request) -> Result<Answer, Error> {
        match request {
            Request::Command(command) if let Some(message) = at_once(command) => Ok(message.into()),
            Request::Press { press: Press::Help(topic), .. } => Ok(view::answers::help(Some(topic)).into()),
            Request::Press { press: Press::Cancel, .. } => Ok(settled("Cancelled. Nothing changed.").into()),
            Request::Press { press: Press::Expired, .. } => Ok(view::question::expired().into()),
            Request::Command(Command::Roll { dice, secret: true, .. }) => {
                self.roll_secretly(caller, dice).await
            }
            Request::Command(Command::Roll { dice, private, .. }) => {
                self.roll(caller, Roll { typed: dice, private: *private, pressed_by: None }).await
            }
            Request::Press { press: Press::Roll(dice, private), .. } => {
                self.roll(
                    caller,
                    Roll { typed: dice, private: *private, pressed_by: Some(&caller.player.name) },
                )
                .await
            }
            Request::Press { press: Press::Open(sealed), ticket, .. } => {
                self.open_roll(caller, *ticket, sealed).await
            }
            Request::Press { press: Press::Unshelve(key), .. } => {
                let mut answer = self.unshelve(caller, key).await?;
                answer.reply.update = Some(view::question::answered());
                Ok(answer)
            }
            Request::Command(Command::Library(LibraryCommand::List)) => self.list_shelf(caller).await,
            Request::Command(Command::Library(LibraryCommand::Remove(title))) => {
                self.unshelve(caller, title).await
            }
            Request::Press { press: Press::Replace(key), .. } => self.replace(caller, key).await,
            Request::Press { press: Press::KeepOld(key), .. } => self.keep_old(caller, key).await,
            Request::Command(Command::Odds { kind, foes, in_turn })
            | Request::Press { press: Press::Odds { kind, foes, in_turn }, .. } => {
                self.odds(caller, *kind, foes, *in_turn).await
            }
            Request::Command(Command::Export { previous }) => self.export(caller, *previous, None).await,
            Request::Press { press: Press::Export, ticket, .. } => {
                self.export(caller, false, Some(*ticket)).await
            }
            _ => {
                let turn = self.turn(caller.place.channel).await.ok_or(Error::Crowded)?;
                let answer = self.in_turn(caller, request).await?;
                Ok(Answer { turn: Some(turn), ..answer })
            }
        }
    }

    async fn in_turn(&self, caller: &Caller, request: &Request) -> Result<Answer, Error> {
        let channel = caller.place.channel;
        let mut attempts = 1..ATTEMPTS;
        loop {
            let loaded = match self.load(caller.place).await {
                Err(Error::Store(store::Error::Unreadable(_)))
                    if views::is_deletion(request) && caller.player.manages =>
                {
                    return self.delete(caller, request, None).await;
                }
                loaded => loaded?,
            };
            let outcome = self.decide(caller, request, loaded.as_ref()).await;
            let outcome = outcome.map_err(|error| questions::ask_if_unsure(error, request, loaded.as_ref()));
            match outcome {
                Ok(Answer { changed: true, .. }) => return outcome,
                Err(Error::Store(ref error)) if !matches!(error, store::Error::Conflict(_)) => {
                    self.campaigns.remove(&channel);
                    return outcome;
                }
                _ => {}
            }
            let head = self.store.head(channel, caller.interaction).await?;
            let is_current =
                head.campaign == loaded.map(|loaded| (loaded.campaign.id, loaded.campaign.version));
            if !is_current {
                self.campaigns.remove(&channel);
            }
            if head.applied {
                return Ok(Answer::default());
            } else if is_current && !matches!(outcome, Err(Error::Store(_))) {
                return outcome;
            } else if attempts.next().is_none() {
                return outcome.and(Err(Error::Crowded));
            }
        }
    }

    async fn decide(
        &self,
        caller: &Caller,
        request: &Request,
        loaded: Option<&Loaded>,
    ) -> Result<Answer, Error> {
        let open = loaded.filter(|loaded| !loaded.campaign.closed);
        match request {
            Request::Command(Command::Play { adventure, mode }) => {
                self.begin(caller, loaded, adventure.as_deref(), *mode).await
            }
            Request::Press { press: Press::Play { book, mode }, ticket, .. } => {
                self.begin_by_button(caller, loaded, book, *mode, *ticket).await
            }
            Request::Press { press: Press::Meant(asked_at, action), ticket, .. } => {
                self.act_as_meant(caller, loaded, *ticket, *asked_at, action).await
            }
            Request::Command(Command::Join(joining)) if open.is_none() => {
                self.open_table(caller, loaded, joining).await
            }
            Request::Command(Command::Show(Show::Deck) | Command::Show(Show::Card(_))) => {
                Ok(views::catalogue(request, loaded).into())
            }
            _ if views::is_deletion(request) => {
                self.delete(caller, request, Some(loaded.ok_or(Error::NoCampaign)?)).await
            }
            Request::Press { ticket, press, message } => {
                self.press(caller, loaded.ok_or(Error::NoCampaign)?, *ticket, press, *message).await
            }
            Request::Deadline => {
                self.act(
                    caller,
                    loaded.ok_or(Error::NoCampaign)?,
                    &Action::Story(StoryAction::CloseVote),
                    play::By::Clock,
                )
                .await
            }
            Request::Command(command) => {
                self.command(caller, loaded.ok_or(Error::NoCampaign)?, command).await
            }
        }
    }

    /// The channel's campaign as this process last saw it.
    pub async fn load(&self, place: Place) -> Result<Option<Loaded>, Error> {
        let channel = place.channel;
        let campaign = match self.campaigns.get(&channel) {
            Some(campaign) => campaign,
            None => {
                let Some(campaign) = self.store.load(channel).await?.map(Arc::new) else { return Ok(None) };
                self.campaigns.insert(channel, campaign.clone());
                campaign
            }
        };
        self.with_book(place, campaign).await.map(Some)
    }

    async fn with_book(&self, place: Place, campaign: Arc<Campaign>) -> Result<Loaded, Error> {
        let book = match &campaign.book {
            Some(hash) => Some(self.book(place, hash).await?),
            None => None,
        };
        Ok(Loaded { campaign, book })
    }

    /// The channel's campaign as the database has it, for work that need not hold the channel up.
    pub async fn current(&self, place: Place) -> Result<Option<Loaded>, Error> {
        let channel = place.channel;
        let held = self.campaigns.get(&channel).map(|campaign| (campaign.id, campaign.version));
        if held.is_some() && self.store.head(channel, None).await?.campaign != held {
            self.campaigns.remove(&channel);
        }
        self.load(place).await
    }
}

/// Puts a last word in place of a private question.
fn settled(words: &str) -> Reply {
    Reply { update: Some(Message::aside(words)), ..Reply::default() }
}
