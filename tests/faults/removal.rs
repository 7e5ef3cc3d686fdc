//! A server that removes the bot has its data deleted after the grace period. An outage is not a removal.

use crate::copies::cygni;
use crate::support::{Database, Discord, Guild, Table};

on_each_database!(
    a_removal_leaves_no_trace_and_an_outage_or_a_return_keeps_everything,
    a_deleted_channels_campaigns_go_after_the_grace_period_and_so_do_its_threads,
    another_applications_token_is_refused_until_the_database_is_reassigned
);

fn campaigns(database: &Database, guild: Guild) -> i64 {
    database.count(&format!("campaigns WHERE guild = {}", guild.id))
}

fn departed(database: &Database) -> Vec<u64> {
    let guilds = database.connect().numbers("SELECT guild FROM departures ORDER BY guild");
    guilds.into_iter().map(|guild| guild as u64).collect()
}

/// Makes every game and removal so far a year old.
fn let_a_year_pass(database: &Database) {
    let mut connection = database.connect();
    connection.execute("UPDATE departures SET left_at = left_at - 365 * 86400");
    connection.execute("UPDATE campaigns SET updated_ms = updated_ms - 365 * 86400000");
}

fn a_removal_leaves_no_trace_and_an_outage_or_a_return_keeps_everything(database: Database) {
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).env("REMOVAL_GRACE", "3s").launch();
    let [unavailable, fickle, gone] = [(); 3].map(|()| discord.guild());
    let kept = [unavailable, fickle].map(|guild| {
        discord.shelve_circuit(guild);
        discord.table_in(guild).play_circuit()
    });
    let before = database.contents();

    discord.upload("own.md", "# Our Own\n\n## Start\nGo. `pause`\n\n- [On](#end)\n\n## End\nDone. `end`\n");
    let table = discord.table_in(gone);
    table.run("library add", &[("file", "own.md")]);
    table.open("play", &[("adventure", "Our Own")]);
    table.run("gm grant", &[("card", "Scanner")]).assert_public();
    discord.shelve_circuit(gone);
    // This closes after the removal, which is no sign of life.
    discord.open_vote(gone, "2s");

    discord.outage(unavailable);
    discord.remove_bot(fickle);
    discord.add_bot(fickle);
    discord.remove_bot(gone);
    discord.until("the server's data is deleted", || campaigns(&database, gone) == 0);
    assert_eq!(database.contents(), before);

    discord.add_bot(unavailable);
    discord.add_bot(gone);
    table.run("look", &[]).assert_says("no campaign");
    for table in kept {
        table.step();
    }
}

#[test]
fn nothing_is_deleted_within_the_grace_period_and_a_return_ends_it() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let (database, [early, late]) = (bot.database().clone(), [(); 2].map(|()| discord.guild()));
    let [_, table] = [early, late].map(|guild| discord.table_in(guild).joined());

    discord.remove_bot(early);
    discord.until("the removal is noted", || departed(&database) == [early.id]);
    bot.kill();
    let_a_year_pass(&database);
    discord.remove_bot(late);

    // The second removal happened while the bot was down, and its grace starts now.
    bot.restart();
    discord.until("the first server's data is deleted", || campaigns(&database, early) == 0);
    assert_eq!((departed(&database), campaigns(&database, late)), (vec![late.id], 1));
    discord.add_bot(late);
    discord.until("the removal is forgotten", || departed(&database).is_empty());
    table.earn();
}

#[test]
fn a_server_that_came_back_while_the_bot_was_down_keeps_everything() {
    let discord = Discord::start();
    let back = discord.guild();
    let mut bot = discord.launch();
    let database = bot.database().clone();
    discord.table_in(back).joined();
    discord.remove_bot(back);
    discord.until("the removal is noted", || departed(&database) == [back.id]);
    bot.kill();

    // Its shard is the second, which starts some seconds after the first, and it has an outage besides.
    let_a_year_pass(&database);
    discord.add_bot(back);
    discord.outage(back);
    discord.recommend_shards(2);
    bot.restart();
    discord.until("the removal is forgotten", || departed(&database).is_empty());
    assert_eq!(campaigns(&database, back), 1);
}

#[test]
fn a_removal_is_noted_once_the_database_allows() {
    let discord = Discord::start();
    let bot = discord.launch();
    discord.open_table();

    let mut connection = bot.database().connect();
    connection.execute("ALTER TABLE departures RENAME TO mislaid");
    discord.remove_bot(discord.home());
    discord.until("the write fails", || bot.log().contains("cannot note which servers"));
    connection.execute("ALTER TABLE mislaid RENAME TO departures");
    discord.until("the removal is noted", || departed(bot.database()) == [discord.home().id]);
}

#[test]
fn a_server_that_plays_without_the_bot_is_kept_until_it_has_been_silent_for_a_year() {
    let discord = Discord::start();
    let [guest, gone] = [(); 2].map(|()| discord.guild());
    let mut bot = discord.bot().env("REMOVAL_GRACE", "1s").launch();
    let database = bot.database().clone();
    discord.remove_bot(guest);
    let table = discord.table_in(guest).joined();
    discord.table_in(gone).joined();
    discord.until("the play is noted", || database.count("departures WHERE plays_on = 1") == 1);
    bot.restart();

    discord.remove_bot(gone);
    discord.until("the other server's data is deleted", || campaigns(&database, gone) == 0);
    table.earn();
    assert!(bot.terminate().success());
    let_a_year_pass(&database);
    bot.restart();
    discord.until("the silent server's data is deleted", || campaigns(&database, guest) == 0);
}

fn a_deleted_channels_campaigns_go_after_the_grace_period_and_so_do_its_threads(database: Database) {
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).launch();
    let [kept, doomed] = [(); 2].map(|()| discord.open_table());
    let [rescued, _, _] = [&kept, &kept, &doomed]
        .map(|table| Table { channel: discord.thread(&table.channel, "side"), ..table.clone() }.joined());
    rescued.earn();
    discord.delete_channel(&doomed.channel);
    discord.delete_channel(&rescued.channel);
    discord.until("the deletions are noted", || database.count("campaigns WHERE orphaned_at > 0") == 3);

    let anew = Table { channel: discord.channel("anew"), ..kept.clone() };
    let list = anew.run("campaign restore", &[]);
    discord.select(&anew.user, list.message(), &["1. Open table"]);
    anew.earn();
    assert_eq!((database.earned(&anew), database.count("campaigns")), (2, 5));

    let _impatient = discord.bot().database(&database).env("REMOVAL_GRACE", "1s").launch();
    discord.until("the rest are deleted", || database.count("campaigns") == 3);
    assert_eq!(database.count("campaigns WHERE live = 1"), 3);
}

fn another_applications_token_is_refused_until_the_database_is_reassigned(database: Database) {
    let discord = Discord::start();
    let mut bot = discord.bot().database(&database).launch();
    let table = discord.open_table();
    bot.kill();
    let own = database.connect().numbers("SELECT id FROM application")[0];
    cygni("reassign", &database, "42").unwrap();
    let before = database.contents();

    let mut refused = discord.bot().database(&database).spawn();
    assert!(!refused.wait().success());
    assert!(refused.log().contains(&format!("cygni reassign {own}")), "{}", refused.log());
    assert_eq!(database.contents(), before);

    cygni("reassign", &database, &own.to_string()).unwrap();
    bot.restart();
    table.earn();
}
