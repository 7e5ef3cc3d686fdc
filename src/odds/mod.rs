//! The chance to win a fight or pass a mission, and the moves that make the most of it.

mod advice;
mod cache;
mod cards;
mod duel;
mod effort;
mod estimate;
mod fatal;
mod fights;
mod heuristic;
mod lanes;
mod matchup;
mod missions;
mod position;
mod prices;
mod race;
mod sweep;
mod table;

pub use advice::advise;
pub use cards::{Worth, card_worth};
pub use effort::Effort;
pub use fatal::is_needless_death;
pub use fights::{Odds, before, card, coming, fight, forecast};
pub use heuristic::heuristic_move;
pub use missions::mission;
pub use position::LuckOffer;
pub use table::Table;
