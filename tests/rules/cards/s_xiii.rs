use crate::table::*;

fn lost_and_now_at(place: &str) -> Table {
    let mut table = Table::holding(&["S XIII"]);
    table.play(ANN, Drop(card("S XIII")), "");
    table.party.place = Some(place.into());
    table
}

#[test]
fn it_gives_full_maneuver_to_any_pilot() {
    let table = Table::flying("S XIII").with(ANN, |hero| hero.details.ratings[2].now = 0);
    assert_eq!(table.value(BASE), 6);
}

#[test]
fn it_adds_one_to_navigation_only_while_it_is_flown() {
    assert_eq!(Table::flying("S XIII").ratings(ANN), [3, 3, 4]);
    assert_eq!(Table::holding(&["S XIII"]).ratings(ANN), [3, 3, 3]);
}

#[test]
fn once_lost_it_is_in_no_draw_away_from_rhexia() {
    assert!(Table::of(1).party.can_find(card("S XIII"), Find::Other));
    assert!(!lost_and_now_at("Rhexia 442").party.can_find(card("S XIII"), Find::Lucky));
}

#[test]
fn on_rhexia_it_is_found_again_by_scavenge_or_a_lucky_event() {
    for (kind, faces) in [(MissionKind::Scavenge, "6 8"), (MissionKind::Sabotage, "16 8 22")] {
        let mut table = lost_and_now_at("rhexia-441").mission(kind);
        table.play(ANN, Roll, faces);
        assert_eq!((table.holder("S XIII"), table.party.strayed), (Some(ANN), vec![]));
    }
}

#[test]
fn no_other_draw_finds_it_even_on_rhexia() {
    assert!(!lost_and_now_at("Rhexia 441").party.can_find(card("S XIII"), Find::Other));
}

#[test]
fn passing_to_an_heir_is_not_being_lost() {
    let mut table = Table::of(2).and(ANN, &["S XIII"]);
    table.apply("", |referee| referee.kill(ANN));
    assert_eq!((table.holder("S XIII"), table.party.strayed), (Some(BO), vec![]));
}
