//! Cygni, a game master for science-fiction gamebooks.

pub mod adventure;
pub mod campaign;
pub mod cards;
pub mod cli;
pub mod commands;
pub mod discord;
pub mod playtest;
pub mod record;
pub mod reference;
pub mod roll;
pub mod rules;
pub mod service;
pub mod store;
pub mod text;
