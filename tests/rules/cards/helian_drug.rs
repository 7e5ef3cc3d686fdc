use crate::table::*;

fn dosed() -> Table {
    let mut table = Table::holding(&["Drug"]);
    table.play(ANN, Use(card("Drug")), "");
    table
}

#[test]
fn it_raises_skill_and_the_ratings_past_initial_for_four_stamina_and_is_gone() {
    let table = dosed();
    assert_eq!((table.value(Test::Skill), table.ratings(ANN), table.value(Test::Luck)), (10, [4, 4, 4], 9));
    assert_eq!((table.party[ANN].stamina, table.in_deck("Drug")), (Score { now: 14, initial: 18 }, true));
    assert_eq!(table.fight(Ship, "7/8").attack_value(ANN), 8);
}

#[test]
fn it_adds_a_die_to_the_talent_and_not_to_other_missions() {
    assert_eq!(dosed().mission(MissionKind::StartRebellion).bonus_dice(), 2);
    assert_eq!(dosed().mission(MissionKind::Sabotage).bonus_dice(), 0);
}

#[test]
fn it_outlasts_a_test_and_ends_with_the_next_fight_mission_or_rest() {
    let skill_after = |mut table: Table, choice, faces| {
        assert!(table.play(ANN, choice, faces).is_some());
        table.value(Test::Skill)
    };
    assert_eq!(skill_after(dosed().test(Test::Skill), Roll, "11"), 10);
    assert_eq!(skill_after(dosed().fight(Blaster, "7/4"), ATTACK, "45"), 9);
    assert_eq!(skill_after(dosed().mission(MissionKind::Sabotage), Roll, "222"), 9);
    assert_eq!(dosed().rest(LANDED, "").value(Test::Skill), 9);
}

#[test]
fn drunk_in_a_fight_it_costs_no_turn_and_lasts_through_the_rounds() {
    let mut table = Table::holding(&["Drug"]).fight(Blaster, "7/8");
    table.use_card(ANN, "Drug", "");
    table.play(ANN, ATTACK, "45 66");
    assert_eq!(table.play(ANN, ATTACK, "45"), Some(Outcome::Won));
}

#[test]
fn a_dose_that_would_kill_is_refused() {
    let table = |stamina| Table::holding(&["Drug"]).at_stamina(ANN, stamina);
    assert_eq!(table(4).refused(ANN, Use(card("Drug"))), Refusal::DoseWouldKill);
    table(5).play(ANN, Use(card("Drug")), "");
    let mut wounded = table(6).fight(Melee, "7/8");
    wounded.play(ANN, ATTACK, "11 66");
    assert_eq!(wounded.refused(ANN, Use(card("Drug"))), Refusal::DoseWouldKill);
}

#[test]
fn doses_do_not_add_up() {
    assert_eq!(dosed().and(ANN, &["Drug"]).refused(ANN, Use(card("Drug"))), Refusal::AlreadyDosed);
}

#[test]
fn it_is_offered_for_a_test_that_it_helps_and_not_for_luck() {
    let moves = |test| Table::holding(&["Drug"]).test(test).moves(ANN);
    assert_eq!([moves(Test::Skill), moves(Test::Luck)], [vec![Roll, Use(card("Drug"))], vec![Roll]]);
}

#[test]
fn a_search_does_not_wait_on_a_dose_that_cannot_be_taken() {
    let table = |stamina| Table::holding(&["Drug"]).at_stamina(ANN, stamina).mission(MissionKind::Sabotage);
    assert_eq!(table(5).play(ANN, Roll, "15"), None);
    assert_eq!(table(4).play(ANN, Roll, "15 11"), Some(Outcome::Failed));
}

#[test]
fn aboard_ship_it_is_offered_only_to_a_pilot_whom_it_would_help_to_break_off() {
    let table = |navigation, terms| {
        let table = Table::flying("Explorer").and(ANN, &["Drug"]);
        table.with(ANN, |hero| hero.details.ratings[2].now = navigation).fight_on(terms, Ship, "7/8", "")
    };
    for no_help in [table(3, escape_after(0)), table(2, Terms::default())] {
        assert!(!no_help.moves(ANN).contains(&Use(card("Drug"))));
    }
    let mut table = table(2, escape_after(0));
    table.use_card(ANN, "Drug", "");
    assert_eq!(table.play(ANN, Escape, "5"), Some(Outcome::Escaped));
}

#[test]
fn it_outlasts_a_fight_inside_a_mission() {
    let mut table = dosed().mission(MissionKind::Sabotage);
    table.play(ANN, Roll, "11 5");
    table.apply("", |referee| referee.change(ANN, &Stat::Luck, -9, story()));
    for _ in 0..4 {
        table.play(ANN, ATTACK, "66 11");
    }
    assert_eq!(table.play(ANN, ATTACK, "66 11  11 5"), None);
    assert_eq!((table.foes(), table.attack_value(ANN)), (vec![10], 10));
}
