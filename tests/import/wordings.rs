//! One passage at a time: the wordings that are converted, and their near misses, which are not.

use cygni::authoring::import::Concern;

use crate::support::book_opening;

/// Reports every case that differs, and not only the first.
fn assert_all<T: AsRef<str>>(cases: &[(T, &str)], read: impl Fn(&str) -> String) {
    let results = cases.iter().map(|(text, expected)| (text.as_ref(), expected, read(text.as_ref())));
    let wrong: Vec<String> = results
        .filter(|(_, expected, found)| found != **expected)
        .map(|(text, expected, found)| format!("{text}\n  expected: {expected}\n  found:    {found}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn outline(text: &str) -> String {
    book_opening(text).outline()[0][1..].trim().to_owned()
}

#[test]
fn links_are_found_in_many_wordings() {
    let wordings = [
        "Turn to 5.",
        "TURN TO 5",
        "turn to paragraph 5",
        "Go to section 5.",
        "Goto 5.",
        "Now go back to 5.",
        "Return to entry 5.",
        "Leave by turning to 5.",
        "Proceed immediately to 5.",
        "Continue at 5.",
        "Turn to §5.",
        "Turn to page 5.",
        "Turn to no. 5.",
        "Turn to p. 5.",
        "Turn to: 5",
        "Turn to (5).",
        "See section 5.",
        "Onward → 5",
        "Onward (§5)",
        "Walk on [5].",
        "Turn\nto\n5.",
        "Turn to paragraph\n5",
        "Turn  to\u{a0}5.",
        "Head to 5 now.",
        "Turn to reference number 5.",
        "Turn to5.",
        "Turn to 005.",
        "Walk on.....5",
        "Walk on ..... 5",
    ];
    assert_all(&wordings.map(|text| (text, "> 5")), outline);
    assert_all(
        &[
            ("Turn to 4, 5 or 6.", "> 4 > 5 > 6"),
            ("If you jump, turn to 4; if not, to 5.", "> 4 > 5"),
            ("If you jump, turn to 4. Otherwise you can wait (5).", "> 4 > 5"),
        ],
        outline,
    );
}

#[test]
fn quantities_are_not_links() {
    let texts = [
        "You go to 3 different shops.",
        "The dial turns to 4.",
        "You turn to 3 o'clock.",
        "Prices jump to 3,000.",
        "You carry two (2) flares.",
        "Your STAMINA will return to 8.",
        "You move to 4.5 metres.",
        "Turn to 90 degrees.",
        "You go to 2nd gear.",
        "It is crate (3) again.",
    ];
    assert_all(&texts.map(|text| (format!("{text} Turn to 9."), "> 9")), outline);
}

#[test]
fn labels_say_what_the_choice_is() {
    let cases = [
        ("If you wish to hide, turn to 2. If you'd rather run, turn to 3.", "Hide | Run"),
        ("Will you knock (turn to 2), shout (turn to 3) or leave (turn to 4)?", "Knock | Shout | Leave"),
        ("Turn to 2 to open it, or turn to 3 to leave it shut.", "Open it | Leave it shut"),
        ("If you have a rope, turn to 2. Otherwise, turn to 3.", "If you have a rope | Otherwise"),
        ("Open the door? Turn to 2.\nWalk away? Turn to 3.", "Open the door | Walk away"),
        ("- North: go to 2\n- South: go to 3", "North | South"),
        ("The lift is dead, so you may climb (turn to 2) or wait (turn to 3).", "Climb | Wait"),
        ("You walk for hours and, at last, turn to 2.", "Continue"),
        (
            "If it sees you, turn to 2. If you would rather not look, turn to 3.",
            "If it sees you | Do not look",
        ),
        ("Turn to 2 or 3.", "Turn to 2 | Turn to 3"),
        ("If so, turn to 2. If so, turn to 3.", "If so (2) | If so (3)"),
    ];
    assert_all(&cases, |text| book_opening(text).passage(1).labels.join(" | "));
}

#[test]
fn unconditional_changes_become_effects() {
    let cases = [
        ("Lose 2 STAMINA points.", "lose 2 stamina"),
        ("You lose one point of SKILL.", "lose 1 skill"),
        ("It bites. Deduct 3 from your STAMINA score.", "lose 3 stamina"),
        ("You trip and lose 1 stamina.", "lose 1 stamina"),
        ("The acid burns (lose 1D6 STAMINA).", "lose 1d6 stamina"),
        ("Add 2 LUCK points for your cunning.", "gain 2 luck"),
        ("Lose 1 SKILL and 2 STAMINA.", "lose 1 skill, lose 2 stamina"),
        ("Reduce your SKILL by 1.", "lose 1 skill"),
        ("Your LUCK increases by 1.", "gain 1 luck"),
        ("Restore your STAMINA to its Initial level.", "restore stamina"),
        ("Gain 1,500 kopecks.", "gain 1500 kopecks"),
        ("You decide to rest. You can hear rain. Regain 4 STAMINA.", "gain 4 stamina"),
        ("Lose 2 SHIELDS.", "lose 2 shields"),
        ("It feels as if you were on fire. Lose 2 STAMINA.", "lose 2 stamina"),
        ("\"If you move, I fire.\" He fires anyway. Lose 4 STAMINA.", "lose 4 stamina"),
        ("Lose 2 STAMINA. If you are still alive, crawl on.", "lose 2 stamina"),
    ];
    assert_all(&cases, |text| book_opening(&format!("{text} Turn to 2.")).passage(1).directives.join(", "));
}

#[test]
fn doubtful_changes_are_reported_and_not_applied() {
    let texts = [
        "If you have no mask, lose 2 STAMINA.",
        "Lose 2 STAMINA unless you have a mask.",
        "If you drink it, you feel sick. Lose 2 STAMINA.",
        "If you drink it:\n\nLose 2 STAMINA.",
        "Do you have a mask? No mask means trouble. Lose 2 STAMINA.",
        "Lose 4 STAMINA. If you wear armour, lose only half.",
        "You may eat the fruit and regain 4 STAMINA.",
        "The guards stagger and lose 2 STAMINA.",
        "The robot loses 2 STAMINA.",
        "Deduct 2 STAMINA points from the guard.",
        "Add 2 STAMINA to your companion.",
        "Lose 1 STAMINA for each crate you carry.",
        "Lose 1 SKILL until you find a doctor.",
        "Deduct 1 SKILL for this fight.",
        "Lose 1 SKILL. This lasts until morning.",
        "Lose 1 SKILL or 2 STAMINA.",
        "You do not lose 2 STAMINA.",
        "The potion will restore 4 STAMINA.",
        "Each time you sleep here, gain 2 STAMINA.",
        "Roll one die. On a six you slip. Lose 2 STAMINA.",
        "\"Careful. Lose 2 STAMINA. That is the rule.\"",
        "Add 1 to your Initial SKILL.",
        "Restore up to 4 STAMINA.",
        "To force the door, lose 2 STAMINA.",
        "Drink the potion: gain 2 STAMINA (turn to 3).",
        "Turn to 3.\n\nThe floor gives way. Lose 2 STAMINA.",
        "The ticket costs 200 kopecks.",
        "Take 3 damage.",
        "With a medkit you can patch yourself up. Regain 4 STAMINA.",
        "No armour? Lose 2 STAMINA.",
        "You find a medkit (restore 4 STAMINA).",
        "You find a sword (+1 SKILL).",
        "The robot is damaged (-2 STAMINA).",
        "Your shot hits the beast. Deduct 2 STAMINA.",
        "Lose 2 STAMINA. Androids are immune.",
    ];
    assert_all(&texts.map(|text| (text, "[] reported")), |text| {
        let book = book_opening(&format!("{text} Turn to 2."));
        let reported = book.concerns(1).iter().any(|concern| matches!(concern, Concern::Effect(_)));
        format!("{:?} {}", book.passage(1).directives, if reported { "reported" } else { "silent" })
    });
}

#[test]
fn plain_tests_are_converted() {
    let lucky = "[test luck] > 2 lucky > 3 unlucky";
    let cases = [
        ("Test your Luck. If you are Lucky, turn to 2. If not, turn to 3.", lucky),
        ("You must Test your Luck: if Lucky, go to 2; otherwise go to 3.", lucky),
        ("Test your luck. Turn to 2 if you are lucky, or to 3 if you are unlucky.", lucky),
        ("Test your Luck.\nLucky? Turn to 2.\nUnlucky? Turn to 3.", lucky),
        ("Make a Luck test. If you succeed, turn to 2. If you fail, turn to 3.", lucky),
        (
            "Test your Luck. If you aren't lucky, turn to 3. If you are lucky, turn to 2.",
            "[test luck] > 3 unlucky > 2 lucky",
        ),
        (
            "Test your Luck. Subtract 1 from the roll. If Lucky, turn to 2. If Unlucky, turn to 3.",
            "[test luck -1] > 2 lucky > 3 unlucky",
        ),
        (
            "Test your Skill. If you are successful, turn to 2. If you fail, turn to 3.",
            "[test skill] > 2 passed > 3 failed",
        ),
    ];
    assert_all(&cases, outline);
}

#[test]
fn other_tests_are_reported() {
    let orders = [
        "If you have no rope, Test your Luck.",
        "You may Test your Luck.",
        "Test your Luck twice.",
        "Test your Luck, with a penalty of 2.",
        "Test your Luck. If you carry the anvil, add 2 to the roll.",
        "If you have a rope, turn to 4. Test your Luck.",
        "Test your Luck. If you have the charm, turn to 4.",
    ];
    assert_all(&orders.map(|order| (order, "[] reported")), |order| {
        let book =
            book_opening(&format!("{order} If you are Lucky, turn to 2. If you are Unlucky, turn to 3."));
        let reported = book.concerns(1).iter().any(|concern| matches!(concern, Concern::Test(_)));
        format!("{:?} {}", book.passage(1).directives, if reported { "reported" } else { "silent" })
    });
}

#[test]
fn stat_lines_become_fights() {
    let guard = "[fight melee] {GUARD 7/8} > 2 won";
    let cases = [
        ("GUARD SKILL 7 STAMINA 8\nIf you win, turn to 2.", guard),
        ("GUARD: Skill 7, Stamina 8. When you have killed him, turn to 2.", guard),
        ("GUARD\nSKILL: 7\nSTAMINA: 8\nIf he is defeated, turn to 2.", guard),
        ("GUARD\n\nSTAMINA 8 SKILL 7\n\nIf you win, turn to 2.", guard),
        ("You must fight the GUARD (SK 7, ST 8). If you survive, turn to 2.", guard),
        ("A GUARD rushes in.\nSKILL 7 STAMINA 8\nIf you win, turn to 2.", guard),
        ("| Name | SKILL | STAMINA |\n|---|---|---|\n| GUARD | 7 | 8 |\nIf you win, turn to 2.", guard),
        ("GUARD SKILL 7 STAMINA 8\nThere is no escape. Turn to 2 if you win.", guard),
        (
            "He draws his blaster.\nGUARD SKILL 7 STAMINA 8\nIf you win, turn to 2.",
            "[fight blaster] {GUARD 7/8} > 2 won",
        ),
        (
            "Cutter WEAPONS STRENGTH 9 SHIELDS 3\nIf you destroy it, turn to 2.",
            "[fight ship] {Cutter 9/3} > 2 won",
        ),
        (
            "GUARD SKILL 7 STAMINA 8\nDOG SKILL 5 STAMINA 4\nIf you win, you may rest (turn to 2) or flee (turn to 3).",
            "[fight melee] {GUARD 7/8} {DOG 5/4} > 2 won > 3 won",
        ),
        (
            "GUARD SKILL 7 STAMINA 8\nAfter two rounds you may Escape. If you do, turn to 3. If you win, turn to 2.",
            "[fight melee] {GUARD 7/8} > 3 escape after 2 > 2 won",
        ),
        (
            "GUARD SKILL 7 STAMINA 8\nIf you win, turn to 2. To escape, turn to 3.",
            "[fight melee] {GUARD 7/8} > 2 won > 3 escape",
        ),
        (
            "GUARD SKILL 7 STAMINA 8\nIf you win, return to the paragraph you noted.",
            "[fight melee] {GUARD 7/8}",
        ),
    ];
    assert_all(&cases, outline);
}

#[test]
fn fights_that_the_engine_would_get_wrong_are_reported() {
    let texts = [
        "If you have a pass, turn to 3. If not, fight.\nGUARD SKILL 7 STAMINA 8",
        "GUARD SKILL 7 STAMINA 8\nIf the alarm rang, his dog joins in.\nDOG SKILL 5 STAMINA 4",
        "GUARD SKILL 7 STAMINA 8\nIf he hits you twice, turn to 3.",
        "GUARD SKILL 7 STAMINA 8\nIf you win within three rounds, turn to 3.",
        "GUARD SKILL 7 STAMINA 8\nIf you lose an Attack Round, turn to 3.",
        "GUARD SKILL 7 STAMINA 8\nIf you have a grenade, turn to 3.",
        "Your ally fights beside you.\nZED SKILL 9 STAMINA 9\nGUARD SKILL 7 STAMINA 8",
        "Three guards attack, each with SKILL 7 STAMINA 8.",
        "3 GUARDS SKILL 7 STAMINA 8",
        "GUARD SKILL 0 STAMINA 800",
        "Fight the GUARD (7/8).",
        "GUARD SKILL 7 STAMINA 8\nFight for three rounds.",
        "GUARD SKILL 7 STAMINA 8\nIf you kill all three, take their keys.",
        "SKILL STAMINA DAMAGE\nGuard 7 8 3",
        "The robot will follow you.\nROBOT SKILL 7 STAMINA 8",
    ];
    assert_all(&texts.map(|text| (text, "[] reported")), |text| {
        let book = book_opening(&format!("{text}\nIf you win, turn to 2."));
        let reported = book.concerns(1).iter().any(|concern| matches!(concern, Concern::Fight(_)));
        format!("{:?} {}", book.passage(1).directives, if reported { "reported" } else { "silent" })
    });
}

#[test]
fn a_special_rule_of_a_fight_is_reported() {
    let rule = "Its sting does 4 damage.";
    let book = book_opening(&format!("WASP SKILL 7 STAMINA 8\n{rule} If you win, turn to 2."));
    assert_eq!(book.concerns(1), [Concern::FightRule(rule.into())]);
}

#[test]
fn skill_lost_just_before_a_fight_is_left_to_the_players() {
    let text = "Lose 1 STAMINA. Deduct 2 from your SKILL.\nBAT SKILL 5 STAMINA 4\nIf you win, turn to 2.";
    assert_eq!(outline(text), "[lose 1 stamina] [fight melee] {BAT 5/4} > 2 won");
}

#[test]
fn only_plain_endings_end_the_story() {
    let cases = [
        ("You are dead.", "[end defeat]"),
        ("Congratulations! Your adventure ends here.", "[end victory]"),
        ("They call you a hero. Your adventure is over.", "[end]"),
        ("You drift off.\n\nThe End", "[end]"),
        ("You reach the end.", ""),
        ("If you have no mask, you are dead.", ""),
        ("If you have no mask, you die. Otherwise turn to 2.", "> 2"),
    ];
    assert_all(&cases, outline);
}

#[test]
fn jumps_to_work_out_are_reported() {
    let texts = [
        "Turn to the paragraph with that number.",
        "Add 20 to the number of this paragraph and turn there.",
        "Turn to 100 plus your locker number.",
        "Note this number and return to it.",
        "Turn to twenty-one.",
        "Add the digits and go to the resulting section.",
        "Return to the paragraph you came from.",
    ];
    assert_all(&texts.map(|text| (text, "0 choices, reported")), |text| {
        let book = book_opening(text);
        let reported = book.concerns(1) == [Concern::ComputedJump(text.into())];
        format!("{} choices, {}", book.passage(1).ways.len(), if reported { "reported" } else { "silent" })
    });
}

#[test]
fn the_sheet_keeps_what_the_book_uses() {
    let book = book_opening("A Pep Pill costs 50 kopecks. Check your WEAPONS STRENGTH. Turn to 2.");
    assert_eq!(book.front.directives, ["manual", "no ratings"]);
}
