use super::uses;
use crate::table::*;

#[test]
fn it_gives_three_dice_only_when_its_owner_leads_a_sabotage() {
    assert_eq!([uses(ANN, "Bomb"), uses(BO, "Bomb")], ["S3", ""]);
}

#[test]
fn it_is_used_up_even_if_the_mission_is_aborted() {
    for (faces, outcome) in [("226", Outcome::Passed), ("222  13", Outcome::Failed)] {
        let mut table = Table::holding(&["Bomb"]).mission(MissionKind::Sabotage);
        table.use_card(ANN, "Bomb", "");
        assert_eq!((table.play(ANN, Roll, faces), table.in_deck("Bomb")), (Some(outcome), true));
    }
}

#[test]
fn it_is_no_use_in_a_fight() {
    let table = Table::holding(&["Bomb"]).fight(Blaster, "7/8");
    assert_eq!(table.refused(ANN, Use(card("Bomb"))), Refusal::NoUseNow(card("Bomb")));
}
