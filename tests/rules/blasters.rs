//! Blaster combat, and what all fights share.

use crate::table::*;

#[test]
fn a_roll_under_skill_hits_for_four_and_equal_misses() {
    let mut table = Table::of(1).fight(Blaster, "7/10");
    table.play(ANN, ATTACK, "45 34");
    assert_eq!((table.foes(), table.stamina(ANN)), (vec![10], 18));
    table.play(ANN, ATTACK, "44 33");
    assert_eq!((table.foes(), table.stamina(ANN)), (vec![6], 14));
}

#[test]
fn a_dead_foe_does_not_fire_back_and_every_living_one_does() {
    let mut table = Table::of(1).fight(Blaster, "7/8, 7/4, 7/8");
    table.play(ANN, at(1), "11 11 11");
    assert_eq!((table.foes(), table.stamina(ANN)), (vec![8, 0, 8], 10));
    assert_eq!(table.refused(ANN, at(1)), Refusal::NoSuchTarget);
    assert_eq!(table.refused(ANN, at(200)), Refusal::NoSuchTarget);
}

#[test]
fn a_hero_keeps_to_their_last_target() {
    let mut table = Table::of(1).fight(Blaster, "7/8, 7/8");
    table.play(ANN, at(1), "11 66 66");
    table.play(ANN, ATTACK, "11 66");
    assert_eq!(table.foes(), [8, 0]);
}

#[test]
fn killing_the_last_foe_wins() {
    let mut table = Table::of(1).fight(Blaster, "7/3");
    assert_eq!(table.play(ANN, ATTACK, "11"), Some(Outcome::Won));
    assert_eq!(table.foes(), [0]);
}

#[test]
fn a_hero_shot_to_stamina_zero_dies_with_no_luck_test() {
    let mut table = Table::of(1).at_stamina(ANN, 4).fight(Blaster, "7/8");
    assert_eq!(table.play(ANN, ATTACK, "66 11"), Some(Outcome::Lost));
    assert_eq!(table.party[ANN].details.status, Status::Dead);
}

#[test]
fn a_foe_may_have_its_own_damage() {
    let mut table = Table::of(1).fight(Blaster, "7/8 damage 6");
    table.play(ANN, ATTACK, "66 11");
    assert_eq!(table.stamina(ANN), 12);
}

#[test]
fn a_pill_in_a_fight_costs_no_turn() {
    let mut table = Table::of(1).at_stamina(ANN, 5).fight(Blaster, "7/8");
    table.play(ANN, Pill, "");
    assert_eq!((table.stamina(ANN), table.current_fight().round, table.awaited()), (11, 1, vec![ANN]));
}

#[test]
fn leaving_needs_a_fight_that_allows_it() {
    for kind in [Blaster, Melee, Ship] {
        assert_eq!(Table::of(1).fight(kind, "7/8").refused(ANN, Escape), Refusal::NoEscape);
    }
}

#[test]
fn leaving_may_have_to_wait_for_a_stated_round() {
    let mut table = Table::of(1).fight_on(escape_after(2), Blaster, "7/8", "");
    for _ in 0..2 {
        assert_eq!(table.refused(ANN, Escape), Refusal::EscapeAfter(2));
        table.play(ANN, ATTACK, "66 66");
    }
    assert_eq!(table.play(ANN, Escape, "1"), Some(Outcome::Escaped));
}

#[test]
fn a_break_off_needs_three_or_less_and_failing_takes_the_place_of_the_attack() {
    let mut table = Table::of(1).fight_on(escape_after(0), Blaster, "7/8", "");
    assert_eq!(table.play(ANN, Escape, "4 11"), None);
    assert_eq!(table.play(ANN, Escape, "3"), Some(Outcome::Escaped));
    assert_eq!((table.foes(), table.stamina(ANN)), (vec![8], 14));
}

#[test]
fn a_fight_in_which_nobody_can_hit_is_a_stand_off() {
    let outcome =
        |skill, foe| Table::of(1).with(ANN, |hero| hero.skill.now = skill).fight(Blaster, foe).outcome;
    assert_eq!(outcome(2, "2/8"), Some(Outcome::StandOff));
    assert_eq!((outcome(3, "2/8"), outcome(2, "3/8")), (None, None));
}

#[test]
fn a_hero_beaten_in_a_nonlethal_fight_lives_and_keeps_their_cards() {
    let terms = Terms { nonlethal: true, ..Terms::default() };
    let mut table = Table::holding(&["Scanner"]).at_stamina(ANN, 3).fight_on(terms, Blaster, "7/8", "");
    assert_eq!(table.play(ANN, ATTACK, "66 11"), Some(Outcome::Lost));
    assert_eq!((table.stamina(ANN), table.holder("Scanner")), (1, Some(ANN)));
}

#[test]
fn missiles_and_luck_have_no_place_in_a_blaster_fight() {
    let table = Table::of(1).fight(Blaster, "7/8");
    assert_eq!(table.refused(ANN, Missile(FoeId(0))), Refusal::NotNow);
    assert_eq!(table.refused(ANN, Luck), Refusal::NoWoundToTest);
}

#[test]
fn twins_are_numbered_so_that_no_two_foes_share_a_name() {
    let table = Table::of(1).fight(Blaster, "Thug 1 6/5, 2x Thug 6/5, Boss 9/9");
    let names: Vec<&str> = table.current_fight().foes.iter().map(|foe| foe.name.as_str()).collect();
    assert_eq!(names, ["Thug 1", "Thug 2", "Thug 3", "Boss"]);
}
