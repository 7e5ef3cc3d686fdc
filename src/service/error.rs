//! Why a request comes to nothing, and what the player is told.

use super::workers::Busy;
use super::{Answer, Caller};
use crate::campaign::Refusal;
use crate::input::doubt::Doubt;
use crate::view::{self, Message, Press, Ticket};
use crate::{rules, store};

#[derive(Debug)]
pub enum Error {
    Refused(Refusal),
    /// A typed name is in doubt, and each meaning has its button.
    Unsure(Doubt<Press>, Ticket),
    /// Markdown.
    Declined(String),
    NoCampaign,
    Crowded,
    Store(store::Error),
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<rules::Refusal> for Error {
    fn from(refusal: rules::Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        Self::Store(error)
    }
}

impl From<Busy> for Error {
    fn from(_: Busy) -> Self {
        Self::Crowded
    }
}

impl Error {
    pub fn declined(words: impl Into<String>) -> Self {
        Self::Declined(words.into())
    }

    pub fn answer(self, caller: &Caller) -> Answer {
        let words = match &self {
            Self::Refused(refusal) => return view::refusal::message(refusal).into(),
            Self::Unsure(doubt, ticket) => return view::question::which(doubt.clone(), *ticket).into(),
            Self::Declined(words) => words,
            Self::NoCampaign => {
                "There is no campaign in this channel. `/play` starts an adventure, and `/join` opens a table for a paper book."
            }
            Self::Crowded => "Too much is waiting just now, so nothing changed. Try again in a moment.",
            Self::Store(error) => {
                tracing::error!(channel = caller.place.channel, %error, "the database failed a request");
                match error {
                    store::Error::Unreadable(_) => {
                        "This channel's campaign cannot be read. Nothing changed, and it is kept as it is for the bot's host \
                         to repair. You can play in another channel or a thread, or someone with Manage Channels can \
                         `/campaign delete` it."
                    }
                    store::Error::Newer(_) => {
                        "This channel's campaign was saved by a newer version of Cygni. Nothing changed, and it will play \
                         on once the bot's host has upgraded."
                    }
                    store::Error::Unconfirmed(_) => {
                        "The database did not say whether that was saved. `/look` shows where the game stands."
                    }
                    _ => {
                        "The database is not available just now, so nothing changed. Your game is safe: try again in a moment."
                    }
                }
            }
        };
        Message::aside(view::line::prose(words)).into()
    }
}
