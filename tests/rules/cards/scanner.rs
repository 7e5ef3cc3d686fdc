use crate::table::*;

#[test]
fn it_adds_two_to_hiding_and_against_tracking_whoever_holds_it() {
    let values = |table: Table| [HIDING, BASE, STARSHIPS].map(|test| table.value(test));
    assert_eq!(values(Table::of(2)), [2, 2, 2]);
    assert_eq!(values(Table::of(2).and(BO, &["Scanner"])), [4, 4, 4]);
    assert_eq!(values(Table::of(2).and(BO, &["Scanner"]).damaged("Scanner")), [2, 2, 2]);
}

#[test]
fn in_a_convoy_it_helps_only_the_ship_of_its_owner() {
    let table = |owner| Table::of(6).and(ANN, &["S XIII"]).and(owner, &["Scanner"]);
    assert_eq!([table(ANN).value(BASE), table(BO).value(BASE)], [6, 4]);
}

#[test]
fn it_helps_no_other_test() {
    assert_eq!(Table::holding(&["Scanner"]).value(Test::Rating(Rating::Intelligence)), 3);
}
