//! Games that cannot go on, and games that only seem not to.

use cygni::authoring::playtest::{Plan, Tester};

use crate::{PLAN, assert_near, play};

pub const TOLL: &str = "## Dice\nA game. `roll 1d6`\n\n- [Win](#toll) `on 1-5`\n\
                        - [Lose](#toll) `on 6` `lose all kopecks` `gain Regret`\n\n\
                        ## Toll\nPay up.\n\n- [Pay](#won) `pay 10`\n";

#[test]
fn a_stuck_game_is_repeated_by_its_seed() {
    let plan = Plan { practice: Some(50), ..PLAN };
    let report = play(TOLL, plan);
    let [stuck] = &report.stuck[..] else { panic!("{:?}", report.stuck) };
    assert_eq!((&stuck.place.anchor[..], &stuck.reason[..]), ("toll", "no choice is open"));
    assert_eq!(
        (stuck.player, &stuck.items[..], stuck.after.len()),
        (Tester::Careless, &["Regret".into()][..], 1)
    );
    assert_near(report.careless.win, 5.0 / 6.0);
    assert_eq!(report.careless.win.count + report.careless.stuck, plan.games);
    assert_eq!(play(TOLL, Plan { games: 1, seed: stuck.seed, ..plan }).careless.stuck, 1);
}

#[test]
fn a_circle_with_a_locked_way_out_is_stuck() {
    let report = play(
        "## Gate\nA key.\n\n- [Take it](#yard) `gain Key`\n- [Leave it](#yard)\n\n\
         ## Yard\nWalls.\n\n- [Unlock](#won) `if has Key`\n- [Pace](#shed)\n\n\
         ## Shed\nDark. `test luck`\n\n- [Back](#yard) `lucky`\n- [Back](#yard) `unlucky` `add 1 bruises`\n",
        Plan { games: 12, practice: Some(12), ..PLAN },
    );
    assert!(report.careless.stuck > 0 && report.careless.given_up == 0, "{:?}", report.careless);
    assert!(report.stuck.iter().all(|stuck| stuck.reason.contains("circle") && stuck.items.is_empty()));
}

#[test]
fn a_maze_that_is_only_slow_is_given_up_without_alarm() {
    let room = |room: u32| {
        let next = if room == 19 { "won".into() } else { format!("room-{}", room + 1) };
        format!("## Room {room}\nMist.\n\n- [Back](#room-0)\n- [On](#{next})\n\n")
    };
    let report = play(&(0..20).map(room).collect::<String>(), Plan { games: 5, practice: Some(0), ..PLAN });
    assert_eq!((report.careless.given_up, report.stuck.len()), (5, 0));
}

#[test]
fn a_game_of_practice_is_repeated_with_the_same_practice() {
    let report = play(TOLL, Plan { games: 1, seed: 4, practice: Some(50), ..PLAN });
    let advice = "Repeat a game of practice with --seed 4 --games 1 --party 1 --practice 50\n";
    assert!(report.to_string().contains(advice), "{report}");
}

#[test]
fn a_loop_that_never_ends_is_stuck_whatever_it_hands_out() {
    let passages = |exit: &str| {
        format!(
            "## Up\nStairs. `gain 1d6 kopecks` `add 1 steps`\n\n- [On](#down)\n{exit}\n## Down\nMore.\n\n- [On](#up)\n"
        )
    };
    for exit in ["", "- [Out](#won) `if has Key`\n"] {
        let report = play(&passages(exit), Plan { games: 5, practice: Some(5), ..PLAN });
        assert_eq!([report.careless.stuck, report.first_timer.stuck, report.best.stuck], [5; 3], "{exit}");
        assert!(!report.to_string().contains("No game got stuck"));
    }
}
