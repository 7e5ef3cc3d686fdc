//! Old buttons, double presses, and people who have not joined.

use cygni::campaign::{GearAction, GmAction, SceneAction, SeatAction, SheetAction, StoryAction};
use std::collections::BTreeSet;

use strum::VariantNames;

use crate::monkey::{Monkey, variant};
use crate::table::*;

fn press(t: &mut Table, by: PlayerId, action: &Action, drawn_at: u64) -> Result<(), Refusal> {
    t.attempt(by, action, Some(drawn_at), None)
}

#[test]
fn a_double_press_counts_once() {
    let mut t = Table::at("`shop`\n\n- [Pill](#here) `pay 900` `gain 1 pill`\n- [Leave](#left)", 1);
    let drawn = t.campaign.version;
    for action in [t.choice("Pill"), Action::Scene(SceneAction::Luck)] {
        let drawn = t.campaign.version;
        assert_eq!([0; 2].map(|_| press(&mut t, ANN, &action, drawn)), [Ok(()), Err(Refusal::Stale)]);
    }
    assert_eq!((t.each("pills"), t.each("luck"), t.campaign.version), (vec![5], vec![8], drawn + 2));
}

#[test]
fn two_players_pressing_their_own_buttons_on_one_card_both_count() {
    let mut t = Table::without_book(2);
    t.act(ANN, fight(FightKind::Blaster, "Tank 7/40"));
    let drawn = t.campaign.version;
    let presses = [ANN, BOB, ANN, BOB].map(|by| press(&mut t, by, &ATTACK, drawn));
    assert_eq!((presses, t.fight().round), ([Ok(()), Ok(()), Err(Refusal::Stale), Err(Refusal::Stale)], 2));
}

#[test]
fn two_players_pressing_the_only_way_on_move_one_passage() {
    let mut t = Table::before("- [On](#left)", 2);
    let drawn = t.campaign.version;
    assert_eq!(
        [ANN, BOB].map(|by| press(&mut t, by, &Action::Story(StoryAction::Choose(0)), drawn)),
        [Ok(()), Err(Refusal::Stale)]
    );
    assert_eq!(t.title(), "Here");
}

#[test]
fn a_button_outlives_silence_and_other_peoples_commands_but_not_an_undo() {
    let mut t = Table::at(FORK, 2);
    let drawn = t.campaign.version;
    t.roll(BOB, Action::Scene(SceneAction::Luck), &[1, 1]);
    t.now += 31 * 86_400;
    assert_eq!(press(&mut t.clone(), ANN, &Action::Story(StoryAction::Choose(0)), drawn), Ok(()));
    t.act(ANN, Action::Gm(GmAction::Undo(1)));
    assert_eq!(press(&mut t, ANN, &Action::Story(StoryAction::Choose(0)), drawn), Err(Refusal::Stale));
}

#[test]
fn a_button_from_after_a_restored_backup_is_stale() {
    let mut t = Table::at(FORK, 1);
    let drawn = t.campaign.version + 1;
    assert_eq!(press(&mut t, ANN, &Action::Story(StoryAction::Choose(0)), drawn), Err(Refusal::Stale));
}

#[test]
fn a_passer_by_can_do_nothing_but_join() {
    let mut fighting = Table::at(GUARD, 2);
    fighting.act(ANN, Action::Story(StoryAction::Begin));
    let mut voting = Table::shared(FORK, 3);
    voting.choose(BOB, "Left");
    let mut brawling = Table::without_book(2);
    brawling.act(BOB, fight(FightKind::Melee, "7/8"));
    let mut closed = Table::at(FORK, 2);
    closed.act(ANN, Action::Gm(GmAction::Close));
    let mut left = Table::without_book(1);
    left.roll(STRANGER, JOIN, &HERO);
    left.act(STRANGER, Action::Seat(SeatAction::Leave));
    let manual = Table::start(Mode::Party, Some(book("`manual`", FORK)), 2);
    let puzzle = Table::at("- [Open](#home) `answer left`\n- [Go](#left)", 2);
    let (mut monkey, mut tried) = (Monkey::new(1), BTreeSet::new());
    for t in [
        fighting,
        voting,
        brawling,
        closed,
        left,
        manual,
        puzzle,
        Table::at(GUARD, 2),
        Table::shared(GUARD, 1),
    ] {
        assert_eq!(t.options(STRANGER), []);
        for action in (0..1000)
            .map(|_| monkey.anything(&t))
            .filter(|action| !matches!(action, Action::Seat(SeatAction::Join(_))))
        {
            tried.insert(variant(&action));
            let refusal = t.refusal(STRANGER, action.clone());
            let is_about_them = matches!(refusal, Refusal::NotJoined | Refusal::GmOnly | Refusal::Closed);
            assert!(
                is_about_them || action == Action::Story(StoryAction::CloseVote),
                "{action:?}: {refusal:?}"
            );
        }
    }
    let groups = [
        &["move"],
        StoryAction::VARIANTS,
        SeatAction::VARIANTS,
        SheetAction::VARIANTS,
        SceneAction::VARIANTS,
        GearAction::VARIANTS,
        GmAction::VARIANTS,
    ];
    assert_eq!(
        groups.concat().into_iter().filter(|name| !tried.contains(*name)).collect::<Vec<_>>(),
        ["join"]
    );
}
