use crate::table::*;

fn heal(hero: HeroId) -> Move {
    Heal(card("Medikit"), Subject::Hero(hero))
}

fn ward() -> Table {
    Table::of(3).and(ANN, &["Medikit"]).at_stamina(ANN, 1).at_stamina(BO, 1)
}

#[test]
fn at_a_rest_it_heals_anyone_to_initial_with_one_die_a_patient() {
    let mut table = ward().rest(IN_ORBIT, "");
    assert_eq!(table.refused(ANN, heal(CY)), Refusal::NotDamaged);
    table.play(ANN, heal(BO), "5");
    assert_eq!(table.play(ANN, heal(ANN), "5"), Some(Outcome::Rested));
    assert_eq!((table.stamina(ANN), table.stamina(BO), table.held("Medikit").works()), (18, 18, true));
}

#[test]
fn a_six_heals_that_patient_and_leaves_it_inoperative_with_no_repair_in_that_rest() {
    let mut table = ward().and(ANN, &["Scanner"]).damaged("Scanner").rest(LANDED, "");
    table.play(ANN, heal(BO), "6");
    assert_eq!(table.stamina(BO), 18);
    assert_eq!(table.refused(ANN, heal(ANN)), Refusal::OutOfOrder(card("Medikit")));
    assert_eq!(table.refused(CY, repair("Medikit")), Refusal::UsedThisRest(card("Medikit")));
}

#[test]
fn it_is_repaired_at_a_later_rest_and_not_used_in_that_one() {
    let mut table = ward().and(ANN, &["Scanner"]).damaged("Scanner").damaged("Medikit").rest(LANDED, "");
    table.play(BO, repair("Medikit"), "1");
    assert_eq!(table.refused(ANN, heal(ANN)), Refusal::RepairedThisRest(card("Medikit")));
}

#[test]
fn it_heals_the_charsot_and_no_other_companion() {
    let table = Table::holding(&["Medikit", "Charsot", "Norrocks"]).worn("Charsot", 3).worn("Norrocks", 3);
    let mut table = table.rest(LANDED, "");
    let heal = |name| Heal(card("Medikit"), Subject::Card(card(name)));
    assert_eq!(table.refused(ANN, heal("Norrocks")), Refusal::NotDamaged);
    table.play(ANN, heal("Charsot"), "1");
    assert_eq!(table.held("Charsot").wear, 0);
}

#[test]
fn it_does_nothing_outside_a_rest_or_for_the_dead() {
    assert_eq!(ward().refused(ANN, heal(ANN)), Refusal::NotNow);
    let mut table = ward();
    table.apply("", |referee| referee.kill(BO));
    assert_eq!(table.rest(LANDED, "").refused(ANN, heal(BO)), Refusal::NotDamaged);
}

#[test]
fn a_rest_does_not_wait_on_it_once_the_last_patient_has_recovered() {
    let table = Table::of(2).and(ANN, &["Medikit"]).at_stamina(BO, 16).rest(LANDED, "");
    assert_eq!((table.outcome, table.stamina(BO)), (Some(Outcome::Rested), 18));
}
