use crate::table::*;

#[test]
fn the_whole_party_breaks_off_with_no_roll_and_no_wound() {
    for kind in [Blaster, Melee] {
        let mut table = Table::of(2).and(BO, &["Detonator"]).fight_on(escape_after(0), kind, "7/8", "");
        assert_eq!(table.use_card(BO, "Detonator", ""), Some(Outcome::Escaped));
        assert_eq!((table.stamina(ANN), table.stamina(BO), table.in_deck("Detonator")), (18, 18, true));
    }
}

#[test]
fn it_works_only_where_and_when_a_personal_fight_can_be_left() {
    let detonator = card("Detonator");
    for (terms, kind, refusal) in [
        (Terms::default(), Melee, Refusal::NoEscape),
        (escape_after(1), Blaster, Refusal::EscapeAfter(1)),
        (escape_after(0), Ship, Refusal::NoUseNow(detonator)),
    ] {
        let table = Table::holding(&["Detonator"]).fight_on(terms, kind, "7/8", "");
        assert_eq!(table.refused(ANN, Use(detonator)), refusal);
    }
}

#[test]
fn it_does_not_undo_a_wound_already_taken() {
    let mut table = Table::of(2).and(BO, &["Detonator"]).fight_on(escape_after(0), Melee, "7/8", "");
    table.play(ANN, ATTACK, "11 66");
    assert_eq!((table.use_card(BO, "Detonator", ""), table.stamina(ANN)), (Some(Outcome::Escaped), 16));
}
