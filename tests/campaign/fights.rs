//! Fights as a book sets them.

use cygni::campaign::{SceneAction, SeatAction, StoryAction};
use cygni::rules::combat::FoeId;

use crate::table::*;

const ESCAPE: Action = Action::Move(Move::Escape);

fn battle(directives: &str, rows: &str, choices: &str) -> String {
    let scores = if directives.contains("ship") { "WEAPONS | SHIELDS" } else { "SKILL | STAMINA" };
    format!(
        "{directives}\n\n| Foe | {scores} | Notes |\n|---|---|---|---|\n{rows}\n\n- [Won](#left) `won`\n{choices}"
    )
}

fn begun(directives: &str, rows: &str, choices: &str, players: u64) -> Table {
    let mut t = Table::at(&battle(directives, rows, choices), players);
    t.act(ANN, Action::Story(StoryAction::Begin));
    t
}

fn foes(t: &Table) -> Vec<(&str, i32, i32)> {
    t.fight().foes.iter().map(|foe| (foe.name.as_str(), foe.skill, foe.health.now)).collect()
}

#[test]
fn foes_scale_with_the_party_as_it_stands_when_the_fight_begins() {
    let rows = "| Boss | 7 | 8 | `+4 stamina per extra hero` `+1 skill per extra hero` |
| Pup | 5 | 2 | `per hero` |\n| Cub | 6 | 4 | `per extra hero` |\n| Crowd | 4 | 4 | `if party >= 2` |\n| Siren | 4 | 4 | `if alarm` |";
    assert_eq!(foes(&begun("`fight blaster`", rows, "", 1)), [("Boss", 7, 8), ("Pup", 5, 2)]);
    let mut t = Table::at(&battle("`fight blaster`", rows, ""), 1);
    t.roll(BOB, JOIN, &HERO);
    t.act(BOB, Action::Story(StoryAction::Begin));
    assert_eq!(foes(&t), [("Boss", 8, 12), ("Pup 1", 5, 2), ("Pup 2", 5, 2), ("Cub", 6, 4), ("Crowd", 4, 4)]);
    let ships = begun(
        "`fight ship`",
        "| Monitor | 7 | 4 | `+2 shields per extra hero` `+1 weapons per extra hero` |",
        "",
        3,
    );
    assert_eq!(foes(&ships), [("Monitor", 9, 8)]);
}

#[test]
fn a_fight_to_which_nobody_comes_is_won() {
    assert_eq!(begun("`fight melee`", "| Cub | 6 | 4 | `per extra hero` |", "", 1).labels(), ["Won"]);
}

#[test]
fn a_row_without_scores_names_a_creature_or_a_ship() {
    assert_eq!(foes(&begun("`fight melee`", "| Hull Ticks | | | |", "", 1)), [("Hull Ticks", 5, 10)]);
    assert_eq!(foes(&begun("`fight ship`", "| Star Cruiser | | | |", "", 1)), [("Star Cruiser", 8, 4)]);
}

#[test]
fn foes_in_turn_fire_one_at_a_time_with_their_own_damage() {
    let mut t = begun("`fight blaster` `in turn`", "| One | 7 | 8 | `damage 6` |\n| Two | 7 | 8 | |", "", 1);
    assert_eq!(t.refusal(ANN, Action::Move(Move::Attack(Some(FoeId(1))))), Rules::NoSuchTarget.into());
    t.roll(ANN, ATTACK, &[4, 5, 3, 3]);
    assert_eq!((t.each("stamina"), foes(&t)[0].2), (vec![12], 8));
}

#[test]
fn surprise_and_intelligence_attacks_come_as_a_creatures_do() {
    let mut t = Table::at(
        &battle("`fight melee`", "| Moth | 7 | 8 | `surprise` `attacks with intelligence` |", ""),
        1,
    );
    t.roll(ANN, Action::Story(StoryAction::Begin), &[4]);
    assert_eq!((t.each("stamina"), t.fight().round), (vec![16], 1));
}

#[test]
fn luck_is_tested_once_on_a_wound_and_never_where_the_fight_forbids_it() {
    let mut t = begun("`fight melee`", "| Thug | 7 | 8 | |", "", 1);
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    t.roll(ANN, Action::Scene(SceneAction::Luck), &[4, 5]);
    assert_eq!(
        (foes(&t)[0].2, t.refusal(ANN, Action::Scene(SceneAction::Luck))),
        (4, Rules::NoWoundToTest.into())
    );
    let mut t = begun("`fight melee` `no luck`", "| Thug | 7 | 8 | |", "", 1);
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    assert_eq!(
        (foes(&t)[0].2, t.refusal(ANN, Action::Scene(SceneAction::Luck))),
        (6, Rules::NoWoundToTest.into())
    );
}

#[test]
fn a_weapon_gives_nothing_where_weapons_are_forbidden() {
    for (terms, left) in [("`fight blaster`", 4), ("`fight blaster` `no weapons`", 8)] {
        let mut t = Table::at(&battle(terms, "| Thug | 7 | 8 | |", ""), 1).with(ANN, "Sniper Rifle");
        t.act(ANN, Action::Story(StoryAction::Begin));
        t.roll(ANN, ATTACK, &[4, 5, 6, 6]);
        assert_eq!(foes(&t)[0].2, left);
    }
}

#[test]
fn a_missile_only_dents_a_huge_ship_and_the_next_ship_becomes_the_target() {
    let mut t = begun("`fight ship`", "| Skiff | 7 | 3 | |\n| Monitor | 7 | 4 | `missile 2` |", "", 1);
    t.act(ANN, Action::Move(Move::Missile(FoeId(0))));
    t.roll(ANN, ATTACK, &[3, 4, 6, 6]);
    t.act(ANN, Action::Move(Move::Missile(FoeId(1))));
    assert_eq!((foes(&t), t.each("missiles")), (vec![("Skiff", 7, 0), ("Monitor", 7, 1)], vec![0]));
}

#[test]
fn alone_only_the_lead_fights_and_foes_do_not_grow() {
    let t = begun("`fight blaster` `alone`", "| Thug | 7 | 8 | `+4 stamina per extra hero` |", "", 2);
    assert_eq!((t.awaited(), foes(&t)), (vec![ANN], vec![("Thug", 7, 8)]));
    assert_eq!(t.refusal(BOB, ATTACK), Rules::NotInFight.into());
}

#[test]
fn a_fight_whose_only_fighter_leaves_waits_for_the_next_hero() {
    let mut t = begun("`fight blaster` `alone`", "| Thug | 7 | 8 | |", "", 2);
    t.act(ANN, Action::Seat(SeatAction::Leave));
    assert_eq!((t.campaign.ending(), t.options(BOB)), (None, vec![Action::Story(StoryAction::Begin)]));
    t.act(BOB, Action::Story(StoryAction::Begin));
    assert_eq!(t.awaited(), [BOB]);
}

#[test]
fn losing_is_a_defeat_without_a_lost_choice() {
    let mut t = begun("`fight blaster`", "| Cannon | 7 | 8 | `damage 18` |", "- [Either](#right)", 1);
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    assert_eq!((t.campaign.ending(), t.labels()), (Some(Ending::Defeat), vec![]));
}

#[test]
fn a_hero_beaten_in_a_nonlethal_fight_lives_and_follows_the_lost_choice() {
    let mut t = begun(
        "`fight blaster` `nonlethal`",
        "| Cannon | 7 | 8 | `damage 18` |",
        "- [Lost](#right) `lost`",
        1,
    );
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    assert_eq!((t.each("stamina"), t.labels()), (vec![1], vec!["Lost"]));
    let mut t = begun(
        "`fight ship` `nonlethal` `lose 3 shields`",
        "| Skiff | 7 | 8 | |",
        "- [Lost](#right) `lost`",
        1,
    );
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    assert_eq!((t.each("shields"), t.awaited()), (vec![0], vec![ANN]));
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    assert_eq!((t.statuses(), t.labels()), (vec![Status::Free], vec!["Lost"]));
}

#[test]
fn leaving_needs_an_escape_choice_that_the_party_can_take() {
    for choice in ["", "- [Run](#right) `escape` `if has Key`", "- [Run](#right) `escape` `pay 5001`"] {
        let t = begun("`fight blaster`", "| Thug | 7 | 8 | |", choice, 1);
        assert_eq!(t.refusal(ANN, ESCAPE), Rules::NoEscape.into(), "{choice}");
    }
    let mut t =
        begun("`fight blaster` `gain Key`", "| Thug | 7 | 8 | |", "- [Run](#right) `escape` `if has Key`", 1);
    t.roll(ANN, ESCAPE, &[1]);
    assert_eq!(t.labels(), ["Run"]);
}

#[test]
fn a_later_escape_stays_shut_to_those_who_run_early() {
    let choices = "- [Bolt](#right) `escape`\n- [Withdraw](#left) `escape after 1`";
    let mut t = begun("`fight blaster`", "| Thug | 7 | 8 | |", choices, 1);
    let mut early = t.clone();
    early.roll(ANN, ESCAPE, &[1]);
    t.roll(ANN, ATTACK, &[6; 4]);
    t.roll(ANN, ESCAPE, &[1]);
    assert_eq!((early.labels(), t.labels()), (vec!["Bolt"], vec!["Bolt", "Withdraw"]));
}

#[test]
fn an_escape_that_closes_during_the_fight_leads_back_to_it() {
    let mut t =
        begun("`fight blaster`", "| Thug | 7 | 8 | |", "- [Run](#right) `escape` `if stamina > 15`", 1);
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    t.roll(ANN, ESCAPE, &[1]);
    assert_eq!(t.campaign.coming_fight(t.book()).map(|fight| fight.terms.escape_after), Some(None));
}

#[test]
fn a_stand_off_follows_the_escape_link_else_the_lost_link_else_ends_in_defeat() {
    let stand_off = |choices| begun("`fight blaster` `lose 7 skill`", "| Dummy | 2 | 8 | |", choices, 1);
    assert_eq!(stand_off("- [Run](#right) `escape after 3`\n- [Lost](#right) `lost`").labels(), ["Run"]);
    assert_eq!(stand_off("- [Lost](#right) `lost`").labels(), ["Lost"]);
    assert_eq!(stand_off("").campaign.ending(), Some(Ending::Defeat));
}

#[test]
fn a_long_fight_keeps_only_its_last_rounds_in_view() {
    let mut t = begun("`fight blaster`", "| Thug | 7 | 8 | |", "", 1);
    (0..5).for_each(|_| t.roll(ANN, ATTACK, &[6; 4]));
    let rounds = t.campaign.log.iter().filter_map(|event| match event {
        Event::Rule(Rule::Round(round)) => Some(*round),
        _ => None,
    });
    assert_eq!(rounds.collect::<Vec<_>>(), [3, 4, 5]);
}
