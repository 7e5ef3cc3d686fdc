//! Through latency, crowds and lost replies, a channel is left with one live card, and that shows the latest state.

use std::time::Duration;

use crate::support::{CIRCUIT, Discord, Fault, Permissions, Route, Table};

const LATENCY: Duration = Duration::from_millis(250);

impl Table<'_> {
    #[track_caller]
    pub fn await_one_live_card(&self, text: &str) {
        self.discord.until(
            &format!("the one live card says {text:?}"),
            || matches!(&self.discord.live_cards(&self.channel)[..], [card] if card.text().contains(text)),
        );
    }
}

#[test]
fn a_crowds_votes_all_count_and_their_edits_are_merged() {
    let discord = Discord::start();
    let bot = discord.launch();
    discord.shelve_circuit(discord.home());
    let table = discord.table();
    table.open("play", &[("adventure", CIRCUIT), ("mode", "shared")]);
    let mut voters = Vec::from_iter((1..100).map(|number| discord.user(&format!("voter{number}"))));
    for voter in &voters {
        discord.start_click(voter, &table.card(), "Join").answered();
    }
    voters.push(table.user.clone());
    discord.settle(table.channel.id);

    let card = table.card();
    discord.set_latency(LATENCY);
    let vote = |(number, voter)| {
        std::thread::sleep(Duration::from_millis(20));
        discord.start_click(voter, &card, ["Look in on the stores", "Walk to spinward"][number % 2])
    };
    let mut votes = Vec::from_iter(voters.iter().enumerate().take(98).map(vote));
    discord
        .until("the card shows every vote", || discord.latest(&card).to_string().matches("49").count() >= 2);
    votes.extend(voters.iter().enumerate().skip(98).map(vote));
    assert!(votes.iter().all(|vote| !vote.answered().is_ephemeral()));
    discord.until("the vote closes", || !discord.latest(&card).is_live());
    table.await_one_live_card("");
    assert_eq!(bot.database().actions(&table, "choose"), 100);
    assert!(discord.latest(&card).edits - card.edits <= 25);
}

#[test]
fn a_post_whose_reply_is_lost_is_not_posted_again() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    discord.shelve_circuit(discord.home());

    let table = discord.table().play_circuit();
    discord.inject(Route::FollowUp, Fault::ServerErrorAfterApplying, 1);
    table.start_press("Walk to spinward");

    let by_channel = discord.table();
    discord.until("it looks for the post", || {
        discord.calls().iter().any(|call| call.route == Route::ListMessages)
    });
    let by_channel = by_channel.play_circuit();
    discord.inject(Route::FollowUp, Fault::Forbidden, 1);
    discord.inject(Route::CreateMessage, Fault::ServerErrorAfterApplying, 1);
    by_channel.start_press("Walk to spinward");
    by_channel.await_one_live_card("The floor curves up");

    let slow = discord.open_table();
    discord.inject(Route::Callback, Fault::SlowReceipt(Duration::from_secs(7)), 1);
    slow.run("adjust", &[("stat", "kopecks"), ("by", "10"), ("reason", "salvage")]);

    assert!(bot.terminate().success());
    assert_eq!([table.shows("The floor curves up"), by_channel.shows("The floor curves up")], [1, 1]);
    assert_eq!(slow.shows("salvage"), 1);
}

#[test]
fn a_twin_that_could_not_be_ruled_out_loses_its_buttons_when_pressed() {
    let discord = Discord::start();
    let _bot = discord.launch();
    discord.shelve_circuit(discord.home());
    let table = discord.table().play_circuit();

    discord.deny_bot(&table.channel, Permissions::READ_MESSAGE_HISTORY);
    discord.inject(Route::FollowUp, Fault::ServerErrorAfterApplying, 1);
    table.start_press("Walk to spinward").until(|reply| reply.messages.len() == 3);
    discord.settle(table.channel.id);
    let twin = discord.live_cards(&table.channel).remove(0);
    discord.click(&table.user, &twin, "Go back");
    table.await_one_live_card("");
    assert!(!discord.latest(&twin).is_live());
}

#[test]
fn every_new_card_takes_the_buttons_of_the_one_before() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let table = discord.open_table();
    table.run("gm settings", &[("pace", "slow")]);
    let table = table.fighting();
    discord.set_latency(Duration::from_millis(30));

    for command in ["gm undo", "look", "look", "gm undo"] {
        table.step();
        let newest = table.open(command, &[]).message().id;
        table.await_one_live_card("");
        assert_eq!(table.card().id, newest, "{command}");
    }
    let looks = [(); 5].map(|()| table.start("look", &[]));
    looks.into_iter().for_each(|look| drop(look.played()));
    table.await_one_live_card("Dummy");

    table.run("gm settings", &[("pace", "live")]);
    table.step();
    table.await_one_live_card("Dummy");
    bot.restart();
    table.open("look", &[]);
    table.await_one_live_card("Dummy");
}

#[test]
fn a_press_on_a_replaced_card_redraws_the_new_one() {
    let discord = Discord::start();
    let _bot = discord.launch();
    let table = discord.open_table().fighting();
    let old = table.card();
    let new = table.start("look", &[]).wait().message().clone();

    discord.click(&table.user, &old, "Attack");
    discord.until("the new card shows the round", || discord.latest(&new).edits == 1);
    table.await_one_live_card("Dummy");
    assert_eq!(table.card().id, new.id);
}

#[test]
fn a_button_of_another_release_brings_back_the_live_card() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let table = discord.open_table().fighting();
    table.await_one_live_card("Dummy");
    bot.restart();
    let mut old = table.card();
    // As release 0.1.0 wrote it.
    let button = &mut old.rows[0].components[0];
    button.custom_id = button.custom_id.replace('.', ":");

    let label = old.labels()[0].to_owned();
    discord.start_click(&table.user, &old, &label).played().assert_says("Dummy");
    table.await_one_live_card("Dummy");
    assert_ne!(table.card().id, old.id);
    assert_eq!(bot.database().actions(&table, "attack"), 0);
}
