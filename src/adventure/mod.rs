//! Adventures: from Markdown to passages, choices and the directives on them.

mod finding;
pub mod limits;
mod model;
mod parse;
pub mod report;
pub mod shelf;

pub use finding::{Finding, Severity, Span, sort_findings};
pub use model::*;
