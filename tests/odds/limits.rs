//! Fights that are too large to solve get a sensible answer, or none.

use cygni::odds::{self, Effort};
use cygni::rules::combat::FightKind::{Blaster, Melee, Ship};
use cygni::rules::sheet::MAX_SUPPLY;

use crate::scene::Scene;

#[test]
fn the_largest_fights_are_estimated() {
    for (scene, least, most) in [
        (Scene::new(Blaster, &[[3, 999, 0, 0]; 6], "Titan 3/999"), 0.99, 1.0),
        (Scene::new(Blaster, &[[2, 9, 0, 0]; 2], "Titan 2/1"), 0.0, 0.0),
        (Scene::new(Blaster, &[[3, 14, 0, MAX_SUPPLY]], "Titan 12/999"), 0.99, 1.0),
        (Scene::new(Blaster, &[[12, 14, 0, MAX_SUPPLY]], "Titan 13/999 damage 14"), 0.0, 0.01),
        (Scene::new(Blaster, &[[12, 14, 0, MAX_SUPPLY]], "8x Titan 7/999"), 0.0, 0.01),
    ] {
        let odds = scene.before(Effort::Card);
        assert!(!odds.exact && (least..=most).contains(&odds.win), "{odds:?} in {scene:?}");
    }
}

#[test]
fn a_fight_too_long_to_play_out_gets_no_figure() {
    for scene in [
        Scene::new(Melee, &[[999, 999, 999, MAX_SUPPLY]], "20x Titan 999/999"),
        Scene::new(Blaster, &[[2, 999, 0, MAX_SUPPLY]; 6], "Titan 3/1"),
    ] {
        assert_eq!(odds::before(&scene.party, &scene.fight, Effort::Card), None);
    }
}

#[test]
fn spare_missiles_and_high_luck_are_still_exact() {
    let armed = Scene::new(Ship, &[[0, 0, 0, MAX_SUPPLY]], "12/9, 12/9").before(Effort::Card);
    assert!(armed.exact && armed.win == 1.0, "{armed:?}");
    // A hero who is always lucky deals 4 and takes 1, so at even SKILL needs two wins before two losses.
    let charmed = Scene::new(Melee, &[[9, 2, 999, 0]], "9/8").before(Effort::Request);
    assert!(charmed.exact && (charmed.win - 0.5).abs() < 1e-12, "{charmed:?}");
}

#[test]
fn three_foes_are_solved_on_request_and_in_more_digits_with_patience() {
    let scene = Scene::new(Melee, &[[9, 20, 12, 4]], "9/10, 8/10, 9/8");
    let [request, patient] = [Effort::Request, Effort::Patient].map(|effort| scene.before(effort));
    assert!(
        request.exact && patient.exact && (request.win - patient.win).abs() < 1e-5,
        "{request:?} {patient:?}"
    );
}

#[test]
fn a_fixed_order_of_targets_is_close_below_best_play() {
    let scene = Scene::new(Melee, &[[9, 20, 8, 1]], "8/8, 9/7, 7/9");
    let (card, request) = (scene.before(Effort::Card), scene.before(Effort::Request));
    assert!(
        !card.exact && request.exact && (0.0..0.02).contains(&(request.win - card.win)),
        "{card:?} {request:?}"
    );
}
