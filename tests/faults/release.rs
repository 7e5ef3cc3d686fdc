//! Every release's database opens and plays on.

use std::path::{Path, PathBuf};

use cygni::record::Record;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::copies::cygni;
use crate::support::{Channel, Component, Database, Discord, Permissions, Table, User};

on_each_database!(every_releases_campaigns_play_on, games_that_hold_every_variant_play_on);

/// A line of the `.jsonl` file beside a fixture.
#[derive(Serialize, Deserialize)]
pub struct Paused {
    pub phase: String,
    pub channel: u64,
    pub player: u64,
    pub next: Next,
}

/// What moves a campaign on.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Next {
    Button(Component),
    Command(String),
    Clock,
}

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn every_releases_campaigns_play_on(kind: Database) {
    let files = fixtures().read_dir().unwrap().map(|file| file.unwrap().path());
    let files =
        Vec::from_iter(files.filter(|file| file.extension().is_some_and(|ending| ending == "sqlite")));
    assert!(!files.is_empty());
    for file in files {
        let database = copy_like(&kind, &file);
        let lines = std::fs::read_to_string(file.with_extension("jsonl")).unwrap();
        play_on(&database, &Vec::from_iter(lines.lines().map(|line| serde_json::from_str(line).unwrap())));
    }
}

fn play_on(database: &Database, campaigns: &[Paused]) {
    let discord = Discord::start();
    let table = |paused: &Paused| Table {
        discord: &discord,
        user: User { id: paused.player, name: "player".into(), permissions: Permissions::empty() },
        channel: discord.adopt(Channel {
            id: paused.channel,
            name: paused.phase.clone(),
            guild: Some(discord.home()),
            parent: None,
        }),
    };
    let version = |table: &Table| {
        let sql = format!("SELECT version FROM campaigns WHERE channel = {} AND live = 1", table.channel.id);
        database.connect().numbers(&sql)[0]
    };
    let tables = Vec::from_iter(campaigns.iter().map(table).map(|table| (version(&table), table)));
    let _bot = discord.bot().database(database).launch();

    for (Paused { phase, next, .. }, (paused_at, table)) in campaigns.iter().zip(tables) {
        println!("{phase}");
        match next {
            Next::Button(button) => {
                table.open("look", &[]);
                // A fight's buttons have since been given shorter labels.
                table.perform(match button.label.as_str() {
                    "Test Luck" => "Luck",
                    "Attack Guard 1" => "Attack",
                    label => label,
                });
            }
            Next::Command(line) => table.perform(line),
            Next::Clock => discord.until("the vote closes", || table.shows("time is up") == 1),
        }
        assert_eq!(version(&table), paused_at + 1);
        table.open("look", &[]);
        table.run("sheet", &[]).assert_says("STAMINA");

        // The old saves and the old journal can be read too.
        let own = format!("campaigns WHERE channel = {}", table.channel.id);
        if database.count(&format!(
            "saves WHERE slot = 'undo 1' AND campaign IN (SELECT id FROM {own} AND live = 1)"
        )) > 0
        {
            table.perform("/gm undo; steps=2");
        }
        table.run("campaign end", &[]);
        for &previous in &["false", "true"][..database.count(&own) as usize] {
            assert_export_verifies(&table, previous);
        }
    }
    database.assert_intact();
}

#[track_caller]
fn assert_export_verifies(table: &Table, previous: &str) {
    let export = table.run("campaign export", &[("previous", previous)]);
    let json = export.message().files.iter().find(|file| file.name.ends_with(".json")).unwrap();
    assert!(serde_json::from_str::<Record>(json.text()).unwrap().verify().unwrap() > 0);
}

/// A copy of a SQLite file, in the same kind of database as `kind`.
fn copy_like(kind: &Database, file: &Path) -> Database {
    let database = Database::copy_of(file);
    if kind.is_sqlite() {
        return database;
    }
    let server = Database::postgres();
    cygni("transfer", &database, server.url()).unwrap();
    server
}

/// The games that `tests/format` reads, here through the bot.
fn games_that_hold_every_variant_play_on(kind: Database) {
    let file = fixtures().join("variants/0.1.0.sqlite");
    let released = Database::copy_of(&file);
    let database = copy_like(&kind, &file);
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).env("USER_RATE", "0").launch();

    for id in released.connect().numbers("SELECT channel FROM campaigns") {
        println!("channel {id}");
        let sql = format!("SELECT state FROM campaigns WHERE channel = {id}");
        let state: Value = serde_json::from_str(&released.connect().texts(&sql)[0]).unwrap();
        let gm = state["gm"].as_u64().unwrap();
        let channel =
            Channel { id: id as u64, name: "old".into(), guild: Some(discord.home()), parent: None };
        let table = Table {
            discord: &discord,
            user: User { id: gm, name: "gm".into(), permissions: Permissions::empty() },
            channel: discord.adopt(channel),
        };
        table.run("look", &[]).assert_public();
        if state["closed"] == true {
            table.run("gm undo", &[]).assert_public();
        }
        // This goes back to the oldest game that the release saved for undo.
        if state["undo_depth"] != 0 {
            table.run("gm undo", &[("steps", &state["undo_depth"].to_string())]).assert_public();
        }
        if state["checkpoint"] == true {
            table.run("gm rewind", &[]).assert_public();
        }
        table.run("gm bookmark", &[("name", "upgraded")]).assert_public();
        table.run("gm rewind", &[("to", "upgraded")]).assert_public();
        table.run("campaign end", &[]).assert_public();
        assert_export_verifies(&table, "false");
    }
    database.assert_intact();
}

#[test]
fn a_terminal_game_of_the_last_release_resumes_and_is_no_servers() {
    let database = Database::copy_of(fixtures().join("0.1.0.sqlite"));
    // That release gave the terminal a negative server.
    database.connect().execute(
        "UPDATE campaigns SET guild = -1, channel = -7 WHERE channel = (SELECT MIN(channel) FROM campaigns)",
    );
    assert!(cygni("play", &database, "starter").unwrap().contains("Resuming your saved game"));
    assert_eq!(database.count("campaigns WHERE guild < 0"), 0);
}
