//! The Adventure Sheet, pills and kopecks.

use cygni::rules::sheet::{MAX_CHANGE, MAX_SUPPLY};

use crate::table::*;

fn rolled(named: Option<&str>, faces: &str) -> Hero {
    let named = named.map(|name| cygni::input::catalogue::hero(name).obvious().unwrap());
    with_dice(faces, |dice| Hero::roll("Ann".into(), "Scout".into(), named, dice).0)
}

fn scores(hero: &Hero) -> [i32; 5] {
    [hero.weapons, hero.shields, hero.skill, hero.stamina, hero.luck].map(|score| {
        assert_eq!(score.now, score.initial);
        score.now
    })
}

#[test]
fn the_worked_sheet() {
    let hero = rolled(None, "2 6 6 33 5 123 4");
    assert_eq!(scores(&hero), [8, 6, 12, 18, 11]);
    assert_eq!((hero.pills, hero.kopecks, hero.missiles), (4, 5000, 2));
    assert_eq!(hero.details.ratings, [2, 3, 4].map(Score::full));
    assert_eq!((hero.details.talent, hero.details.side), (MissionKind::Diplomacy, Side::Rebel));
}

#[test]
fn scores_run_from_all_ones_to_all_sixes() {
    assert_eq!(scores(&rolled(None, "1 1 1 11 1 111 1")), [7, 1, 7, 14, 7]);
    assert_eq!(scores(&rolled(None, "6 6 6 66 6 333 9")), [12, 6, 12, 24, 12]);
}

#[test]
fn a_named_hero_rolls_only_ship_luck_and_talent() {
    let hero = rolled(Some("Yarro Latac"), "1 2 3 4");
    assert_eq!(scores(&hero), [7, 2, 8, 18, 9]);
    assert_eq!(hero.details.ratings, [3, 0, 4].map(Score::full));
}

#[test]
fn a_score_stays_between_zero_and_its_initial_value() {
    let mut table = Table::of(1);
    for (by, now) in [(1, 9), (-4, 5), (i32::MAX, 9), (i32::MIN, 0)] {
        table.apply("", |referee| referee.change(ANN, &Stat::Skill, by, story()));
        assert_eq!(table.party[ANN].skill, Score { now, initial: 9 });
    }
}

#[test]
fn supplies_have_no_initial_value() {
    let mut table = Table::of(1);
    table.apply("", |referee| referee.change(ANN, &Stat::Pills, 10, story()));
    assert_eq!(table.party[ANN].pills, 14);
    let refusal = table.refusal(|_, referee| referee.change_initial(ANN, &Stat::Pills, 1, story()));
    assert_eq!(refusal, Refusal::NotAScore(Stat::Pills));
}

#[test]
fn moving_an_initial_value_moves_the_current_one() {
    let mut table = Table::of(1).at_stamina(ANN, 10);
    table.apply("", |referee| referee.change_initial(ANN, &Stat::Stamina, 2, story())).unwrap();
    assert_eq!(table.party[ANN].stamina, Score { now: 12, initial: 20 });
}

#[test]
fn at_stamina_zero_the_hero_is_dead_and_takes_no_pill() {
    let mut table = Table::of(1);
    table.apply("", |referee| referee.change(ANN, &Stat::Stamina, -17, story()));
    assert!(table.party[ANN].is_active());
    table.apply("", |referee| referee.change(ANN, &Stat::Stamina, -1, story()));
    assert_eq!(table.refused(ANN, Pill), Refusal::Dead("Ann".into()));
}

#[test]
fn the_dead_are_neither_captured_nor_freed() {
    let mut table = Table::of(1);
    table.apply("", |referee| referee.kill(ANN));
    table.apply("", |referee| referee.capture(ANN));
    table.apply("", |referee| referee.free(ANN));
    assert_eq!(table.party[ANN].details.status, Status::Dead);
}

#[test]
fn a_pill_restores_six_stamina_up_to_initial() {
    for (from, to) in [(1, 7), (12, 18), (16, 18)] {
        let mut table = Table::of(1).at_stamina(ANN, from);
        table.play(ANN, Pill, "");
        assert_eq!((table.stamina(ANN), table.party[ANN].pills), (to, 3));
    }
}

#[test]
fn a_pill_is_refused_at_full_stamina() {
    assert_eq!(Table::of(1).refused(ANN, Pill), Refusal::FullStamina);
}

#[test]
fn a_fifth_pill_is_refused_even_after_a_reload() {
    let mut table = Table::of(1);
    for _ in 0..4 {
        table = table.at_stamina(ANN, 1);
        table.play(ANN, Pill, "");
    }
    table.party = serde_json::from_str(&serde_json::to_string(&table.party).unwrap()).unwrap();
    assert_eq!(table.refused(ANN, Pill), Refusal::Lacks { stat: Stat::Pills, has: 0, needs: 1 });
}

#[test]
fn a_hero_cannot_spend_what_they_lack() {
    let funds = |needs| Table::of(1).party.require_funds(ANN, &Stat::Kopecks, needs);
    assert_eq!(funds(5000), Ok(()));
    assert_eq!(funds(5001), Err(Refusal::Lacks { stat: Stat::Kopecks, has: 5000, needs: 5001 }));
}

#[test]
fn a_forced_loss_takes_what_there_is_and_every_change_is_recorded() {
    let mut table = Table::of(2);
    table.apply("", |referee| referee.give_supply(BO, ANN, &Stat::Kopecks, 500)).unwrap();
    table.apply("", |referee| referee.change(ANN, &Stat::Kopecks, -9000, story()));
    assert_eq!((table.party[ANN].kopecks, table.party[BO].kopecks), (0, 4500));
    assert_eq!(table.party[ANN].details.ledger, [(500, "Bo".into()), (-5500, "Story".into())]);
    assert_eq!(table.party[BO].details.ledger, [(-500, "Ann".into())]);
}

#[test]
fn a_gift_must_be_a_sensible_amount_of_a_supply_for_someone_else() {
    let table = Table::of(2);
    let gift =
        |to, stat: Stat, amount| table.refusal(|_, referee| referee.give_supply(ANN, to, &stat, amount));
    for amount in [i32::MIN, -1, 0, MAX_CHANGE + 1, i32::MAX] {
        assert_eq!(gift(BO, Stat::Kopecks, amount), Refusal::AmountOutOfRange { most: MAX_CHANGE });
    }
    assert_eq!(gift(BO, Stat::Missiles, 3), Refusal::Lacks { stat: Stat::Missiles, has: 2, needs: 3 });
    assert_eq!(gift(BO, Stat::Luck, 1), Refusal::NotASupply(Stat::Luck));
    assert_eq!(gift(ANN, Stat::Pills, 1), Refusal::ToSelf);
}

#[test]
fn a_gift_that_would_overflow_is_refused_rather_than_lost() {
    let table = Table::of(2).with(BO, |hero| hero.kopecks = MAX_SUPPLY - 5);
    let refusal = table.refusal(|_, referee| referee.give_supply(ANN, BO, &Stat::Kopecks, 6));
    assert_eq!(refusal, Refusal::AmountOutOfRange { most: 5 });
}

#[test]
fn a_captive_neither_gives_nor_receives() {
    let mut table = Table::of(2);
    table.apply("", |referee| referee.capture(ANN));
    for (from, to) in [(ANN, BO), (BO, ANN)] {
        let refusal = table.refusal(|_, referee| referee.give_supply(from, to, &Stat::Pills, 1));
        assert_eq!(refusal, Refusal::Captive("Ann".into()));
    }
}
