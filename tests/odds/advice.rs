//! What Auto does.

use cygni::odds;
use cygni::rules::combat::FightKind::{Blaster, Melee, Ship};
use cygni::rules::combat::FoeId;
use cygni::rules::{Activity, Dice, HeroId, Move};

use crate::scene::{HERO, Scene, dice, hero};

fn advice(scene: &Scene) -> Move {
    odds::advise(&scene.party, &scene.fight, HERO)
}

#[test]
fn supplies_are_spent_only_where_they_matter() {
    assert_eq!(advice(&Scene::new(Ship, &[[12, 6, 0, 2]], "5/1")), Move::Attack(Some(FoeId(0))));
    assert_eq!(advice(&Scene::new(Ship, &[[8, 2, 0, 1]], "6/0, 11/5")), Move::Missile(FoeId(1)));
    let at = |stamina| {
        let mut scene = Scene::new(Blaster, &[[9, 20, 0, 4]], "9/12");
        scene.party[HERO].stamina.now = stamina;
        advice(&scene)
    };
    assert_eq!([at(5), at(4)], [Move::Attack(None), Move::Pill]);
    let after_a_hit = |foes| {
        let scene = Scene::new(Melee, &[[10, 20, 11, 0]], foes);
        advice(&scene.after(HERO, Move::Attack(None), &mut Dice::scripted(&[6, 6, 1, 1])))
    };
    assert_eq!([after_a_hit("5/8"), after_a_hit("11/20")], [Move::Pass, Move::Luck]);
}

#[test]
fn the_dangerous_weakling_is_attacked_first() {
    let scene = Scene::new(Blaster, &[[9, 16, 0, 0]], "6/16, 11/4");
    assert_eq!(advice(&scene), Move::Attack(Some(FoeId(1))));
    assert_eq!(odds::heuristic_move(&scene.party, &scene.fight, HERO), Move::Attack(Some(FoeId(1))));
}

/// Whatever the players did before, there are odds, and a legal move for everyone who is awaited.
#[test]
fn advice_is_legal_after_any_play() {
    for seed in 0..150 {
        let dice = &mut dice(seed);
        let mut scene = Scene::random(dice);
        for _ in 1..dice.die(3) {
            scene.party.heroes.push(hero([7, 3, 8, 1]));
            scene.fight.fighters.push(Default::default());
            scene.fight.fighters.last_mut().unwrap().hero = HeroId(scene.party.heroes.len() as u8 - 1);
        }
        scene.fight.terms.escape_after = Some(1);
        scene = scene.begun(dice);
        for _ in 0..10 {
            let awaited: Vec<HeroId> =
                scene.fight.awaited().filter(|_| scene.fight.outcome.is_none()).collect();
            let Some(mover) = dice.pick(&awaited) else { break };
            let (party, fight, activity) = (&scene.party, &scene.fight, Activity::Fight(scene.fight.clone()));
            for choice in [odds::advise(party, fight, mover), odds::heuristic_move(party, fight, mover)] {
                assert!(
                    activity.check(party, mover, choice).is_ok() && choice != Move::Escape,
                    "{choice:?} in {scene:?}"
                );
            }
            if seed % 5 == 0 {
                assert!((0.0..=1.0).contains(&scene.shown().win), "{scene:?}");
            }
            scene = scene.after(mover, dice.pick(&activity.moves(party, mover)).unwrap(), dice);
        }
    }
}
