//! What people type: names in doubt, short forms, namesakes, and rolls with buttons.

use cygni::rules::sheet::{Hero, Level, Stat};
use cygni::store::Store;

use crate::game::*;

fn hero(game: &Game, place: usize) -> Hero {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let store = Store::open_as_it_is(game.bot.database().url()).await.unwrap();
        let campaign = store.load(game.channel.id as i64).await.unwrap().unwrap();
        store.close().await;
        campaign.game.party.heroes[place].clone()
    })
}

#[test]
fn an_exact_name_wins_and_a_sign_is_part_of_it() {
    let game = Game::table(CHAMPION);
    for name in ["Ring +1", "Ring -1"] {
        game.does(&game.ana, "note", &[("text", name)]);
        game.does(&game.ana, "gm bookmark", &[("name", name)]);
        let book = FORK.replace("The Fork", name);
        game.shelve("book.md", book);
    }
    game.does(&game.ana, "note", &[("remove", "ring −1")]);
    assert_eq!(hero(&game, 0).details.notes, ["Ring +1"]);
    assert_eq!(game.saved().history.bookmarks(), ["Ring +1", "Ring -1"]);
    assert_eq!(
        game.suggestions(&game.ana, "library remove", &[("adventure", "Ring")]),
        ["Ring +1", "Ring -1"]
    );
}

#[test]
fn nothing_is_removed_on_a_guess_and_a_question_is_answered_once_even_after_a_restart() {
    let mut game = Game::table(CHAMPION);
    for _ in 0..2 {
        game.does(&game.ana, "note", &[("text", "Key 111")]);
    }
    let question = game.asks(&game.ana, "note", &[("remove", "Key 11")]);
    let again = game.asks(&game.ana, "note", &[("remove", "key")]);
    game.bot.restart();
    game.discord.click(&game.ana, question.message(), "Rub out Key 111");
    game.unchanged_by(|| game.discord.click(&game.ana, again.message(), "Rub out Key 111"));
    assert_eq!(hero(&game, 0).details.notes, ["Key 111"]);
}

#[test]
fn a_short_form_is_the_score_and_is_shown_in_full() {
    let game = Game::table("SK 9, ST 10/18, L 10");
    game.does(&game.ana, "adjust", &[("stat", "stam"), ("by", "4")]).assert_says("STAMINA");
    game.does(&game.ana, "adjust", &[("stat", "initial luck"), ("by", "1")]).assert_says("LUCK");
    let hero = hero(&game, 0);
    assert_eq!((hero.skill.now, hero.stamina.now, hero.luck.initial), (9, 14, 11));
    assert_eq!(hero.details.own, []);
}

#[test]
fn a_name_like_another_is_a_new_line_after_one_press_at_most() {
    let game = Game::table(CHAMPION);
    for name in ["Guard 1 SKILL", "Guard 2 SKILL"] {
        game.does(&game.ana, "adjust", &[("stat", name), ("by", "9"), ("initial", "true")]);
    }
    let reason = "a reason that is far too long for any button. ".repeat(2);
    let question = game.asks(&game.ana, "adjust", &[("stat", "Lock"), ("by", "2"), ("reason", &reason)]);
    assert_eq!(question.message().labels(), ["LUCK", "New line: Lock", "Cancel"]);
    game.discord.click(&game.ana, question.message(), "New line");
    let hero = hero(&game, 0);
    assert_eq!((hero.details.own.len(), hero.level(&Stat::Own("Lock".into()))), (3, Level::supply(2)));
}

#[test]
fn a_slip_in_a_first_sheet_is_asked_about_before_the_table_opens() {
    let game = Game::start();
    let question = game.asks(&game.ana, "join", &[("sheet", "Skill: 9, stamnia 18 and 10 Provisions")]);
    game.discord.click(&game.ana, question.message(), "STAMINA");
    let hero = hero(&game, 0);
    assert_eq!((hero.stamina.now, hero.details.own), (18, vec![("Provisions".into(), Level::supply(10))]));
}

#[test]
fn a_label_means_what_its_value_means() {
    let game = Game::table(CHAMPION);
    let offers =
        game.discord.autocomplete(&game.ana, &game.channel, "fight", &[("kind", "melee"), ("foes", "zo")]);
    game.fight("melee", &offers[0].name);
    assert!(game.saved_fight().foes[0].hoard && game.saved_fight().foes[0].surprise);
    let mut game = game;
    game.move_to_new_channel();
    let offers = game.discord.autocomplete(&game.ana, &game.channel, "play", &[("adventure", "Perish")]);
    game.does(&game.ana, "play", &[("adventure", &offers[0].name)]).assert_says("Perishable Goods");
}

#[test]
fn a_misspelt_foe_is_offered_and_the_rest_of_the_list_is_kept() {
    let game = Game::table(CHAMPION);
    let question = game.asks(&game.ana, "fight", &[("kind", "melee"), ("foes", "Guard 1/8, 2 rock grindr")]);
    game.discord.click(&game.ana, question.message(), "Rock Grinder");
    let foes = game.saved_fight().foes;
    assert_eq!(
        Vec::from_iter(foes.iter().map(|foe| &foe.name)),
        ["Guard", "Rock Grinder 1", "Rock Grinder 2"]
    );
}

#[test]
fn heroes_are_told_apart_and_can_be_seen() {
    let game = Game::start();
    let cy = game.discord.user("cy");
    game.does(&game.ana, "join", &[("name", "Sam")]);
    game.does(&game.ben, "join", &[("name", "sam")]);
    for invisible in ["\u{3164}", "\u{200d}\u{fe0f}", "\u{2800} \u{301}"] {
        game.asks(&cy, "join", &[("name", invisible)]).assert_says("can be seen");
    }
    game.does(&cy, "join", &[("as", "Ly")]);
    assert_eq!([0, 1, 2].map(|place| hero(&game, place).name), ["Sam", "sam 2", "Ly Mantok"]);
    game.does(&cy, "rename", &[("name", "Sam")]);
    assert_eq!(hero(&game, 2).name, "Sam 3");
}

#[test]
fn a_new_nickname_is_used_from_the_players_next_move() {
    let game = Game::champions();
    let benedict = User { name: "Benedict".into(), ..game.ben.clone() };
    game.does(&benedict, "luck", &[]);
    let card = game.fight("blaster", "Guard 8/40").text();
    assert!(card.contains("Benedict") && !card.contains("ben"), "{card}");
}

#[test]
fn an_answer_may_be_a_sentence_but_not_a_list_or_another_number() {
    let book = "# Cold\n\n## Ask\nWho, or how cold?\n\n- [Him](#end) `answer Tapp`\n- [That](#end) `answer -40`\n\
                - [Leave](#end)\n\n## End\nDone. `end victory`\n";
    let game = Game::book(book, "party");
    game.does(&game.ben, "join", &[]);
    for wrong in ["40", "Roe, Tapp or Vane"] {
        game.asks(&game.ben, "turn", &[("to", wrong)]);
    }
    game.does(&game.ben, "turn", &[("to", "It’s Tapp!")]).assert_says("Done.");
}

#[test]
fn a_roll_reads_the_sheet_of_whoever_rolls_it_again() {
    let mut game = Game::table("SKILL 9");
    game.does(&game.ben, "join", &[("sheet", "SKILL 7")]);
    let roll = game.does(&game.ana, "roll", &[("dice", "2d1 + skill >= 10")]);
    roll.assert_says("SKILL 9 = **11**").assert_says("Success");
    game.bot.restart();
    let again = game.discord.click(&game.ben, roll.message(), "Roll again");
    again.assert_public().assert_says("ben").assert_says("SKILL 7 = **9**").assert_says("Failure");
    game.asks(&game.discord.user("zed"), "roll", &[("dice", "2d6+skill")]).assert_says("your sheet");
}

#[test]
fn a_secret_roll_opens_the_same_for_the_roller_and_the_gm_and_for_nobody_else() {
    let mut game = Game::champions();
    let roll = game.does(&game.ben, "roll", &[("dice", "5d10000+skill"), ("secret", "true")]);
    assert!(!roll.text().contains('='), "{roll}");
    let open =
        |game: &Game, user: &User| game.discord.click(user, roll.message(), "Open").assert_private().text();
    let result = open(&game, &game.ben);
    game.sheet(&game.ben, "SKILL 3");
    game.bot.restart();
    assert!(result.contains("+ 20 = ") && open(&game, &game.ana) == result, "{result}");
    assert!(open(&game, &game.discord.user("zed")).contains("Only the roller and the GM"));
    game.does(&game.ana, "campaign end", &[]);
    game.does(&game.ana, "gm undo", &[]);
    assert!(open(&game, &game.ben).contains("no longer"));
}

#[test]
fn the_longest_rolls_fit_in_a_message_with_their_totals() {
    let game = Game::start();
    for dice in [
        format!("100d10000r9999k1#{}", "*".repeat(180)),
        format!("100d2!k1 {}", "🎲".repeat(188)),
        format!("20x d6{}", "+1".repeat(97)),
        "20x 5d6rr3 >= 9".into(),
    ] {
        let roll = game.does(&game.ana, "roll", &[("dice", &dice)]);
        assert!(roll.message().content.ends_with("**"), "{roll}");
        game.discord.click(&game.ana, roll.message(), "Roll again").assert_public();
    }
}

#[test]
fn a_card_or_a_mission_in_doubt_is_asked_about() {
    let game = Game::table(CHAMPION);
    let question = game.asks(&game.ana, "gm grant", &[("card", "Scaner")]);
    game.discord.click(&game.ana, question.message(), "Scanner");
    let question = game.asks(&game.ana, "gear drop", &[("card", "scan")]);
    assert_eq!(game.cards_of(0), ["Scanner"]);
    game.discord.click(&game.ana, question.message(), "Drop Scanner");
    assert!(game.cards_of(0).is_empty());
    let question = game.asks(&game.ana, "mission", &[("type", "sabotge")]);
    game.discord.click(&game.ana, question.message(), "Sabotage");
    game.assert_card_says("Sabotage");
}

#[test]
fn a_mention_or_an_emoji_is_shown_by_name_and_pings_nobody() {
    let game = Game::champions();
    let dice =
        format!("2d6 <:luck:123456789012345678> shooting at <@{}> and <@123456789012345678>", game.ben.id);
    let roll = game.does(&game.ana, "roll", &[("dice", &dice)]);
    assert!(shown(&roll.text()).contains(":luck: shooting at @ben and @someone"), "{roll}");
    game.does(&game.ana, "note", &[("text", &format!("owes <@!{}> <a:coin:42>", game.ben.id))]);
    assert_eq!(hero(&game, 0).details.notes, ["owes @ben :coin:"]);
    assert!(!roll.message().content.contains("<@"));
}
