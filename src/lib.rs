//! Cygni, a game master for science-fiction gamebooks.

pub mod adventure;
pub mod cli;
pub mod rules;
pub mod text;
