//! Possessions.

use crate::game::*;

const RIFLE: &str = "High Energy Sniper Rifle";

#[test]
fn a_rifle_given_to_two_heroes_at_once_has_one_owner_and_the_giver_loses_its_bonus() {
    let game = Game::champions();
    game.sheet(&game.discord.user("cat"), CHAMPION);
    game.grant(&game.ana, RIFLE);
    let give = |to| {
        game.discord.start_slash(&game.ana, &game.channel, "gear give", &[("card", "rifle"), ("to", to)])
    };
    assert_eq!(["ben", "cat"].map(give).iter().filter(|gift| gift.wait().is_ephemeral()).count(), 1);
    assert_eq!([game.cards_of(1), game.cards_of(2)].concat(), [RIFLE]);
    game.fight("blaster", "Dummy 1/40");
    let text = game.press(&game.ana, "Attack").text();
    assert!(shown(&text).contains("< 20 ana hits Dummy") && !text.contains(RIFLE), "{text}");
}

#[test]
fn of_two_players_who_draw_the_last_card_only_one_draws_it() {
    let game = Game::start();
    for player in [&game.ana, &game.ben] {
        game.does(player, "join", &[("side", "imperial")]);
    }
    for ship in ["Imperial Spaceship I", "Imperial Spaceship II"] {
        game.grant(&game.ana, ship);
        game.does(&game.ana, "gear station", &[("card", ship), ("unit", "Third Legion")]);
    }
    let draws = [&game.ana, &game.ben]
        .map(|player| game.discord.start_slash(player, &game.channel, "gear draw", &[]));
    let refused: Vec<Reply> = draws.iter().map(|draw| draw.wait()).filter(Reply::is_ephemeral).collect();
    assert_eq!(refused.len(), 1);
    refused[0].assert_says("needs an owner");
    game.press(&game.ben, "takes it");
    game.asks(&game.ben, "gear draw", &[]).assert_says("empty");
    assert_eq!([game.cards_of(0), game.cards_of(1)].concat(), ["Imperial Spaceship III"]);
    game.does(&game.ben, "gear deck", &[]).assert_says("Third Legion");
    game.asks(&game.ana, "gm grant", &[("card", "Scanner")]).assert_says("side");
}

#[test]
fn the_give_or_discard_prompt_survives_a_restart() {
    let mut game = Game::champions();
    let (ana, ben) = (&game.ana.clone(), &game.ben.clone());
    for card in ["Scanner", "Scrambler", "Helian Drug", "Thermal Detonator"] {
        game.grant(ana, card);
    }
    game.grant(ben, RIFLE);
    let prompt = game.grant(ana, "Energy Sword").message().clone();
    game.bot.restart();
    game.asks(ana, "fight", &[("kind", "melee"), ("foes", "7/8")]).assert_says("Energy Sword");
    game.discord.click(ana, &prompt, "Give Scanner to ben").assert_public();
    assert_eq!(game.cards_of(0), ["Energy Sword", "Helian Drug", "Scrambler", "Thermal Detonator"]);
    assert_eq!(game.cards_of(1), [RIFLE, "Scanner"]);

    game.grant(ben, "Hunter-Seeker");
    game.bot.restart();
    game.does(ben, "look", &[]);
    game.press(ben, "Drop High Energy");
    assert_eq!(game.cards_of(1), ["Hunter-Seeker", "Scanner"]);
}

#[test]
fn a_card_can_be_drawn_read_listed_found_and_dropped() {
    let game = Game::start();
    let ana = &game.ana;
    game.does(ana, "gear card", &[("card", "hunter")]).assert_says("+2 SKILL");
    game.asks(ana, "gear card", &[("card", "Scrambeler")]).assert_says("Scrambler");
    game.does(ana, "gear deck", &[]).assert_says("(24)").assert_says("(4)");
    game.does(ana, "join", &[]);
    let drawn = game.does(ana, "gear draw", &[]);
    let card = &game.cards_of(0)[0];
    drawn.assert_says(card);
    game.asks(ana, "gear list", &[]).assert_says(card).assert_says("3 of 4");
    game.does(ana, "gear deck", &[]).assert_says("(23)").assert_says("ana");
    game.does(ana, "gear drop", &[("card", card)]);
    game.asks(ana, "gear drop", &[("card", card)]).assert_says(card);
    assert!(game.cards_of(0).is_empty());
}

#[test]
fn a_named_hero_starts_with_their_ship_and_can_fly_station_and_reclaim_it() {
    let game = Game::start();
    let ana = &game.ana;
    game.does(ana, "join", &[("as", "mantok")]).assert_says("Ly Mantok").assert_says("Explorer");
    assert_eq!((game.each("skill"), game.each("stamina")), (vec![11], vec![20]));
    game.asks(&game.ben, "join", &[("as", "Ly Mantok")]).assert_says("Ly Mantok");
    game.does(ana, "gear fly", &[("card", "Explorer")]);
    game.fight("ship", "Hulk 1/9").assert_says("Explorer");
    game.press(ana, "Call off");
    game.does(ana, "gear station", &[("card", "Explorer"), ("unit", "Militia")]);
    assert!(game.cards_of(0).is_empty());
    game.does(ana, "gear station", &[("card", "Explorer")]);
    assert_eq!(game.cards_of(0), ["Explorer"]);
}

#[test]
fn a_card_that_could_help_in_a_fight_is_a_button_and_is_credited() {
    let game = Game::table("SKILL 7, STAMINA 4, pills 0");
    game.grant(&game.ana, "Assassin's Blade");
    game.fight("blaster", "Dummy 1/40");
    assert!(!game.card().offers("Blade"), "this fight is won without it");
    game.press(&game.ana, "Call off");
    game.fight("blaster", "Gunman 7/4");
    game.press(&game.ana, "Blade (+");
    game.press(&game.ana, "Attack").assert_says("+3 Assassin's Blade");
    assert!(game.cards_of(0).is_empty() && !game.card().offers("Blade"));
}

#[test]
fn gems_buy_a_ship_and_a_companion_changes_lines() {
    let game = Game::table(CHAMPION);
    let ana = &game.ana;
    game.grant(ana, "Gems");
    game.grant(ana, "Charsot");
    game.does(ana, "gear use", &[("card", "Gems"), ("buy", "Star Cruiser")]);
    assert!(game.cards_of(0).contains(&"Star Cruiser".into()));
    game.does(ana, "gear use", &[("card", "Charsot")]);
    game.asks(ana, "sheet", &[]).assert_says("front");
}
