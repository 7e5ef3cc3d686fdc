//! Paper books: sheets kept by hand, scenes set by command, and imported books.

use cygni::campaign::{GearAction, GmAction, SceneAction, SeatAction, SheetAction, StoryAction};
use cygni::rules::mission::{Briefing, MissionKind};
use cygni::rules::sheet::{MAX_OWN_STATS, Rating};
use cygni::rules::trial::Test;

use crate::table::*;

const REST: Action = Action::Scene(SceneAction::Rest { landed: true, secret: None });
const DRAW_SHIP: Action = Action::Gear(GearAction::Draw { ship: true, place: None });

fn with_sheet(typed: &str) -> Action {
    Action::Seat(SeatAction::Join(Joining { sheet: Some(typed.into()), ..Joining::default() }))
}

fn give(stat: &str, amount: i64, to: PlayerId) -> Action {
    Action::Sheet(SheetAction::GiveSupply { stat: stat.into(), amount, to })
}

fn note(add: &str) -> Action {
    Action::Sheet(SheetAction::Note { add: Some(add.into()), remove: None, player: None })
}

fn manual(here: &str) -> Table {
    Table::start(Mode::Party, Some(book("`manual` `score Fear 9`", here)), 2).enter(&[])
}

#[test]
fn a_paper_sheet_is_read_as_people_type_it() {
    let mut t = Table::without_book(1);
    t.roll(
        BOB,
        with_sheet("Skill: 11, STAMINA 14/20; luck=7 of 8 Kopecks 1,250 Provisions 10, Fear 3/9"),
        &HERO,
    );
    let bob = t.hero(BOB);
    assert_eq!(
        (bob.skill, bob.stamina, bob.luck, bob.kopecks),
        (Score::full(11), (14, 20).into(), (7, 8).into(), 1250)
    );
    assert_eq!(
        bob.details.own,
        [("Provisions".into(), Level::supply(10)), ("Fear".into(), Level { now: 3, initial: Some(9) })]
    );
    t.act(ANN, with_sheet("10/21/12"));
    assert_eq!(["skill", "stamina", "luck"].map(|stat| t.each(stat)[0]), [10, 21, 12]);
}

#[test]
fn a_sheet_that_cannot_be_right_is_refused() {
    let t = Table::without_book(1);
    for typed in [
        "skill",
        "skill -3",
        "stamina 0",
        "stamina 21/20",
        "luck 1000",
        "luck 7 luck 8",
        "gold 99999999999",
        "9/18",
    ] {
        assert!(matches!(t.refusal(ANN, with_sheet(typed)), Refusal::BadSheet(_)), "{typed}");
    }
    let Refusal::Unsure(doubt) = t.refusal(ANN, with_sheet("stamnia 12")) else { panic!("it is a slip") };
    assert_eq!(doubt.meanings[0].instead, "STAMINA 12");
    assert_eq!(Table::at(FORK, 2).refusal(BOB, with_sheet("12/24/12")), Refusal::Scripted);
}

#[test]
fn a_books_own_score_stays_a_score_on_a_typed_sheet() {
    let mut t = manual(FORK);
    t.act(BOB, with_sheet("fear 7"));
    assert_eq!(t.hero(BOB).details.own, [("Fear".into(), Level { now: 7, initial: Some(7) })]);
}

#[test]
fn a_gain_in_something_new_puts_it_on_the_sheet() {
    let mut t = Table::without_book(2);
    assert!(matches!(t.refusal(BOB, adjust("Gold", -1, BOB)), Refusal::UnknownStat(_)));
    t.act(BOB, adjust("Gold", 12, BOB));
    t.act(BOB, give("gold", 5, ANN));
    assert_eq!(t.each("GOLD"), [5, 7]);
    t.act(
        BOB,
        Action::Sheet(SheetAction::Adjust {
            stat: "Fear".into(),
            by: 9,
            player: None,
            initial: true,
            reason: None,
        }),
    );
    t.act(BOB, adjust("fear", 5, BOB));
    t.act(BOB, Action::Sheet(SheetAction::Note { add: None, remove: Some("gold".into()), player: None }));
    assert_eq!(t.hero(BOB).details.own, [("Fear".into(), Level { now: 9, initial: Some(9) })]);
    for letter in ('a'..).take(MAX_OWN_STATS - 1) {
        t.act(BOB, adjust(&letter.to_string().repeat(4), 1, BOB));
    }
    assert_eq!(
        [t.refusal(BOB, adjust("Gold", 1, BOB)), t.refusal(ANN, give("gold", 1, BOB))],
        [Refusal::TooManyStats, Refusal::TooManyStats]
    );
}

#[test]
fn a_player_edits_only_their_own_sheet() {
    assert_eq!(Table::without_book(2).refusal(BOB, adjust("luck", -1, ANN)), Refusal::GmOnly);
}

#[test]
fn nobody_spends_what_they_lack() {
    let t = Table::without_book(2);
    let lacks = Refusal::Rule(Rules::Lacks { stat: Stat::Kopecks, has: 5000, needs: 5001 });
    assert_eq!(
        [t.refusal(ANN, adjust("kopecks", -5001, ANN)), t.refusal(ANN, give("kopecks", 5001, BOB))],
        [lacks.clone(), lacks]
    );
    assert_eq!(t.refusal(ANN, give("luck", 1, BOB)), Rules::NotASupply(Stat::Luck).into());
}

#[test]
fn a_negative_or_enormous_amount_is_refused_everywhere() {
    let t = Table::without_book(2);
    let mut actions = vec![
        give("kopecks", -1, BOB),
        adjust("skill", 1000, ANN),
        Action::Seat(SeatAction::Orders(Some(-1))),
    ];
    for by in [0, 1_000_001, -1_000_001, i32::MIN.into(), 1 << 32, i64::MAX, i64::MIN] {
        actions.extend([
            adjust("kopecks", by, ANN),
            adjust("stamina", by, ANN),
            adjust("Gold", by, ANN),
            give("pills", by, BOB),
        ]);
    }
    for number in [i32::MIN, i32::MAX] {
        actions.push(Action::Seat(SeatAction::Orders(Some(number))));
        actions.push(Action::Scene(SceneAction::Test { test: Test::Skill, penalty: number }));
        actions
            .push(Action::Scene(SceneAction::Test { test: Test::Hiding { difficulty: number }, penalty: 0 }));
    }
    let usual = Briefing::new(MissionKind::Sabotage);
    for number in [0, u8::MAX] {
        let briefings = [Briefing { size: number, ..usual }, Briefing { needs: number, ..usual }];
        actions.extend(
            briefings
                .map(|briefing| Action::Scene(SceneAction::Mission { briefing, leader: None, place: None })),
        );
        actions.push(Action::Scene(SceneAction::Spying(number)));
    }
    let terms = Terms { escape_after: Some(u32::MAX), ..Terms::default() };
    actions.push(Action::Scene(SceneAction::Fight {
        kind: FightKind::Melee,
        foes: "7/8".into(),
        terms,
        alone: false,
    }));
    for action in actions {
        assert!(
            matches!(t.refusal(ANN, action.clone()), Refusal::Rule(Rules::AmountOutOfRange { .. })),
            "{action:?}"
        );
    }
}

#[test]
fn there_are_four_pills_and_none_heals_past_the_initial_value() {
    let mut t = Table::without_book(1);
    assert_eq!(t.refusal(ANN, PILL), Rules::FullStamina.into());
    for _ in 0..4 {
        t.act(ANN, adjust("stamina", -2, ANN));
        t.act(ANN, PILL);
        assert_eq!(t.each("stamina"), [18]);
    }
    t.act(ANN, adjust("stamina", -2, ANN));
    assert_eq!(t.refusal(ANN, PILL), Rules::Lacks { stat: Stat::Pills, has: 0, needs: 1 }.into());
}

#[test]
fn what_the_table_hides_cannot_be_used_even_after_an_undo() {
    let mut t = Table::without_book(1);
    t.configure(SettingsChange { pills: Some(false), ratings: Some(false), ..SettingsChange::default() });
    t.act(ANN, Action::Gm(GmAction::Undo(1)));
    assert_eq!(
        (t.each("pills"), t.refusal(ANN, with_sheet("pills 3"))),
        (vec![0], Refusal::NotOnSheet(Stat::Pills))
    );
    let test = Action::Scene(SceneAction::Test { test: Test::Rating(Rating::Diplomacy), penalty: 0 });
    assert_eq!(t.refusal(ANN, test), Refusal::NotOnSheet(Stat::Rating(Rating::Diplomacy)));
}

#[test]
fn names_and_notes_are_kept_as_typed_on_one_line_within_their_limits() {
    let mut t = Table::without_book(1);
    let rename = |ship: &str| Action::Sheet(SheetAction::Rename { hero: None, ship: Some(ship.into()) });
    t.act(ANN, rename(" @everyone\n**[x](y)\u{1b} "));
    assert_eq!(t.hero(ANN).details.ship_name, "@everyone **[x](y)");
    assert_eq!(
        [t.refusal(ANN, rename("\u{200b}")), t.refusal(ANN, rename(&"x".repeat(33)))],
        [Refusal::EmptyText, Refusal::TextTooLong(32)]
    );
    (0..MAX_NOTES).for_each(|number| t.act(ANN, note(&format!("Clue {number}"))));
    assert_eq!(t.refusal(ANN, note("One more")), Refusal::TooManyNotes);
    t.act(
        ANN,
        Action::Sheet(SheetAction::Note {
            add: Some("Rope".into()),
            remove: Some("clue 0".into()),
            player: None,
        }),
    );
    let notes = &t.hero(ANN).details.notes;
    assert_eq!((notes[0].as_str(), notes[MAX_NOTES - 1].as_str()), ("Clue 1", "Rope"));
}

#[test]
fn a_card_has_one_owner_and_nothing_changes_hands_in_a_fight() {
    let mut t = Table::without_book(3).with(ANN, "Rifle");
    let rifle_to = |to| Action::Gear(GearAction::GiveCard { card: card("Rifle"), to });
    t.act(ANN, rifle_to(BOB));
    assert_eq!(t.refusal(ANN, rifle_to(CAT)), Rules::NotHeld(card("Rifle")).into());
    t.act(ANN, fight(FightKind::Blaster, "7/8"));
    assert_eq!(
        [0, 1].map(|hero| t.fight().attack_value(&t.campaign.game.party, HeroId(hero)).total()),
        [9, 10]
    );
    for action in [rifle_to(CAT), give("pills", 1, CAT), DRAW_SHIP, REST, fight(FightKind::Melee, "7/8")] {
        assert_eq!(t.refusal(BOB, action), Rules::Busy.into());
    }
}

#[test]
fn the_last_card_is_drawn_once() {
    let mut t = Table::without_book(2);
    for _ in 0..7 {
        t.chance(ANN, DRAW_SHIP);
        t.act(BOB, Action::Move(Move::Award(HeroId(0))));
        t.act(
            ANN,
            Action::Gear(GearAction::Station { card: card(t.cards(ANN)[0]), unit: Some("Militia".into()) }),
        );
    }
    t.act(ANN, DRAW_SHIP);
    t.act(BOB, Action::Move(Move::Award(HeroId(0))));
    assert_eq!((t.cards(ANN).len(), t.refusal(BOB, DRAW_SHIP)), (1, Refusal::DeckEmpty));
}

#[test]
fn the_dead_draw_no_cards_for_the_living() {
    let mut t = Table::without_book(2);
    t.act(BOB, adjust("stamina", -18, BOB));
    assert_eq!(t.refusal(BOB, DRAW_SHIP), Rules::Dead("Bob".into()).into());
}

#[test]
fn a_lost_s_xiii_is_found_again_only_at_its_home() {
    let mut t = Table::without_book(1).with(ANN, "S XIII");
    t.act(ANN, Action::Move(Move::Drop(card("S XIII"))));
    let mut elsewhere = t.clone();
    elsewhere.roll(ANN, DRAW_SHIP, &[7]);
    t.roll(ANN, Action::Gear(GearAction::Draw { ship: true, place: Some("rhexia 441".into()) }), &[8]);
    assert_eq!((elsewhere.step.rolled[0].sides, t.cards(ANN)), (7, vec!["S XIII"]));
}

#[test]
fn a_fight_or_a_mission_must_come_between_two_rests() {
    let mut t = Table::without_book(1);
    t.act(ANN, REST);
    t.act(ANN, fight(FightKind::Blaster, "7/4"));
    t.act(ANN, Action::Scene(SceneAction::CallOff));
    assert_eq!(t.refusal(ANN, REST), Refusal::RestedAlready);
    t.act(ANN, fight(FightKind::Blaster, "7/4"));
    t.roll(ANN, ATTACK, &[1, 1]);
    t.act(ANN, REST);
}

#[test]
fn calling_off_a_fight_lands_its_waiting_wound_and_ends_its_dose() {
    let mut t = Table::without_book(1).with(ANN, "Helian Drug");
    t.act(ANN, fight(FightKind::Melee, "7/8"));
    t.act(ANN, Action::Gear(GearAction::UseCard { card: card("Helian Drug"), on: None, buy: None }));
    t.roll(ANN, ATTACK, &[1, 1, 6, 6]);
    t.act(ANN, Action::Scene(SceneAction::CallOff));
    assert_eq!((t.each("stamina"), t.hero(ANN).details.dosed, t.awaited()), (vec![12], None, vec![]));
}

#[test]
fn a_test_by_command_waits_only_if_a_card_could_help() {
    let hide = Action::Scene(SceneAction::Test { test: Test::Hiding { difficulty: 10 }, penalty: 0 });
    let mut t = Table::without_book(1);
    t.roll(ANN, hide.clone(), &[1, 2]);
    let mut t = t.with(ANN, "Scrambler");
    t.act(ANN, hide.clone());
    t.act(ANN, Action::Gear(GearAction::UseCard { card: card("Scrambler"), on: None, buy: None }));
    t.roll(ANN, hide, &[1, 2, 1]);
    assert!(t.saw(|event| matches!(event, Event::Rule(Rule::Tested(check)) if check.passed)));
}

#[test]
fn in_a_manual_book_players_follow_the_prose_themselves() {
    let mut t = manual("Fight the troll.\n\n- [On](#nowhere)");
    assert_eq!(t.refusal(ANN, t.choice("On")), Refusal::MissingPassage("nowhere".into()));
    assert_eq!(
        t.refusal(BOB, Action::Story(StoryAction::TurnTo("400".into()))),
        Refusal::MissingPassage("400".into())
    );
    t.act(BOB, adjust("fear", -2, BOB));
    t.act(
        BOB,
        Action::Scene(SceneAction::Fight {
            kind: FightKind::Blaster,
            foes: "TROLL SKILL 7 STAMINA 4".into(),
            terms: Terms::default(),
            alone: true,
        }),
    );
    assert_eq!(
        (t.labels(), t.refusal(BOB, Action::Story(StoryAction::TurnTo("left".into())))),
        (vec![], Rules::Busy.into())
    );
    t.roll(BOB, ATTACK, &[1, 1]);
    assert_eq!((t.title(), t.labels(), t.each("fear")), ("Here", vec!["On"], vec![9, 7]));
    t.act(BOB, Action::Story(StoryAction::TurnTo(" Grave ".into())));
    assert_eq!(t.campaign.ending(), Some(Ending::Defeat));
    t.act(ANN, Action::Gm(GmAction::Rewind(None)));
    assert_eq!((t.title(), t.each("fear")), ("Here", vec![9, 7]));
}

#[test]
fn a_books_own_fight_cannot_be_called_off_but_the_gm_can_turn_away_from_it() {
    let mut t = manual(GUARD);
    t.act(BOB, Action::Story(StoryAction::Begin));
    assert_eq!(t.refusal(BOB, Action::Scene(SceneAction::CallOff)), Rules::NotNow.into());
    t.act(ANN, Action::Story(StoryAction::TurnTo("right".into())));
    assert_eq!(t.labels(), ["Back"]);
}
