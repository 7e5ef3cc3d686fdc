//! The database is locked, full, read-only or out of reach. Players are told, and play resumes when it clears.

use std::os::unix::fs::FileExt;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::{Answer, Connection, Database, Discord, Relay, Table};

on_each_database!(
    a_lock_of_five_seconds_is_acknowledged_in_time_and_answered_afterwards,
    a_lock_that_lasts_changes_nothing,
    a_read_only_database_changes_nothing
);

/// Keeps out every other writer until it is dropped.
pub fn lock(database: &Database) -> Connection {
    let mut connection = database.connect();
    connection.execute(if database.is_sqlite() {
        "BEGIN IMMEDIATE"
    } else {
        "BEGIN; LOCK TABLE campaigns, departures IN EXCLUSIVE MODE"
    });
    connection
}

/// A command and a press are both refused in private, and the card stays as it was.
#[track_caller]
fn assert_refused(table: &Table) {
    let before = table.card().to_string();
    table.start_earning().answered().assert_private().assert_says("nothing changed");
    table.start_press("Attack").answered().assert_private().assert_says("nothing changed");
    table.run("roll", &[("dice", "2d6"), ("private", "true")]).assert_says("2d6");
    assert_eq!(table.card().to_string(), before);
}

/// The very next command and the old card both work, and are the only actions that count.
#[track_caller]
fn assert_resumes(table: &Table, database: &Database) {
    table.step();
    table.earn();
    assert_eq!((database.earned(table), database.actions(table, "attack")), (1, 1));
    database.assert_intact();
}

// The fake fails any test in which a first answer takes more than three seconds.
fn a_lock_of_five_seconds_is_acknowledged_in_time_and_answered_afterwards(database: Database) {
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).launch();
    let (earner, fighter, reader) =
        (discord.open_table(), discord.open_table().fighting(), discord.open_table());

    let (locked, since) = (lock(&database), Instant::now());
    let (earning, attack) = (earner.start_earning(), fighter.start_press("Attack"));
    let overdraft = earner.start("adjust", &[("stat", "kopecks"), ("by", "-9000")]);
    reader.open("look", &[]);
    std::thread::sleep(Duration::from_secs(5).saturating_sub(since.elapsed()));
    let so_far = [earning, attack].map(|pending| pending.so_far().map(|reply| (reply.answer, reply.text())));
    assert_eq!(
        so_far,
        [Answer::Deferred, Answer::DeferredUpdate].map(|answer| Some((answer, String::new())))
    );

    drop(locked);
    earning.answered().assert_public();
    attack.played();
    // Its "thinking" was public, but a refusal is still for its player alone.
    overdraft.until(|reply| reply.is_ephemeral());
    assert_eq!((database.earned(&earner), database.actions(&fighter, "attack")), (1, 1));
}

fn a_lock_that_lasts_changes_nothing(database: Database) {
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).launch();
    let table = discord.open_table().fighting();

    let locked = lock(&database);
    table.start_press("Attack").answered().assert_private().assert_says("nothing changed");
    drop(locked);
    assert_resumes(&table, &database);
}

/// Ends the bot's connections, as a restart or a failover of the server does.
fn cut_connections(own: &mut Connection) {
    own.execute(
        "SELECT pg_terminate_backend(pid, 10000)::text FROM pg_stat_activity \
         WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'",
    );
}

fn set_read_only(database: &Database, is_read_only: bool) {
    let mut connection = database.connect();
    if !database.is_sqlite() {
        let name = connection.texts("SELECT current_database()::text").remove(0);
        connection.execute("SET default_transaction_read_only = off");
        connection
            .execute(&format!("ALTER DATABASE {name} SET default_transaction_read_only = {is_read_only}"));
        return cut_connections(&mut connection);
    }
    // Permissions mean nothing to root. SQLite also treats a file as read-only if its header asks for a newer writer.
    const WRITE_VERSION: u64 = 18;
    if is_read_only {
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)");
    }
    drop(connection);
    let file = std::fs::File::options().write(true).open(database.path()).unwrap();
    file.write_all_at(&[if is_read_only { 3 } else { 2 }], WRITE_VERSION).unwrap();
}

fn a_read_only_database_changes_nothing(database: Database) {
    let discord = Discord::start();
    let bot = discord.bot().database(&database).launch();
    let table = discord.open_table().fighting();

    set_read_only(&database, true);
    assert_refused(&table);
    table.open("look", &[]);
    discord.until("the log names the cause", || bot.log().replace('-', "").contains("readonly"));
    set_read_only(&database, false);
    assert_resumes(&table, &database);
}

#[test]
fn a_full_disk_changes_nothing() {
    let discord = Discord::start();
    // With the signal ignored, a write past the limit on a file's size fails as it does on a full disk.
    let shell = discord.bot().program("/bin/sh").arg("-c").arg("trap '' XFSZ; exec \"$0\" serve");
    let bot = shell.arg(env!("CARGO_BIN_EXE_cygni")).launch();
    let table = discord.open_table().fighting();
    let limit = |bytes: &str| {
        let arguments = [format!("--pid={}", bot.pid()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(arguments).status().expect("prlimit is installed").success());
    };

    // There is room for a part of a commit.
    let log = std::fs::metadata(bot.database().path().with_extension("db-wal")).unwrap();
    limit(&(log.len() + 6000).to_string());
    assert_refused(&table);
    table.open("look", &[]);
    limit("unlimited");
    assert_resumes(&table, bot.database());
}

#[test]
#[ignore = "needs TEST_POSTGRES_URL"]
fn postgres_connections_that_were_cut_while_idle_cost_no_action() {
    let (discord, database) = (Discord::start(), Database::postgres());
    let _bot = discord.bot().database(&database).launch();
    let table = discord.open_table().fighting();

    cut_connections(&mut database.connect());
    assert_resumes(&table, &database);
}

#[test]
#[ignore = "needs TEST_POSTGRES_URL"]
fn postgres_out_of_reach_changes_nothing_and_silent_connections_are_replaced() {
    let (discord, database) = (Discord::start(), Database::postgres());
    let relay = Relay::to(&database);
    let _bot = discord.bot().env("DATABASE_URL", relay.url()).launch();
    let (table, other) = (discord.open_table().fighting(), discord.open_table());

    relay.set_down(true);
    table.start_press("Attack").answered().assert_private().assert_says("nothing changed");
    relay.set_down(false);
    assert_resumes(&table, &database);

    relay.silence();
    other.earn();
    other.open("look", &[]);
    assert_eq!(database.earned(&other), 1);
}

#[test]
#[ignore = "needs TEST_POSTGRES_URL"]
fn postgres_cut_off_at_a_commit_never_says_that_nothing_changed() {
    let (discord, database) = (Discord::start(), Database::postgres());
    let relay = Relay::to(&database);
    let _bot = discord.bot().env("DATABASE_URL", relay.url()).launch();
    let table = discord.open_table();

    relay.cut_after("COMMIT");
    table.start_earning().answered().assert_private().assert_says("did not say whether that was saved");
    discord.until("the commit lands", || database.earned(&table) == 1);
    table.earn();
    assert_eq!(database.earned(&table), 2);
}
