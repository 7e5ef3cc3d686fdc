//! A fake Discord on loopback, and the means to run the real binary against it.
//!
//! Include it with `#[path = "../support/mod.rs"] mod support;`. Tests are plain, blocking `#[test]`s:
//!
//! ```ignore
//! let discord = Discord::start();
//! let mut bot = discord.launch();
//! let (ana, tavern) = (discord.user("ana"), discord.channel("tavern"));
//!
//! discord.slash(&ana, &tavern, "fight", &[("kind", "blaster"), ("foes", "Guard 7/8")]);
//! bot.restart();
//! discord.press(&ana, &tavern, "Fire").assert_says("Guard");
//! ```
//!
//! - An action returns once the bot has answered and gone quiet. The `start_` variants return at once.
//! - What Discord's app would not let a user do, such as pressing a disabled button, panics.
//! - What Discord would refuse gets Discord's error and is recorded as a violation. Dropping [`Discord`] fails
//!   the test on any violation not taken, and dropping a [`Bot`] fails it on a panic or a token in its log.

// Each binary that includes this module uses a different part of it.
#![allow(dead_code, unused_imports)]

mod actions;
mod bot;
mod callbacks;
mod commands;
mod database;
mod discord;
mod gateway;
mod limits;
mod message;
mod payloads;
mod process;
mod relay;
mod reply;
mod rest;
mod table;
mod trouble;
mod world;

pub use bot::{Bot, Launcher};
pub use database::{Connection, Database};
pub use discord::Discord;
pub use gateway::Delivery;
pub use message::{Component, Embed, File, Message, Modal, Row};
pub use relay::Relay;
pub use reply::{Answer, Choice, Pending, Reply};
pub use rest::{Call, Route};
pub use serenity::all::Permissions;
pub use table::{CIRCUIT, Table};
pub use trouble::Fault;
pub use world::{Channel, Guild, User};

/// The only bot token that the fake accepts.
pub const TOKEN: &str = "MTAwMDAwMDAwMDAwMDAwMDAx.Gloopb.not-a-real-token-and-only-for-loopback";
/// The id of the application and of its bot user.
pub const APPLICATION: u64 = 100_000_000_000_000_001;
/// What every interaction token starts with, so that a log can be searched for them.
pub const INTERACTION_TOKEN: &str = "interaction-secret-";
/// How long anything is awaited before the test fails. Generous, for debug builds on busy machines.
pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(40);
