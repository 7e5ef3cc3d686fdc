//! Where campaigns live, and how they are replaced, carried on and deleted.

use crate::game::*;

#[test]
fn a_channel_its_threads_and_a_dm_each_have_a_campaign_of_their_own() {
    let mut game = Game::start();
    let (discord, channel) = (&game.discord, game.channel.clone());
    let places =
        [discord.thread(&channel, "one"), discord.thread(&channel, "two"), discord.dm(&game.ana), channel];
    for (skill, place) in (7..).zip(&places) {
        game.channel = place.clone();
        game.asks(&game.ana, "sheet", &[]).assert_says("/play");
        game.sheet(&game.ana, &format!("SKILL {skill}"));
    }
    for (skill, place) in (7..).zip(&places) {
        game.channel = place.clone();
        game.asks(&game.ana, "sheet", &[]).assert_says(&format!("{skill}/{skill}"));
        assert_eq!(game.each("skill"), [skill]);
    }
}

#[test]
fn play_replaces_a_running_campaign_only_when_its_gm_confirms() {
    let game = Game::book(FORK, "party");
    let (ana, old) = (&game.ana, game.card());
    game.press(&game.ben, "Join");
    game.asks(&game.ben, "play", &[]).assert_says("GM");
    game.asks(ana, "play", &[("adventure", "The Frok")]).assert_says("The Fork");
    let question = game.asks(ana, "play", &[]);
    game.unchanged_by(|| game.discord.click(ana, question.message(), "Cancel"));

    let question = game.asks(ana, "play", &[]);
    game.discord.click(ana, question.message(), "End it").assert_says("This Way Up");
    game.unchanged_by(|| game.discord.click(ana, question.message(), "End it"));
    game.unchanged_by(|| game.discord.click(ana, &old, "Left"));
}

#[test]
fn survivors_go_on_to_another_adventure_with_their_sheets_and_cards() {
    let game = Game::book(FORK, "party");
    let (ana, ben) = (&game.ana, &game.ben);
    game.sheet(ana, CHAMPION);
    game.does(ben, "join", &[]);
    game.grant(ben, "Scanner");
    game.press(ana, "Home");
    let offer = game.try_press(ben, "survivors");
    game.discord.select(ben, offer.message(), &["This Way Up"]).assert_says("This Way Up");
    assert_eq!((game.each("skill")[0], game.cards_of(1)), (20, vec!["Scanner".into()]));
    game.does(ana, "gm bookmark", &[]);
}

#[test]
fn a_closed_campaign_takes_no_more_play_until_it_is_reopened() {
    let game = Game::champions();
    game.asks(&game.ben, "campaign end", &[]).assert_says("GM");
    game.does(&game.ana, "campaign end", &[]);
    game.asks(&game.ana, "luck", &[]).assert_says("closed");
    game.does(&game.ana, "gm undo", &[]);
    game.does(&game.ben, "luck", &[]);
    assert_eq!(game.each("luck"), [20, 19]);
}

#[test]
fn delete_asks_first_and_leaves_no_trace_of_this_channel_alone() {
    let mut game = Game::table(CHAMPION);
    let tables = ["campaigns", "sheets", "possessions", "journal", "saves", "books"];
    let rows = |game: &Game| tables.map(|table| game.bot.database().count(table));
    let (ana, neighbour) = (&game.ana.clone(), rows(&game));
    game.move_to_new_channel();
    game.does(ana, "play", &[]);
    game.does(ana, "campaign end", &[]);
    game.does(ana, "play", &[]);
    game.grant(ana, "Scanner");
    game.does(&game.ben, "join", &[]);
    let card = game.card();

    game.asks(&game.ben, "campaign delete", &[]).assert_says("GM");
    let question = game.asks(ana, "campaign delete", &[]);
    game.unchanged_by(|| game.discord.click(ana, question.message(), "Cancel"));
    let question = game.asks(ana, "campaign delete", &[]);
    game.bot.restart();
    game.discord.click(ana, question.message(), "Delete").assert_public();
    assert_eq!(rows(&game), neighbour);
    game.unchanged_by(|| game.discord.click(ana, &card, card.labels()[0]));

    // The old question must not delete the next campaign.
    game.does(ana, "play", &[]);
    game.unchanged_by(|| game.discord.click(ana, question.message(), "Delete"));
}
