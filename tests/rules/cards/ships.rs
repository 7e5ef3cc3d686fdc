use crate::table::*;

const CIVILIAN: [&str; 2] = ["Galactic Freighter", "Solar Merchant"];

fn with_navigation(table: Table, navigation: i32) -> Table {
    table.with(ANN, |hero| hero.details.ratings[2] = Score::full(navigation))
}

#[test]
fn each_ship_flies_with_the_numbers_on_its_card() {
    for (name, printed, weapons, shields) in [
        ("Explorer", [2, 10, 4, 8], 10, 5),
        ("Galactic Freighter", [0, 4, 0, 16], 0, 2),
        ("Interstellar Sloop", [2, 6, 2, 4], 10, 3),
        ("Planetary Privateer", [3, 8, 3, 6], 12, 4),
        ("Solar Merchant", [0, 4, 1, 14], 0, 2),
        ("Star Cruiser", [1, 8, 2, 10], 8, 4),
        ("Stellar Courier", [2, 12, 4, 4], 10, 6),
        ("S XIII", [0, 16, 6, 5], 0, 8),
        ("Imperial Spaceship I", [1, 4, 2, 4], 8, 2),
        ("Imperial Spaceship II", [1, 4, 2, 4], 8, 2),
        ("Imperial Spaceship III", [1, 4, 2, 4], 8, 2),
        ("Redjac's Spaceship", [2, 12, 4, 4], 10, 6),
    ] {
        let (hull, craft) = (card(name).hull().unwrap(), Table::flying(name).party.craft(ANN));
        assert_eq!([hull.af, hull.ef, craft.maneuver.total(), craft.passengers], printed, "{name}");
        assert_eq!((craft.weapons, craft.shields), (weapons, Score::full(shields)), "{name}");
    }
}

#[test]
fn a_pilot_gets_at_most_navigation_plus_one_out_of_a_ship() {
    let maneuver = |table, navigation| with_navigation(table, navigation).party.craft(ANN).maneuver.total();
    assert_eq!([2, 3, 5].map(|navigation| maneuver(Table::flying("Explorer"), navigation)), [3, 4, 4]);
    assert_eq!([0, 1, 5].map(|navigation| maneuver(Table::of(1), navigation)), [1, 2, 2]);
}

#[test]
fn a_ship_of_af_zero_has_no_phasers_but_fires_missiles() {
    let mut table = Table::flying("Solar Merchant").fight(Ship, "9/0");
    assert_eq!(table.play(ANN, ATTACK, "66"), None);
    assert_eq!(table.play(ANN, Missile(FoeId(0)), ""), Some(Outcome::Won));
}

#[test]
fn a_tracked_civilian_ship_is_still_let_through_on_three_or_less() {
    for table in CIVILIAN.map(Table::flying) {
        assert!(table.passes(BASE, "11 3") && !table.passes(STARSHIPS, "11 4"));
        assert!(table.passes(BASE, "66"));
    }
}

#[test]
fn no_other_ship_passes_as_civilian_and_none_does_so_when_hiding() {
    for ship in CardId::all().filter(|ship| ship.hull().is_some() && !CIVILIAN.contains(&ship.name.as_str()))
    {
        assert!(!Table::flying(&ship.name).passes(BASE, "11"), "{ship:?}");
    }
    assert!(!Table::flying("Solar Merchant").passes(HIDING, "11"));
}

#[test]
fn only_a_working_ship_of_ones_own_can_be_flown() {
    let table = Table::of(2).and(ANN, &["Explorer", "Scanner"]);
    let [explorer, scanner] = ["Explorer", "Scanner"].map(card);
    assert_eq!(table.refused(BO, Fly(Some(explorer))), Refusal::NotHeld(explorer));
    assert_eq!(table.refused(ANN, Fly(Some(scanner))), Refusal::NotAShip(scanner));
    assert_eq!(table.damaged("Explorer").refused(ANN, Fly(Some(explorer))), Refusal::OutOfOrder(explorer));
    assert_eq!(Table::flying("Explorer").damaged("Explorer").party.craft(ANN).card, None);
}

#[test]
fn redjacs_spaceship_is_never_drawn_but_can_be_granted() {
    let mut table = Table::of(1).with(ANN, |hero| hero.details.side = Side::Imperial);
    assert!(!table.party.can_find(card("Redjac"), Find::Lucky));
    table.apply("", |referee| referee.bring_in(card("Redjac"), ANN));
    assert_eq!(table.holder("Redjac"), Some(ANN));
}
