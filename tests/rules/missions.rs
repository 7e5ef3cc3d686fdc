//! Missions and their events. After a creature event, a die picks from the bestiary.

use cygni::rules::mission::Mission;

use crate::table::MissionKind::*;
use crate::table::*;

fn sabotage(faces: &str) -> Table {
    let mut table = Table::of(1).mission(Sabotage);
    table.play(ANN, Roll, faces);
    table
}

#[test]
fn by_default_three_dice_need_one_six() {
    assert_eq!(sabotage("2 6").outcome, Some(Outcome::Passed));
    assert_eq!(sabotage("5 4 2").outcome, Some(Outcome::Failed));
}

#[test]
fn ordinary_and_bonus_sixes_add_up_and_bonus_ones_bring_no_event() {
    let table = Table::of(1).briefed(Briefing { size: 1, needs: 2, ..Briefing::new(Assassination) });
    assert_eq!(table.clone().play(ANN, Roll, "116  6"), Some(Outcome::Passed));
    assert_eq!(table.clone().play(ANN, Roll, "115  6"), Some(Outcome::Failed));
}

#[test]
fn each_type_has_its_own_bonus_dice_and_the_talent_adds_one() {
    let table = Table::of(3).with(ANN, |hero| hero.details.ratings = [2, 4, 3].map(Score::full));
    for (kind, dice) in [
        (Assassination, 2),
        (GatherInformation, 2),
        (StealEnemyResources, 4),
        (Diplomacy, 6),
        (FreePrisoners, 0),
        (Scavenge, 0),
        (SpaceshipQuest, 0),
        (Sabotage, 0),
        (StartRebellion, 0),
    ] {
        let with_talent = |talent| table.clone().with(ANN, |hero| hero.details.talent = talent).mission(kind);
        let other = if kind == Sabotage { Scavenge } else { Sabotage };
        assert_eq!(
            [with_talent(other).bonus_dice(), with_talent(kind).bonus_dice()],
            [dice, dice + 1],
            "{kind:?}"
        );
    }
}

#[test]
fn companions_and_captives_are_not_other_heroes() {
    let mut table = Table::of(2).and(ANN, &["Norrocks"]).mission(Diplomacy);
    assert_eq!(table.bonus_dice(), 4);
    table.apply("", |referee| referee.capture(BO));
    assert_eq!(table.bonus_dice(), 3);
}

#[test]
fn the_leader_rolls_and_anyone_may_take_the_lead() {
    let mut table = Table::of(2).with(BO, |hero| hero.details.talent = Sabotage).mission(Sabotage);
    assert_eq!(Mission::with_best_leader(Briefing::new(Sabotage), &table.party, ANN).leader, BO);
    assert_eq!(table.refused(BO, Roll), Refusal::OthersRoll("Ann".into()));
    table.play(BO, Lead, "");
    assert_eq!(table.play(BO, Roll, "2 226"), Some(Outcome::Passed));
}

#[test]
fn a_declared_card_costs_nothing_if_it_is_withdrawn_or_its_owner_gives_up_the_lead() {
    let mut table = Table::of(2).and(ANN, &["Bomb"]).mission(Sabotage);
    table.use_card(ANN, "Bomb", "");
    for (hero, choice) in [(ANN, Use(card("Bomb"))), (BO, Lead)] {
        let mut table = table.clone();
        table.play(hero, choice, "");
        table.play(hero, Roll, "222");
        assert_eq!(table.holder("Bomb"), Some(ANN));
    }
}

#[test]
fn an_event_of_three_or_four_aborts_a_mission_that_is_short_of_its_successes() {
    let table = Table::of(1).briefed(Briefing { needs: 2, ..Briefing::new(Assassination) });
    for faces in ["622 13", "222 6 14"] {
        assert_eq!(table.clone().play(ANN, Roll, faces), Some(Outcome::Failed));
    }
}

#[test]
fn a_mission_with_its_successes_rolls_no_die_that_could_abort_it() {
    for faces in ["622", "222 6"] {
        assert_eq!(Table::of(1).mission(Assassination).play(ANN, Roll, faces), Some(Outcome::Passed));
    }
}

#[test]
fn breaking_off_from_the_creature_aborts_the_mission() {
    let mut table = sabotage("11 5");
    table.play(ANN, Escape, "");
    assert_eq!((table.play(ANN, Pass, ""), table.stamina(ANN)), (Some(Outcome::Failed), 16));
}

#[test]
fn an_event_of_one_or_two_is_a_creature_and_the_mission_goes_on_once_it_is_beaten() {
    for faces in ["11 5", "12 5"] {
        let mut table = sabotage(faces);
        assert_eq!((table.current_fight().kind, table.foes()), (Melee, vec![10]));
        for _ in 0..2 {
            table.play(ANN, ATTACK, "66 11");
            table.play(ANN, Luck, "11");
        }
        assert_eq!(table.play(ANN, ATTACK, "66 11  2 6"), Some(Outcome::Passed));
    }
}

#[test]
fn losing_to_the_creature_fails_the_mission() {
    let mut table = Table::of(1).at_stamina(ANN, 1).mission(Sabotage);
    table.play(ANN, Roll, "2 11 5");
    assert_eq!(table.play(ANN, ATTACK, "11 66"), Some(Outcome::Failed));
}

#[test]
fn a_survivor_finishes_the_mission_of_a_leader_who_dies() {
    let mut table = Table::of(2).at_stamina(ANN, 1).with(BO, |hero| hero.luck.now = 0).mission(Scavenge);
    table.play(ANN, Roll, "2 11 5");
    table.play(ANN, ATTACK, "11 66");
    for _ in 0..4 {
        table.play(BO, ATTACK, "66 11");
    }
    assert_eq!(table.play(BO, ATTACK, "66 11  6  1"), Some(Outcome::Passed));
    assert_eq!(table.holder("Explorer"), Some(BO));
}

#[test]
fn an_event_of_five_is_a_search_which_aborts_unless_the_party_hides() {
    assert_eq!(sabotage("15 34  6").outcome, Some(Outcome::Passed));
    assert_eq!(sabotage("2  15 33").outcome, Some(Outcome::Failed));
}

#[test]
fn an_event_of_six_draws_a_card_and_is_no_success() {
    let table = sabotage("16 1  2 2");
    assert_eq!((table.outcome, table.holder("Explorer")), (Some(Outcome::Failed), Some(ANN)));
}

#[test]
fn the_mission_waits_while_a_lucky_find_has_no_place() {
    let mut table = Table::holding(&["Star Cruiser"]).mission(Sabotage);
    assert_eq!(table.play(ANN, Roll, "16 1"), None);
    assert_eq!(table.play(ANN, Drop(card("Star Cruiser")), "2 6"), Some(Outcome::Passed));
    assert_eq!(table.holder("Explorer"), Some(ANN));
}

#[test]
fn scavenging_draws_any_card_and_a_spaceship_quest_a_ship() {
    for (kind, faces, found) in [(Scavenge, "6 9", "Rifle"), (SpaceshipQuest, "6 8", "S XIII")] {
        let mut table = Table::of(1).mission(kind);
        assert_eq!(table.clone().play(ANN, Roll, "222"), Some(Outcome::Failed));
        table.play(ANN, Roll, faces);
        assert_eq!(table.holder(found), Some(ANN));
    }
    let mut table = Table::of(1).mission(SpaceshipQuest);
    let mut dice = Dice::scripted(&[6, 1]);
    let mut referee = Referee { party: &mut table.party, dice: &mut dice, events: &mut table.events };
    table.activity.play(&mut referee, ANN, Roll).unwrap();
    table.activity.advance(&mut referee);
    assert_eq!(dice.take_rolled()[1].sides, 8, "only the ships are in the draw");
}

#[test]
fn freeing_prisoners_brings_back_the_captured_but_not_the_dead() {
    let mut table = Table::of(3);
    table.apply("", |referee| (referee.capture(BO), referee.kill(CY)));
    for (faces, active) in [("222", vec![ANN]), ("226", vec![ANN, BO])] {
        table = table.mission(FreePrisoners);
        table.play(ANN, Roll, faces);
        assert_eq!(table.party.active().collect::<Vec<_>>(), active);
    }
}
