//! How fights look: their emojis, their buttons, the log and the plain setting.

use crate::game::*;
use crate::support::Row;

fn layout(card: &Message) -> Vec<Vec<String>> {
    let labels = |row: &Row| row.components.iter().map(|button| button.label.clone()).collect();
    card.rows.iter().map(labels).collect()
}

#[test]
fn dice_are_unicode_until_the_emojis_are_uploaded_and_only_missing_ones_are_sent() {
    let mut game = Game::table(CHAMPION);
    game.fight("blaster", "Dummy 1/40");
    assert!(game.press(&game.ana, "Attack").text().contains(|c| ('⚀'..='⚅').contains(&c)));
    let uploads =
        |game: &Game| game.discord.calls().iter().filter(|call| call.route == Route::CreateEmoji).count();

    game.discord.allow_emojis();
    for (restarts, sent) in [(1, 30), (2, 30)] {
        game.bot.restart();
        game.discord
            .until("the emojis are ready", || game.bot.log().matches("emojis are ready").count() == restarts);
        assert_eq!(uploads(&game), sent);
    }
    let face = game.coming_dice(1)[0];
    let reply = game.press(&game.ana, "Attack");
    reply.assert_says(&format!("<:die{face}:")).assert_says("<:foe_die").assert_says("<:well4:");
    assert_eq!(reply.calls, 1);
}

#[test]
fn no_button_moves_and_a_round_takes_one_press_each() {
    let game = Game::champions();
    for kind in ["blaster", "melee", "ship"] {
        game.does(
            &game.ana,
            "fight",
            &[("kind", kind), ("foes", "Rat 1/1, Dummy 1/40"), ("escape-after", "2")],
        );
        let first = layout(&game.card());
        assert_eq!(first[0][0], "Attack");
        assert!(first[0].contains(&"Auto".into()), "{first:?}");
        assert_eq!(first[0].contains(&"Missile".into()), kind == "ship", "{first:?}");
        for round in 1..=3 {
            for player in [&game.ana, &game.ben] {
                assert_eq!(game.saved_fight().round, round);
                game.press(player, "Attack");
                assert_eq!(layout(&game.card()), first);
            }
        }
        game.press(&game.ana, "Call off");
    }
}

#[test]
fn the_card_holds_one_round_and_the_log_holds_them_all() {
    let game = Game::table(CHAMPION);
    game.fight("melee", "Dummy 1/40");
    (0..5).for_each(|_| drop(game.press(&game.ana, "Attack")));
    let card = game.card().text();
    assert!(card.contains("Round 5") && !card.contains("Round 4"), "{card}");
    let log = game.unchanged_by(|| game.try_press(&game.ana, "Log")).text();
    assert!((1..=5).all(|round| log.contains(&format!("Round {round}"))), "{log}");
    assert!(log.contains("40 → 38") && log.contains("32 → 30"), "{log}");
}

#[test]
fn a_wound_is_on_its_own_heros_line_however_late_it_lands() {
    let game = Game::table("SKILL 1, STAMINA 2/20, LUCK 9");
    game.sheet(&game.ben, "SKILL 24, STAMINA 20, LUCK 9");
    game.sheet(&game.discord.user("cy"), CHAMPION);
    game.fight("melee", "Ogre 12/30");
    game.press(&game.ana, "Attack").assert_says("Only Luck can save ana");
    game.press(&game.ben, "Attack");
    game.press(&game.ana, "Let it stand").assert_says("would kill");
    let card = game.press(&game.ana, "Let it stand").text();
    let line = |words: &str| card.lines().find(|line| shown(line).contains(words)).expect(&card);
    assert!(line("ana felled by").contains("Ogre") && !line("ben 💥").contains("ana"), "{card}");
}

#[test]
fn the_card_gives_the_price_and_warns_of_a_fatal_hit_with_the_pill_at_hand() {
    let game = Game::table("SKILL 10, STAMINA 4/20, LUCK 10");
    game.fight("blaster", "Thug 9/8").assert_says("The next hit can kill ana").assert_says("Likely cost");
    let green = Some(3);
    assert_eq!(game.card().button("Pill").unwrap().style, green);
    assert!(!game.press(&game.ana, "Pill").text().contains("can kill"));
    assert_ne!(game.card().button("Pill").unwrap().style, green);
}

#[test]
fn a_newcomer_gets_the_story_first_and_joining_takes_two_lines() {
    let game = Game::start();
    let opening = game.does(&game.ana, "play", &[]);
    let has_hash = |message: &Message| message.text().split_whitespace().any(|word| word.len() == 64);
    assert!(!has_hash(&opening.messages[0]) && opening.messages.iter().any(has_hash), "{opening}");
    let joined = game.does(&game.ben, "join", &[]);
    assert_eq!(joined.messages[0].text().lines().count(), 2, "{joined}");
}

#[test]
fn the_plain_setting_takes_the_embeds_away_until_it_is_turned_off() {
    let game = Game::book(FORK, "party");
    for (plain, embeds) in [("true", 0), ("false", 1)] {
        game.does(&game.ana, "gm settings", &[("plain", plain)]);
        game.discord.slash(&game.ana, &game.channel, "look", &[]);
        assert_eq!(game.card().embeds.len(), embeds);
    }
}

#[test]
fn the_plain_setting_has_no_embeds_or_emojis_and_loses_no_words() {
    let book = format!(
        "# Bout\nOne fight.\n\n## Corner\nQuiet.\n\n- [Ring](#ring)\n- [Leave](#out)\n\n## Ring\n{} LASTWORD `fight melee`\n\n\
         | Foe | SKILL | STAMINA |\n|---|---|---|\n| Dummy | 1 | 40 |\n\n- [Bow](#out) `won`\n\n## Out\nRain. `end victory`\n",
        "Roar. ".repeat(900)
    );
    let game = Game::book(&book, "party");
    game.sheet(&game.ana, CHAMPION);
    let before = game.message_count();
    game.does(&game.ana, "gm settings", &[("plain", "true")]);
    game.press(&game.ana, "Ring").assert_says("LASTWORD");
    game.press(&game.ana, "Attack").assert_says("ana strikes").assert_says("38/40");
    game.press(&game.ana, "Luck").assert_says("Lucky!");
    game.asks(&game.ana, "sheet", &[]).assert_says("STAMINA 40/40");
    game.asks(&game.ben, "luck", &[]);
    for message in &game.discord.messages(&game.channel)[before..] {
        assert!(
            message.embeds.is_empty() && message.buttons().all(|button| button.emoji.is_none()),
            "{message}"
        );
        assert!(message.content.chars().all(|c| c < '\u{2300}'), "{message}");
    }
}

#[test]
fn in_a_crowd_twins_share_a_line_and_the_hits_are_kept_before_the_misses() {
    let game = Game::table(CHAMPION);
    game.fight("blaster", "Sniper 20/9, 19x Dummy 1/9");
    let card = game.press(&game.ana, "Attack").text();
    let card = shown(&card);
    assert!(
        ["ana hits Sniper", "Sniper hits ana", "Dummy 1–19 9/9", "more in the log"]
            .iter()
            .all(|part| card.contains(part)),
        "{card}"
    );
}
