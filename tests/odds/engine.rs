//! The odds against the engine that players use.

use std::collections::HashMap;

use cygni::odds::{self, Effort};
use cygni::rules::combat::FightKind::Blaster;
use cygni::rules::{Activity, Dice, HeroId, Move};

use crate::scene::{HERO, Scene, card, dice, noise};

const SCENES: u64 = 60;

/// The mean of some samples, and five standard errors of it.
fn mean(samples: impl Iterator<Item = f64>) -> (f64, f64) {
    let samples: Vec<f64> = samples.collect();
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / count;
    (mean, 5.0 * (variance / count).sqrt() + 5.0 / count)
}

/// Odds are exact if, at every decision, they are what the best move leaves on average.
#[test]
fn the_odds_are_those_that_the_best_move_leaves() {
    const THROWS: usize = 250;
    let mut offers = 0;
    for seed in 0..SCENES {
        let dice = &mut dice(seed);
        let unbegun = Scene::random(dice);
        let mut known = HashMap::new();
        let mut win = |scene: &Scene| {
            *known.entry(scene.moment()).or_insert_with(|| {
                let odds = odds::fight(&scene.party, &scene.fight, Effort::Request).unwrap();
                assert!(odds.exact, "{scene:?}");
                odds.win
            })
        };
        let (opening, error) = mean((0..THROWS).map(|_| win(&unbegun.begun(dice))));
        assert!((unbegun.before(Effort::Request).win - opening).abs() < error, "{unbegun:?}");
        let mut scene = unbegun.begun(dice);
        for _ in 0..4 {
            let mut moves = Activity::Fight(scene.fight.clone()).moves(&scene.party, HERO);
            if scene.fight.outcome.is_some() {
                break;
            }
            let (shown, offer) = odds::card(&scene.party, &scene.fight);
            let (mut least, mut most) = (0.0, 0.0);
            moves.retain(|choice| !matches!(choice, Move::Fly(_) | Move::Line(_)));
            for &choice in moves.iter().filter(|choice| !matches!(choice, Move::Use(_))) {
                let (left, error) = mean((0..THROWS).map(|_| win(&scene.after(HERO, choice, dice))));
                (least, most) = (f64::max(least, left - error), f64::max(most, left + error));
                if let (Some(offer), Move::Luck | Move::Pass) = (offer, choice) {
                    let offered = if choice == Move::Luck { offer.testing } else { offer.passing };
                    assert!(
                        (offered - left).abs() < error,
                        "{offer:?}, but {choice:?} left {left} in {scene:?}"
                    );
                    offers += 1;
                }
            }
            let exact = win(&scene);
            assert!((least..=most).contains(&exact), "{exact} is not in {least}..{most} in {scene:?}");
            assert!(
                shown.is_none_or(|shown| !shown.exact || (shown.win - exact).abs() < 1e-5),
                "{shown:?} for {exact} in {scene:?}"
            );
            scene = scene.after(HERO, dice.pick(&moves).unwrap(), dice);
        }
    }
    assert!(offers > 20, "{offers}");
}

#[test]
fn auto_wins_as_often_as_the_odds_say() {
    const FIGHTS: u32 = 300;
    let (mut expected, mut won, mut variance) = (0.0, 0.0, 0.0);
    for seed in 0..SCENES / 2 {
        let dice = &mut dice(1000 + seed);
        let scene = Scene::random(dice);
        let mut known = HashMap::new();
        let mut auto = |scene: &Scene, hero| {
            *known.entry(scene.moment()).or_insert_with(|| odds::advise(&scene.party, &scene.fight, hero))
        };
        let wins = (0..FIGHTS).filter(|_| scene.begun(dice).finished(dice, &mut auto).won()).count() as f64;
        let (win, share) = (scene.before(Effort::Request).win, wins / f64::from(FIGHTS));
        assert!((share - win).abs() < noise(win, FIGHTS) + 0.02, "won {share} for {win} in {scene:?}");
        (expected, won) = (expected + win * f64::from(FIGHTS), won + wins);
        variance += win * (1.0 - win) * f64::from(FIGHTS);
    }
    assert!((won - expected).abs() < 4.0 * variance.sqrt() + 0.005 * expected, "won {won} for {expected}");
}

#[test]
fn the_cards_odds_are_within_five_points_of_how_often_auto_wins() {
    const FIGHTS: u32 = 1000;
    let auto = |scene: &Scene, hero| odds::advise(&scene.party, &scene.fight, hero);
    let mut contested = std::collections::HashSet::new();
    for seed in 0..24 {
        let dice = &mut dice(2000 + seed);
        let scene = Scene::contested(dice).begun(dice);
        let wins = (0..FIGHTS).filter(|_| scene.clone().finished(dice, auto).won()).count();
        let share = wins as f64 / f64::from(FIGHTS);
        let shown = scene.shown();
        assert!((shown.win - share).abs() < 0.05, "{shown:?} for {share} in {scene:?}");
        if (0.1..0.9).contains(&share) && !shown.exact {
            contested.insert(scene.fight.kind);
        }
    }
    assert_eq!(contested.len(), 3, "each kind of fight was estimated, and in doubt");
}

#[test]
fn a_card_used_for_one_round_counts_for_that_round_alone() {
    let scene = Scene::new(Blaster, &[[7, 4, 0, 0]], "13/4").holding("Hunter-Seeker").begun(&mut dice(0));
    let aimed = scene.after(HERO, Move::Use(card("Hunter-Seeker")), &mut dice(0));
    let win = |scene: &Scene| odds::fight(&scene.party, &scene.fight, Effort::Request).unwrap().win;
    assert!((win(&scene) - 15.0 / 36.0).abs() < 1e-12 && (win(&aimed) - 26.0 / 36.0).abs() < 1e-12);
    let mut longer = aimed.clone();
    longer.party[HERO].stamina = cygni::rules::sheet::Score::full(8);
    assert!((win(&longer) - (26.0 / 36.0 + 10.0 / 36.0 * 15.0 / 36.0)).abs() < 1e-12);
}

#[test]
fn a_forecast_is_kept_until_somebody_falls() {
    let mut scene = Scene::new(Blaster, &[[9, 20, 0, 0]; 2], "7/8, 7/8").begun(&mut dice(0));
    assert_eq!(odds::card(&scene.party, &scene.fight).0, None);
    scene.fight.forecast = Some(odds::forecast(&scene.party, &scene.fight));
    let wounded = scene.after(HERO, Move::Attack(None), &mut Dice::scripted(&[1, 1]));
    assert_eq!(odds::card(&wounded.party, &wounded.fight).0.unwrap().as_of, Some(1));
    let killed = wounded.after(HeroId(1), Move::Attack(None), &mut Dice::scripted(&[1, 1, 1, 6, 6]));
    assert_eq!(killed.fight.forecast, None);
}
