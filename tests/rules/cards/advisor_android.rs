use crate::table::*;

fn outcome(table: Table, kind: MissionKind, faces: &str) -> Option<Outcome> {
    table.mission(kind).play(ANN, Roll, faces)
}

#[test]
fn it_adds_one_to_its_owners_intelligence_and_diplomacy() {
    let table = Table::of(2).and(ANN, &["Advisor"]);
    assert_eq!((table.ratings(ANN), table.ratings(BO)), ([4, 4, 3], [3, 3, 3]));
}

#[test]
fn its_intelligence_does_not_add_to_the_cervacs_but_its_diplomacy_adds_to_the_charsots() {
    assert_eq!(Table::holding(&["Advisor", "Cervac"]).ratings(ANN), [4, 4, 3]);
    assert_eq!(Table::holding(&["Advisor", "Charsot"]).ratings(ANN), [4, 5, 3]);
}

#[test]
fn it_reveals_a_secret_in_orbit_but_not_when_landed() {
    let reveals = |landed| Table::holding(&["Advisor"]).rest(landed, "").secret_revealed_by("Advisor");
    assert_eq!([IN_ORBIT, LANDED].map(reveals), [true, false]);
}

#[test]
fn it_cancels_the_first_abort_of_a_diplomacy_mission_from_an_event_or_a_search() {
    for faces in ["2222  13 6", "2222  15 11 6"] {
        assert_eq!(
            outcome(Table::holding(&["Advisor"]), MissionKind::Diplomacy, faces),
            Some(Outcome::Passed)
        );
    }
}

#[test]
fn it_cancels_no_second_abort_and_none_in_another_mission() {
    for (kind, faces) in [(MissionKind::Diplomacy, "2222  13 14"), (MissionKind::Sabotage, "13")] {
        assert_eq!(outcome(Table::holding(&["Advisor"]), kind, faces), Some(Outcome::Failed));
    }
}

#[test]
fn damaged_it_has_no_powers() {
    let table = Table::holding(&["Advisor"]).worn("Advisor", 1);
    assert_eq!(table.ratings(ANN), [3, 3, 3]);
    assert!(!table.clone().rest(IN_ORBIT, "").secret_revealed_by("Advisor"));
    assert_eq!(outcome(table, MissionKind::Diplomacy, "222  13"), Some(Outcome::Failed));
}
