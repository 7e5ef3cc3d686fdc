//! Cards in play: who holds them, in what condition, and what they give.

mod holding;
mod offers;
mod ownership;
mod powers;
mod uses;

pub use holding::{Holder, Holding, Limit};
pub use ownership::{Find, MAX_CARDS, class_limit};
pub use powers::{Craft, Power, SCOUT_MANEUVER, SCOUT_PASSENGERS};

pub use super::effect::{AfterUse, Effect, MissionDice};
