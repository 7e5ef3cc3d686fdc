use crate::table::*;

#[test]
fn it_adds_one_to_diplomacy_while_it_is_unwounded() {
    assert_eq!(Table::holding(&["Charsot"]).ratings(ANN), [3, 4, 3]);
    assert_eq!(Table::holding(&["Charsot"]).worn("Charsot", 1).ratings(ANN), [3, 3, 3]);
}

#[test]
fn no_creature_surprises_the_group() {
    let table = Table::of(2).and(BO, &["Charsot"]).fight(Melee, "Glass Mantis");
    assert!(table.averted("Charsot", Averted::Surprise));
}

#[test]
fn it_gives_no_warning_of_a_person() {
    let table = Table::holding(&["Charsot"]);
    assert_eq!(
        table.clone().fight_on(Terms::default(), Blaster, "Sniper 9/8 surprise", "11").stamina(ANN),
        14
    );
    assert_eq!(table.clone().fight_on(no_luck(), Melee, "Assassin 9/8 surprise", "11 66").stamina(ANN), 16);
    for creature in ["Wolf 7/8 creature surprise", "Dust Eel 9/9 surprise"] {
        assert!(table.clone().fight(Melee, creature).averted("Charsot", Averted::Surprise));
    }
}

#[test]
fn it_gives_no_warning_of_a_ship() {
    let table = Table::holding(&["Charsot"]).fight_on(Terms::default(), Ship, "9/3 surprise", "11");
    assert_eq!(table.party[ANN].shields.now, 2);
}

#[test]
fn attacks_with_intelligence_cannot_harm_the_group() {
    let mut table = Table::of(2).and(BO, &["Charsot"]).fight(Melee, "Dream Moth");
    table.play(ANN, ATTACK, "11 66");
    table.play(BO, ATTACK, "11 66");
    assert!(table.averted("Charsot", Averted::MindAttack));
    assert_eq!((table.stamina(ANN), table.stamina(BO)), (18, 18));
}

#[test]
fn wounded_it_stops_neither() {
    let table = Table::holding(&["Charsot"]).worn("Charsot", 1);
    assert_eq!(table.fight_on(Terms::default(), Melee, "6/6 surprise intelligence", "6").stamina(ANN), 16);
}

#[test]
fn it_is_never_repaired_and_recovers_two_at_a_rest() {
    let table = Table::holding(&["Charsot", "Scanner"]).worn("Charsot", 3).damaged("Scanner");
    let mut table = table.with(ANN, |hero| hero.details.named = Some("yarro_latac".into())).rest(LANDED, "");
    assert_eq!(table.refused(ANN, repair("Charsot")), Refusal::NeverRepaired(card("Charsot")));
    table.play(ANN, repair("Scanner"), "");
    assert_eq!(table.held("Charsot").wear, 1);
    assert_eq!(table.rest(LANDED, "").held("Charsot").wear, 0);
}

#[test]
fn other_companions_do_not_recover_by_resting() {
    let mut table = Table::holding(&["Norrocks"]).worn("Norrocks", 2).rest(LANDED, "");
    table.play(ANN, Pass, "");
    assert_eq!(table.held("Norrocks").wear, 2);
}
