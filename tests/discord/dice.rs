//! `/roll`, and Luck tests.

use crate::game::*;

#[test]
fn roll_takes_what_people_type_and_needs_no_campaign() {
    let game = Game::start();
    for dice in ["1d6 + -1", "2D6+6", "d20", " 2d6 + 12 ", "4d6kh3", "1d8+1d4-2"] {
        game.does(&game.ana, "roll", &[("dice", dice)]);
    }
    game.does(&game.ana, "roll", &[("dice", "3d1+1234 for the door")])
        .assert_says("237")
        .assert_says("for the door");
    game.asks(&game.ana, "roll", &[("dice", "2d6"), ("private", "true")]);
    assert!(game.stored().is_empty());
}

#[test]
fn an_enormous_roll_is_refused_with_its_limit() {
    let game = Game::start();
    let refusal = game.asks(&game.ana, "roll", &[("dice", "9999999d999999999")]);
    assert_eq!(refusal.answer, Answer::Message);
    refusal.assert_says("100");
    game.asks(&game.ana, "roll", &[("dice", "banana")]);
}

#[test]
fn a_roll_of_exactly_luck_is_lucky_and_one_more_is_not() {
    let game = Game::table(CHAMPION);
    for (short, result) in [(0, "Lucky!"), (1, "Unlucky")] {
        let luck = game.coming_dice(2).iter().sum::<u8>() - short;
        game.sheet(&game.ana, &format!("LUCK {luck}/12"));
        game.does(&game.ana, "luck", &[]).assert_says(result);
        assert_eq!(game.each("luck"), [i64::from(luck) - 1]);
    }
}

#[test]
fn a_luck_test_that_is_delivered_twice_is_rolled_once_even_across_a_restart() {
    let mut game = Game::table(CHAMPION);
    let (position, messages) = (game.saved().dice.position, game.message_count());
    let first = game.discord.start_slash(&game.ana, &game.channel, "luck", &[]).id;
    assert_eq!(game.discord.deliver(first).wait().callbacks, 1);
    game.bot.restart();
    game.discord.deliver(first).wait();
    // Requests in a channel are answered in order, so the repeat has been dealt with by now.
    game.asks(&game.ana, "sheet", &[]);
    assert_eq!((game.each("luck"), game.saved().dice.position), (vec![19], position + 2));
    assert_eq!(game.message_count(), messages + 1);
}
