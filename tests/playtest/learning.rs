//! The player who learns the book.

use cygni::authoring::playtest::{Nerve, Plan, Report, RouteStep};

use crate::{PLAN, assert_near, play};

fn labels(report: &Report) -> Vec<&str> {
    let steps = report.route.as_ref().expect("a route").steps.iter();
    steps.map(|step| if let RouteStep::Choice(choice) = step { &choice.label[..] } else { "fight" }).collect()
}

/// Three keys of four, then twelve doors of three: a careless player wins one game in 34 million.
#[test]
fn the_one_true_path_is_found() {
    let (mut passages, mut path) = (String::new(), Vec::new());
    for room in 0..15 {
        passages += &format!("## Room {room}\nChoose.\n\n");
        for way in 0..if room < 3 { 4 } else { 3 } {
            let right = way == room * room % 5 % 3;
            let to = if right || room < 3 { format!("room-{}", room + 1) } else { "lost".into() };
            let key = if room < 3 { format!(" `gain Key {room} {way}`") } else { String::new() };
            passages += &format!("- [Way {way}](#{to}){key}\n");
            path.extend(right.then(|| format!("Way {way}")));
        }
        passages += "\n";
    }
    passages += "## Room 15\nA lock.\n\n- [Give up](#lost)\n\
                 - [Open](#won) `if has Key 0 0 and has Key 1 1 and has Key 2 1`\n";
    path.push("Open".into());
    let report = play(&passages, Plan { games: 50, practice: None, ..PLAN });
    assert_eq!((report.careless.win.rate, report.best.win.rate), (0.0, 1.0));
    assert_eq!(labels(&report), path);
    assert_eq!(report.unreached, Default::default());
}

/// A fork between a throw that wins four times in six, and some rooms of three doors that lead to `end`.
fn easy_or_hard(rooms: usize, end: &str) -> String {
    let mut passages = "## Fork\nTwo.\n\n- [Easy](#easy)\n- [Hard](#room-0)\n\n\
         ## Easy\nThrow. `roll 1d6`\n\n- [Low](#won) `on 1-4`\n- [High](#lost) `on 5-6`\n"
        .to_owned();
    for room in 0..rooms {
        let next = if room + 1 == rooms { end.into() } else { format!("room-{}", room + 1) };
        passages += &format!("\n## Room {room}\nChoose.\n\n");
        for way in 0..3 {
            passages +=
                &format!("- [Way {way}](#{})\n", if way == room * room % 5 % 3 { &next } else { "lost" });
        }
    }
    passages
}

#[test]
fn a_long_sure_route_is_preferred_to_an_easy_gamble() {
    let report = play(&easy_or_hard(12, "won"), Plan { games: 50, practice: None, ..PLAN });
    assert_eq!(report.best.win.rate, 1.0);
}

/// Neither fetching the key nor taking the hard way pays without the other.
#[test]
fn a_risk_is_taken_for_a_key_to_a_better_route() {
    let passages = format!(
        "## Start\nGo.\n\n- [Skip](#fork)\n- [Fetch](#risk) `gain Key`\n\n\
         ## Risk\nThrow. `roll 1d6`\n\n- [Low](#fork) `on 1-5`\n- [High](#lost) `on 6`\n\n{}\n\
         ## Lock\nShut.\n\n- [Open](#won) `if has Key`\n- [Kick](#lost)\n",
        easy_or_hard(4, "lock")
    );
    assert_near(play(&passages, Plan { practice: None, ..PLAN }).best.win, 5.0 / 6.0);
}

#[test]
fn a_choice_is_made_by_what_the_story_remembers() {
    let report = play(
        "## Coin\nIt spins. `roll 1d6`\n\n- [Heads](#doors) `on 1-3` `set heads`\n- [Tails](#doors) `on 4-6`\n\n\
         ## Doors\nTwo.\n\n- [Left](#left)\n- [Right](#right)\n\n\
         ## Left\nWell?\n\n- [On](#won) `if heads`\n- [On](#lost) `if not heads`\n\n\
         ## Right\nWell?\n\n- [On](#lost) `if heads`\n- [On](#won) `if not heads`\n",
        PLAN,
    );
    assert_near(report.careless.win, 0.5);
    assert_eq!(report.best.win.rate, 1.0);
}

#[test]
fn a_choice_is_made_by_the_sheet() {
    let report = play(
        "## Wall\nHigh.\n\n- [Climb](#climb)\n- [Gamble](#gamble)\n\n\
         ## Climb\nUp. `test skill +3`\n\n- [Over](#won) `passed`\n- [Off](#lost) `failed`\n\n\
         ## Gamble\nThrow. `roll 1d6`\n\n- [High](#won) `on 4-6`\n- [Low](#lost) `on 1-3`\n",
        Plan { games: 2_000, ..PLAN },
    );
    assert_near(report.best.by_skill[0].win, 0.5);
    assert_near(report.best.by_skill[5].win, 30.0 / 36.0);
}

#[test]
fn answers_purchases_and_flight_are_all_learnt() {
    let passages = "## Shop\nWares. `shop`\n\n- [Buy a hat](#shop) `pay 4000`\n\
         - [Buy the code](#shop) `pay 3000` `gain Code`\n- [Leave](#guard)\n\n\
         ## Guard\nHuge. `fight melee`\n\n| Foe | SKILL | STAMINA |\n|---|---|---|\n| Guard | 30 | 30 |\n\n\
         - [Past him](#lost) `won`\n- [Run](#keypad) `escape`\n\n\
         ## Keypad\nBlank.\n\n- [Kick it](#lost)\n- [It opens](#won) `answer 2291` `if has Code`\n";
    for party in [1, 2] {
        let report = play(passages, Plan { party, games: 50, ..PLAN });
        assert_eq!((report.careless.win.rate, report.best.win.rate), (0.0, 1.0));
        assert!(labels(&report).contains(&"Buy the code"));
        let steps = report.route.unwrap().steps;
        let [.., RouteStep::Fight { fight, .. }, _, RouteStep::Choice(typed)] = &steps[..] else {
            panic!("{steps:?}")
        };
        assert!(*fight != Nerve::Stand && typed.answer.as_deref() == Some("2291"), "{steps:?}");
    }
}

#[test]
fn a_way_that_must_be_repeated_is() {
    let report = play(
        "## Pump\nStiff.\n\n- [Pump](#pump) `add 1 strokes`\n- [Drink](#tap)\n\n\
         ## Tap\nWell?\n\n- [Water](#won) `if strokes >= 6`\n- [Dust](#lost) `if strokes < 6`\n",
        Plan { games: 50, ..PLAN },
    );
    assert_eq!(report.best.win.rate, 1.0);
}
