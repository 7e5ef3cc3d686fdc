//! The gateway drops, forgets and repeats itself.

use std::time::Duration;

use crate::support::{Database, Discord, Fault};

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

#[test]
fn a_reconnect_that_stalls_is_reported_and_given_up() {
    let discord = Discord::start();
    let bot = discord.bot().env("METRICS", "0").launch();
    let table = discord.open_table();

    discord.spoil_handshake(Fault::Hang);
    discord.send_frame(r#"{"op":7,"d":null}"#);
    discord.until("it is unhealthy", || bot.get("/health") == (503, "a shard is not connected\n".into()));
    discord.until("it is healthy again", || bot.get("/health").0 == 200);
    table.earn();
    assert!(bot.log().contains("lost the gateway") && bot.log().contains("the handshake timed out"));
    assert_eq!(["lost_connections_total", "failed_connects_total"].map(|name| bot.metric(name)), [1, 1]);
}

/// After each of these, serenity's runner would hold the thread until its next heartbeat, which is later than this
/// test waits.
#[test]
fn a_dead_socket_freezes_nothing() {
    let troubles: [fn(&Discord); 3] = [
        |discord| {
            discord.spoil_handshake(Fault::ServerError);
            discord.spoil_handshake(Fault::ServerError);
            discord.drop_sockets();
        },
        |discord| discord.close_sockets(4003),
        Discord::close_sockets_without_a_code,
    ];
    std::thread::scope(|scope| {
        for trouble in troubles {
            scope.spawn(move || {
                let discord = Discord::start();
                let bot = discord.bot().env("METRICS", "0").launch();
                let table = discord.open_table();
                trouble(&discord);
                discord.until("it has a new session", || discord.identifies().len() == 2);
                table.earn();
                assert_eq!(bot.metric("lost_connections_total"), 1);
            });
        }
    });
}

#[test]
fn a_fatal_close_code_stops_the_bot_with_its_cause() {
    for (code, cause) in [(4010, "Check SHARDS"), (4011, "Raise SHARD_TOTAL"), (4014, "close code 4014")] {
        let discord = Discord::start();
        let mut bot = discord.launch();
        discord.close_sockets(code);
        assert_eq!(bot.wait().code(), Some(1));
        assert!(bot.log().contains(cause), "{}", bot.log());
        assert_eq!((discord.identifies().len(), discord.resumes()), (1, 0));
    }
}

#[test]
fn sessions_that_are_refused_are_tried_less_and_less_often() {
    let discord = Discord::start();
    discord.refuse_sessions(true);
    let bot = discord.bot().spawn();

    discord.until("it has failed twice", || bot.log().contains("retry_in_seconds=2"));
    discord.refuse_sessions(false);
    discord.until("it is connected", || !discord.connections().is_empty());
    let tries = discord.identifies();
    assert_eq!(tries.len(), 3);
    assert!(tries[2] - tries[0] > Duration::from_secs(8));
}

#[test]
fn no_session_is_started_while_the_days_starts_are_used_up() {
    let discord = Discord::start();
    discord.use_up_session_starts(true);
    let bot = discord.bot().env("METRICS", "0").spawn();

    discord.until("it says why it waits", || bot.log().contains("session starts are used up"));
    assert_eq!((bot.get("/health").0, discord.identifies().len()), (503, 0));
    discord.use_up_session_starts(false);
    discord.until("it is healthy", || bot.get("/health").0 == 200);
}

#[test]
fn what_serenity_cannot_parse_is_counted_and_still_answered() {
    let discord = Discord::start();
    let bot = discord.bot().env("METRICS", "0").launch();
    let table = discord.open_table();

    discord.send_frame(r#"{"op":0,"s":"interaction-secret-"}"#);
    discord.tamper(|interaction| interaction["member"]["user"]["avatar_decoration_data"] = "odd".into());
    let table = table.fighting();
    table.step();
    table.run("sheet", &[("player", &table.user.name)]).assert_says("STAMINA");
    discord.shelve_circuit(discord.home());
    assert_eq!(bot.database().actions(&table, "attack"), 1);

    discord.tamper(|interaction| interaction["data"] = "odd".into());
    table.run("look", &[]).assert_private().assert_says("cannot read");
    assert_eq!(bot.metric("unparsed_events_total"), 6);
}

#[test]
fn a_command_that_discord_has_given_up_on_is_not_applied_whatever_the_hosts_clock() {
    for lag in [0, 3600] {
        let discord = Discord::start_with_clock_lag(Duration::from_secs(lag));
        let bot = discord.bot().env("METRICS", "0").launch();
        let table = discord.open_table();

        bot.signal("STOP");
        table.start_earning();
        discord.expire_tokens();
        std::thread::sleep(Duration::from_millis(3100));
        bot.signal("CONT");
        discord.until("it is dropped", || bot.metric("expired_total") == 1);
        assert_eq!(table.earn().calls, 1, "a prompt command is not deferred");
        assert_eq!(bot.database().earned(&table), 1);
    }
}

#[test]
fn a_deleted_channel_is_forgotten_though_serenity_cannot_parse_the_news() {
    let discord = Discord::start();
    let bot = discord.bot().env("REMOVAL_GRACE", "1s").launch();
    let table = discord.open_table();

    let data = serde_json::json!({ "id": table.channel.id.to_string(), "type": "odd" });
    discord.send_frame(&format!(r#"{{"op":0,"s":99,"t":"CHANNEL_DELETE","d":{data}}}"#));
    discord.until("its campaign is deleted", || bot.database().count("campaigns") == 0);
}
