//! Nothing is deleted by mistake, and what is deleted leaves no trace.

use cygni::record::Record;

use crate::support::{CIRCUIT, Database, Discord, Permissions, Reply, Table, User};

on_each_database!(
    a_passer_by_deletes_only_their_own_and_the_displaced_gm_gets_the_game_back,
    a_displaced_campaign_can_move_to_a_thread_but_not_to_another_server,
    a_channel_keeps_each_gms_latest_campaigns,
    a_forgotten_player_is_gone_and_the_others_play_on,
    a_forgotten_player_is_gone_from_closed_and_displaced_campaigns_too,
);

impl Table<'_> {
    fn as_user(&self, user: &User) -> Self {
        Self { user: user.clone(), ..self.clone() }
    }

    #[track_caller]
    fn confirm(&self, command: &str, label: &str) -> Reply {
        let question = self.run(command, &[]);
        self.discord.click(&self.user, question.assert_private().message(), label)
    }

    /// Picks from the first menu, which brings a campaign back.
    #[track_caller]
    fn restore(&self, label: &str) -> Reply {
        let list = self.run("campaign restore", &[]);
        self.discord.select(&self.user, list.message(), &[label])
    }

    #[track_caller]
    fn exported(&self, previous: &str) -> String {
        let export = self.run("campaign export", &[("previous", previous)]);
        export.message().files.iter().find(|file| file.name.ends_with(".json")).unwrap().text().to_owned()
    }
}

impl Database {
    /// Which of these words are in any row or, for SQLite, anywhere in its files.
    fn traces<'a>(&self, words: &[&'a str]) -> Vec<&'a str> {
        let mut stored = self.contents().concat();
        if self.is_sqlite() {
            for file in self.path().parent().unwrap().read_dir().unwrap() {
                stored += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap());
            }
        }
        words.iter().copied().filter(|word| stored.contains(word)).collect()
    }
}

fn a_passer_by_deletes_only_their_own_and_the_displaced_gm_gets_the_game_back(database: Database) {
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).launch();
    for (giving_up, taking_over) in [("campaign end", "join"), ("leave", "play")] {
        let ana = discord.open_table();
        let zed = ana.as_user(&discord.user("zed"));
        ana.run("note", &[("text", "The vault is 4471")]).assert_public();
        ana.earn();
        ana.run(giving_up, &[]).assert_public();
        zed.run("campaign delete", &[]).assert_says("GM");
        match taking_over {
            "play" => zed.confirm("play", "End it and start"),
            _ => zed.open(taking_over, &[]),
        };
        zed.run("campaign restore", &[]).assert_says("no earlier campaign");
        zed.run("campaign delete", &[]).assert_says("other GMs stay");
        zed.confirm("campaign delete", "Delete for good").assert_says("Nothing of it is stored");
        zed.run("campaign delete", &[]).assert_says("GM");

        assert!(ana.exported("true").contains("The vault is 4471"));
        ana.restore("1. Open table").assert_says("back");
        ana.run("join", &[]);
        ana.earn();
        assert_eq!(database.earned(&ana), 2);
        ana.run("campaign end", &[]).assert_public();
        assert!(serde_json::from_str::<Record>(&ana.exported("false")).unwrap().verify().unwrap() > 0);

        zed.open("join", &[]);
        ana.confirm("campaign delete", "Delete for good").assert_private();
        zed.earn();
        zed.run("campaign end", &[]).assert_public();
        ana.open("join", &[]);
        let moderator = ana.as_user(&discord.user_with("moderator", Permissions::MANAGE_CHANNELS));
        moderator.run("campaign delete", &[]).assert_says("1 earlier one");
        moderator.confirm("campaign delete", "Delete for good");
        assert_eq!(database.count("campaigns"), 0);
    }
}

fn a_displaced_campaign_can_move_to_a_thread_but_not_to_another_server(database: Database) {
    let discord = Discord::start();
    let elsewhere = discord.guild();
    let _bot = discord.bot().database(&database).launch();
    let ana = discord.open_table();
    let zed = ana.as_user(&discord.user("zed"));
    ana.earn();
    ana.run("campaign end", &[]).assert_public();
    zed.open("join", &[]);
    ana.restore("1. Open table").assert_private().assert_says("thread");
    zed.earn();

    let abroad = discord.table_in(elsewhere).as_user(&ana.user);
    abroad.run("campaign restore", &[]).assert_says("no earlier campaign");
    let thread = Table { channel: discord.thread(&ana.channel, "ours"), ..ana.clone() };
    let list = thread.run("campaign restore", &[]);
    discord.select(&ana.user, list.message(), &["1. Open table"]).assert_says("back");
    thread.earn();
    assert_eq!((database.earned(&thread), database.earned(&zed)), (2, 1));
    discord.select(&ana.user, list.message(), &["1. Open table"]).assert_says("no longer");
}

fn a_channel_keeps_each_gms_latest_campaigns(database: Database) {
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).env("USER_RATE", "0").launch();
    let ana = discord.open_table();
    ana.earn();
    ana.run("campaign end", &[]).assert_public();
    let zed = ana.as_user(&discord.user("zed"));
    for _ in 0..9 {
        zed.open("join", &[]);
        zed.run("campaign end", &[]).assert_public();
    }
    assert_eq!(database.count("campaigns WHERE live IS NULL"), 1 + 5);
    ana.restore("1. Open table");
    assert_eq!(database.earned(&ana), 1);
}

#[test]
fn a_player_or_a_server_with_too_many_campaigns_can_start_no_more_but_plays_on() {
    let discord = Discord::start();
    let elsewhere = discord.guild();
    let bot = discord.launch();
    let table = discord.open_table();
    let mut connection = bot.database().connect();
    connection.execute(&format!(
        "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 19999) \
         INSERT INTO campaigns (id, channel, guild, version, updated_ms, state) SELECT id, id, {}, 1, 0, '' FROM n; \
         INSERT INTO players SELECT {}, id FROM campaigns WHERE id < 2000",
        discord.home().id,
        table.user.id
    ));
    discord.table().run("join", &[]).assert_private().assert_says("20,000");
    discord.table_in(elsewhere).as_user(&table.user).run("play", &[]).assert_private().assert_says("2,000");
    discord.table_in(elsewhere).joined();
    table.earn();
}

/// Everything by which Zebediah could be known.
const PERSONAL: [&str; 6] = ["Zebediah", "Quuxhero", "Quuxship", "Quuxlater", "Quuxnote", "Quuxreason"];

/// Zebediah is the GM, and Ana has joined.
fn shared_table(discord: &Discord) -> (Table<'_>, Table<'_>) {
    let zeb = discord.table().as_user(&discord.user("Zebediah"));
    let ana = zeb.as_user(&discord.user("Ana"));
    zeb.open("join", &[("name", "Quuxhero"), ("ship", "Quuxship")]);
    ana.run("join", &[]).assert_public();
    ana.run("note", &[("text", "Ana's own note")]).assert_public();
    zeb.run("note", &[("text", "Quuxnote")]).assert_public();
    zeb.run("gm bookmark", &[("name", "camp")]).assert_public();
    zeb.run("adjust", &[("stat", "kopecks"), ("by", "5"), ("reason", "Quuxreason")]).assert_public();
    zeb.run("rename", &[("name", "Quuxlater")]).assert_public();
    zeb.run("gm grant", &[("card", "Explorer")]).assert_public();
    zeb.run("luck", &[]).assert_public();
    (zeb, ana)
}

#[track_caller]
fn assert_forgotten(discord: &Discord, database: &Database, user: &User) {
    let id = user.id.to_string();
    let words = [&PERSONAL[..], &[&id]].concat();
    discord.until("the files are rebuilt", || !database.is_sqlite() || database.traces(&words).is_empty());
    assert_eq!(database.traces(&words), [""; 0]);
    assert_eq!(database.count(&format!("players WHERE player = {id}")), 0);
    database.assert_intact();
}

fn a_forgotten_player_is_gone_and_the_others_play_on(database: Database) {
    let discord = Discord::start();
    let elsewhere = discord.guild();
    let _bot = discord.bot().database(&database).env("USER_RATE", "0").launch();
    let (zeb, ana) = shared_table(&discord);
    let zeb = zeb.fighting();
    ana.start_press("Attack").played();
    let alone = Table { channel: discord.dm(&zeb.user), ..zeb.clone() };
    alone.open("play", &[]);

    discord.shelve_circuit(elsewhere);
    let host = discord.table_in(elsewhere);
    host.open("play", &[("adventure", CIRCUIT), ("mode", "shared")]);
    host.as_user(&zeb.user).run("join", &[]).assert_public();
    host.as_user(&zeb.user).start_press("Look in on the stores").played();
    assert_eq!(database.traces(&PERSONAL), PERSONAL);

    alone.run("forget", &[]).assert_says("3 campaigns");
    alone.confirm("forget", "Forget me").assert_says("Deleted 1 campaign, and erased you from 2 others");
    assert_forgotten(&discord, &database, &zeb.user);
    alone.run("forget", &[]).assert_says("nothing of yours");

    // Ana had attacked and was waiting for him. She is the GM now.
    ana.open("look", &[]);
    ana.step();
    ana.run("sheet", &[]).assert_says("Ana's own note");
    ana.run("gm rewind", &[("to", "camp")]).assert_public();
    ana.run("campaign end", &[]).assert_public();
    let export = ana.exported("false");
    assert!(export.contains("Someone") && serde_json::from_str::<Record>(&export).unwrap().verify().is_ok());
    host.open("look", &[]);
    host.step();
    assert_forgotten(&discord, &database, &zeb.user);
}

fn a_forgotten_player_is_gone_from_closed_and_displaced_campaigns_too(database: Database) {
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).env("USER_RATE", "0").launch();
    let (zeb, ana) = shared_table(&discord);
    zeb.run("campaign end", &[]).assert_public();
    ana.open("join", &[]);
    zeb.confirm("forget", "Forget me").assert_says("erased you from 1 other");
    assert_forgotten(&discord, &database, &zeb.user);

    ana.restore("1. Open table").assert_says("back");
    let ana = ana.fighting();
    assert!(ana.start_press("Attack").played().text().contains("Dummy"));
    ana.run("campaign end", &[]).assert_public();
    assert!(serde_json::from_str::<Record>(&ana.exported("false")).unwrap().verify().is_ok());
}

/// Rows that grow side by side are moved between pages, which leaves copies that deleting them does not reach.
#[test]
fn a_deleted_campaign_leaves_no_bytes_in_the_files() {
    let discord = Discord::start();
    let mut bot = discord.bot().env("USER_RATE", "0").launch();
    let tables = [(); 12].map(|()| discord.open_table());
    let secret = |table: &Table| format!("SECRET{}", table.channel.id);
    for number in 0..12 {
        for table in &tables {
            table.run("note", &[("text", &format!("{} {number} {}", secret(table), "x".repeat(60)))]);
        }
    }
    let (kept, doomed) = tables.split_first().unwrap();
    doomed[0].confirm("campaign delete", "Delete for good");
    assert_eq!(bot.database().traces(&[&secret(&doomed[0]), &doomed[0].user.name]), [""; 0]);
    for table in &doomed[1..] {
        table.confirm("campaign delete", "Delete for good");
    }
    assert!(bot.terminate().success());
    let secrets = tables.each_ref().map(secret);
    assert_eq!(bot.database().traces(&secrets.each_ref().map(String::as_str)), [secret(kept)]);
}

#[test]
fn the_privacy_notice_is_in_the_help() {
    let discord = Discord::start();
    let _bot = discord.launch();
    let table = discord.table();
    let help = table.run("help", &[]);
    discord.click(&table.user, help.message(), "Privacy").assert_says("/forget");
}
