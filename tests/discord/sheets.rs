//! Pills, kopecks, names, notes and a paper book's own scores.

use crate::game::*;

#[test]
fn a_fifth_pill_is_refused_after_a_restart() {
    let mut game = Game::table("STAMINA 2/40");
    for _ in 0..4 {
        game.does(&game.ana, "pill", &[]);
    }
    game.bot.restart();
    game.asks(&game.ana, "pill", &[]).assert_says("Pep Pills");
    assert_eq!((game.each("stamina"), game.each("pills")), (vec![26], vec![0]));
}

#[test]
fn a_pill_stops_at_initial_stamina_and_is_not_wasted_there() {
    let game = Game::table("STAMINA 16/18");
    game.does(&game.ana, "pill", &[]).assert_says("18/18");
    game.asks(&game.ana, "pill", &[]);
    assert_eq!(game.each("pills"), [3]);
}

#[test]
fn an_amount_that_is_too_much_negative_or_enormous_is_refused() {
    let game = Game::champions();
    let ana = &game.ana;
    game.asks(ana, "adjust", &[("stat", "kopecks"), ("by", "-5001")]).assert_says("5,000");
    for amount in ["5001", "1000000"] {
        game.asks(ana, "give", &[("what", "kopecks"), ("amount", amount), ("to", "ben")]);
    }
    // Discord's app sends no number that is outside an option's range.
    for spec in cygni::discord::commands::all() {
        for option in spec.options.iter().filter(|option| option.min_value.is_some()) {
            let range = [option.min_value, option.max_value].map(|end| end.unwrap().abs());
            assert!(range.iter().all(|&end| end <= 1e6), "/{} {}", spec.name, option.name);
        }
    }
    game.does(ana, "give", &[("what", "kopecks"), ("amount", "5000"), ("to", "ben")]);
    assert_eq!(game.each("kopecks"), [0, 10_000]);
}

#[test]
fn changes_to_one_sheet_in_the_same_instant_all_apply() {
    let game = Game::champions();
    let pay = |user| {
        let options = [("stat", "kopecks"), ("by", "-100"), ("player", "ben")];
        game.discord.start_slash(user, &game.channel, "adjust", &options)
    };
    for change in [&game.ana, &game.ben, &game.ana, &game.ben].map(pay) {
        change.wait().assert_public();
    }
    assert_eq!(game.each("kopecks"), [5000, 4600]);
}

#[test]
fn a_name_is_shown_as_typed_and_pings_nobody() {
    let game = Game::table(CHAMPION);
    let (ana, mention) = (&game.ana, format!("<@{}>", game.ben.id));
    for name in ["@everyone", "<@&1>", "**[x](http://y)", "||a|| `b` _c_ ~~d~~", &mention] {
        let spelt_out = name.replace("<@&1>", "@role").replace(&mention, "@someone");
        let replies = [
            game.does(ana, "rename", &[("ship", name), ("name", name)]),
            game.does(ana, "note", &[("text", name)]),
            game.does(ana, "adjust", &[("stat", "kopecks"), ("by", "1"), ("reason", name)]),
            game.does(ana, "roll", &[("dice", &format!("d6 for {name}"))]),
            game.asks(ana, "sheet", &[]),
            game.fight("ship", "Hulk 1/9"),
            game.press(ana, "Attack"),
        ];
        for reply in replies {
            assert!(shown(&reply.text()).contains(&spelt_out), "{name} in:\n{reply}");
            assert!(reply.messages.iter().all(|message| message.pinged.is_empty()));
        }
        game.press(ana, "Call off");
    }
}

#[test]
fn a_paper_sheet_keeps_scores_supplies_and_notes_of_its_own() {
    let game = Game::table("SKILL 9, STAMINA 14/20, LUCK 10, Provisions 10, FEAR 3/9");
    let ana = &game.ana;
    game.does(ana, "adjust", &[("stat", "provisions"), ("by", "-1")]);
    game.does(ana, "adjust", &[("stat", "fear"), ("by", "50")]);
    game.does(ana, "adjust", &[("stat", "Gold"), ("by", "25")]);
    game.does(ana, "adjust", &[("stat", "skill"), ("by", "2"), ("initial", "true")]);
    game.does(ana, "adjust", &[("stat", "kopecks"), ("by", "-40"), ("reason", "ferry")]);
    game.asks(ana, "adjust", &[("stat", "stamena"), ("by", "2")]).assert_says("STAMINA");
    game.does(ana, "note", &[("text", "Brass key")]);
    game.does(ana, "note", &[("text", "Rope")]);
    game.does(ana, "note", &[("remove", "rope")]);

    let sheet = shown(&game.asks(&game.ben, "sheet", &[("player", "ana")]).text());
    for part in ["11/11", "14/20", "Provisions 9", "FEAR 9/9", "Gold 25", "40 ferry", "Brass key"] {
        assert!(sheet.contains(part), "{part} in:\n{sheet}");
    }
    assert!(!sheet.contains("Rope"));
    game.asks(&game.ben, "join", &[("sheet", "very strong")]).assert_says("very strong");
}
