//! `/gm`.

use crate::game::*;

#[test]
fn undo_across_a_death_brings_back_the_hero_and_their_cards_but_not_the_dice() {
    let mut game = Game::table("SKILL 1, STAMINA 4, LUCK 9");
    let ana = &game.ana.clone();
    game.grant(ana, "Scanner");
    game.grant(ana, "Explorer");
    game.fight("blaster", "Marksman 20/8");
    game.press(ana, "Attack").assert_says("dead");
    assert_eq!((game.each("stamina"), game.cards_of(0).len()), (vec![0], 0));
    let position = game.saved().dice.position;

    game.bot.restart();
    game.does(ana, "gm undo", &[]).assert_says("ana");
    assert_eq!((game.each("stamina"), game.saved().dice.position), (vec![4], position));
    assert_eq!(game.cards_of(0), ["Explorer", "Scanner"]);
    game.asks(ana, "sheet", &[]).assert_says("Scanner").assert_says("Explorer").assert_says("4/4");
    assert!(game.card().offers("Attack"));

    game.does(ana, "gm undo", &[("steps", "2")]);
    assert_eq!(game.cards_of(0), ["Scanner"]);
    game.asks(ana, "gm undo", &[("steps", "9")]);
}

#[test]
fn a_bookmark_keeps_the_paragraph_and_is_rewound_to_by_name() {
    let game = Game::table(CHAMPION);
    let ana = &game.ana;
    game.does(ana, "gm bookmark", &[("name", "Before the bridge"), ("paragraph", "212")]);
    game.does(ana, "turn", &[("to", "87")]);
    game.does(ana, "adjust", &[("stat", "stamina"), ("by", "-9")]);
    game.asks(ana, "gm rewind", &[("to", "tunnel")]).assert_says("Before the bridge");
    game.does(ana, "gm rewind", &[("to", "bridge")]);
    assert_eq!(game.each("stamina"), [40]);
    game.assert_card_says("212");
}

#[test]
fn a_defeat_offers_a_rewind_to_the_last_choice() {
    let game = Game::book(
        &FORK.replace("Sunrise. `pause`\n\n- [Back](#crossroads)", "A pit. `kill` `end defeat`"),
        "party",
    );
    game.press(&game.ana, "Right");
    assert_eq!(game.each("stamina"), [0]);
    game.press(&game.ana, "Rewind");
    assert_eq!((title(&game.card()), game.each("stamina")), ("Crossroads", game.each("initial_stamina")));
}

#[test]
fn a_turn_to_a_passage_with_no_open_choice_leaves_a_way_back() {
    let book = FORK.replace("- [Right](#east)", "- [Right](#east) `gain Key`").replace(
        "Sunrise. `pause`\n\n- [Back](#crossroads)",
        "Sunrise. `pause`\n\n- [Unlock](#crossroads) `if has Key`",
    );
    let game = Game::book(&book, "party");
    assert!(!game.card().offers("Rewind"));
    game.does(&game.ana, "turn", &[("to", "east")]).assert_says("/turn");
    game.press(&game.ana, "Rewind");
    game.press(&game.ana, "Right");
    assert!(game.card().offers("Unlock") && !game.card().offers("Rewind"));
}

#[test]
fn a_kicked_player_cannot_join_again_until_the_gm_readmits_them() {
    let mut game = Game::champions();
    game.does(&game.ana, "gm kick", &[("player", "ben")]);
    game.bot.restart();
    game.asks(&game.ben, "join", &[]).assert_says("readmit");
    game.does(&game.ana, "gm kick", &[("player", "ben"), ("readmit", "true")]).assert_says("ben");
    game.does(&game.ben, "join", &[]);
    assert_eq!(game.each("skill"), [20, 20]);
}

#[test]
fn the_tools_follow_a_handover_and_belong_to_anyone_who_manages_the_channel() {
    let game = Game::champions();
    game.does(&game.ana, "gm handover", &[("player", "ben")]);
    game.asks(&game.ana, "gm capture", &[("player", "ben")]);
    game.does(&game.ben, "gm capture", &[("player", "ana")]);
    game.asks(&game.ana, "luck", &[]).assert_says("captive");
    game.does(&game.discord.user_with("mod", Permissions::MANAGE_CHANNELS), "gm free", &[]);
    game.does(&game.ana, "luck", &[]);
}

#[test]
fn what_the_settings_hide_comes_back_as_it_was() {
    let mut game = Game::table("SKILL 9, STAMINA 10/20, LUCK 9, pills 3");
    let ana = &game.ana.clone();
    let switch = |game: &Game, on| {
        game.does(ana, "gm settings", &[("pills", on), ("ship", on), ("kopecks", on), ("ratings", on)]);
        game.asks(ana, "sheet", &[]).text()
    };
    let before = game.asks(ana, "sheet", &[]).text();
    let hidden = switch(&game, "false");
    assert!(
        ["Pill", "SHIELDS", "kopecks", "Navigation"].iter().all(|word| !hidden.contains(word)),
        "{hidden}"
    );
    game.asks(ana, "pill", &[]);
    game.does(&game.ben, "join", &[]);
    game.bot.restart();
    assert_eq!(switch(&game, "true"), before);
    assert_eq!(game.each("pills"), [3, 4]);
    game.asks(ana, "gm settings", &[("deadline", "soon")]).assert_says("30 days");
}
