//! From the invite to an ending of the starter adventure.

use crate::game::*;

/// A way through that meets every kind of fight. Anywhere else, the first button will do.
const ROUTE: [&str; 4] = ["Squeeze past", "Take the tunnel", "Kick the door", "Go straight at them"];

/// Presses the first button in the private scene of whichever player has one.
fn go_on_in_private(game: &Game, players: &[&User]) -> Option<Reply> {
    let card = game.card();
    if !card.offers("My scene") {
        return None;
    }
    players.iter().find_map(|player| {
        let shown = game.discord.click(player, &card, "My scene");
        let scene = shown.message();
        let label = *scene.labels().first()?;
        Some(game.discord.click(player, scene, label))
    })
}

/// Presses a button for whichever player it works for.
fn go_on(game: &Game, players: &[&User]) -> Reply {
    if let Some(reply) = go_on_in_private(game, players) {
        return reply;
    }
    let card = &game.card();
    let preferred = ROUTE.into_iter().find(|label| card.offers(label));
    let labels =
        preferred.into_iter().chain(card.labels()).filter(|label| !["Auto", "Nudge"].contains(label));
    let mut replies =
        labels.flat_map(|label| players.iter().map(move |player| game.discord.click(player, card, label)));
    replies.find(|reply| !reply.is_ephemeral()).unwrap_or_else(|| panic!("nobody can go on:\n{card}"))
}

fn play_to_the_end(game: &Game, players: &[&User]) {
    for _ in 0..1000 {
        if game.card().offers("Write-up") {
            return assert!(game.saved().ending().is_some());
        }
        go_on(game, players);
    }
    panic!("the story does not end:\n{}", game.card());
}

#[test]
fn two_players_reach_an_ending_though_the_bot_is_killed_in_mid_fight() {
    let mut game = Game::start();
    let (ana, ben) = (&game.ana.clone(), &game.ben.clone());
    let opening = game.does(ana, "play", &[]);
    opening.assert_says("This Way Up").assert_says("SKILL").assert_says("STAMINA").assert_says("LUCK");
    game.press(ben, "Join").assert_says("SKILL");
    while game.saved().game.scene.activity().fight().is_none_or(|fight| fight.round < 2) {
        go_on(&game, &[ana, ben]);
    }

    let (card, stored) = (game.card(), game.stored());
    game.bot.restart();
    assert!(game.stored() == stored);
    let next = go_on(&game, &[ana, ben]);
    assert_eq!((next.answer, next.message().id), (Answer::Update, card.id));
    next.assert_says("Round");

    play_to_the_end(&game, &[ana, ben]);
    let tally = game.saved().tally;
    game.assert_card_says(&format!("{} rounds", tally.rounds));
    game.assert_card_says(&format!("{} LUCK", tally.luck_tests));
    let live = game.discord.messages(&game.channel).into_iter().filter(Message::is_live);
    assert_eq!(live.count(), 1, "only the last card keeps its buttons");
}

#[test]
fn one_player_reaches_an_ending_in_a_dm_and_is_offered_no_company() {
    let mut game = Game::start();
    game.channel = game.discord.dm(&game.ben);
    game.does(&game.ben, "play", &[]);
    assert!(!game.card().offers("Join") && !game.card().offers("Nudge"));
    play_to_the_end(&game, &[&game.ben]);
    // The write-up, the record of the game, and the pictures that the write-up shows.
    assert_eq!(game.press(&game.ben, "Write-up").message().files.len(), 3);
}

#[test]
fn the_bot_asks_for_one_intent_and_its_invite_for_six_permissions() {
    let game = Game::start();
    assert_eq!(game.discord.connections(), [(0, 1, serenity::all::GatewayIntents::GUILDS.bits())]);
    let sending = Permissions::SEND_MESSAGES | Permissions::SEND_MESSAGES_IN_THREADS;
    let reading = Permissions::VIEW_CHANNEL | Permissions::READ_MESSAGE_HISTORY;
    let all = reading | sending | Permissions::EMBED_LINKS | Permissions::ATTACH_FILES;
    let link_ends = format!("applications.commands&permissions={}", all.bits());
    game.discord.until("the invite link is logged", || game.bot.log().contains(&link_ends));
}
