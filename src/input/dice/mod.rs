//! Dice, as the users of dice bots type them. Whatever looks like notation is obeyed or refused.

mod comment;
mod expression;
mod handful;
mod modifiers;
mod parser;
mod scanner;

pub use expression::{Comparison, Operator, Outcome, Piece, Request, Throw};
pub use handful::{Die, Handful};
pub use parser::{Score, read};
pub use scanner::{Error, MAX_DICE, MAX_LENGTH, MAX_NUMBER, MAX_ROLLS, MAX_SIDES, Missing};
