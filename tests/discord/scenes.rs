//! `/test`, `/mission` and `/rest`.

use crate::game::*;

#[test]
fn a_score_or_rating_is_tested_with_its_penalty_and_does_not_wear_out() {
    let game = Game::table("SKILL 12, Intelligence 6, Diplomacy 6, Navigation 6");
    for test in ["test skill", "test intelligence", "test diplomacy", "test navigation"] {
        game.does(&game.ana, test, &[]).assert_says("Passed");
        game.does(&game.ana, test, &[("penalty", "12")]).assert_says("Failed");
    }
    assert_eq!(game.each("skill"), [12]);
}

#[test]
fn hiding_and_tracking_offer_and_credit_the_cards_that_help() {
    let game = Game::table(CHAMPION);
    let ana = &game.ana;
    game.grant(ana, "Scanner");
    game.does(ana, "test hiding", &[("difficulty", "2")]).assert_says("+2 Scanner").assert_says("hidden");
    game.does(ana, "test tracking", &[("difficulty", "99")]).assert_says("+2 Scanner").assert_says("tracked");
    game.grant(ana, "Scrambler");
    game.does(ana, "test tracking", &[("by", "starships")]);
    game.press(ana, "Scrambler");
    game.press(ana, "Roll").assert_says("+4 Scrambler");
    assert!(game.saved().game.scene.activity().is_idle());
}

#[test]
fn a_mission_offers_the_cards_that_help_and_credits_them() {
    let game = Game::table(CHAMPION);
    let ana = &game.ana;
    game.grant(ana, "Antimatter Bomb");
    game.asks(ana, "mission", &[("type", "sabotag e!!x")]).assert_says("Sabotage");
    game.await_dice(1, |dice| dice == [6]);
    game.does(ana, "mission", &[("type", "sabotage"), ("size", "1")]).assert_says("%");
    game.press(ana, "Bomb");
    game.press(ana, "Launch").assert_says("+3 Portable Antimatter Bomb").assert_says("succeeds");
    assert!(game.cards_of(0).is_empty());
}

#[test]
fn a_rescue_frees_a_captive_whose_cards_are_lost() {
    let game = Game::champions();
    game.grant(&game.ben, "Scanner");
    game.does(&game.ana, "gm capture", &[("player", "ben")]);
    game.await_dice(1, |dice| dice == [6]);
    game.does(&game.ana, "mission", &[("type", "free prisoners"), ("size", "1")]);
    game.press(&game.ana, "Launch");
    game.does(&game.ben, "luck", &[]);
    assert!(game.cards_of(1).is_empty());
}

#[test]
fn the_enemy_gathers_information_on_a_six() {
    let game = Game::table(CHAMPION);
    game.asks(&game.ana, "mission", &[("type", "sabotage"), ("enemy", "true")]);
    game.await_dice(1, |dice| dice == [6]);
    game.does(&game.ana, "mission", &[("type", "gather information"), ("enemy", "true"), ("size", "1")]);
    game.press(&game.ana, "Roll").assert_says("⚅").assert_says("find");
}

/// A rest ends by itself once nobody has anything to decide.
fn finish_rest(game: &Game) {
    if game.card().offers("Rest") {
        game.press(&game.ana, "Rest");
    }
    assert!(game.saved().game.scene.activity().is_idle());
}

#[test]
fn a_rest_heals_each_hero_once_and_a_medikit_is_a_button() {
    let game = Game::table("STAMINA 2/20");
    let (ana, ben) = (&game.ana, &game.ben);
    game.sheet(ben, "STAMINA 2/20");
    game.grant(ana, "Medikit");
    game.does(ana, "rest", &[]);
    game.press(ana, "Treat ben").assert_says("Medikit");
    finish_rest(&game);
    let stamina = game.each("stamina");
    assert!((3..20).contains(&stamina[0]) && stamina[1] == 20, "{stamina:?}");
    game.asks(ana, "rest", &[]);
}

#[test]
fn a_ship_is_repaired_only_on_the_ground_and_a_secret_needs_a_card() {
    let mut game = Game::start();
    for (place, card, repairs, tells) in [
        ("orbit", "Scanner", false, false),
        ("orbit", "Cervac", false, true),
        ("landed", "Scanner", true, false),
    ] {
        game.move_to_new_channel();
        game.sheet(&game.ana, "SHIELDS 1/6");
        game.grant(&game.ana, card);
        game.does(&game.ana, "rest", &[("where", place), ("secret", "an ice hangar")]);
        assert_eq!(game.card().offers("Repair"), repairs, "{place}");
        if game.card().offers(card) {
            game.press(&game.ana, card);
        }
        finish_rest(&game);
        let export = game.does(&game.ana, "campaign export", &[]);
        let files: String = export.message().files.iter().map(|file| file.text()).collect();
        assert_eq!(game.discord.transcript(&game.channel).contains("ice hangar"), tells, "{place} {card}");
        assert_eq!(files.contains("ice hangar"), tells, "{place} {card}");
    }
}
