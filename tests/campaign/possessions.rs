//! Cards, missions, rests and captives, as a book deals with them.

use cygni::campaign::SeatAction;
use cygni::rules::rest::Subject;

use crate::table::*;

const PASS: Action = Action::Move(Move::Pass);
const RESULTS: &str = "- [Success](#left) `success`\n- [Failure](#right) `failure`";

#[test]
fn a_mission_rolls_its_size_and_bonus_dice_and_needs_its_successes() {
    for (faces, label) in [([6, 2, 6], "Success"), ([6, 2, 5], "Failure")] {
        let mut t = Table::at(&format!("`mission sabotage size 2 needs 2`\n\n{RESULTS}"), 1);
        t.roll(ANN, ROLL, &faces);
        assert_eq!(t.labels(), [label]);
    }
}

#[test]
fn the_cervac_is_no_help_where_there_is_no_network() {
    for (network, offered) in [("", true), ("`no network`", false)] {
        let t = Table::before(&format!("`mission sabotage` {network}\n\n{RESULTS}"), 1)
            .with(ANN, "Cervac")
            .enter(&[]);
        assert_eq!(t.options(ANN).contains(&Action::Move(Move::Use(card("Cervac")))), offered);
    }
}

#[test]
fn a_mission_is_led_by_the_best_hero_who_is_here() {
    let mut t = Table::before(&format!("`mission diplomacy`\n\n{RESULTS}"), 2);
    t.act(ANN, adjust("diplomacy", -1, ANN));
    assert_eq!(t.clone().enter(&[]).awaited(), [BOB]);
    t.act(BOB, Action::Seat(SeatAction::Away(true)));
    assert_eq!(t.enter(&[]).awaited(), [ANN]);
}

#[test]
fn a_scavenge_mission_goes_on_after_its_creature_and_finds_a_card() {
    let mut t = Table::at(&format!("`mission scavenge size 2`\n\n{RESULTS}"), 1);
    t.roll(ANN, ROLL, &[1, 1, 5]);
    assert_eq!(t.fight().foes[0].name, "Hull Ticks");
    for _ in 0..4 {
        t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
        t.act(ANN, PASS);
    }
    t.roll(ANN, ATTACK, &[6, 6, 1, 1, 6, 1]);
    assert_eq!((t.labels(), t.cards(ANN)), (vec!["Success"], vec!["Explorer"]));
}

#[test]
fn a_rest_repairs_ships_only_when_landed_and_heals_those_who_do_no_work() {
    let rest = |place| {
        Table::at(&format!("`all lose 5 stamina` `lose 1 shields` `rest {place}`\n\n- [On](#left)"), 2)
    };
    let t = rest("in orbit");
    assert_eq!((t.each("stamina"), t.each("shields"), t.labels()), (vec![15, 15], vec![3, 4], vec!["On"]));
    let mut t = rest("landed");
    assert_eq!((t.awaited(), t.labels()), (vec![ANN, BOB], vec![]));
    t.roll(BOB, Action::Move(Move::Repair(Subject::Hero(HeroId(0)))), &[3]);
    assert_eq!((t.each("stamina"), t.each("shields"), t.labels()), (vec![15, 13], vec![4, 4], vec!["On"]));
}

#[test]
fn a_secret_is_shown_and_takes_effect_only_if_a_card_reveals_it() {
    let here = "Orbit. `rest in orbit`\n\n`secret` A hangar. `set hangar`\n\n- [Dig](#left) `if hangar`\n- [On](#left)";
    let t = Table::at(here, 1);
    assert_eq!((t.text(), t.labels()), (vec!["Orbit."], vec!["On"]));
    let t = Table::at(&format!("`grant Cervac Mk V` {here}"), 1);
    assert_eq!((t.text(), t.labels()), (vec!["Orbit.", "A hangar."], vec!["Dig", "On"]));
    assert!(t.saw(|event| matches!(event, Event::Uncovered { paragraph: 2, .. })));
}

#[test]
fn a_rest_does_not_wait_for_a_hero_whom_its_secret_has_taken() {
    let here = "`grant Cervac Mk V` `rest in orbit`\n\n`secret` A trap. `capture`\n\n- [On](#left)";
    let t = Table::before(&format!("`damage Scanner` {here}"), 2).with(BOB, "Scanner").enter(&[]);
    assert_eq!(t.awaited(), [BOB]);
}

#[test]
fn ships_are_sold_only_where_the_party_has_landed() {
    let buy = Action::Move(Move::Buy(card("Gems"), card("Explorer")));
    assert_eq!(Table::at(FORK, 1).with(ANN, "Gems").refusal(ANN, buy.clone()), Rules::NotLanded.into());
    let mut t = Table::at(&format!("`landed` {FORK}"), 1).with(ANN, "Gems");
    t.roll(ANN, buy, &[6]);
    assert_eq!(t.cards(ANN), ["Explorer"]);
}

#[test]
fn an_open_table_buys_no_ship_after_a_rest_in_orbit() {
    let buy = Action::Move(Move::Buy(card("Gems"), card("Explorer")));
    let mut t = Table::without_book(1).with(ANN, "Gems");
    assert!(t.options(ANN).contains(&buy));
    t.act(ANN, Action::Scene(cygni::campaign::SceneAction::Rest { landed: false, secret: None }));
    assert_eq!(t.refusal(ANN, buy), Rules::NotLanded.into());
}

#[test]
fn cards_are_drawn_from_those_out_of_play() {
    let mut t = Table::before("`all draw ship` `draw card`", 2).enter(&[1, 1, 7]);
    // Once Ann has a ship, the other can only be Bob's.
    for _ in 0..2 {
        t.act(BOB, Action::Move(Move::Award(HeroId(0))));
    }
    assert_eq!(
        (t.cards(ANN), t.cards(BOB)),
        (vec!["Explorer", "High Energy Sniper Rifle"], vec!["Galactic Freighter"])
    );
}

#[test]
fn a_card_that_is_in_play_is_not_granted_again() {
    let t = Table::before("`grant Scanner` `grant Scrambler`", 2).with(BOB, "Scanner").enter(&[]);
    assert_eq!((t.cards(ANN), t.cards(BOB)), (vec!["Scrambler"], vec!["Scanner"]));
}

#[test]
fn a_card_with_no_room_holds_up_the_story_until_something_is_let_go() {
    let mut t = Table::at("`grant Explorer` `grant Star Cruiser`\n\n- [On](#left)", 1);
    let drops = ["Explorer", "Star Cruiser"].map(|name| Action::Move(Move::Drop(card(name))));
    assert_eq!((t.options(ANN), t.labels()), (drops.to_vec(), vec![]));
    t.act(ANN, drops[0].clone());
    assert_eq!((t.cards(ANN), t.labels()), (vec!["Star Cruiser"], vec!["On"]));
}

#[test]
fn any_card_means_the_lead_heros_before_the_others() {
    let after = |deeds| {
        let t = Table::before(deeds, 2)
            .with(BOB, "Scanner")
            .with(ANN, "Scrambler")
            .with(BOB, "Explorer")
            .enter(&[]);
        [t.cards(ANN), t.cards(BOB)].concat()
    };
    assert_eq!(after("`discard any object`"), ["Scanner", "Explorer"]);
    assert_eq!(after("`discard any ship` `discard any weapon`"), ["Scrambler", "Scanner"]);
    assert_eq!(after("`discard Scanner`"), ["Scrambler", "Explorer"]);
    assert_eq!(after("`all discard any card`"), ["Explorer"]);
}

#[test]
fn a_damaged_card_is_not_held_in_working_order_until_it_is_repaired() {
    let here = "- [Break](#here) `damage Scanner` `if holds Scanner`\n- [Mend](#here) `repair any card` `if damaged any object`
- [Fly](#left) `if holds any ship`";
    let mut t = Table::at(here, 2).with(BOB, "Scanner");
    for label in ["Break", "Mend", "Break"] {
        assert_eq!(t.labels(), [label]);
        t.choose(ANN, label);
    }
}

#[test]
fn a_card_that_waits_for_room_can_be_damaged() {
    let t = Table::before("`grant Cervac Mk V` `damage Cervac Mk V`\n\n- [On](#left)", 1);
    let t = t.with(ANN, "Norrocks").with(ANN, "Charsot").enter(&[]);
    let (party, cervac) = (&t.campaign.game.party, card("Cervac Mk V"));
    assert_eq!(party.offered().map(|(card, _)| card), Some(cervac));
    assert!(party.holding(cervac).unwrap().is_damaged());
}

#[test]
fn use_needs_a_working_card_and_spends_it_as_its_rules_say() {
    let t = Table::at(
        "- [Jam](#here) `use Scrambler`\n- [Blast](#here) `use Thermal Detonator`\n- [Go](#left)",
        1,
    );
    assert_eq!(t.labels(), ["Go"]);
    let mut t = t.with(ANN, "Scrambler").with(ANN, "Detonator");
    t.choose(ANN, "Blast");
    t.roll(ANN, t.choice("Jam"), &[2]);
    assert_eq!(t.labels(), ["Jam", "Go"]);
    t.roll(ANN, t.choice("Jam"), &[3]);
    assert_eq!((t.labels(), t.cards(ANN)), (vec!["Go"], vec!["Scrambler"]));
}

#[test]
fn a_stationed_ship_is_reclaimed_only_if_there_is_room() {
    let here = "- [Park](#here) `station ship with Third Militia` `if not stationed`\n- [Fetch](#here) `reclaim ship` `if stationed`";
    let mut t = Table::at(here, 1).with(ANN, "Explorer");
    t.choose(ANN, "Park");
    assert_eq!((t.cards(ANN), t.labels()), (vec![], vec!["Fetch"]));
    let mut full = t.clone().with(ANN, "Star Cruiser");
    full.choose(ANN, "Fetch");
    assert_eq!((full.cards(ANN), full.labels()), (vec!["Star Cruiser"], vec!["Fetch"]));
    t.choose(ANN, "Fetch");
    assert_eq!((t.cards(ANN), t.labels()), (vec!["Explorer"], vec!["Park"]));
}

#[test]
fn a_captive_loses_their_cards_and_sits_out_until_freed() {
    let here =
        "`capture` `lose 2 stamina`\n\n- [Rescue](#left) `free` `if captured`\n- [Lost](#grave) `lost`";
    let mut t = Table::before(here, 2).with(ANN, "Explorer").with(ANN, "Scanner").enter(&[]);
    assert_eq!((t.cards(ANN), t.cards(BOB), t.each("stamina")), (vec![], vec!["Explorer"], vec![16, 18]));
    assert_eq!(
        (t.lead(), t.labels(), t.refusal(ANN, PILL)),
        (BOB, vec!["Rescue"], Rules::Captive("Ann".into()).into())
    );
    t.choose(BOB, "Rescue");
    assert_eq!(t.statuses(), [Status::Free; 2]);
}

#[test]
fn with_nobody_free_only_lost_choices_open_and_with_none_it_is_a_defeat() {
    assert_eq!(Table::at("`all capture`\n\n- [On](#left)", 2).campaign.ending(), Some(Ending::Defeat));
    let mut t = Table::at(
        "`all capture` `all lose 2 stamina` `test luck`\n\n- [On](#left)\n- [Lost](#left) `lost` `free`",
        2,
    );
    assert_eq!((t.labels(), t.each("stamina")), (vec!["Lost"], vec![16, 16]));
    t.choose(BOB, "Lost");
    assert_eq!((t.statuses(), t.labels()), (vec![Status::Free; 2], vec!["Back"]));
}

#[test]
fn a_captive_pays_their_own_ransom() {
    let mut t = Table::at("`capture`\n\n- [Ransom](#left) `lost` `pay 1000` `free`", 1);
    t.choose(ANN, "Ransom");
    assert_eq!((t.each("kopecks"), t.title()), (vec![4000], "Left"));
}

#[test]
fn a_named_hero_opens_their_own_choices() {
    let mut t = Table::at("- [Tinker](#left) `if hero Yarro Latac`\n- [Go](#left)", 1);
    assert_eq!(t.labels(), ["Go"]);
    let joining = Joining { named: Some("yarro".into()), name: Some("Sparks".into()), ..Joining::default() };
    t.roll(BOB, Action::Seat(SeatAction::Join(joining)), &[1, 1, 1, 1]);
    assert_eq!(t.labels(), ["Tinker", "Go"]);
}
