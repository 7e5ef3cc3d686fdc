//! The GM's tools, and what they do to the dice.

use crate::table::*;
use cygni::campaign::{GearAction, GmAction, SceneAction, SeatAction, SheetAction, StoryAction};

const REWIND: Action = Action::Gm(GmAction::Rewind(None));

#[test]
fn the_tools_are_for_the_gm_and_for_whoever_manages_the_channel() {
    let mut t = Table::at(FORK, 3);
    t.act(ANN, Action::Gm(GmAction::Capture(CAT)));
    for tool in [
        Action::Gm(GmAction::ActFor { player: ANN, action: None }),
        Action::Gm(GmAction::Grant { card: card("Scanner"), player: Some(BOB) }),
        Action::Gm(GmAction::Capture(ANN)),
        Action::Gm(GmAction::Free(None)),
        Action::Gm(GmAction::Kick(ANN)),
        Action::Gm(GmAction::Handover(BOB)),
        Action::Gm(GmAction::Configure(SettingsChange::default())),
        bookmark("here"),
        Action::Gm(GmAction::Undo(1)),
        REWIND,
        Action::Gm(GmAction::Close),
    ] {
        assert_eq!(t.refusal(BOB, tool.clone()), Refusal::GmOnly);
        for gm in [ANN, MODERATOR] {
            let mut t = t.clone();
            t.act(gm, tool.clone());
            assert!(!t.step.events.is_empty(), "{tool:?} is announced");
        }
    }
}

#[test]
fn a_scripted_book_keeps_the_scene_and_the_sheets_from_all_but_the_gm() {
    let t = Table::at(FORK, 2);
    for action in [
        adjust("kopecks", 1, BOB),
        fight(FightKind::Melee, "7/8"),
        Action::Story(StoryAction::TurnTo("home".into())),
        Action::Gear(GearAction::Draw { ship: false, place: None }),
        Action::Scene(SceneAction::Rest { landed: true, secret: None }),
        Action::Scene(SceneAction::Spying(3)),
    ] {
        assert_eq!(t.refusal(BOB, action.clone()), Refusal::Scripted);
        t.clone().chance(ANN, action);
    }
}

#[test]
fn the_gm_acts_for_an_absent_player_and_it_is_attributed() {
    let mut t = Table::at(GUARD, 3);
    t.act(ANN, Action::Story(StoryAction::Begin));
    let for_bob = |action| Action::Gm(GmAction::ActFor { player: BOB, action: Some(Box::new(action)) });
    assert_eq!(t.refusal(CAT, for_bob(ATTACK)), Refusal::GmOnly);
    assert_eq!(t.refusal(ANN, for_bob(Action::Seat(SeatAction::Leave))), Refusal::NotAnOption);
    t.roll(ANN, for_bob(ATTACK), &[1, 1]);
    assert_eq!(t.step.events[0], Event::ActedFor { by: "Ann".into(), player: "Bob".into() });
    assert_eq!(
        t.refusal(ANN, Action::Gm(GmAction::ActFor { player: BOB, action: None })),
        Refusal::NobodyAwaited
    );
    t.roll(ANN, Action::Gm(GmAction::ActFor { player: CAT, action: None }), &[6, 6]);
    assert_eq!(t.awaited(), [ANN]);
}

#[test]
fn a_grant_respects_the_deck_and_the_sides() {
    let t = Table::without_book(2).with(BOB, "Scanner");
    let grant = |name| Action::Gm(GmAction::Grant { card: card(name), player: None });
    assert_eq!(t.refusal(ANN, grant("Scanner")), Refusal::InPlay(card("Scanner")));
    assert!(matches!(t.refusal(ANN, grant("Redjac")), Refusal::Rule(Rules::NoRoom { .. })));
}

#[test]
fn captives_are_freed_one_or_all() {
    let mut t = Table::at(FORK, 3);
    assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Free(None))), Refusal::NoCaptive);
    t.act(ANN, Action::Gm(GmAction::Capture(ANN)));
    t.act(ANN, Action::Gm(GmAction::Capture(BOB)));
    t.act(ANN, Action::Gm(GmAction::Free(Some(BOB))));
    assert_eq!((t.statuses(), t.lead()), (vec![Status::Captured, Status::Free, Status::Free], CAT));
    t.act(ANN, Action::Gm(GmAction::Free(None)));
    assert_eq!(t.statuses(), [Status::Free; 3]);
}

#[test]
fn a_round_goes_on_when_the_player_it_waits_for_is_kicked() {
    let mut t = Table::at(GUARD, 2);
    t.act(ANN, Action::Story(StoryAction::Begin));
    t.roll(ANN, ATTACK, &[6, 6]);
    t.roll(ANN, Action::Gm(GmAction::Kick(BOB)), &[6, 6]);
    assert_eq!((t.fight().round, t.refusal(BOB, ATTACK)), (2, Refusal::NotJoined));
}

#[test]
fn a_kicked_player_stays_out_until_readmitted_even_after_a_rewind() {
    let mut t = Table::at(FORK, 2);
    t.act(ANN, bookmark("before"));
    t.act(ANN, Action::Gm(GmAction::Kick(BOB)));
    t.act(ANN, Action::Gm(GmAction::Rewind(Some("before".into()))));
    assert_eq!(t.refusal(BOB, JOIN), Refusal::Barred);
    assert_eq!(t.refusal(BOB, Action::Gm(GmAction::Readmit(BOB))), Refusal::GmOnly);
    t.act(ANN, Action::Gm(GmAction::Readmit(BOB)));
    assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Readmit(BOB))), Refusal::NothingToChange);
    t.act(BOB, JOIN);
}

#[test]
fn an_undone_kick_leaves_no_bar_and_none_keeps_a_gm_out() {
    let mut t = Table::at(FORK, 2);
    t.act(ANN, Action::Gm(GmAction::Kick(BOB)));
    t.act(ANN, Action::Gm(GmAction::Undo(1)));
    t.act(BOB, Action::Seat(SeatAction::Leave));
    t.act(BOB, JOIN);
    t.act(MODERATOR, Action::Gm(GmAction::Kick(ANN)));
    t.act(ANN, JOIN);
    assert!(t.campaign.barred().is_empty());
}

#[test]
fn a_handover_moves_the_tools_to_another_player() {
    let mut t = Table::at(FORK, 2);
    assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Handover(STRANGER))), Refusal::TheyHaveNotJoined);
    t.act(ANN, Action::Gm(GmAction::Handover(BOB)));
    assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Undo(1))), Refusal::GmOnly);
    t.act(BOB, Action::Gm(GmAction::Undo(1)));
    assert_eq!(t.campaign.gm, BOB);
}

#[test]
fn the_pace_sets_the_deadline_unless_one_is_typed() {
    let mut t = Table::at(FORK, 1);
    let deadline = |typed: &str| SettingsChange { deadline: Some(typed.into()), ..SettingsChange::default() };
    for (typed, seconds) in
        [("45", 45), ("45s", 45), (" 10 Min ", 600), ("1h 30m", 5400), ("30 days", MAX_DEADLINE)]
    {
        t.configure(deadline(typed));
        assert_eq!(t.campaign.settings.deadline(), seconds);
    }
    for typed in ["0", "-5", "31 days", "soon", "", "99999999999999999999 years"] {
        assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Configure(deadline(typed)))), Refusal::BadDeadline);
    }
    t.configure(SettingsChange { pace: Some(Pace::Slow), ..SettingsChange::default() });
    assert_eq!(t.campaign.settings.deadline(), 86_400);
}

#[test]
fn undo_crosses_a_death_and_restores_the_cards() {
    let mut t = Table::at(GUARD, 2).with(BOB, "Explorer").with(BOB, "Scanner");
    t.act(ANN, adjust("stamina", -14, BOB));
    t.act(ANN, Action::Story(StoryAction::Begin));
    let before = t.campaign.game.clone();
    t.roll(ANN, ATTACK, &[6, 6]);
    t.roll(BOB, ATTACK, &[6, 6, 2, 1, 1]);
    assert_eq!((t.statuses()[1], t.cards(ANN), t.cards(BOB)), (Status::Dead, vec!["Explorer"], vec![]));
    t.act(ANN, Action::Gm(GmAction::Undo(2)));
    assert_eq!((&t.campaign.game, t.cards(BOB)), (&before, vec!["Explorer", "Scanner"]));
}

#[test]
fn undo_goes_back_ten_changes_at_once_or_one_by_one_and_no_further() {
    let mut t = Table::without_book(1);
    assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Undo(1))), Refusal::UndoLimit(0));
    for _ in 0..25 {
        t.act(ANN, adjust("pills", 1, ANN));
        t.act(ANN, Action::Seat(SeatAction::Ping(true)));
    }
    for steps in [0, 11, u8::MAX] {
        assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Undo(steps))), Refusal::UndoLimit(10));
    }
    let mut at_once = t.clone();
    at_once.act(ANN, Action::Gm(GmAction::Undo(10)));
    (0..10).for_each(|_| t.act(ANN, Action::Gm(GmAction::Undo(1))));
    assert_eq!((t.each("pills"), at_once.each("pills")), (vec![19], vec![19]));
    assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Undo(1))), Refusal::UndoLimit(0));
}

#[test]
fn undo_does_not_let_standing_orders_replay_the_moment() {
    let mut t = Table::at(GUARD, 1);
    t.act(ANN, Action::Story(StoryAction::Begin));
    t.roll(ANN, Action::Seat(SeatAction::Orders(Some(1))), &[1, 1, 6, 6, 1, 1]);
    t.act(ANN, Action::Gm(GmAction::Undo(1)));
    assert_eq!(t.fight().round, 1);
}

#[test]
fn going_back_never_repeats_a_die() {
    let mut t = Table::without_book(1);
    t.act(ANN, bookmark("start"));
    let (first, mut faces) = (t.campaign.dice.position, Vec::new());
    for back in [Action::Gm(GmAction::Undo(1)), Action::Gm(GmAction::Rewind(Some("start".into())))]
        .iter()
        .cycle()
        .take(10)
    {
        t.chance(ANN, Action::Scene(SceneAction::Luck));
        faces.extend(t.faces());
        t.chance(ANN, back.clone());
    }
    assert_eq!(
        (t.each("luck"), &faces[..]),
        (vec![9], &Dice::seeded(&t.campaign.dice.seed, first).roll(20)[..])
    );
}

#[test]
fn bookmarks_are_named_replaced_and_limited_and_keep_a_paragraph() {
    let mut t = Table::without_book(1);
    t.act(ANN, bookmark("The Bridge"));
    t.act(ANN, adjust("pills", 1, ANN));
    t.act(ANN, Action::Gm(GmAction::Bookmark { name: "the bridge".into(), paragraph: Some("214".into()) }));
    t.act(ANN, adjust("pills", 1, ANN));
    t.act(ANN, Action::Story(StoryAction::TurnTo("7".into())));
    assert_eq!(
        t.refusal(ANN, Action::Gm(GmAction::Rewind(Some("tower".into())))),
        Refusal::NoSuchBookmark(vec!["The Bridge".into()])
    );
    t.act(ANN, Action::Gm(GmAction::Rewind(Some("bridge".into()))));
    assert_eq!((t.each("pills"), t.campaign.game.paragraph.as_deref()), (vec![5], Some("214")));
    t.act(ANN, Action::Gm(GmAction::Undo(1)));
    assert_eq!(t.each("pills"), [6]);
    (1..MAX_BOOKMARKS).for_each(|number| t.act(ANN, bookmark(&format!("mark {number}"))));
    assert_eq!(t.refusal(ANN, bookmark("one more")), Refusal::TooManyBookmarks);
}

#[test]
fn a_defeat_rewinds_to_the_last_real_choice() {
    let mut t = Table::at(
        "- [Pit](#pit) `set doomed`\n- [Home](#home)\n\n## Pit\nDown.\n\n- [Fall](#grave) `kill`",
        1,
    );
    let before = t.campaign.game.clone();
    t.choose(ANN, "Pit");
    assert_eq!(t.campaign.ending(), Some(Ending::Defeat));
    t.act(ANN, REWIND);
    assert_eq!(t.campaign.game, before);
}

#[test]
fn a_defeat_with_no_choice_behind_it_rewinds_to_the_opening() {
    let mut t = Table::at("`kill`", 1);
    t.act(ANN, REWIND);
    assert_eq!((t.title(), t.statuses()), ("Lobby", vec![Status::Free]));
}

#[test]
fn a_rewind_keeps_todays_company() {
    let mut t = Table::at(FORK, 2).with(BOB, "Norrocks");
    t.act(ANN, bookmark("fork"));
    t.roll(
        CAT,
        Action::Seat(SeatAction::Join(Joining { named: Some("Tourag".into()), ..Joining::default() })),
        &[1; 4],
    );
    t.act(ANN, adjust("stamina", -99, CAT));
    t.act(BOB, Action::Seat(SeatAction::Leave));
    t.act(ANN, Action::Seat(SeatAction::Leave));
    t.act(ANN, Action::Gm(GmAction::Rewind(Some("fork".into()))));
    assert_eq!(t.campaign.seats().map(|seat| seat.player).collect::<Vec<_>>(), [CAT]);
    assert_eq!(
        (t.hero(CAT).stamina.now, t.cards(CAT), t.awaited()),
        (18, vec!["Norrocks", "Solar Merchant"], vec![CAT])
    );
}

#[test]
fn closing_reveals_the_sealed_seed_and_play_after_that_takes_a_fresh_one() {
    let mut t = Table::without_book(1);
    let old = t.campaign.dice.seed;
    assert!(t.saw(|event| *event == Event::Sealed { commitment: old.commitment().into() }));
    t.act(ANN, Action::Gm(GmAction::Close));
    assert!(t.saw(|event| *event == Event::Revealed { seed: old, dice: HERO.len() as u64 }));
    assert_eq!(
        [t.refusal(ANN, Action::Scene(SceneAction::Luck)), t.refusal(ANN, Action::Gm(GmAction::Close))],
        [Refusal::Closed, Refusal::Closed]
    );
    t.act(ANN, Action::Gm(GmAction::Undo(1)));
    let fresh = t.campaign.dice.seed;
    assert!(fresh != old && t.saw(|event| *event == Event::Sealed { commitment: fresh.commitment().into() }));
    t.chance(ANN, Action::Scene(SceneAction::Luck));
    assert_eq!((t.step.position, &t.faces()[..]), (0, &Dice::seeded(&fresh, 0).roll(2)[..]));
}

#[test]
fn dice_rolled_by_the_rewind_that_reopens_a_campaign_come_from_the_fresh_seed() {
    let mut t = Table::without_book(2);
    t.act(ANN, fight(FightKind::Blaster, "4x Rookie 3/8"));
    t.roll(ANN, ATTACK, &[6, 6]);
    t.act(ANN, bookmark("round"));
    t.chance(BOB, Action::Seat(SeatAction::Leave));
    t.act(ANN, Action::Gm(GmAction::Close));
    t.chance(ANN, Action::Gm(GmAction::Rewind(Some("round".into()))));
    assert_eq!((t.step.position, &t.faces()[..]), (0, &Dice::seeded(&t.campaign.dice.seed, 0).roll(8)[..]));
}

#[test]
fn the_gms_notes_give_and_take_the_books_items_and_a_players_do_not() {
    let mut t = Table::at("- [Show](#left) `if has Dock Pass`\n- [Go](#right) `gain Dock Pass`", 2);
    let add = Action::Sheet(SheetAction::Note { add: Some("dock pass".into()), remove: None, player: None });
    t.act(BOB, add.clone());
    assert_eq!(t.labels(), ["Go"]);
    t.act(ANN, add);
    assert_eq!(t.labels(), ["Show", "Go"]);
    t.act(
        ANN,
        Action::Sheet(SheetAction::Note { add: None, remove: Some("Dock Pass".into()), player: None }),
    );
    assert_eq!(t.labels(), ["Go"]);
}
