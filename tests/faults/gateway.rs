//! The gateway drops, forgets and repeats itself.

use crate::support::{Database, Discord};

on_each_database!(an_interaction_delivered_again_is_applied_once);

fn an_interaction_delivered_again_is_applied_once(database: Database) {
    let discord = Discord::start();
    let mut bot = discord.bot().database(&database).launch();
    let table = discord.table();
    let joining = table.open("join", &[]);

    let luck = table.start("luck", &[]);
    discord.deliver(luck.id);
    assert_eq!(luck.wait().callbacks, 1);
    let earning = table.earn();

    // A new process has only the journal to go by.
    bot.restart();
    let shown = discord.transcript(&table.channel);
    for id in [joining.id, luck.id, earning.id] {
        discord.redeliver(id);
    }
    table.run("sheet", &[]);
    assert_eq!(discord.transcript(&table.channel), shown);
    assert_eq!((database.count("journal"), database.earned(&table)), (3, 1));
    assert_eq!(database.connect().numbers("SELECT initial_luck - luck FROM sheets"), [1]);
}

#[test]
fn what_was_sent_while_the_connection_was_cut_is_answered_once_it_resumes() {
    let discord = Discord::start();
    let bot = discord.launch();
    let table = discord.open_table();

    for cuts in 1..=3 {
        discord.drop_sockets();
        table.earn();
        assert_eq!((discord.resumes(), bot.database().earned(&table)), (cuts, cuts as i64));
    }
}

#[test]
fn a_connection_that_discord_closes_is_resumed() {
    let discord = Discord::start();
    let _bot = discord.launch();
    let table = discord.open_table();

    // Going away, an unknown error, and too many requests.
    for (closings, code) in (1..).zip([1001, 4000, 4008]) {
        discord.close_sockets(code);
        discord.until("the bot resumes", || discord.resumes() == closings);
        table.earn();
    }
}

#[test]
fn a_session_that_cannot_resume_is_replaced_and_the_old_buttons_work() {
    let discord = Discord::start();
    let bot = discord.launch();
    let table = discord.open_table().fighting();

    discord.end_sessions();
    discord.until("the bot identifies again", || !discord.connections().is_empty());
    table.step();
    assert_eq!((discord.resumes(), bot.database().actions(&table, "attack")), (0, 1));
}

#[test]
fn a_token_that_is_reset_stops_the_bot_with_advice() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let table = discord.open_table();
    table.earn();

    discord.revoke_token();
    assert_eq!(bot.wait().code(), Some(1));
    assert!(bot.log().contains("Discord does not accept this token. To get a token"));
    assert_eq!(bot.database().earned(&table), 1);
}
