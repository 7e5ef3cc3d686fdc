//! `cygni backup` and `cygni transfer`.

use std::process::Command;

use tempfile::TempDir;

use crate::load::Load;
use crate::support::{Database, Discord};

on_each_database!(
    a_backup_taken_under_load_is_whole_and_can_be_restored,
    a_transfer_copies_every_row_and_play_goes_on,
    what_is_not_a_database_of_games_is_not_copied_or_changed
);

/// What a subcommand printed, by whether it succeeded.
pub fn cygni(subcommand: &str, from: &Database, to: &str) -> Result<String, String> {
    let (mut command, folder) = (Command::new(env!("CARGO_BIN_EXE_cygni")), TempDir::new().unwrap());
    command.args([subcommand, to]).current_dir(&folder).env_clear().env("DATABASE_URL", from.url());
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

fn names_in(folder: &TempDir) -> Vec<String> {
    folder.path().read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

fn a_backup_taken_under_load_is_whole_and_can_be_restored(database: Database) {
    let (discord, folder) = (Discord::start(), TempDir::new().unwrap());
    let mut bot = discord.bot().database(&database).launch();
    let load = Load::new(&discord, &[discord.home()], 6);
    let file = folder.path().join("50% done? #1.db");
    let backup = || cygni("backup", &database, file.to_str().unwrap());

    let told_before = load.during(|| {
        load.await_actions(100);
        let told = load.told();
        assert!(backup().unwrap().starts_with("Saved 6 campaigns"));
        load.await_actions(20);
        told
    });
    assert_eq!(load.told().refused, [0; 0]);
    assert_eq!(names_in(&folder), ["50% done? #1.db"]);
    assert!(backup().unwrap_err().contains("exists already"));
    bot.kill();

    let mut restored = Database::copy_of(&file);
    if !database.is_sqlite() {
        let server = Database::postgres();
        cygni("transfer", &restored, server.url()).unwrap();
        restored = server;
    }
    load.audit(&restored, &told_before);
    let _bot = discord.bot().database(&restored).launch();
    load.assert_playable();
}

fn a_transfer_copies_every_row_and_play_goes_on(target: Database) {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let source = bot.database().clone();
    let load = Load::new(&discord, &[discord.home()], 2);
    load.during(|| load.await_actions(40));
    let fighter = discord.open_table();
    fighter.run("gm grant", &[("card", "Scanner")]).assert_public();
    let fighter = fighter.fighting();
    let gone = discord.guild();
    discord.table_in(gone).joined();
    discord.remove_bot(gone);
    discord.until("the removal is noted", || source.count("departures") == 1);
    let vote = discord.open_vote(discord.home(), "2s");
    bot.kill();

    assert!(cygni("transfer", &source, target.url()).unwrap().starts_with("Copied 5 campaigns"));
    assert_eq!(target.contents(), source.contents());
    assert!(cygni("transfer", &source, target.url()).unwrap_err().contains("already holds games"));
    assert_eq!(target.contents(), source.contents());

    let _bot = discord.bot().database(&target).launch();
    fighter.step();
    fighter.run("gm undo", &[("steps", "2")]).assert_public();
    load.assert_playable();
    discord.until("the vote closes", || vote.shows("Crates stand in rows") == 1);
}

fn what_is_not_a_database_of_games_is_not_copied_or_changed(database: Database) {
    let folder = TempDir::new().unwrap();
    let backup =
        || cygni("backup", &database, folder.path().join("backup.db").to_str().unwrap()).unwrap_err();
    if database.is_sqlite() {
        assert!(backup().contains("there is no database at"));
        assert!(!database.path().exists());
    }

    database.connect().execute("CREATE TABLE recipes (name TEXT)");
    assert!(backup().contains("never stored anything"));
    // It would fail if the table had been made.
    database.connect().execute("CREATE TABLE campaigns (name TEXT)");
    assert_eq!(names_in(&folder), [""; 0]);
}

#[test]
fn a_database_of_the_last_release_is_backed_up_as_it_is() {
    let released = Database::copy_of(crate::release::fixtures().join("0.1.0.sqlite"));
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("backup.db");
    cygni("backup", &released, file.to_str().unwrap()).unwrap();
    let backup = Database::copy_of(&file);
    for sql in
        ["SELECT MAX(version) FROM _sqlx_migrations", "SELECT * FROM campaigns", "SELECT * FROM possessions"]
    {
        assert_eq!(backup.connect().dump(sql), released.connect().dump(sql));
    }
    assert_eq!(released.count("_sqlx_migrations"), 1);
}

#[test]
fn an_interrupted_backup_leaves_nothing_behind() {
    let discord = Discord::start();
    let database = Database::copy_of(crate::release::fixtures().join("0.1.0.sqlite"));
    database.connect().execute(
        "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 300000) \
         INSERT INTO departures SELECT id, id FROM n",
    );
    for signal in ["INT", "TERM"] {
        let folder = TempDir::new().unwrap();
        let launcher = discord.bot().program(env!("CARGO_BIN_EXE_cygni")).database(&database);
        let mut backup = launcher.arg("backup").arg(folder.path().join("backup.db")).spawn();
        discord.until("the copy is under way", || {
            let mut partials = folder.path().read_dir().unwrap();
            partials.any(|partial| partial.unwrap().path().join("copy-wal").exists())
        });
        backup.signal(signal);
        assert!(!backup.wait().success());
        assert_eq!(names_in(&folder), [""; 0]);
    }
}
