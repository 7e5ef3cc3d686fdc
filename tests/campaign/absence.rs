//! Nobody blocks: Auto, standing orders, being away, nudges and defaults.

use crate::table::*;
use cygni::campaign::{SceneAction, SeatAction, StoryAction};

fn against_a_guard(players: u64) -> Table {
    let mut t = Table::at(GUARD, players);
    t.act(ANN, Action::Story(StoryAction::Begin));
    t
}

/// A shot that misses, then a foe's die for the first hero, and its miss.
const QUIET_END: [u8; 5] = [6, 6, 1, 6, 6];

#[test]
fn auto_fights_on_until_the_fight_ends() {
    let mut t = against_a_guard(1);
    t.roll(ANN, Action::Seat(SeatAction::Auto), &[1, 1, 6, 6, 1, 1]);
    assert_eq!((t.labels(), t.campaign.has_absent_hands()), (vec!["Won"], false));
}

#[test]
fn auto_stops_when_the_next_round_could_kill() {
    let mut t = against_a_guard(1);
    t.roll(ANN, Action::Seat(SeatAction::Auto), &[6, 6, 1, 1].repeat(4));
    assert!(t.saw(|event| matches!(event, Event::AutoStopped { .. })));
    assert_eq!((t.each("stamina"), t.each("pills"), t.awaited()), (vec![2], vec![4], vec![ANN]));
}

#[test]
fn auto_pressed_after_acting_does_not_walk_into_danger() {
    let mut t = against_a_guard(2);
    t.act(ANN, adjust("stamina", -12, ANN));
    t.roll(ANN, ATTACK, &[6, 6]);
    t.act(ANN, Action::Seat(SeatAction::Auto));
    t.roll(BOB, ATTACK, &[6, 6, 1, 1, 1]);
    assert_eq!((t.each("stamina"), t.awaited()), (vec![2, 18], vec![ANN, BOB]));
}

#[test]
fn an_endless_auto_pauses_and_goes_on_at_a_nudge() {
    let mut t = Table::without_book(1);
    t.act(ANN, adjust("skill", -6, ANN));
    t.act(ANN, fight(FightKind::Blaster, "Wall 2/999"));
    t.chance(ANN, Action::Seat(SeatAction::Auto));
    let round = t.fight().round;
    t.chance(ANN, Action::Seat(SeatAction::Nudge));
    assert!(round > 100 && t.fight().round > round + 100);
}

#[test]
fn standing_orders_attack_until_their_stamina() {
    let mut t = Table::at(GUARD, 1);
    t.act(ANN, Action::Seat(SeatAction::Orders(Some(10))));
    t.roll(ANN, Action::Story(StoryAction::Begin), &[6, 6, 1, 1].repeat(2));
    assert_eq!((t.each("stamina"), t.awaited()), (vec![10], vec![ANN]));
}

#[test]
fn a_fight_goes_on_without_a_player_who_is_away() {
    let mut t = against_a_guard(2);
    t.roll(BOB, Action::Seat(SeatAction::Away(true)), &[1, 1]);
    t.roll(ANN, ATTACK, &[&QUIET_END[..], &[1, 1]].concat());
    assert_eq!(t.labels(), ["Won"]);
}

#[test]
fn a_player_whose_moves_are_being_made_takes_their_hero_back_by_pressing() {
    for (by, handing_over) in [
        (BOB, Action::Seat(SeatAction::Away(true))),
        (BOB, Action::Seat(SeatAction::Auto)),
        (ANN, Action::Seat(SeatAction::Nudge)),
    ] {
        for back in [ATTACK, Action::Seat(SeatAction::Away(false))] {
            let mut t = against_a_guard(2);
            t.now += DEADLINE;
            t.roll(by, handing_over.clone(), &[6, 6]);
            t.act(BOB, back);
            assert_eq!(t.step.events, [Event::Away { player: "Bob".into(), away: false }]);
            assert_eq!(t.refusal(BOB, ATTACK), Rules::AlreadyActed.into());
            t.roll(ANN, ATTACK, &QUIET_END);
            assert_eq!(t.awaited(), [ANN, BOB]);
        }
    }
}

#[test]
fn a_table_where_everyone_is_away_stands_still() {
    let mut t = against_a_guard(1);
    t.act(ANN, Action::Seat(SeatAction::Away(true)));
    assert_eq!((t.fight().round, t.awaited()), (1, vec![ANN]));
}

#[test]
fn the_lead_skips_those_who_are_away() {
    let mut t = Table::at(FORK, 3);
    t.act(BOB, Action::Seat(SeatAction::Away(true)));
    t.act(ANN, Action::Seat(SeatAction::Away(true)));
    assert_eq!(t.awaited(), [CAT]);
    t.choose(CAT, "Left");
    assert_eq!(t.lead(), CAT);
}

#[test]
fn an_absent_hero_takes_the_consequences_of_their_own_test() {
    let mut t = Table::at(
        "`test luck`\n\n- [Fall](#left) `unlucky` `lose 2 stamina`\n- [Cling](#right) `unlucky`",
        2,
    );
    t.roll(ANN, Action::Seat(SeatAction::Away(true)), &[6, 6]);
    t.choose(BOB, "Fall");
    assert_eq!(t.each("stamina"), [16, 18]);
}

#[test]
fn what_anyone_can_decide_is_left_to_those_who_are_here() {
    let mut t = Table::at("`all test skill`\n\n- [On](#left)", 2);
    t.act(ANN, Action::Seat(SeatAction::Away(true)));
    assert_eq!(t.awaited(), [BOB]);
    let mut t = Table::without_book(2).with(ANN, "Explorer").with(BOB, "Star Cruiser");
    t.act(BOB, Action::Seat(SeatAction::Away(true)));
    let t = t.with(BOB, "S XIII");
    assert_eq!(
        (t.campaign.game.party.offered(), t.awaited()),
        (Some((card("S XIII"), HeroId(1))), vec![ANN])
    );
}

#[test]
fn a_nudge_reminds_once_and_after_the_deadline_passes_the_lead_without_choosing() {
    let mut t = Table::at(FORK, 2);
    assert_eq!(t.refusal(ANN, Action::Seat(SeatAction::Nudge)), Refusal::NobodyAwaited);
    t.now = DEADLINE - 1;
    t.act(BOB, Action::Seat(SeatAction::Nudge));
    assert_eq!(t.step.events, [Event::Nudged { by: "Bob".into(), players: vec![ANN], default_at: DEADLINE }]);
    assert_eq!(t.refusal(BOB, Action::Seat(SeatAction::Nudge)), Refusal::TooSoon(DEADLINE));
    t.now = DEADLINE;
    t.act(BOB, Action::Seat(SeatAction::Nudge));
    assert_eq!((t.title(), t.awaited(), t.campaign.wait.since), ("Here", vec![BOB], DEADLINE));
}

#[test]
fn a_moderators_nudge_does_not_restart_a_lone_players_clock() {
    let mut t = Table::at("`test skill`\n\n- [On](#left)", 1);
    t.now = 10;
    t.act(MODERATOR, Action::Seat(SeatAction::Nudge));
    t.now = DEADLINE;
    t.roll(MODERATOR, Action::Seat(SeatAction::Nudge), &[1, 1]);
    assert_eq!(t.labels(), ["On"]);
}

#[test]
fn a_default_rolls_a_test_for_everyone_only_once() {
    let mut t = Table::at("`all test luck`\n\n- [On](#left)", 3);
    t.now += DEADLINE;
    t.roll(ANN, Action::Seat(SeatAction::Nudge), &[1; 6]);
    assert_eq!(t.each("luck"), [8, 8, 8]);
}

#[test]
fn two_missed_deadlines_in_a_row_mark_a_player_away_until_they_play() {
    let mut t = Table::at("- [Again](#here)\n- [Home](#home)", 2);
    for away in [false, true] {
        t.now += DEADLINE;
        t.act(BOB, Action::Seat(SeatAction::Nudge));
        assert_eq!(t.campaign.habits(ANN).away, away);
        t.choose(BOB, "Again");
    }
    t.roll(ANN, Action::Scene(SceneAction::Luck), &[1, 1]);
    assert!(!t.campaign.habits(ANN).away);
}

#[test]
fn each_round_has_its_own_deadline_and_pings_only_those_who_asked() {
    let mut t = against_a_guard(3);
    t.act(BOB, Action::Seat(SeatAction::Ping(true)));
    t.act(CAT, Action::Seat(SeatAction::Ping(true)));
    t.roll(BOB, ATTACK, &[6, 6]);
    t.now = 50;
    t.roll(ANN, ATTACK, &[6, 6]);
    assert_eq!((t.campaign.wait.since, &t.step.summoned[..]), (0, &[][..]));
    t.roll(CAT, ATTACK, &QUIET_END);
    assert_eq!((t.campaign.wait.since, &t.step.summoned[..]), (50, &[BOB][..]));
}
