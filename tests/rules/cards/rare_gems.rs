use super::uses;
use crate::table::*;

fn buy(ship: &str) -> Move {
    Buy(card("Gems"), card(ship))
}

fn landed(table: Table) -> Table {
    table.begin("", |_| Activity::Idle { landed: true })
}

#[test]
fn when_landed_they_buy_a_ship_and_a_six_discards_them() {
    for table in [landed(Table::holding(&["Gems"])), Table::holding(&["Gems"]).rest(LANDED, "")] {
        for (face, gone) in [("5", false), ("6", true)] {
            let mut table = table.clone();
            table.play(ANN, buy("Explorer"), face);
            assert_eq!((table.holder("Explorer"), table.in_deck("Gems")), (Some(ANN), gone));
        }
    }
}

#[test]
fn they_buy_nothing_in_orbit() {
    assert_eq!(Table::holding(&["Gems"]).refused(ANN, buy("Explorer")), Refusal::NotLanded);
}

#[test]
fn they_buy_neither_the_s_xiii_nor_an_imperial_ship_nor_one_in_play_nor_another_card() {
    let table = landed(Table::of(2).and(ANN, &["Gems"]).and(BO, &["Explorer"]));
    assert_eq!(table.moves(ANN).len(), 6);
    for name in ["S XIII", "Imperial Spaceship I", "Explorer", "Scanner"] {
        assert_eq!(table.refused(ANN, buy(name)), Refusal::NotForSale(card(name)));
    }
}

#[test]
fn they_cancel_a_successful_enemy_mission_if_their_owner_wishes() {
    let mut table = Table::of(2).and(BO, &["Gems"]).trial(TrialKind::Spying(2));
    assert_eq!(table.refused(BO, Use(card("Gems"))), Refusal::NoUseNow(card("Gems")));
    assert_eq!(table.clone().play(ANN, Roll, "55"), Some(Outcome::Passed));
    assert_eq!((table.play(ANN, Roll, "66"), table.awaited()), (None, vec![BO]));
    assert_eq!(table.refused(ANN, Pass), Refusal::OthersRoll("Bo".into()));
    assert_eq!(table.clone().play(BO, Pass, ""), Some(Outcome::Failed));
    assert_eq!((table.use_card(BO, "Gems", "6"), table.in_deck("Gems")), (Some(Outcome::Passed), true));
}

#[test]
fn they_give_two_dice_whoever_leads_except_on_a_spaceship_quest_or_a_rebellion() {
    assert_eq!([uses(ANN, "Gems"), uses(BO, "Gems")], ["A2 I2 H2 D2 F2 P2 S2"; 2]);
}

#[test]
fn their_dice_count_even_when_the_use_discards_them() {
    let mut table = Table::holding(&["Gems"]).mission(MissionKind::Sabotage);
    table.use_card(ANN, "Gems", "");
    assert_eq!((table.play(ANN, Roll, "6 222 26"), table.in_deck("Gems")), (Some(Outcome::Passed), true));
}
