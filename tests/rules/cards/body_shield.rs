use crate::table::*;

fn wearer() -> Table {
    Table::holding(&["Body Shield"])
}

fn stamina_lost(mut table: Table, faces: &str) -> i32 {
    table.play(ANN, ATTACK, faces);
    18 - table.stamina(ANN)
}

#[test]
fn a_hit_by_exactly_one_does_nothing_and_a_direct_hit_does_half_rounded_up() {
    for (kind, foe, faces, lost) in [
        (Blaster, "7/8", "66 33", 0),
        (Blaster, "7/8", "66 23", 2),
        (Blaster, "7/8 damage 5", "66 23", 3),
        (Melee, "7/8", "33 45", 0),
        (Melee, "7/8", "33 55", 1),
    ] {
        assert_eq!(
            stamina_lost(wearer().fight_on(no_luck(), kind, foe, ""), faces),
            lost,
            "{kind:?} {faces}"
        );
    }
}

#[test]
fn it_comes_before_the_luck_test() {
    for (faces, stamina) in [("11", 18), ("66", 16)] {
        let mut table = wearer().fight(Melee, "7/8");
        table.play(ANN, ATTACK, "11 66");
        table.play(ANN, Luck, faces);
        assert_eq!(table.stamina(ANN), stamina);
    }
}

#[test]
fn it_protects_only_its_wearer_and_only_while_it_works() {
    assert_eq!(stamina_lost(wearer().damaged("Body Shield").fight(Blaster, "7/8"), "66 33"), 4);
    let mut table = Table::of(2).and(BO, &["Body Shield"]).fight(Blaster, "7/8");
    table.play(BO, ATTACK, "66");
    assert_eq!(stamina_lost(table, "66  1 33"), 4);
}

#[test]
fn it_does_nothing_for_a_ship_a_mind_or_an_escape() {
    let mut ship = wearer().fight(Ship, "7/8");
    ship.play(ANN, ATTACK, "66 33");
    assert_eq!(ship.party[ANN].shields.now, 2);
    assert_eq!(stamina_lost(wearer().fight(Blaster, "7/8 intelligence"), "66 4"), 2);
    let mut fleeing = wearer().fight_on(Terms { no_luck: true, ..escape_after(0) }, Melee, "7/8", "");
    fleeing.play(ANN, Escape, "");
    assert_eq!(fleeing.stamina(ANN), 16);
}

#[test]
fn a_foe_that_can_only_nearly_miss_cannot_hurt_the_wearer() {
    let table = wearer().with(ANN, |hero| hero.skill.now = 2);
    assert_eq!(table.clone().fight(Blaster, "3/8").outcome, Some(Outcome::StandOff));
    assert_eq!(table.fight(Blaster, "4/8").outcome, None);
}
