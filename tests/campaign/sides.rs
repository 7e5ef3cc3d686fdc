//! Rebels and Imperials at one open table.

use cygni::campaign::{GearAction, GmAction, SceneAction, SeatAction};
use cygni::rules::catalogue::Side;
use cygni::rules::combat::FoeId;
use cygni::rules::mission::{Briefing, MissionKind};
use cygni::rules::trial::Test;

use crate::table::*;

const HIDE: Action = Action::Scene(SceneAction::Test { test: Test::Hiding { difficulty: 10 }, penalty: 0 });
const REST: Action = Action::Scene(SceneAction::Rest { landed: true, secret: None });

fn enlist(t: &mut Table, player: PlayerId, name: &str) {
    let joining = Joining { name: Some(name.into()), side: Some(Side::Imperial), ..Joining::default() };
    t.roll(player, Action::Seat(SeatAction::Join(joining)), &HERO);
}

/// Ann is a Rebel, and Bob is Redjac.
fn at_war() -> Table {
    let mut t = Table::without_book(1);
    enlist(&mut t, BOB, "Redjac");
    t
}

fn mission(kind: MissionKind) -> Action {
    Action::Scene(SceneAction::Mission { briefing: Briefing::new(kind), leader: None, place: None })
}

fn hiding_value(t: &Table) -> i32 {
    let tested = Event::unsealed(&t.step.events).into_iter().find_map(|event| match event {
        Event::Rule(Rule::Tested(check)) => Some(check.value.total()),
        _ => None,
    });
    tested.expect("a test")
}

fn is_busy(t: &Table, player: PlayerId) -> bool {
    !t.campaign.seen_by(player).game.scene.activity().is_idle()
}

#[test]
fn each_side_hides_with_its_own_cards_and_heroes() {
    let mut t = at_war().with(ANN, "Scanner");
    t.roll(BOB, HIDE, &[3, 3]);
    assert_eq!(hiding_value(&t), 3);
    t.roll(ANN, HIDE, &[3, 3]);
    assert_eq!(hiding_value(&t), 5);
}

#[test]
fn the_sides_share_no_fight_mission_rest_or_gift() {
    let mut t = at_war().with(ANN, "Scanner");
    t.act(ANN, fight(FightKind::Blaster, "Trooper 7/8"));
    assert_eq!(t.campaign.seen_by(ANN).game.scene.activity().fight().unwrap().fighters.len(), 1);
    assert_eq!((t.options(BOB), t.awaited()), (vec![], vec![ANN]));
    t.act(BOB, mission(MissionKind::Diplomacy));
    assert!(is_busy(&t, ANN) && is_busy(&t, BOB));

    let mut t = at_war().with(ANN, "Scanner");
    t.act(ANN, REST);
    assert_eq!(t.refusal(ANN, REST), Refusal::RestedAlready);
    t.act(BOB, REST);
    let gift = Action::Gear(GearAction::GiveCard { card: card("Scanner"), to: BOB });
    assert_eq!(t.refusal(ANN, gift), Rules::Elsewhere("Redjac".into()).into());
}

#[test]
fn a_fight_under_way_stays_with_its_side_as_the_enemy_comes_and_goes() {
    let mut t = Table::without_book(1);
    t.act(ANN, fight(FightKind::Blaster, "Trooper 7/8"));
    enlist(&mut t, BOB, "Redjac");
    assert!(is_busy(&t, ANN) && !is_busy(&t, BOB) && t.campaign.game.scene.activity().is_idle());
    t.act(BOB, Action::Seat(SeatAction::Leave));
    assert!(t.campaign.audiences().is_empty() && t.fight().fighters.len() == 1);
}

#[test]
fn an_imperial_spies_on_the_rebels_and_searches_for_them() {
    let mut t = at_war().with(ANN, "Gems");
    t.roll(BOB, mission(MissionKind::GatherInformation), &[1, 2, 3]);
    assert!(t.awaited().is_empty());
    t.roll(BOB, mission(MissionKind::GatherInformation), &[1, 6, 3]);
    assert_eq!(t.awaited(), [ANN]);
    assert_eq!(t.refusal(BOB, Action::Scene(SceneAction::Search { difficulty: 10 })), Refusal::EnemyIsBusy);
    t.roll(ANN, Action::Move(Move::Use(card("Gems"))), &[1]);

    let mut t = at_war().with(ANN, "Scanner");
    t.roll(BOB, Action::Scene(SceneAction::Search { difficulty: 10 }), &[3, 3]);
    assert_eq!(hiding_value(&t), 5);
}

#[test]
fn blasters_fire_together_and_a_weapon_counts_without_being_named() {
    let mut t = at_war().with(ANN, "Rifle");
    t.act(ANN, fight(FightKind::Blaster, "redjac"));
    t.act(ANN, ATTACK);
    assert_eq!((t.awaited(), t.refusal(ANN, ATTACK)), (vec![BOB], Rules::AlreadyActed.into()));
    t.roll(BOB, ATTACK, &[4, 5, 4, 5]);
    assert_eq!(t.each("stamina"), [18, 14]);
    assert!(!format!("{:?}", t.campaign.log).contains("Card"));

    t.act(ANN, adjust("stamina", -14, ANN));
    t.act(ANN, adjust("stamina", -10, BOB));
    t.act(BOB, ATTACK);
    t.roll(ANN, ATTACK, &[1, 1, 1, 1]);
    assert_eq!((t.statuses(), t.cards(ANN)), (vec![Status::Dead; 2], vec![]));
    assert!(t.saw(|event| *event == Event::ClashEnded { winner: None }));
}

#[test]
fn hand_to_hand_is_one_exchange_and_either_may_test_luck_on_its_wound() {
    let mut t = at_war();
    t.act(BOB, fight(FightKind::Melee, "the Rebels"));
    t.act(BOB, ATTACK);
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    assert_eq!(t.each("stamina"), [18, 16]);
    t.roll(ANN, Action::Move(Move::Luck), &[1, 1]);
    t.roll(BOB, Action::Move(Move::Luck), &[1, 1]);
    assert_eq!((t.each("stamina"), t.each("luck")), (vec![18, 15], vec![8, 8]));
    assert_eq!(t.refusal(ANN, Action::Move(Move::Luck)), Rules::NoWoundToTest.into());
}

#[test]
fn a_missile_destroys_a_ship_before_it_fires_and_the_wreck_stays_secret() {
    let mut t = at_war().with(BOB, "Redjac's");
    t.act(ANN, fight(FightKind::Ship, "Bob"));
    t.act(BOB, ATTACK);
    t.act(ANN, Action::Move(Move::Missile(FoeId(1))));
    assert_eq!((t.statuses(), t.each("missiles")), (vec![Status::Free, Status::Dead], vec![1, 2]));
    assert!(t.campaign.game.party.holdings.is_empty() && t.campaign.game.clash.is_none());
    assert!(!t.saw(|event| matches!(event, Event::Rule(Rule::CardReturned { .. }))));
}

#[test]
fn an_absent_enemy_fights_back_and_a_clash_can_be_undone() {
    let mut t = at_war();
    t.act(ANN, fight(FightKind::Blaster, "Redjac"));
    t.act(ANN, ATTACK);
    t.now = DEADLINE;
    t.roll(ANN, Action::Seat(SeatAction::Nudge), &[6, 6, 1, 1]);
    assert_eq!(t.each("stamina"), [14, 18]);
    t.act(ANN, Action::Gm(GmAction::Undo(3)));
    assert!(t.campaign.game.clash.is_none() && t.each("stamina") == [18, 18]);
}
