//! `/help`.

use cygni::rules::catalogue::CardId;

use crate::game::*;

#[test]
fn help_is_private_and_its_menu_opens_a_topic() {
    let game = Game::start();
    let welcome = game.asks(&game.ben, "help", &[]).assert_says("/play").message().clone();
    let topic = &welcome.menus().next().unwrap().options[0].label;
    assert_eq!(title(game.discord.select(&game.ben, &welcome, &[topic]).assert_private().message()), topic);
    game.asks(&game.ben, "help", &[("topic", "xyzzy")]).assert_says("xyzzy");
}

#[test]
fn every_topic_is_suggested_and_shown_whole_and_every_card_is_one() {
    let game = Game::start();
    let topics = cygni::view::help::topics();
    for topic in topics {
        let options = [("topic", topic.name.as_str())];
        assert!(game.suggestions(&game.ben, "help", &options).contains(&topic.name), "{}", topic.name);
        let reply = game.discord.start_slash(&game.ben, &game.channel, "help", &options).answered();
        assert_eq!(reply.assert_private().message().embeds[0].description, topic.text);
    }
    assert!(CardId::all().all(|card| topics.iter().any(|topic| topic.name == card.name)));
}

#[test]
fn every_command_is_a_topic() {
    let game = Game::start();
    for command in game.discord.command_names() {
        for typed in [format!("/{command}"), command.clone()] {
            let reply =
                game.discord.start_slash(&game.ben, &game.channel, "help", &[("topic", &typed)]).answered();
            assert!(!title(reply.message()).is_empty(), "{typed}: {reply}");
            if typed.starts_with('/') {
                assert_eq!(title(reply.message()), typed);
            }
        }
    }
    game.asks(&game.ben, "help", &[("topic", "/fight")]).assert_says("escape-after").assert_says("melee");
    game.asks(&game.ben, "help", &[("topic", "/gm")]).assert_says("/gm handover");
    assert_eq!(game.suggestions(&game.ben, "help", &[("topic", "/luck")]), ["/luck"]);
}
