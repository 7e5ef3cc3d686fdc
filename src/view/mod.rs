//! Events and state as messages that any front end can show, within Discord's size limits.
//!
//! Titles, text and fields are Markdown, in which everything that a user typed has been escaped. Footers and
//! button labels are plain text.

pub mod answers;
mod controls;
mod ending;
pub mod export;
pub mod gear;
pub mod help;
mod hero;
pub mod library;
mod lines;
mod message;
pub mod outcome;
mod pages;
mod press;
mod prompt;
pub mod recap;
pub mod refusal;
mod scene;
pub mod sheet;
mod words;

pub use controls::options;
pub use message::{Button, Card, File, Message, Reply, Row, Style, Tone};
pub use press::{Press, Ticket};
pub use scene::View;

/// The heading of the field that repeats choices whose buttons a phone would cut short.
pub const CHOICES: &str = "Choices";
