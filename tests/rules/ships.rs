//! Ship combat.

use crate::table::*;

fn missile(foe: u8) -> Move {
    Missile(FoeId(foe))
}

#[test]
fn phasers_hit_under_weapons_strength_for_one_shield_and_equal_misses() {
    let mut table = Table::of(1).fight(Ship, "9/3");
    table.play(ANN, ATTACK, "44 45");
    assert_eq!((table.foes(), table.party[ANN].shields.now), (vec![3], 3));
    table.play(ANN, ATTACK, "34 44");
    assert_eq!((table.foes(), table.party[ANN].shields.now, table.stamina(ANN)), (vec![2], 2, 18));
}

#[test]
fn a_ship_survives_reaching_zero_and_the_next_hit_kills_its_pilot() {
    let mut table = Table::of(1).with(ANN, |hero| hero.shields.now = 1).fight(Ship, "9/3");
    assert_eq!((table.play(ANN, ATTACK, "66 11"), table.party[ANN].shields.now), (None, 0));
    assert_eq!(table.play(ANN, ATTACK, "66 11"), Some(Outcome::Lost));
    assert_eq!(table.party[ANN].details.status, Status::Dead);
}

#[test]
fn a_foe_survives_reaching_zero_too() {
    let mut table = Table::of(1).fight(Ship, "9/1");
    assert_eq!((table.play(ANN, ATTACK, "11 66"), table.foes()), (None, vec![0]));
    assert_eq!(table.play(ANN, ATTACK, "11"), Some(Outcome::Won));
}

#[test]
fn a_missile_destroys_any_ship_before_it_fires_back() {
    let mut table = Table::of(1).fight(Ship, "12/99");
    assert_eq!((table.play(ANN, missile(0), ""), table.party[ANN].missiles), (Some(Outcome::Won), 1));
}

#[test]
fn after_a_missile_destroys_the_first_ship_the_phasers_fire_on_the_second() {
    let mut table = Table::of(1).fight(Ship, "9/3, 9/3");
    table.play(ANN, missile(0), "");
    table.play(ANN, ATTACK, "11 66");
    assert_eq!((table.foes(), table.current_fight().round), (vec![0, 2], 2));
}

#[test]
fn any_number_of_missiles_go_in_one_round_but_each_only_once() {
    let mut table = Table::of(1).fight(Ship, "3x 9/3");
    table.play(ANN, missile(2), "");
    assert_eq!(table.refused(ANN, missile(2)), Refusal::NoSuchTarget);
    table.play(ANN, missile(0), "");
    assert_eq!(table.refused(ANN, missile(1)), Refusal::Lacks { stat: Stat::Missiles, has: 0, needs: 1 });
    assert_eq!((table.foes(), table.current_fight().round), (vec![0, 3, 0], 1));
}

#[test]
fn missiles_go_before_the_phasers() {
    let mut table = Table::of(2).fight(Ship, "9/3");
    table.play(ANN, ATTACK, "66");
    assert_eq!(table.refused(ANN, missile(0)), Refusal::AlreadyActed);
}

#[test]
fn a_huge_ship_loses_stated_shields_to_a_missile_and_is_spared_the_phasers_that_round() {
    let mut table = Table::of(1).fight(Ship, "9/3 missile 3");
    table.play(ANN, missile(0), "");
    assert_eq!(table.refused(ANN, at(0)), Refusal::MissiledTarget);
    assert_eq!((table.play(ANN, ATTACK, "66"), table.foes()), (None, vec![0]));
    assert_eq!(table.play(ANN, missile(0), ""), Some(Outcome::Won));
}

#[test]
fn a_ship_breaks_off_on_maneuver_plus_one() {
    for (table, fails, passes) in [(Table::of(1), "4 66", "3"), (Table::flying("Explorer"), "6 66", "5")] {
        let mut table = table.fight_on(escape_after(0), Ship, "9/3", "");
        assert_eq!(table.play(ANN, Escape, fails), None);
        assert_eq!(table.play(ANN, Escape, passes), Some(Outcome::Escaped));
    }
}

#[test]
fn a_ship_cannot_fire_a_missile_and_break_off_in_one_round() {
    let mut table = Table::of(1).fight_on(escape_after(0), Ship, "9/3, 9/3", "");
    table.play(ANN, missile(0), "");
    assert_eq!(table.refused(ANN, Escape), Refusal::MissileFired);
}

#[test]
fn unarmed_ships_stand_off_once_the_missiles_are_gone() {
    let mut table = Table::of(1).with(ANN, |hero| hero.weapons.now = 0).fight(Ship, "3x 0/3");
    table.play(ANN, missile(0), "");
    table.play(ANN, missile(1), "");
    assert_eq!(table.play(ANN, ATTACK, "11"), Some(Outcome::StandOff));
}

#[test]
fn a_pilot_may_change_to_an_armed_ship_before_a_stand_off_is_called() {
    let mut table = Table::flying("Solar Merchant").with(ANN, |hero| hero.missiles = 0).fight(Ship, "0/0");
    assert_eq!(table.play(ANN, ATTACK, "11"), None);
    table.play(ANN, Fly(None), "");
    assert_eq!(table.play(ANN, ATTACK, "11"), Some(Outcome::Won));
}

#[test]
fn a_ship_card_takes_the_hits_and_the_missiles_and_is_chosen_before_the_first_shot() {
    let mut table = Table::holding(&["Explorer"]).fight(Ship, "9/3, 9/3");
    table.play(ANN, Fly(Some(card("Explorer"))), "");
    table.play(ANN, missile(1), "");
    table.play(ANN, ATTACK, "45 11");
    assert_eq!((table.foes(), table.held("Explorer").wear, table.party[ANN].shields.now), (vec![2, 0], 1, 3));
    assert_eq!(table.refused(ANN, Fly(None)), Refusal::Busy);
}

#[test]
fn a_wrecked_ship_card_returns_to_the_deck_but_companions_pass_on() {
    let mut table = Table::of(2).and(ANN, &["Explorer", "Norrocks"]).worn("Explorer", 5).fight(Ship, "9/3");
    table.play(ANN, Fly(Some(card("Explorer"))), "");
    table.play(ANN, ATTACK, "66");
    assert_eq!(table.play(BO, ATTACK, "66  1 11"), None);
    assert_eq!((table.in_deck("Explorer"), table.holder("Norrocks")), (true, Some(BO)));
    assert_eq!(table.party[ANN].details.status, Status::Dead);
}

#[test]
fn a_story_that_costs_shields_costs_those_of_the_ship_being_flown() {
    let mut table = Table::flying("Explorer");
    table.apply("", |referee| referee.change(ANN, &Stat::Shields, -9, story()));
    assert_eq!((table.held("Explorer").wear, table.party[ANN].shields.now), (5, 3));
}
