//! Two processes on one database: no action and no vote's deadline is lost or applied twice.

use crate::load::Load;
use crate::support::{Database, Delivery, Discord, Table};

on_each_database!(
    one_is_killed_and_replaced_while_the_other_plays_on,
    both_hear_every_event_of_a_shard_in_a_rolling_deploy,
    each_hears_half_the_events_of_a_shard,
    a_process_with_an_old_copy_of_a_campaign_deletes_no_newer_one
);

#[track_caller]
fn await_closing(votes: &[Table]) {
    for table in votes {
        table.discord.until("the vote closes", || table.shows("Crates stand in rows") > 0);
    }
}

/// The bots must have stopped, or a second announcement could still be on its way.
#[track_caller]
fn assert_closed_once(votes: &[Table], database: &Database) {
    for table in votes {
        assert_eq!(database.actions(table, "close_vote"), 1);
        assert_eq!((table.shows("time is up"), table.shows("Crates stand in rows")), (1, 1));
    }
}

fn one_is_killed_and_replaced_while_the_other_plays_on(database: Database) {
    let discord = Discord::start();
    let guilds = [discord.home(), discord.guild()];
    let launch =
        |shard| discord.bot().database(&database).env("SHARDS", shard).env("SHARD_TOTAL", "2").launch();
    let (mut steady, mut victim) = (launch("0"), launch("1"));
    let load = Load::new(&discord, &guilds, 3);
    let votes = guilds.map(|guild| discord.open_vote(guild, "4s"));

    load.during(|| {
        load.await_actions(30);
        victim.kill();
        load.await_actions(30);
        // A deadline is met by whichever process is alive.
        await_closing(&votes);
    });
    victim.restart();
    load.during(|| load.await_actions(30));
    load.assert_playable();

    assert!(steady.terminate().success() && victim.terminate().success());
    load.audit(&database, &load.told());
    assert_eq!(load.told().refused, [0; 0]);
    assert_closed_once(&votes, &database);
    assert_eq!(database.count("departures"), 0, "a server of another shard has not left");
}

fn share_a_shard(database: &Database, delivery: Delivery) {
    let discord = Discord::start();
    discord.set_delivery(delivery);
    let launch = || discord.bot().database(database).env("METRICS", "0").launch();
    let mut old = launch();
    let load = Load::new(&discord, &[discord.home()], 6);
    let votes = [(); 4].map(|()| discord.open_vote(discord.home(), "4s"));

    let mut new = load.during(|| {
        let new = launch();
        load.await_actions(150);
        await_closing(&votes);
        discord.until("the new one has won a race", || new.metric("changes_total") > 0);
        new
    });
    load.assert_playable();
    assert_eq!(old.metric("failed_writes_total") + new.metric("failed_writes_total"), 0);
    load.during(|| {
        load.await_actions(20);
        assert!(old.terminate().success());
    });
    load.assert_playable();

    assert!(new.terminate().success());
    load.audit(database, &load.told());
    assert_eq!(load.told().refused, [0; 0]);
    assert_closed_once(&votes, database);
}

fn both_hear_every_event_of_a_shard_in_a_rolling_deploy(database: Database) {
    share_a_shard(&database, Delivery::All);
}

fn each_hears_half_the_events_of_a_shard(database: Database) {
    share_a_shard(&database, Delivery::One);
}

fn a_process_with_an_old_copy_of_a_campaign_deletes_no_newer_one(database: Database) {
    let discord = Discord::start();
    discord.set_delivery(Delivery::One);
    let _bots = [(); 2].map(|()| discord.bot().database(&database).launch());
    let table = discord.open_table();

    // The processes take turns, so the one that asks the question also gets its answer.
    let question = table.run("campaign delete", &[]);
    table.run("campaign end", &[]).assert_public();
    table.run("roll", &[("dice", "1d6")]);
    table.open("play", &[]);
    discord.click(&table.user, question.message(), "Delete for good").assert_says("Nothing changed");
    assert_eq!(database.count("campaigns"), 2);
}

#[test]
#[ignore = "needs TEST_POSTGRES_URL"]
fn postgres_settling_a_deadlock_against_the_bot_costs_no_action() {
    let (discord, database) = (Discord::start(), Database::postgres());
    let mut rival = database.connect();
    let name = rival.texts("SELECT current_database()::text").remove(0);
    // Whoever first looks for the deadlock loses, and that must be the bot.
    rival
        .execute(&format!("ALTER DATABASE {name} SET deadlock_timeout = '4s'; SET deadlock_timeout = '60s'"));
    let _bot = discord.bot().database(&database).launch();
    let table = discord.open_table();

    rival.execute("BEGIN; UPDATE sheets SET name = name");
    let earning = table.start_earning();
    let waiting = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    discord.until("the bot waits for the sheet", || database.count(waiting) == 1);
    rival.execute("UPDATE campaigns SET state = state; COMMIT");
    earning.answered().assert_public();
    assert_eq!(database.earned(&table), 1);
}
