//! Places that have no bot, or where it may not post.

use crate::support::{Discord, Permissions, Route, Table};

#[test]
fn both_links_are_logged_and_the_commands_work_everywhere() {
    let discord = Discord::start();
    let bot = discord.launch();

    assert!(
        bot.log().contains("scope=bot+applications.commands") && bot.log().contains("integration_type=1")
    );
    for command in discord.commands() {
        assert_eq!(command["integration_types"], serde_json::json!([0, 1]));
        assert_eq!(command["contexts"], serde_json::json!([0, 1, 2]));
    }
}

#[test]
fn a_group_dm_is_a_table_where_nobody_is_a_manager() {
    let discord = Discord::start();
    let _bot = discord.launch();
    let table = Table { channel: discord.group_dm(), ..discord.table() };
    let friend = discord.user("ben");

    table.open("play", &[]);
    discord.slash(&friend, &table.channel, "campaign end", &[]).assert_private().assert_says("GM");
    discord.press(&friend, &table.channel, "Join").assert_public();
    table.open("look", &[]);
    table.await_one_live_card("");
    assert!(
        discord.calls().iter().all(|call| ![Route::EditMessage, Route::CreateMessage].contains(&call.route))
    );
}

#[test]
fn a_long_passage_fits_the_follow_ups_of_a_user_install() {
    let discord = Discord::start();
    let _bot = discord.launch();
    let guild = discord.guild();
    let paragraphs: String =
        (0..8).map(|page| format!("Page{page}. {}\n\n", "On it goes. ".repeat(200))).collect();
    discord.upload(
        "long.md",
        format!("# Long\n\n## Start\n{paragraphs}- [A](#out)\n- [B](#out)\n\n## Out\nDone. `end`\n"),
    );
    let table = discord.table_in(guild);
    table.run("library add", &[("file", "long.md")]);
    discord.remove_bot(guild);

    let reply = table.open("play", &[("adventure", "Long")]);
    let files = reply.messages.iter().flat_map(|message| &message.files);
    let shown = reply.text() + &String::from_iter(files.map(|file| String::from_utf8_lossy(&file.bytes)));
    assert!((0..8).all(|page| shown.contains(&format!("Page{page}."))), "{shown}");
}

#[test]
fn a_votes_result_is_shown_where_the_bot_cannot_post_or_else_at_the_next_press() {
    let discord = Discord::start();
    let bot = discord.launch();
    discord.shelve_circuit(discord.home());
    let hidden_vote = || {
        let table = discord.shared_table(discord.home(), "3s");
        discord.deny_bot(&table.channel, Permissions::VIEW_CHANNEL);
        table.start_press("Walk to spinward").played().assert_says("press any choice");
        table
    };

    let table = hidden_vote();
    table.await_one_live_card("The floor curves up");
    assert_eq!(table.shows("time is up"), 1);

    let table = hidden_vote();
    let failures = bot.log().matches("a call to Discord failed").count();
    discord.expire_tokens();
    discord.until("the result cannot be shown", || {
        bot.log().matches("a call to Discord failed").count() > failures
    });
    // A press is only stale until the bot has tried every way to show the result.
    discord.settle(table.channel.id);
    discord.until("a press shows the result", || {
        discord.press(&table.user, &table.channel, "Look in on the stores").text().contains("time is up")
    });
    table.await_one_live_card("The floor curves up");
}

#[test]
fn a_card_whose_sequel_cannot_be_posted_keeps_a_button_for_it() {
    let discord = Discord::start();
    let _bot = discord.launch();
    discord.shelve_circuit(discord.home());
    let table = discord.open_vote(discord.home(), "3s");

    discord.deny_bot(&table.channel, Permissions::SEND_MESSAGES);
    discord.expire_tokens();
    discord.until("the card offers the result", || {
        discord.live_cards(&table.channel).iter().any(|card| card.offers("Show the result"))
    });
    table.start_press("Show the result");
    table.await_one_live_card("Crates stand in rows");
}
