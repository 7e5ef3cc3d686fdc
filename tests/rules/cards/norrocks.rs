use crate::table::*;

#[test]
fn it_starts_in_front_and_shoots_with_skill_eight_even_when_damaged() {
    let mut table = Table::holding(&["Norrocks"]).fight(Blaster, "7/20");
    table.play(ANN, ATTACK, "66  44  2 11");
    assert_eq!((table.foes(), table.held("Norrocks").wear), (vec![20], 4));
    table.play(ANN, ATTACK, "66  34  2 11");
    assert_eq!((table.foes(), table.in_deck("Norrocks")), (vec![16], true));
}

#[test]
fn hand_to_hand_it_has_its_own_exchange_with_its_owners_target() {
    let mut table = Table::holding(&["Norrocks"]).fight(Melee, "7/8, 7/8");
    table.play(ANN, at(1), "33 44  33 33  1 33 44");
    assert_eq!(table.foes(), [8, 6]);
}

#[test]
fn screened_or_aboard_ship_it_neither_attacks_nor_is_attacked() {
    let mut screened = Table::holding(&["Norrocks"]).fight(Blaster, "7/8");
    screened.play(ANN, Line(card("Norrocks")), "");
    for mut table in [screened, Table::holding(&["Norrocks"]).fight(Ship, "7/8")] {
        table.play(ANN, ATTACK, "66 11");
        assert_eq!((table.foes(), table.held("Norrocks").wear), (vec![8], 0));
    }
}

#[test]
fn it_cancels_only_the_first_creature_of_each_mission_even_when_damaged() {
    let mut table = Table::of(2).and(BO, &["Norrocks"]).worn("Norrocks", 2).mission(MissionKind::Sabotage);
    assert_eq!(table.play(ANN, Roll, "11 6"), Some(Outcome::Passed));
    table = table.mission(MissionKind::Sabotage);
    table.play(ANN, Roll, "12  11 5");
    assert!(table.averted("Norrocks", Averted::Creature) && table.activity.fight().is_some());
}

#[test]
fn it_cancels_no_other_event() {
    let mut table = Table::holding(&["Norrocks"]).mission(MissionKind::Sabotage);
    assert_eq!(table.play(ANN, Roll, "2 13"), Some(Outcome::Failed));
}
