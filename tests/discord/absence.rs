//! One absent player never blocks the rest.

use crate::game::*;

fn pinged(reply: &Reply) -> Vec<u64> {
    reply.messages.iter().flat_map(|message| message.pinged.clone()).collect()
}

/// A fight that takes two champions three rounds, in which Ana has fired and Ben has not.
fn waiting_for_ben() -> Game {
    let game = Game::champions();
    game.fight("blaster", "Dummy 1/24");
    game.press(&game.ana, "Attack");
    game
}

fn let_the_deadline_pass(game: &Game) {
    game.does(&game.ana, "gm settings", &[("deadline", "1s")]);
    let since = game.saved().wait.since;
    game.discord.until("the deadline passes", || cygni::service::now_ms() / 1000 > since);
}

#[test]
fn a_party_fight_goes_on_without_a_player_who_misses_the_deadline() {
    let game = waiting_for_ben();
    let ana = &game.ana;
    game.unchanged_by(|| game.try_press(ana, "Attack"));
    assert_eq!(pinged(&game.press(ana, "Nudge")), [game.ben.id]);
    game.unchanged_by(|| game.try_press(ana, "Nudge"));

    let_the_deadline_pass(&game);
    game.press(ana, "Nudge");
    assert_eq!(game.saved_fight().round, 2);
    game.press(ana, "Attack");
    game.press(ana, "Attack");
    assert_eq!(game.saved().tally.fights_won, 1);
}

#[test]
fn nobody_waits_for_a_player_who_is_away_until_they_are_back() {
    let game = waiting_for_ben();
    game.does(&game.ben, "away", &[]);
    assert_eq!(game.saved_fight().round, 2);
    game.does(&game.ben, "away", &[("back", "true")]);
    game.press(&game.ana, "Attack");
    game.press(&game.ana, "Attack");
    assert_eq!(game.saved_fight().foes[0].health.now, 4, "Ben's last shot is his own to fire");
}

#[test]
fn standing_orders_fight_down_to_their_stamina_and_then_the_player_is_pinged() {
    let game = Game::table("SKILL 1, STAMINA 999, LUCK 9");
    game.sheet(&game.ben, "SKILL 1, STAMINA 18, LUCK 9, pills 0");
    game.does(&game.ben, "orders", &[("until", "6")]);
    game.does(&game.ben, "notify", &[]);
    game.fight("blaster", "Marksman 20/8");
    let mut pings = Vec::new();
    while game.each("stamina")[1] > 6 {
        assert_eq!(pings, [0; 0]);
        pings = pinged(&game.press(&game.ana, "Attack"));
    }
    assert_eq!(pings, [game.ben.id]);
    let round = game.saved_fight().round;
    game.press(&game.ana, "Attack");
    assert_eq!(game.saved_fight().round, round);
}

#[test]
fn the_gm_can_act_for_an_absent_player_and_nobody_else_can() {
    let game = waiting_for_ben();
    game.asks(&game.ben, "gm act", &[("player", "ana")]).assert_says("GM");
    let options = game.suggestions(&game.ana, "gm act", &[("player", "ben"), ("option", "att")]);
    game.does(&game.ana, "gm act", &[("player", "ben"), ("option", &options[0])]);
    assert_eq!(game.saved_fight().round, 2);
    let text = game.card().text();
    assert!(text.lines().any(|line| line.starts_with("ana") && line.contains("for ben")), "{text}");
}

#[test]
fn the_choice_passes_on_from_a_lead_who_misses_the_deadline() {
    let game = Game::book(FORK, "party");
    game.press(&game.ben, "Join");
    let_the_deadline_pass(&game);
    game.press(&game.ben, "Nudge");
    game.press(&game.ben, "Right");
    assert_eq!(title(&game.card()), "East");
}

#[test]
fn a_player_can_join_late_leave_and_come_back_after_a_death() {
    let game = Game::book(FORK, "party");
    let (ana, ben) = (&game.ana, &game.ben);
    for label in ["Left", "Back", "Right"] {
        game.press(ana, label);
    }
    game.does(ben, "look", &[]).assert_says("Left").assert_says("Right");
    game.press(ben, "Join");
    game.does(ana, "adjust", &[("stat", "kopecks"), ("by", "-7"), ("player", "ben")]);
    game.does(ben, "leave", &[]);
    game.does(ben, "join", &[]);
    assert_eq!(game.each("kopecks"), [5000, 4993]);

    game.does(ana, "adjust", &[("stat", "stamina"), ("by", "-99"), ("player", "ben")]);
    game.does(ben, "join", &[("name", "Heir")]).assert_says("Heir");
    assert_eq!(game.each("kopecks"), [5000, 5000]);
}
