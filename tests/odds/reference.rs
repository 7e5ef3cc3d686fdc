//! Figures that were worked out without this solver.

use cygni::odds::{Effort, Table};
use cygni::rules::combat::FightKind::{self, Blaster, Melee, Ship};

use crate::scene::Scene;

/// Each line of `cases.csv` is one hero's fight, solved by a separate program written from the rules.
fn cases() -> impl Iterator<Item = (Scene, f64)> {
    include_str!("cases.csv").lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split(',').collect();
        let [kind, hero, foes @ .., pills, missiles, win] = &fields[..] else { panic!("{line}") };
        let kind: FightKind = serde_json::from_value((*kind).into()).unwrap();
        let scores: Vec<i32> = hero.split('/').map(|score| score.parse().unwrap()).collect();
        let supply = if kind == Ship { missiles } else { pills }.parse().unwrap();
        let hero = [scores[0], scores[1], scores.get(2).copied().unwrap_or(0), supply];
        (Scene::new(kind, &[hero], foes.join(",").trim_matches('"')), win.parse().unwrap())
    })
}

#[test]
fn the_reference_cases_are_matched() {
    assert_eq!(cases().count(), 48);
    for (scene, win) in cases() {
        let (request, card) = (scene.before(Effort::Request), scene.before(Effort::Card));
        assert!(request.exact && (request.win - win).abs() < 1e-9, "{request:?} for {win} in {scene:?}");
        let allowed = if card.exact { 1e-5 } else { 0.08 };
        assert!((card.win - win).abs() < allowed, "{card:?} for {win} in {scene:?}");
    }
}

/// From Iain G. Johnston, "Optimal strategies in the Fighting Fantasy gaming system" (arXiv 2002.10172).
#[test]
fn johnstons_figures_are_matched() {
    for ([skill, stamina, luck], [foe_skill, foe_stamina], without_luck, with_luck) in [
        ([12, 18, 11], [12, 18], 0.5, 0.833_098_4),
        ([10, 2, 7], [10, 4], 0.25, 0.471_474_7),
        ([10, 2, 12], [10, 2], 0.5, 0.75),
        ([8, 20, 2], [9, 12], 0.521_517_6, 0.523_627_2),
        ([2, 24, 12], [12, 1], 0.0, 0.0),
    ] {
        let whole = Scene::new(Melee, &[[skill, 24, 12, 0]], &format!("{foe_skill}/24"));
        let table = Table::solve(&whole.party, &whole.fight, Effort::Request).unwrap();
        for (luck, win) in [(0, without_luck), (luck, with_luck)] {
            let scene =
                Scene::new(Melee, &[[skill, stamina, luck, 0]], &format!("{foe_skill}/{foe_stamina}"));
            assert!((scene.before(Effort::Request).win - win).abs() < 1e-7, "{scene:?}");
            assert!((table.win(stamina, luck, 0, &[foe_stamina]).unwrap() - win).abs() < 1e-7, "{scene:?}");
        }
        assert_eq!(
            [table.win(25, 1, 0, &[1]), table.win(1, 13, 0, &[1]), table.win(1, 1, 0, &[25])],
            [None; 3]
        );
    }
}

#[test]
fn small_fights_come_out_as_they_do_on_paper() {
    let first_shot = |ours: f64, theirs: f64| ours / (1.0 - (1.0 - ours) * (1.0 - theirs));
    let (under_7, under_8) = (15.0 / 36.0, 21.0 / 36.0);
    for (scene, win) in [
        (Scene::new(Blaster, &[[8, 4, 0, 0]], "7/4"), first_shot(under_8, under_7)),
        (
            Scene::new(Blaster, &[[8, 4, 0, 0]], "7/4 surprise"),
            (1.0 - under_7) * first_shot(under_8, under_7),
        ),
        (
            Scene::new(Blaster, &[[8, 4, 0, 0]], "7/4 creature surprise").holding("Charsot"),
            first_shot(under_8, under_7),
        ),
        (Scene::new(Blaster, &[[7, 2, 0, 0]], "8/4").holding("Body Shield"), first_shot(under_7, under_7)),
        (Scene::new(Blaster, &[[7, 2, 0, 0]], "8/4 intelligence"), first_shot(under_7, 0.5)),
        // The second ship is not in the fight until the round after the first is destroyed.
        (
            Scene::new(Ship, &[[8, 0, 0, 1]], "13/9, 7/0").in_turn(),
            under_8 + (1.0 - under_8) * first_shot(under_8, under_7),
        ),
        // A missile strips the huge ship, but the phasers must wait for the next round.
        (Scene::new(Ship, &[[13, 0, 0, 1]], "7/3 missile 5"), 1.0 - under_7),
        (Scene::new(Blaster, &[[2, 20, 0, 4]], "2/4"), 0.0),
    ] {
        let odds = scene.before(Effort::Request);
        assert!(odds.exact && (odds.win - win).abs() < 1e-12, "{odds:?} for {win} in {scene:?}");
    }
}
