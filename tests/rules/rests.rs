//! Rests and repairs.

use crate::table::*;

const SCOUT: Move = Repair(Subject::Hero(ANN));

fn yarro(hero: &mut Hero) {
    hero.details.named = Some("yarro_latac".into());
}

#[test]
fn a_hero_with_nothing_to_decide_recovers_two_stamina_up_to_initial() {
    let table = Table::of(2).at_stamina(ANN, 10).at_stamina(BO, 17).rest(IN_ORBIT, "");
    assert_eq!((table.outcome, table.stamina(ANN), table.stamina(BO)), (Some(Outcome::Rested), 12, 18));
}

#[test]
fn a_repair_needs_intelligence_or_less_and_takes_the_place_of_recovery() {
    for (choice, face, works, stamina) in
        [(repair("Scanner"), "3", true, 10), (repair("Scanner"), "4", false, 10), (Pass, "", false, 12)]
    {
        let mut table =
            Table::holding(&["Scanner"]).damaged("Scanner").at_stamina(ANN, 10).rest(IN_ORBIT, "");
        assert_eq!(table.play(ANN, choice, face), Some(Outcome::Rested));
        assert_eq!((table.held("Scanner").works(), table.stamina(ANN)), (works, stamina));
    }
}

#[test]
fn each_hero_tries_one_repair_on_anyones_card() {
    let mut table = Table::of(2).and(ANN, &["Scanner", "Rifle"]).damaged("Scanner").rest(LANDED, "");
    assert_eq!(table.refused(ANN, repair("Rifle")), Refusal::NotDamaged);
    table.play(ANN, repair("Scanner"), "6");
    assert_eq!(table.refused(ANN, repair("Scanner")), Refusal::RestFinished);
    assert_eq!(table.play(BO, repair("Scanner"), "1"), Some(Outcome::Rested));
    assert!(table.held("Scanner").works());
}

#[test]
fn a_hero_who_is_still_resting_gets_no_second_try() {
    let table = Table::holding(&["Scanner", "Medikit"]).damaged("Scanner").at_stamina(ANN, 5);
    let mut table = table.rest(LANDED, "");
    table.play(ANN, repair("Scanner"), "6");
    assert_eq!(table.refused(ANN, repair("Scanner")), Refusal::RepairTried);
}

#[test]
fn a_ship_is_repaired_in_full_on_navigation() {
    let table = Table::holding(&["Explorer"]).worn("Explorer", 4).with(ANN, |hero| {
        hero.shields.now = 0;
        hero.details.ratings[2] = Score::full(4);
    });
    for (choice, face, wear, shields) in
        [(repair("Explorer"), "4", 0, 0), (repair("Explorer"), "5", 4, 0), (SCOUT, "4", 4, 3)]
    {
        let mut table = table.clone().rest(LANDED, "");
        table.play(ANN, choice, face);
        assert_eq!((table.held("Explorer").wear, table.party[ANN].shields.now), (wear, shields));
    }
}

#[test]
fn not_even_yarro_latac_repairs_a_ship_in_orbit() {
    let table = Table::holding(&["Explorer", "Scanner"]).worn("Explorer", 1).damaged("Scanner");
    let table = table.with(ANN, |hero| hero.shields.now = 2);
    for table in [table.clone(), table.with(ANN, yarro)].map(|table| table.rest(IN_ORBIT, "")) {
        assert_eq!(table.refused(ANN, repair("Explorer")), Refusal::NotLanded);
        assert_eq!(table.refused(ANN, SCOUT), Refusal::NotLanded);
    }
}

#[test]
fn yarro_latac_repairs_any_number_of_cards_with_no_roll() {
    let table = Table::holding(&["Explorer", "Scanner", "Norrocks"]).with(ANN, yarro);
    let mut table = table.worn("Explorer", 3).worn("Norrocks", 6).damaged("Scanner").rest(LANDED, "");
    let outcomes = ["Explorer", "Scanner", "Norrocks"].map(|name| table.play(ANN, repair(name), ""));
    assert_eq!(outcomes, [None, None, Some(Outcome::Rested)]);
    assert!(table.party.holdings.iter().all(|held| !held.is_damaged()));
}

#[test]
fn a_military_unit_repairs_its_ship_on_four_or_less_even_in_orbit() {
    let mut table = Table::holding(&["Explorer"]).worn("Explorer", 3);
    table.apply("", |referee| referee.station(ANN, card("Explorer"), "Militia".into())).unwrap();
    let table = table.rest(IN_ORBIT, "5");
    assert_eq!(table.held("Explorer").wear, 3);
    assert_eq!(table.rest(IN_ORBIT, "4").held("Explorer").wear, 0);
}

#[test]
fn repairs_are_made_only_at_a_rest() {
    assert_eq!(
        Table::holding(&["Scanner"]).damaged("Scanner").refused(ANN, repair("Scanner")),
        Refusal::NotNow
    );
}

#[test]
fn captives_do_not_rest() {
    let mut table = Table::of(2).at_stamina(BO, 5);
    table.apply("", |referee| referee.capture(BO));
    assert_eq!(table.rest(LANDED, "").stamina(BO), 5);
}
