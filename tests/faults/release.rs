//! Every release's database opens and plays on.

use std::path::{Path, PathBuf};

use cygni::record::Record;
use cygni::store::Store;
use serde::{Deserialize, Serialize};

use crate::copies::cygni;
use crate::support::{Channel, Component, Database, Discord, Permissions, Table, User};

on_each_database!(every_releases_campaigns_play_on);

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
        let mut database = Database::copy_of(&file);
        if !kind.is_sqlite() {
            // Opening it brings it up to date, as a transfer needs.
            let (url, runtime) = (database.url(), tokio::runtime::Runtime::new().unwrap());
            runtime.block_on(async { Store::open(url).await.unwrap().close().await });
            let server = Database::postgres();
            cygni("transfer", &database, server.url()).unwrap();
            database = server;
        }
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
                table.perform(&button.label);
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
            let export = table.run("campaign export", &[("previous", previous)]);
            let json = export.message().files.iter().find(|file| file.name.ends_with(".json")).unwrap();
            assert!(serde_json::from_str::<Record>(json.text()).unwrap().verify().unwrap() > 0);
        }
    }
    database.assert_intact();
}
