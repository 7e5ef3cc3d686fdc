//! The largest cards. The fake refuses whatever is past Discord's limits; these check that nothing needed was cut.

use crate::game::*;

const HANDS: [[&str; 4]; 6] = [
    ["Explorer", "Sniper Rifle", "Cervac", "Norrocks"],
    ["Galactic Freighter", "Blade", "Advisor", "Charsot"],
    ["Sloop", "Energy Sword", "Bomb", "Detonator"],
    ["Privateer", "Hunter-Seeker", "Helian", "Scanner"],
    ["Solar Merchant", "Scrambler", "Medikit", "Gems"],
    ["Star Cruiser", "Body Shield", "", ""],
];

/// A name of `length` characters, which escaping or UTF-16 doubles.
fn long(tag: &str, length: usize) -> String {
    tag.chars().chain(['🎲', '_'].into_iter().cycle()).take(length).collect()
}

/// Six heroes with the longest names, who hold all the cards that they can.
fn fill(game: &Game) -> Vec<User> {
    let others = (1..6).map(|number| game.discord.user(&long(&format!("player{number}"), 32)));
    let players: Vec<User> = [game.ana.clone()].into_iter().chain(others).collect();
    for (number, (player, hand)) in players.iter().zip(HANDS).enumerate() {
        let [name, ship] = ["hero", "ship"].map(|tag| long(&format!("{tag}{number}"), 32));
        game.sheet(player, "SKILL 30, STAMINA 900/999, LUCK 99, WEAPONS 30, SHIELDS 900/999");
        game.does(player, "rename", &[("name", &name), ("ship", &ship)]);
        for card in hand.into_iter().filter(|card| !card.is_empty()) {
            game.grant(player, card);
        }
    }
    game.asks(&game.ben, "join", &[]).assert_says("6");
    players
}

fn foe(number: u8) -> String {
    format!("Foe{}{}", char::from(b'A' + number), "w".repeat(36))
}

/// Buttons and the options of menus.
fn offers(card: &Message) -> Vec<&str> {
    card.labels()
        .into_iter()
        .chain(card.menus().flat_map(|menu| &menu.options).map(|option| option.label.as_str()))
        .collect()
}

#[track_caller]
fn pick(game: &Game, player: &User, label: &str) -> Reply {
    let card = game.card();
    let reply = if card.offers(label) {
        game.try_press(player, label)
    } else {
        game.discord.select(player, &card, &[label])
    };
    reply.assert_public().clone()
}

#[test]
fn the_largest_party_fights_the_most_foes_with_everyone_and_every_move_in_view() {
    let game = Game::start();
    let players = fill(&game);
    let foes: Vec<String> = (0..20).map(|number| format!("{} 13/999", foe(number))).collect();
    for kind in ["blaster", "melee", "ship"] {
        game.does(&game.ana, "fight", &[("kind", kind), ("foes", &foes.join(", ")), ("escape", "true")]);
        for player in &players {
            pick(&game, player, "Attack");
        }
        game.does(&game.ana, "look", &[]);
        let card = game.card();
        let standing: String = card.text().lines().filter(|line| line.starts_with(['▰', '▼'])).collect();
        let ours = if kind == "ship" { "ship" } else { "hero" };
        assert!((0..6).all(|number| standing.contains(&format!("{ours}{number}"))), "{card}");
        assert!((0..20).all(|number| standing.contains(&foe(number)[..5])), "{card}");
        assert!(
            card.embeds[0].description.contains(|c| ('⚀'..='⚅').contains(&c)),
            "no dice are shown:\n{card}"
        );
        let moves = if kind == "melee" { ["Attack", "Luck"] } else { ["Attack", "Break off"] };
        for wanted in moves.into_iter().chain(["Auto", "Call off"]) {
            assert!(offers(&card).iter().any(|label| label.contains(wanted)), "{wanted} in:\n{card}");
        }
        pick(&game, &game.ana, "Call off");
    }
}

#[test]
fn the_largest_party_rests_plans_and_makes_room_with_every_move_on_offer() {
    let game = Game::start();
    let (players, ana) = (fill(&game), &game.ana);
    let deck = game.does(ana, "gear deck", &[]).text();
    assert!(cygni::rules::catalogue::CardId::all().all(|card| deck.contains(card.name.as_str())), "{deck}");
    game.asks(ana, "gear list", &[]).assert_says("Norrocks");

    game.grant(ana, "S XIII");
    let prompt = game.card();
    for ship in HANDS.map(|hand| hand[0]) {
        assert!(
            offers(&prompt).iter().any(|label| label.starts_with("Drop") && label.contains(ship)),
            "{prompt}"
        );
    }
    pick(&game, ana, "Let S XIII go");
    game.does(ana, "mission", &[("type", "assassination"), ("size", "6"), ("planet", &long("planet", 32))]);
    pick(&game, &players[4], "Gems");
    pick(&game, ana, "Call off");
    game.does(ana, "rest", &[]);
    pick(&game, &players[4], "Treat hero5");
    pick(&game, &players[5], "Repair ship5");
}

#[test]
fn the_fullest_sheet_shows_every_note_and_score() {
    let game = Game::table(CHAMPION);
    let quickly = |command, options: Options| {
        game.discord.start_slash(&game.ana, &game.channel, command, options).answered().assert_public();
    };
    let notes: Vec<String> = (0..60).map(|number| long(&format!("note{number:02}"), 100)).collect();
    let scores: Vec<String> = ('a'..='l').map(|letter| long(&letter.to_string().repeat(8), 32)).collect();
    notes.iter().for_each(|note| quickly("note", &[("text", note)]));
    for score in &scores {
        quickly("adjust", &[("stat", score), ("by", "999"), ("initial", "true")]);
        quickly("adjust", &[("stat", "kopecks"), ("by", "1000000"), ("reason", &long("why", 100))]);
    }
    for card in HANDS[0] {
        game.grant(&game.ana, card);
    }
    game.asks(&game.ana, "note", &[("text", "One more")]).assert_says("60");
    let sheet = game
        .discord
        .start_slash(&game.ana, &game.channel, "sheet", &[])
        .until(|reply| reply.text().contains("note59"));
    let sheet = shown(&sheet.text());
    assert!(notes.iter().chain(&scores).all(|part| sheet.contains(part)), "{sheet}");
    let offered = game.suggestions(&game.ana, "note", &[("remove", "note59")]);
    game.does(&game.ana, "note", &[("remove", &offered[0])]).assert_says("note59");
}

#[test]
fn the_longest_passage_with_the_most_choices_takes_a_vote_of_many() {
    let choices: String =
        (0..75).map(|number| format!("- [Way{number:02} {}](#out) `pay 1`\n", "far ".repeat(40))).collect();
    let book = format!(
        "# Vast\n{} LASTBLURB\n\n## {}\n{} LASTWORD\n\n{choices}\n## Out\nAir. `end victory`\n",
        "Blurb. ".repeat(1000),
        "Hall ".repeat(19),
        "Echo 🎲. ".repeat(3000)
    );
    let game = Game::book(&book, "shared");
    game.discord
        .until("the passage is all there", || game.discord.transcript(&game.channel).contains("LASTWORD"));
    let voters: Vec<User> =
        (0..60).map(|number| game.discord.user(&long(&format!("voter{number}"), 32))).collect();
    for voter in &voters {
        game.discord.start_slash(voter, &game.channel, "join", &[]).answered();
    }
    game.discord.settle(game.channel.id);
    for (number, voter) in voters.iter().enumerate() {
        game.discord
            .start_select(voter, &game.card(), &[&format!("Way{number:02}")])
            .answered()
            .assert_public();
    }
    let card = game.card();
    assert_eq!(card.menus().flat_map(|menu| &menu.options).count(), 75);
    assert!(["LASTWORD", "Way09", "50 votes", "<t:"].iter().all(|part| card.text().contains(part)), "{card}");
    // Every choice has one vote, so the die has as many sides.
    game.discord.select(&game.ana, &card, &["Way60"]).assert_says("🎲 **").assert_says("Air.");
    assert!(game.discord.transcript(&game.channel).contains("LASTBLURB"));
}
