//! A bot that cannot run says why and exits, and one that can never logs a secret.

use crate::support::{Database, Discord, Fault, INTERACTION_TOKEN, Launcher, Route, TOKEN};

on_each_database!(a_database_from_a_newer_version_is_refused_untouched);

#[track_caller]
fn refusal(launcher: Launcher) -> String {
    let mut bot = launcher.spawn();
    assert_eq!(bot.wait().code().map(|code| code > 0), Some(true));
    bot.log()
}

#[test]
fn a_missing_or_bad_token_gets_advice_and_is_not_repeated() {
    let (discord, database) = (Discord::start(), Database::sqlite());
    let bot = || discord.bot().database(&database);

    assert!(refusal(bot().without_env("DISCORD_TOKEN")).contains("DISCORD_TOKEN is not set. To get a token"));
    for (token, cause, calls) in [
        (" ", "is not set", 0),
        ("hush-a-client-secret", "is not a bot token", 0),
        ("hush.with a.space", "is not a bot token", 0),
        ("hush.not.this-one", "does not accept this token", 1),
    ] {
        let log = refusal(bot().env("DISCORD_TOKEN", token).env("LOG_LEVEL", "trace"));
        assert!(log.contains(cause) && log.contains("Reset Token") && !log.contains("hush"), "{log}");
        assert_eq!(discord.call_count(), calls);
    }
    assert!(!database.path().exists());
}

#[test]
fn a_bad_setting_is_named_and_no_password_with_it() {
    let discord = Discord::start();
    for (name, value, cause) in [
        ("SHARDS", "0-3", "SHARDS needs SHARD_TOTAL"),
        ("SHARDS", "3-0", "such as 2 or 0-3"),
        ("SHARD_TOTAL", "0", "--shard-total"),
        ("METRICS", "on", "give a port"),
        ("REMOVAL_GRACE", "soon", "--removal-grace"),
        ("DATABASE_URL", "mysql://cygni:hush@127.0.0.1/cygni", "sqlite:// or postgres://"),
        ("DATABASE_URL", "postgres://cygni:hush@127.0.0.1:port/cygni", "invalid port"),
        ("DATABASE_URL", "sqlite://no/such/folder.db", "cannot open no/such/folder.db"),
    ] {
        let log = refusal(discord.bot().env(name, value));
        assert!(log.contains(cause) && !log.contains("hush"), "{name}={value}: {log}");
    }
    assert!(refusal(discord.bot().env("SHARDS", "2-4").env("SHARD_TOTAL", "4")).contains("from 0 to 3"));
    assert_eq!(discord.connections(), []);
}

#[test]
fn a_file_that_is_no_database_is_left_alone() {
    let (discord, database) = (Discord::start(), Database::sqlite());
    let letter = "Dear diary, ".repeat(100);
    std::fs::write(database.path(), &letter).unwrap();

    assert!(refusal(discord.bot().database(&database)).contains("not a database"));
    assert_eq!(std::fs::read_to_string(database.path()).unwrap(), letter);
}

fn a_database_from_a_newer_version_is_refused_untouched(database: Database) {
    let discord = Discord::start();
    let mut bot = discord.bot().database(&database).launch();
    discord.open_table();
    assert!(bot.terminate().success());
    database.connect().execute(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
         SELECT 9999, 'the future', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1",
    );
    let snapshot =
        || (database.contents(), database.is_sqlite().then(|| std::fs::read(database.path()).unwrap()));
    let before = snapshot();

    assert!(refusal(discord.bot().database(&database)).contains("newer version of Cygni"));
    assert!(snapshot() == before, "the database was changed");
}

#[test]
fn passing_trouble_at_the_start_is_waited_out() {
    let discord = Discord::start();
    discord.inject(Route::GatewayBot, Fault::ServerError, 1);
    discord.inject(Route::SetCommands, Fault::RateLimited(std::time::Duration::from_millis(100)), 1);
    let _bot = discord.launch();
    discord.open_table();
}

#[test]
fn the_fullest_log_is_json_and_holds_no_token_or_seed() {
    let discord = Discord::start();
    let mut bot = discord.bot().env("LOG_LEVEL", "trace").env("LOG_FORMAT", "json").launch();
    let table = discord.open_table();

    discord.inject(Route::Callback, Fault::Forbidden, 1);
    discord.start_autocomplete(&table.user, &table.channel, "help", &[("topic", "lu")]);
    discord
        .until("the suggestions are refused", || discord.calls().iter().any(|call| call.status == Some(403)));
    discord.inject(Route::Callback, Fault::Forbidden, 1);
    table.start_earning().wait();
    discord.drop_sockets();
    table.earn();
    discord.revoke_token();
    bot.wait();

    let log = bot.log();
    assert!(log.contains("a call to Discord failed"));
    for line in log.lines().filter(|line| !line.starts_with("error: ")) {
        assert!(line.parse::<serde_json::Value>().is_ok_and(|entry| entry["level"].is_string()), "{line}");
    }
    let state: serde_json::Value =
        bot.database().connect().texts("SELECT state FROM campaigns")[0].parse().unwrap();
    let secrets = [TOKEN, INTERACTION_TOKEN, state["dice"]["seed"].as_str().unwrap()];
    assert_eq!(secrets.iter().find(|secret| log.contains(*secret)), None);
}

#[test]
fn commands_are_registered_only_when_they_have_changed_and_never_stop_the_bot() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let calls = |route| discord.calls().iter().filter(|call| call.route == route).count();

    bot.restart();
    discord.until("it has compared them", || calls(Route::ListCommands) == 2);
    let table = discord.open_table();
    assert_eq!(calls(Route::SetCommands), 1);

    discord.inject(Route::ListCommands, Fault::Forbidden, 1);
    discord.inject(Route::SetCommands, Fault::RateLimited(std::time::Duration::from_secs(60)), 1);
    bot.restart();
    discord.until("it warns", || bot.log().contains("could not register the commands"));
    table.earn();
}
