use crate::table::*;

use cygni::rules::{Modifier, Source};

#[test]
fn it_adds_one_to_attack_rolls_and_is_credited() {
    for (kind, faces, left) in [(Blaster, "45 66", 4), (Melee, "33 44", 6)] {
        let mut table = Table::holding(&["Rifle"]).fight_on(no_luck(), kind, "7/8", "");
        let value = table.current_fight().attack_value(&table.party, ANN);
        assert_eq!(value.modifiers, [Modifier { source: Source::Card(card("Rifle")), by: 1 }]);
        table.play(ANN, ATTACK, faces);
        assert_eq!(table.foes(), [left]);
    }
}

#[test]
fn it_adds_nothing_in_a_ship_a_test_a_fight_without_weapons_or_when_inoperative() {
    let table = || Table::holding(&["Rifle"]);
    let unarmed = Terms { no_weapons: true, ..Terms::default() };
    assert_eq!(table().fight(Ship, "7/8").attack_value(ANN), 8);
    assert_eq!(table().value(Test::Skill), 9);
    assert_eq!(table().fight_on(unarmed, Melee, "7/8", "").attack_value(ANN), 9);
    assert_eq!(table().damaged("Rifle").fight(Blaster, "7/8").attack_value(ANN), 9);
}

#[test]
fn it_gives_a_bonus_die_when_its_owner_leads_an_assassination_and_is_kept() {
    let mut table = Table::holding(&["Rifle"]).mission(MissionKind::Assassination);
    assert_eq!(table.play(ANN, Roll, "222 222 6"), Some(Outcome::Passed));
    assert_eq!(table.holder("Rifle"), Some(ANN));
}

#[test]
fn it_gives_no_die_to_another_leader_or_another_mission() {
    assert_eq!(Table::of(2).and(BO, &["Rifle"]).mission(MissionKind::Assassination).bonus_dice(), 3);
    assert_eq!(Table::holding(&["Rifle"]).mission(MissionKind::Sabotage).bonus_dice(), 0);
}
