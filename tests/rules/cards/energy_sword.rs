use crate::table::*;

fn derban(heroes: usize) -> Table {
    Table::of(heroes).and(ANN, &["Sword"]).with(ANN, |hero| hero.details.named = Some("rayner_derban".into()))
}

/// What the hero attacks with, and what a foe attacks them with.
fn values(table: &Table, hero: HeroId) -> (i32, i32) {
    (table.attack_value(hero), table.current_fight().foe_value(&table.party, FoeId(0), hero).total())
}

#[test]
fn rayner_derban_has_two_more_and_his_attackers_one_less() {
    let mut table = derban(1).fight(Blaster, "7/8");
    table.play(ANN, ATTACK, "55 33");
    assert_eq!((table.foes(), table.stamina(ANN)), (vec![4], 18));
    assert_eq!(values(&derban(1).fight(Melee, "7/8"), ANN), (11, 6));
}

#[test]
fn it_does_not_guard_his_friends() {
    assert_eq!(values(&derban(2).fight(Melee, "7/8"), BO), (9, 7));
}

#[test]
fn it_is_useless_in_other_hands_even_under_his_name() {
    let table = Table::holding(&["Sword"]).with(ANN, |hero| hero.name = "Rayner Derban".into());
    assert_eq!(values(&table.fight(Melee, "7/8"), ANN), (9, 7));
}

#[test]
fn it_does_nothing_in_a_ship_or_a_fight_without_weapons() {
    assert_eq!(values(&derban(1).fight(Ship, "7/8"), ANN), (8, 7));
    let unarmed = Terms { no_weapons: true, ..Terms::default() };
    assert_eq!(values(&derban(1).fight_on(unarmed, Melee, "7/8", ""), ANN), (9, 7));
}
