//! A shared hero, and parties that vote.

use crate::game::*;

/// Five players at the crossroads.
fn five() -> (Game, [User; 5]) {
    let game = Game::book(FORK, "shared");
    let [cat, dan, eve] = ["cat", "dan", "eve"].map(|name| game.discord.user(name));
    let players = [game.ana.clone(), game.ben.clone(), cat, dan, eve];
    for player in &players[1..] {
        game.press(player, "Join");
    }
    (game, players)
}

/// The votes that the live card shows for Left, Right and Home.
fn tally(game: &Game) -> [u32; 3] {
    let text = shown(&game.card().text());
    ["Left", "Right", "Home"].map(|label| {
        let line = text.lines().find(|line| line.contains(label) && line.starts_with(char::is_numeric));
        line.expect(&text)[..1].parse().unwrap()
    })
}

#[test]
fn a_vote_can_be_changed_and_closes_at_a_majority_of_five() {
    let (game, [ana, ben, cat, dan, _]) = five();
    assert_eq!(game.each("skill").len(), 1);
    let (card, messages) = (game.card(), game.message_count());
    game.press(&ana, "Left");
    game.press(&ben, "Left");
    game.press(&cat, "Right");
    assert_eq!(tally(&game), [2, 1, 0]);
    game.unchanged_by(|| game.try_press(&ben, "Left"));
    game.press(&ben, "Right");
    assert_eq!((tally(&game), game.message_count()), ([1, 2, 0], messages));

    game.press(&dan, "Right");
    assert_eq!(title(&game.card()), "East");
    let past = game.discord.latest(&card);
    assert!(!past.is_live() && past.text().contains("3 of 4"), "{past}");
}

#[test]
fn a_held_vote_stays_open_past_a_majority() {
    let (game, [ana, ben, cat, ..]) = five();
    game.does(&ana, "gm settings", &[("hold-votes", "true")]);
    for player in [&ana, &ben, &cat] {
        game.press(player, "Left");
    }
    assert_eq!(tally(&game), [3, 0, 0]);
}

#[test]
fn a_tie_goes_to_a_die_that_is_shown() {
    let (game, players) = five();
    let (card, stream) = (game.card(), game.saved().dice);
    for (player, label) in players.iter().zip(["Left", "Right", "Home", "Left", "Right"]) {
        game.press(player, label);
    }
    let face = cygni::rules::Dice::seeded(&stream.seed, stream.position).die(2);
    assert_eq!(title(&game.card()), ["West", "East"][usize::from(face) - 1]);
    let past = shown(&game.discord.latest(&card).text());
    assert!(past.contains("tie") && past.contains(&format!("🎲 {face}")), "{past}");
}

#[test]
fn a_deadline_that_passes_while_the_bot_is_down_is_met_on_restart() {
    let (mut game, [ana, ben, cat, ..]) = five();
    let card = game.card();
    for (player, label) in [(&ana, "Left"), (&ben, "Right"), (&cat, "Right")] {
        game.press(player, label);
    }
    game.bot.kill();
    // An hour goes by.
    game.bot.database().connect().execute(
        "UPDATE campaigns SET deadline = deadline - 3600, state = json_set(state, '$.vote.closes', deadline - 3600)",
    );
    game.bot.restart();
    game.discord.until("the vote closes", || {
        game.discord.newest(&game.channel, |message| message.is_live() && title(message) == "East").is_some()
    });
    let past = game.discord.latest(&card);
    assert!(!past.is_live() && past.text().contains("2 of 3"), "{past}");
    game.press(&ben, "Back");
}

#[test]
fn a_party_can_vote_and_the_clock_closes_its_vote() {
    let game = Game::book(FORK, "party");
    game.press(&game.ben, "Join");
    game.press(&game.ben, "Right").assert_says("Suggestions").assert_says("ben: Right");
    game.does(&game.ana, "gm settings", &[("vote", "true"), ("deadline", "1s")]);
    game.press(&game.ben, "Left");
    game.discord.until("the vote closes", || game.discord.transcript(&game.channel).contains("Sunset"));
}

#[test]
fn only_the_driver_fights_for_a_shared_hero_and_the_wheel_goes_round() {
    let book = "# Ring\nBouts.\n\n## Corner\nReady.\n\n- [Box](#bout)\n- [Retire](#out)\n\n\
                ## Bout\n`fight blaster`\n\n| Foe | SKILL | STAMINA |\n|---|---|---|\n| Dummy | 1 | 4 |\n\n\
                - [Again](#bout) `won`\n- [Stop](#out) `won`\n\n## Out\n`end victory`\n";
    let game = Game::book(book, "shared");
    let (ana, ben) = (&game.ana, &game.ben);
    game.sheet(ana, CHAMPION);
    game.does(ben, "join", &[]);
    game.press(ana, "Box");
    game.press(ben, "Box");
    for (driver, other) in [(ben, ana), (ana, ben)] {
        game.unchanged_by(|| game.try_press(other, "Attack")).assert_says(&driver.name);
        game.press(driver, "Attack");
        game.press(other, "Again");
        game.press(driver, "Again");
    }
}
