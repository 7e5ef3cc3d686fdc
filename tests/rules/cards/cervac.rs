use super::uses;
use crate::table::*;

#[test]
fn it_adds_one_to_its_owners_intelligence_alone() {
    let table = Table::of(2).and(ANN, &["Cervac"]);
    assert_eq!((table.ratings(ANN), table.ratings(BO)), ([4, 3, 3], [3, 3, 3]));
}

#[test]
fn it_reveals_a_secret_in_orbit_but_not_when_landed() {
    assert!(Table::holding(&["Cervac"]).rest(IN_ORBIT, "").secret_revealed_by("Cervac"));
    assert!(!Table::holding(&["Cervac"]).rest(LANDED, "").secret_revealed_by("Cervac"));
}

#[test]
fn it_breaks_into_a_network_for_five_missions_whoever_leads() {
    assert_eq!([uses(ANN, "Cervac"), uses(BO, "Cervac")], ["A2 I4 H3 F3 S3"; 2]);
}

#[test]
fn it_needs_a_network() {
    let table = Table::holding(&["Cervac"])
        .briefed(Briefing { network: false, ..Briefing::new(MissionKind::Sabotage) });
    assert_eq!(table.refused(ANN, Use(card("Cervac"))), Refusal::NoUseNow(card("Cervac")));
}

#[test]
fn after_breaking_in_a_five_or_six_leaves_it_inoperative_but_its_dice_still_count() {
    for (faces, works) in [("4 222 226", true), ("5 222 226", false), ("6 222 226", false)] {
        let mut table = Table::holding(&["Cervac"]).mission(MissionKind::Sabotage);
        table.use_card(ANN, "Cervac", "");
        assert_eq!(
            (table.play(ANN, Roll, faces), table.held("Cervac").works()),
            (Some(Outcome::Passed), works)
        );
    }
}

#[test]
fn unless_it_is_declared_it_gives_no_dice_and_runs_no_risk() {
    assert_eq!(
        Table::holding(&["Cervac"]).mission(MissionKind::Sabotage).play(ANN, Roll, "222"),
        Some(Outcome::Failed)
    );
}

#[test]
fn damaged_it_has_no_powers_until_it_is_repaired() {
    let table = Table::holding(&["Cervac"]).worn("Cervac", 1);
    assert_eq!(
        (table.ratings(ANN), table.dice_for_using(ANN, "Cervac", MissionKind::Sabotage)),
        ([3, 3, 3], None)
    );
    let mut table = table.rest(IN_ORBIT, "");
    assert!(!table.secret_revealed_by("Cervac"));
    table.play(ANN, repair("Cervac"), "3");
    assert!(table.secret_revealed_by("Cervac"));
}
