//! Why the table says no.

use crate::rules;
use crate::rules::catalogue::CardId;
use crate::rules::combat::{FightKind, FoesError};
use crate::rules::sheet::Stat;
use crate::text::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Rule(rules::Refusal),
    /// The button has been pressed already, or its scene is over.
    Stale,
    Closed,
    StoryOver,
    JournalFull,
    NotJoined,
    TheyHaveNotJoined,
    GmOnly,
    /// The book sets the scene and keeps the sheets.
    Scripted,
    NotLead(Name),
    NotDriver(Name),

    AlreadyJoined,
    Barred,
    PartyFull(usize),
    TooManySeats,
    DeathIsFinal,
    SheetIsKept,
    ImperialsNeedTable,
    NamedHeroesAreRebels,
    UnknownHero(Name),
    HeroTaken(Name),
    BadSheet(Name),

    NoSuchChoice,
    MissingPassage(Name),
    WrongAnswer,
    NobodyAwaited,
    /// The deadline passes at this time.
    TooSoon(i64),
    NotAnOption,

    EmptyText,
    TextTooLong(usize),
    NothingToChange,
    TooManyNotes,
    NoSuchNote(Name),
    UnknownStat {
        typed: Name,
        near: Option<Name>,
    },
    TooManyStats,
    NotOnSheet(Stat),
    Foes(FightKind, FoesError),
    RestedAlready,
    DeckEmpty,
    InPlay(CardId),
    NoCaptive,

    BadDeadline,
    BookSetsSheet,
    UndoLimit(u8),
    TooManyBookmarks,
    NoSuchBookmark(Vec<Name>),
}

impl From<rules::Refusal> for Refusal {
    fn from(refusal: rules::Refusal) -> Self {
        Self::Rule(refusal)
    }
}
