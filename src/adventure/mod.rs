//! Adventures: from Markdown to passages, choices and the directives on them.

pub mod check;
mod finding;
pub mod import;
pub mod limits;
pub mod map;
mod model;
mod parse;
pub mod report;
pub mod shelf;

pub use finding::{Finding, Severity, Span};
pub use model::*;
