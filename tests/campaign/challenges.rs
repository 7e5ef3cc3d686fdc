//! Tests, dice, typed answers and the passing of the lead.

use cygni::campaign::{SceneAction, StoryAction};
use cygni::rules::trial::Test;

use crate::table::*;

const OUTCOMES: &str = "- [Passed](#left) `passed`\n- [Failed](#right) `failed` `lose 2 stamina`";

const DOCK_NINE: &str = "# Dock Nine
A crate has gone missing, and so has the man who signed for it.

## Gate
The night clerk does not look up.

- [Slide a chip under the glass](#office) `pay 500`
- [Show the pass](#office) `if has Dock Pass`
- [Duck under the barrier](#barrier) `if not alarm`
- [Walk away](#street)

## Barrier
The camera is swinging back. `test luck`

- [It sweeps past](#office) `lucky`
- [A siren winds up](#guards) `unlucky` `lose 2 stamina` `set alarm`

## Guards
Two of them, already drawing. `fight blaster`

| Foe | SKILL | STAMINA |
|---|---|---|
| Dock Guard | 6 | 8 |
| Sergeant | 8 | 10 |

- [Go through their pockets](#gate) `won` `gain Dock Pass`
- [Run for it](#street) `escape after 2`

## Office
The manifest is still warm from the printer. `end victory`

## Street
By morning the dock is empty. `end defeat`
";

fn facing_the_dock_guards() -> Table {
    let mut t = Table::start(Mode::Party, Some(parse(DOCK_NINE)), 1);
    assert_eq!(t.labels(), ["Slide a chip under the glass", "Duck under the barrier", "Walk away"]);
    t.choose(ANN, "Duck under the barrier");
    t.roll(ANN, ROLL, &[5, 5]);
    assert_eq!((t.each("stamina"), t.each("luck"), t.labels()), (vec![16], vec![8], vec![]));
    t
}

#[test]
fn dock_nine_is_won_with_the_guards_pass() {
    let mut t = facing_the_dock_guards();
    t.roll(ANN, ATTACK, &[4, 4, 3, 3, 3, 4]);
    for _ in 0..3 {
        t.roll(ANN, ATTACK, &[4, 4, 4, 4]);
    }
    t.roll(ANN, ATTACK, &[1, 1]);
    assert_eq!(
        (t.each("stamina"), t.labels()),
        (vec![12], vec!["Slide a chip under the glass", "Show the pass", "Walk away"])
    );
    assert_eq!(t.labels(), ["Slide a chip under the glass", "Show the pass", "Walk away"]);
    t.choose(ANN, "Show the pass");
    let Tally { passages, fights_won, rounds, luck_tests, lucky, .. } = t.campaign.tally;
    assert_eq!(
        (t.campaign.ending(), [passages, fights_won, rounds, luck_tests, lucky]),
        (Some(Ending::Victory), [5, 1, 5, 1, 0])
    );
}

#[test]
fn dock_nine_can_be_fled_after_two_rounds() {
    let mut t = facing_the_dock_guards();
    for _ in 0..2 {
        assert_eq!(t.refusal(ANN, Action::Move(Move::Escape)), Rules::EscapeAfter(2).into());
        t.roll(ANN, ATTACK, &[6; 6]);
    }
    t.roll(ANN, Action::Move(Move::Escape), &[3]);
    assert_eq!((t.title(), t.campaign.ending()), ("Street", Some(Ending::Defeat)));
}

#[test]
fn each_test_passes_at_its_boundary_and_fails_beyond_it() {
    for (test, passes, fails) in [
        ("test luck", &[4, 5][..], &[5, 5][..]),
        ("test luck -1", &[5, 5], &[5, 6]),
        ("test skill", &[4, 5], &[5, 5]),
        ("test skill +2", &[3, 4], &[4, 4]),
        ("test intelligence", &[3], &[4]),
        ("test diplomacy", &[3], &[4]),
        ("test navigation", &[3], &[4]),
        ("test hiding", &[3, 4], &[3, 3]),
        ("test hiding 9", &[3, 3], &[2, 3]),
        ("test tracking base", &[4, 4], &[3, 4]),
        ("test tracking starships 12", &[5, 5], &[4, 5]),
        ("enemy mission", &[5, 5, 5], &[1, 1, 6]),
        ("enemy mission size 1", &[5], &[6]),
    ] {
        for (faces, label) in [(passes, "Passed"), (fails, "Failed")] {
            let mut t = Table::at(&format!("`{test}`\n\n{OUTCOMES}\n- [Either](#home)"), 1);
            assert_eq!(t.options(ANN), [ROLL], "{test}");
            t.roll(ANN, ROLL, faces);
            assert_eq!(t.labels(), [label, "Either"], "{test}");
        }
    }
}

#[test]
fn the_commands_for_tests_roll_the_one_that_is_waiting() {
    let mut t = Table::at(&format!("`test luck`\n\n{OUTCOMES}"), 2);
    assert_eq!(t.refusal(BOB, Action::Scene(SceneAction::Luck)), Rules::OthersRoll("Ann".into()).into());
    t.roll(ANN, Action::Scene(SceneAction::Test { test: Test::Skill, penalty: 0 }), &[1, 1]);
    assert_eq!(t.visit().stage, Stage::Underway);
    t.roll(ANN, Action::Scene(SceneAction::Luck), &[1, 1]);
    assert_eq!((t.labels(), t.each("luck")), (vec!["Passed"], vec![8, 9]));
}

#[test]
fn a_roll_opens_the_branch_for_its_total() {
    for (faces, label) in [([3, 3], "Low"), ([3, 4], "Seven"), ([4, 4], "High")] {
        let mut t = Table::at(
            "`roll 2d6`\n\n- [Low](#left) `on 2-6`\n- [Seven](#left) `on 7`\n- [High](#left) `on 8-12`",
            1,
        );
        t.roll(ANN, ROLL, &faces);
        assert_eq!(t.labels(), [label]);
    }
}

#[test]
fn the_best_suited_hero_takes_the_lead_and_the_consequences() {
    let mut t = Table::before(&format!("`best test diplomacy`\n\n{OUTCOMES}"), 3);
    t.act(ANN, adjust("diplomacy", -1, ANN));
    let mut t = t.enter(&[]);
    assert_eq!((t.lead(), t.awaited()), (BOB, vec![BOB]));
    t.roll(BOB, ROLL, &[4]);
    t.choose(CAT, "Failed");
    assert_eq!(t.each("stamina"), [18, 16, 18]);
}

#[test]
fn when_all_test_the_failed_choice_falls_on_those_who_failed() {
    let mut t = Table::at(&format!("`all test skill`\n\n{OUTCOMES}\n- [Either](#left) `gain 1 pill`"), 3);
    t.roll(BOB, ROLL, &[1, 1, 6, 6, 5, 5]);
    let mut other = t.clone();
    t.choose(ANN, "Failed");
    assert_eq!(t.each("stamina"), [18, 16, 16]);
    other.choose(ANN, "Either");
    assert_eq!(other.each("pills"), [5, 4, 4]);
}

#[test]
fn each_hero_who_failed_loses_their_own_card() {
    let mut t = Table::at("`all test skill`\n\n- [Failed](#left) `failed` `discard any object`", 3);
    t.roll(ANN, ROLL, &[1, 1, 6, 6, 6, 6]);
    let mut t = t.with(ANN, "Scanner").with(BOB, "Scrambler").with(CAT, "Medikit");
    t.choose(ANN, "Failed");
    assert_eq!([ANN, BOB, CAT].map(|of| t.cards(of).len()), [1, 0, 0]);
}

const KEYPAD: &str = "- [Open](#home) `answer 2291, Café Noir`\n- [Give up](#left)";

#[test]
fn an_answer_opens_a_hidden_choice_however_it_is_typed() {
    for action in [
        Action::Story(StoryAction::Answer(" CAFE-noir! ".into())),
        Action::Story(StoryAction::TurnTo("2291".into())),
    ] {
        let mut t = Table::at(KEYPAD, 2);
        assert_eq!((t.labels(), t.refusal(ANN, t.choice("Open"))), (vec!["Give up"], Refusal::NoSuchChoice));
        t.act(BOB, action);
        assert_eq!(t.title(), "Home");
    }
}

#[test]
fn a_wrong_answer_costs_nothing_and_is_no_way_to_another_passage() {
    let t = Table::at(KEYPAD, 2);
    for action in [
        Action::Story(StoryAction::Answer("2290".into())),
        Action::Story(StoryAction::Answer(String::new())),
        Action::Story(StoryAction::TurnTo("home".into())),
    ] {
        assert_eq!(t.refusal(BOB, action), Refusal::WrongAnswer);
    }
}

#[test]
fn a_right_answer_that_costs_too_much_names_its_price() {
    let t = Table::at("- [Open](#home) `answer 2291` `pay 5001`\n- [Give up](#left)", 2);
    assert!(matches!(
        t.refusal(BOB, Action::Story(StoryAction::TurnTo("2291".into()))),
        Refusal::Rule(Rules::Lacks { .. })
    ));
}

#[test]
fn only_the_lead_may_give_up_on_a_puzzle() {
    let t = Table::at(KEYPAD, 2);
    assert!(t.only_suggests(BOB, "Give up") && t.awaited() == [ANN]);
}

#[test]
fn the_lead_passes_at_each_decision_and_alone_makes_it() {
    let mut t = Table::at(FORK, 3);
    assert!(t.only_suggests(BOB, "Left") && t.options(BOB).is_empty());
    t.choose(ANN, "Left");
    assert_eq!((t.lead(), t.awaited()), (ANN, vec![]));
    t.choose(CAT, "Back");
    assert_eq!((t.lead(), t.awaited()), (BOB, vec![BOB]));
    t.choose(BOB, "Right");
    t.choose(BOB, "Back");
    assert_eq!(t.lead(), CAT);
}

#[test]
fn the_only_way_on_is_the_leads_if_it_has_a_price() {
    let t = Table::at("- [Toll](#left) `pay 1`", 2);
    assert!(t.only_suggests(BOB, "Toll"));
}

#[test]
fn all_of_a_long_list_of_choices_can_be_taken() {
    let choices: String = (1..=75).map(|number| format!("- [Door {number}](#left)\n")).collect();
    let mut t = Table::at(&choices, 1);
    assert_eq!(t.options(ANN).len(), 75);
    t.choose(ANN, "Door 75");
    assert_eq!(t.title(), "Left");
}
