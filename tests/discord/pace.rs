//! How many messages and calls play takes, at each pace.

use crate::game::*;

/// The REST calls that the bot makes for something.
fn calls(game: &Game, deed: impl FnOnce() -> Reply) -> usize {
    let before = game.discord.call_count();
    deed();
    game.discord.call_count() - before
}

#[test]
fn a_live_fight_is_one_message_and_one_call_a_round_with_the_last_round_in_view() {
    let game = Game::table(CHAMPION);
    for (kind, foes) in [("blaster", "Dummy 1/40"), ("melee", "Dummy 1/40"), ("ship", "Hulk 1/9")] {
        let (card, messages) = (game.fight(kind, foes).message().clone(), game.message_count());
        for _ in 0..5 {
            let id = game.discord.click(&game.ana, &game.discord.latest(&card), "Attack").id;
            let calls = game.discord.calls().into_iter().skip_while(|call| call.interaction != Some(id));
            assert_eq!(Vec::from_iter(calls.map(|call| call.route)), [Route::Callback], "{kind}");
        }
        let text = game.discord.latest(&card).text();
        assert!(["Round 5", "▰", "▽"].iter().all(|part| text.contains(part)), "{text}");
        assert!(!text.contains("Round 4") && game.message_count() == messages, "{text}");
        game.press(&game.ana, "Call off");
    }
}

#[test]
fn a_story_choice_takes_two_calls_and_leaves_what_was_chosen_without_its_buttons() {
    let game = Game::book(FORK, "party");
    let (card, messages) = (game.card(), game.message_count());
    assert_eq!(calls(&game, || game.press(&game.ana, "Left")), 2);
    let past = game.discord.latest(&card);
    assert!(
        past.rows.is_empty() && past.text().contains("Which way?") && past.text().contains("Left"),
        "{past}"
    );
    assert_eq!((title(&game.card()), game.message_count()), ("West", messages + 1));

    let refusal = game.unchanged_by(|| game.discord.click(&game.ana, &card, "Right"));
    let label = refusal.message().labels()[0];
    game.discord.click(&game.ana, refusal.message(), label).assert_public().assert_says("Sunset");
}

#[test]
fn a_slow_fight_posts_its_card_anew_for_each_round() {
    let game = Game::champions();
    game.does(&game.ana, "gm settings", &[("pace", "slow")]).assert_says("1 day");
    let (card, messages) = (game.fight("blaster", "Dummy 1/40").message().clone(), game.message_count());
    game.press(&game.ana, "Attack");
    assert_eq!((game.card().id, game.message_count()), (card.id, messages));
    game.press(&game.ben, "Attack");
    assert_eq!(game.message_count(), messages + 1);
    assert!(game.card().id != card.id && !game.discord.latest(&card).is_live());
    game.assert_card_says("32/40");
}

#[test]
fn auto_commits_the_outcome_and_then_shows_it_in_a_few_paced_edits() {
    let game = Game::table(CHAMPION);
    let (card, messages) = (game.fight("blaster", "Dummy 1/40").message().clone(), game.message_count());
    let press = game.discord.start_click(&game.ana, &card, "Auto");
    press.answered();
    assert_eq!((game.saved().tally.rounds, game.saved().tally.fights_won), (10, 1));

    let done = press.until(|reply| reply.text().contains("Round 10"));
    assert!(!done.message().offers("Skip") && game.message_count() == messages);
    let calls: Vec<_> =
        game.discord.calls().into_iter().filter(|call| call.interaction == Some(press.id)).collect();
    assert!((3..=5).contains(&calls.len()), "{calls:?}");
    assert!(calls.windows(2).all(|pair| (pair[1].at - pair[0].at).as_millis() >= 1000), "{calls:?}");
}

#[test]
fn a_kill_in_the_middle_of_autos_edits_loses_nothing() {
    let mut game = Game::table(CHAMPION);
    game.fight("blaster", "Dummy 1/40");
    let frame = game
        .discord
        .start_click(&game.ana, &game.card(), "Auto")
        .until(|reply| reply.message().offers("Skip"));
    game.bot.restart();
    game.discord.click(&game.ana, frame.message(), "Skip").assert_says("Round 10");
    assert_eq!(game.saved().tally.rounds, 10);
}

#[test]
fn auto_stops_while_the_hero_can_still_be_saved() {
    let game = Game::table("SKILL 1, STAMINA 18, LUCK 9, pills 0");
    game.fight("blaster", "Marksman 20/8");
    game.auto(&game.ana);
    assert_eq!(game.each("stamina"), [2]);
    assert!(game.card().offers("Attack"));
    game.assert_card_says("danger");
}
