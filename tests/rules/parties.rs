//! Fights with several heroes. With several to choose from, a foe's first die picks its victim.

use crate::table::*;

#[test]
fn each_hero_acts_once_in_any_order_and_then_each_foe_attacks_one_of_them() {
    let mut table = Table::of(3).fight(Blaster, "7/20, 7/20");
    table.play(CY, at(1), "11");
    assert_eq!(table.refused(CY, ATTACK), Refusal::AlreadyActed);
    table.play(ANN, at(0), "11");
    assert_eq!(table.awaited(), [BO]);
    table.play(BO, at(1), "11  2 11  3 11");
    assert_eq!((table.foes(), [ANN, BO, CY].map(|hero| table.stamina(hero))), (vec![16, 12], [18, 14, 14]));
    assert_eq!(table.awaited(), [ANN, BO, CY]);
}

#[test]
fn a_pill_may_follow_the_heros_action() {
    let mut table = Table::of(2).at_stamina(ANN, 5).fight(Blaster, "7/8");
    table.play(ANN, ATTACK, "66");
    table.play(ANN, Pill, "");
    assert_eq!((table.stamina(ANN), table.refused(ANN, ATTACK)), (11, Refusal::AlreadyActed));
}

#[test]
fn a_foe_wounds_only_one_of_its_attackers_a_round_but_all_can_wound_it() {
    let mut table = Table::of(3).fight_on(no_luck(), Melee, "7/8", "");
    table.play(ANN, ATTACK, "11 66");
    table.play(BO, ATTACK, "11 66");
    table.play(CY, ATTACK, "66 11");
    assert_eq!((table.foes(), table.stamina(ANN), table.stamina(BO)), (vec![6], 16, 18));
    table.play(BO, ATTACK, "11 66");
    assert_eq!(table.stamina(BO), 16);
}

#[test]
fn a_foe_that_nobody_picked_attacks_someone_who_can_only_parry() {
    for (faces, stamina) in [("33 44  2 66 11", 18), ("33 44  2 11 66", 16)] {
        let mut table = Table::of(2).fight_on(no_luck(), Melee, "7/8, 7/8", "");
        table.play(ANN, at(0), "33 44");
        table.play(BO, at(0), faces);
        assert_eq!((table.foes(), table.stamina(BO)), (vec![8, 8], stamina));
    }
}

#[test]
fn one_heros_luck_test_holds_up_nobody_and_lapses_if_the_foe_dies() {
    let mut table = Table::of(2).fight(Melee, "7/6");
    table.play(ANN, ATTACK, "66 11");
    table.play(BO, ATTACK, "66 11");
    assert_eq!(table.awaited(), [ANN, BO]);
    assert_eq!(table.play(BO, Luck, "11"), Some(Outcome::Won));
    assert_eq!(table.party[ANN].luck.now, 9);
}

#[test]
fn a_fatal_wound_is_still_settled_after_the_last_foe_falls() {
    let mut table = Table::of(2).at_stamina(ANN, 2).fight(Melee, "7/2");
    table.play(ANN, ATTACK, "11 66");
    assert_eq!(table.play(BO, ATTACK, "66 11"), None);
    assert_eq!((table.play(ANN, Luck, "11"), table.stamina(ANN)), (Some(Outcome::Won), 1));
}

#[test]
fn the_fight_is_won_if_those_who_stay_win_and_otherwise_those_who_left_have_escaped() {
    let mut table = Table::of(2).at_stamina(BO, 4).fight_on(escape_after(0), Blaster, "7/4", "");
    assert_eq!(table.play(ANN, Escape, "1"), None);
    assert_eq!(table.clone().play(BO, ATTACK, "11"), Some(Outcome::Won));
    assert_eq!(table.play(BO, ATTACK, "66 11"), Some(Outcome::Escaped));
}

#[test]
fn a_hero_who_has_left_is_offered_nothing_but_may_take_a_pill() {
    let table = Table::of(2).and(ANN, &["Norrocks", "Helian Drug"]).at_stamina(ANN, 9);
    let mut table = table.fight_on(escape_after(0), Blaster, "7/8", "");
    table.play(ANN, Escape, "1");
    assert_eq!((table.moves(ANN), table.refused(ANN, ATTACK)), (vec![], Refusal::NotInFight));
    table.play(ANN, Pill, "");
    assert_eq!(table.stamina(ANN), 15);
}

#[test]
fn the_round_goes_on_without_a_hero_who_is_taken_out_of_it() {
    let mut table = Table::of(2).fight(Blaster, "7/8");
    table.play(ANN, ATTACK, "66");
    table.apply("11", |referee| referee.capture(BO));
    assert_eq!((table.stamina(ANN), table.awaited()), (14, vec![ANN]));
    table.apply("", |referee| referee.capture(ANN));
    assert_eq!(table.outcome, Some(Outcome::Lost));
}

#[test]
fn a_front_line_companion_can_be_attacked_and_a_screened_one_cannot() {
    let mut table = Table::holding(&["Advisor"]).fight(Melee, "7/8, 7/8");
    table.clone().play(ANN, at(0), "33 44  33 44");
    table.play(ANN, Line(card("Advisor")), "");
    table.play(ANN, at(0), "33 44  2 55 34");
    assert_eq!(table.held("Advisor").wear, 0, "SKILL 4 parries");
    table.play(ANN, at(0), "33 44  2 55 44");
    assert_eq!(table.held("Advisor").wear, 2);
    assert_eq!(table.refused(ANN, Line(card("Advisor"))), Refusal::Busy);
}

#[test]
fn a_companion_at_stamina_zero_returns_to_the_deck() {
    let mut table = Table::holding(&["Charsot"]).fight(Blaster, "7/8");
    table.play(ANN, Line(card("Charsot")), "");
    table.play(ANN, ATTACK, "66  2 11");
    assert!(table.in_deck("Charsot"));
}
