//! What one user can make the bot do has a bound.

use cygni::adventure::limits::MAX_BLOCKS;
use cygni::campaign::MAX_LOGGED;
use serde_json::Value;

use crate::game::*;

fn exported(game: &Game) -> (String, Value) {
    let reply = game.does(&game.ana, "campaign export", &[]);
    let files = &reply.message().files;
    (files[0].text().to_owned(), serde_json::from_str(files[1].text()).unwrap())
}

#[test]
fn standing_orders_in_an_endless_fight_journal_little_and_go_on_at_the_next_command() {
    let game = Game::table("SKILL 999, STAMINA 999, LUCK 999");
    game.fight("melee", "20x Orc 1/999");
    game.does(&game.ana, "orders", &[("until", "0")]);
    let round = game.saved_fight().round;
    assert!(round > 10);
    game.does(&game.ana, "orders", &[("until", "1")]);
    assert!(game.saved_fight().round > round);
    let longest =
        game.bot.database().connect().numbers("SELECT MAX(LENGTH(events) + LENGTH(dice)) FROM journal");
    assert!(longest[0] < 100_000, "{longest:?}");
}

#[test]
fn a_full_campaign_can_only_be_ended_and_is_still_exported() {
    let mut game = Game::table(CHAMPION);
    let logged = format!("\"logged\":{}", game.saved().tally.logged);
    let nearly_full = format!("\"logged\":{}", MAX_LOGGED - 1);
    let sql = format!("UPDATE campaigns SET state = REPLACE(state, '{logged}', '{nearly_full}')");
    game.bot.database().connect().execute(&sql);
    game.bot.restart();
    game.does(&game.ana, "note", &[("text", "the last word")]);
    game.asks(&game.ana, "luck", &[]).assert_says("as long as one can be");
    game.does(&game.ana, "campaign end", &[]);
    assert!(exported(&game).0.contains("the last word"));
    game.sheet(&game.ana, CHAMPION);
    game.does(&game.ana, "luck", &[]);
}

#[test]
fn an_export_of_many_pages_has_every_step_once_and_marks_a_damaged_one() {
    let game = Game::table(CHAMPION);
    for number in 2..=70 {
        game.does(&game.ana, "turn", &[("to", &format!("Room{number}"))]);
    }
    game.bot.database().connect().execute("UPDATE journal SET events = 'torn' WHERE step = 33");
    let (markdown, json) = exported(&game);
    let steps: Vec<u64> =
        json["journal"].as_array().unwrap().iter().map(|it| it["step"].as_u64().unwrap()).collect();
    assert_eq!(steps, Vec::from_iter(1..=70));
    let (before, after) = markdown.split_once("damaged").unwrap();
    assert!(before.contains("Room32") && after.contains("Room34") && !markdown.contains("Room33"));
}

#[test]
fn a_sheet_with_hundreds_of_items_is_a_few_messages() {
    let items: String = (0..499).map(|number| format!("`gain Key {number} {}` ", "w_".repeat(45))).collect();
    let game = Game::book(&FORK.replace("Which way?", &items), "party");
    game.does(&game.ana, "note", &[("text", "Still shown")]);
    let reply = game.asks(&game.ana, "sheet", &[]);
    reply.assert_says("Key 498").assert_says("Still shown").assert_says("earlier");
    assert!(reply.messages.len() <= 5);
}

#[cfg(target_os = "linux")]
#[test]
fn the_costliest_books_added_and_played_at_once_stay_within_400_mib() {
    let game = Game::table(CHAMPION);
    let passage = |number| {
        format!("## P{number}\n{}`pause`\n\n- [On](#p{})\n", "a\n\n".repeat(MAX_BLOCKS / 15 - 9), number + 1)
    };
    let passages: String = (0..15).map(passage).collect();
    let titles = ["Ash", "Birch", "Cedar", "Deal", "Elm", "Fir"];
    let abroad = game.discord.guild();
    let channels = titles.map(|title| game.discord.channel_in(abroad, title));
    for title in titles {
        game.discord.upload(title, format!("# {title}\n{passages}## P15\n`end`\n"));
    }
    for (command, option) in [("library add", "file"), ("play", "adventure")] {
        let start =
            |(title, channel)| game.discord.start_slash(&game.ana, channel, command, &[(option, title)]);
        let started: Vec<_> = titles.into_iter().zip(&channels).map(start).collect();
        started.iter().for_each(|started| _ = started.wait());
    }
    assert_eq!(game.bot.database().count("campaigns"), 7);
    assert!(game.bot.process().mebibytes("VmHWM") < 400.0);
}

#[test]
fn a_reply_that_would_be_hundreds_of_messages_ends_in_a_file() {
    let passage = |number| {
        let clues: String =
            (0..25).map(|clue| format!("`clue Clue {number} {clue}` {}\n\n", "word ".repeat(190))).collect();
        format!("## P{number}\n{clues}- [On](#p{})\n- [Out](#p6)\n", number + 1)
    };
    let game =
        Game::book(&format!("# Clues\n{}## P6\n`end`\n", (0..6).map(passage).collect::<String>()), "party");
    for _ in 0..5 {
        game.press(&game.ana, "On");
    }
    let reply = game.asks(&game.ana, "clues", &[]);
    reply.assert_says("in this file").assert_says("Clue 5 24");
    assert_eq!(reply.messages.len(), 20);
}
