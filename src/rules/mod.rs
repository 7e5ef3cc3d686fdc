//! The rules of the game. Pure: no I/O, clock, async or display text.
//!
//! A [`Referee`] changes a [`Party`] with [`Dice`] and reports what it did as [`Event`]s. Whatever takes
//! more than one decision is an [`Activity`], which can be saved between any two [`Move`]s.

mod activity;
pub mod catalogue;
pub mod combat;
pub mod dice;
mod event;
pub mod mission;
mod party;
pub mod possessions;
mod referee;
mod refusal;
pub mod rest;
pub mod sheet;
pub mod trial;
mod value;

pub use activity::{Activity, Move, Outcome};
pub use dice::Dice;
pub use event::{Averted, Cause, Event, Fate, Harm};
pub use party::{HeroId, MAX_PARTY, Party};
pub use referee::{Referee, STAMINA_PER_HIT};
pub use refusal::Refusal;
pub use value::{Modifier, Source, Value};

/// For `skip_serializing_if`: saved state leaves out what has its default value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
