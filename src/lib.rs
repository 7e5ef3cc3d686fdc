//! Cygni, a game master for science-fiction gamebooks.

pub mod adventure;
pub mod campaign;
pub mod cli;
pub mod playtest;
pub mod reference;
pub mod roll;
pub mod rules;
pub mod text;
