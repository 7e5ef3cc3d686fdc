//! Surprise, attacks with Intelligence, and hoards.

use crate::table::*;

#[test]
fn surprise_is_one_free_attack_before_round_one() {
    let table = Table::of(1).fight_on(no_luck(), Melee, "7/8 surprise, 7/8", "11 66");
    assert_eq!((table.stamina(ANN), table.current_fight().round), (16, 1));
    assert_eq!(Table::of(1).fight_on(no_luck(), Blaster, "7/8 surprise", "11").stamina(ANN), 14);
}

#[test]
fn a_surprised_hero_can_only_parry() {
    assert_eq!(Table::of(1).fight_on(no_luck(), Melee, "7/8 surprise", "66 11").foes(), [8]);
}

#[test]
fn luck_applies_to_a_surprise_wound_which_is_no_round_towards_an_escape() {
    let mut table = Table::of(1).fight_on(escape_after(1), Melee, "7/8 surprise", "11 66");
    assert_eq!(table.refused(ANN, Escape), Refusal::EscapeAfter(1));
    table.play(ANN, Luck, "11");
    assert_eq!((table.stamina(ANN), table.refused(ANN, Escape)), (17, Refusal::EscapeAfter(1)));
}

#[test]
fn an_intelligence_attack_takes_the_place_of_the_blow() {
    let mut table = Table::of(1).fight(Melee, "7/8 intelligence");
    table.play(ANN, ATTACK, "11 66  3");
    assert_eq!(table.stamina(ANN), 18);
    table.play(ANN, ATTACK, "11 66  4");
    assert_eq!((table.stamina(ANN), table.refused(ANN, Luck)), (16, Refusal::NoWoundToTest));
}

#[test]
fn an_intelligence_attack_takes_the_place_of_the_shot() {
    let mut table = Table::of(1).fight(Blaster, "7/8 intelligence");
    table.play(ANN, ATTACK, "11  4");
    assert_eq!((table.foes(), table.stamina(ANN)), (vec![4], 16));
    assert_eq!(table.play(ANN, ATTACK, "11"), Some(Outcome::Won));
}

#[test]
fn a_mind_too_strong_to_hurt_and_a_foe_too_quick_to_wound_stand_off() {
    let outcome = |wits, foe| {
        Table::of(1).with(ANN, |hero| hero.details.ratings[0] = Score::full(wits)).fight(Melee, foe).outcome
    };
    assert_eq!(outcome(6, "19/8 intelligence"), Some(Outcome::StandOff));
    assert_eq!((outcome(5, "19/8 intelligence"), outcome(6, "18/8 intelligence")), (None, None));
}

#[test]
fn beating_the_zops_draws_a_card_and_fleeing_them_does_not() {
    let mut table = Table::of(1).fight_on(escape_after(0), Blaster, "Zops", "66");
    table.play(ANN, ATTACK, "11 66");
    assert_eq!(table.clone().play(ANN, Escape, "1"), Some(Outcome::Escaped));
    assert_eq!(table.play(ANN, ATTACK, "11  1"), Some(Outcome::Won));
    assert_eq!(table.holder("Explorer"), Some(ANN));
}

#[test]
fn a_creature_that_comes_second_surprises_when_it_arrives() {
    let in_turn = Terms { in_turn: true, ..Terms::default() };
    let mut table = Table::of(1).fight_on(in_turn, Melee, "Guard 1/2, Glass Mantis", "");
    table.play(ANN, ATTACK, "66 11  11 66");
    assert_eq!((table.stamina(ANN), table.current_fight().round), (16, 2));
    table.play(ANN, ATTACK, "66 11");
    assert_eq!((table.stamina(ANN), table.foes()), (16, vec![0, 4]), "it has only one free attack");

    let mut table = Table::of(1).fight_on(in_turn, Melee, "Guard 1/4, Glass Mantis", "");
    table.play(ANN, ATTACK, "66 11");
    table.play(ANN, Luck, "11  11 66");
    assert_eq!((table.stamina(ANN), table.current_fight().round), (16, 2));

    let mut table = Table::holding(&["Charsot"]).fight_on(in_turn, Melee, "Guard 1/2, Glass Mantis", "");
    table.play(ANN, ATTACK, "66 11");
    assert!(table.averted("Charsot", Averted::Surprise));
}
