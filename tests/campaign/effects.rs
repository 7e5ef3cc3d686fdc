//! Gains, losses, prices, memory and conditions.

use crate::table::*;
use cygni::campaign::{GmAction, SceneAction};

#[test]
fn an_effect_in_the_text_happens_on_every_entry_in_reading_order() {
    let mut t = Table::at(
        "`lose 5 stamina` `restore stamina`\n\n`lose 1 stamina` `lose 1 luck`\n\n- [Again](#here)",
        1,
    );
    assert_eq!((t.each("stamina"), t.each("luck")), (vec![17], vec![8]));
    t.choose(ANN, "Again");
    assert_eq!((t.each("stamina"), t.each("luck")), (vec![17], vec![7]));
}

#[test]
fn every_stat_can_be_lost_and_gained() {
    let starts = [
        ("skill", 9),
        ("stamina", 18),
        ("luck", 9),
        ("weapons", 8),
        ("shields", 4),
        ("pills", 4),
        ("missiles", 2),
        ("kopecks", 5000),
        ("intelligence", 3),
        ("diplomacy", 3),
        ("navigation", 3),
    ];
    for (stat, start) in starts {
        let mut t = Table::at(&format!("`lose 2 {stat}`\n\n- [On](#left) `gain 1 {stat}`"), 2);
        assert_eq!(t.each(stat), [start - 2, start], "{stat}");
        t.choose(ANN, "On");
        assert_eq!(t.each(stat), [start - 1, start], "{stat}");
    }
}

#[test]
fn a_score_stops_at_its_initial_value_a_supply_does_not_and_a_loss_takes_what_there_is() {
    let t = Table::at("`gain 3 skill` `gain 3 pills` `lose 9 missiles` `lose all kopecks`", 1);
    assert_eq!(["skill", "pills", "missiles", "kopecks"].map(|stat| t.each(stat)[0]), [9, 7, 0, 0]);
    assert_eq!(t.hero(ANN).details.ledger, [(-5000, "Here".into())]);
}

#[test]
fn a_nonlethal_loss_leaves_one_stamina() {
    assert_eq!(Table::at("`lose 3 stamina nonlethal`", 1).each("stamina"), [15]);
    assert_eq!(Table::at("`all lose 30 stamina nonlethal`", 2).each("stamina"), [1, 1]);
}

#[test]
fn a_rolled_amount_is_rolled_for_each_hero() {
    let t = Table::before("`all lose 1d6 stamina`", 2).enter(&[5, 2]);
    assert_eq!(t.each("stamina"), [13, 16]);
}

#[test]
fn an_initial_value_takes_the_current_one_with_it() {
    let t = Table::at("`lose 2 skill` `gain 1 initial skill` `lose 1 initial luck`", 1);
    assert_eq!((t.hero(ANN).skill, t.hero(ANN).luck), (Score { now: 8, initial: 10 }, Score::full(8)));
}

#[test]
fn all_means_every_free_hero() {
    let mut t = Table::before("`all lose 3 luck`\n\n- [On](#left) `all restore luck` `all pay 100`", 3);
    t.act(ANN, Action::Gm(GmAction::Capture(CAT)));
    let mut t = t.enter(&[]);
    assert_eq!(t.each("luck"), [6, 6, 9]);
    t.choose(ANN, "On");
    assert_eq!((t.each("luck"), t.each("kopecks")), (vec![9, 9, 9], vec![4900, 4900, 5000]));
}

#[test]
fn a_bribe_of_500_is_disabled_at_499_and_paid_by_one_press_at_500() {
    let mut t = Table::at("`lose 4501 kopecks`\n\n- [Bribe](#left) `pay 500`\n- [Go](#right)", 1);
    let lacks = Refusal::Rule(Rules::Lacks { stat: Stat::Kopecks, has: 499, needs: 500 });
    assert_eq!(t.campaign.choices(t.book())[0].blocked, Some(lacks.clone()));
    assert_eq!((t.refusal(ANN, t.choice("Bribe")), t.options(ANN)), (lacks, vec![t.choice("Go")]));
    t.act(ANN, adjust("kopecks", 1, ANN));
    t.choose(ANN, "Bribe");
    assert_eq!((t.title(), t.each("kopecks")), ("Left", vec![0]));
}

#[test]
fn a_price_for_all_needs_every_hero_to_have_it() {
    let mut t = Table::at("- [Fire](#left) `all pay 1 missile`\n- [Go](#right)", 2);
    t.act(ANN, adjust("missiles", -2, BOB));
    assert_eq!(
        t.refusal(ANN, t.choice("Fire")),
        Rules::Lacks { stat: Stat::Missiles, has: 0, needs: 1 }.into()
    );
}

#[test]
fn nobody_pays_with_their_life() {
    let t = Table::at("- [All](#left) `pay 18 stamina`\n- [Nearly](#left) `pay 17 stamina`", 1);
    assert_eq!(t.options(ANN), [t.choice("Nearly")]);
}

#[test]
fn an_item_that_was_lost_was_still_had() {
    let here = "- [Take](#here) `gain Dock Pass`\n- [Drop](#here) `lose Dock Pass`
- [Has](#left) `if has dock pass`\n- [Had](#left) `if ever had Dock Pass`\n- [Lacks](#left) `if not has Dock Pass`";
    let mut t = Table::at(here, 1);
    t.choose(ANN, "Drop");
    assert_eq!(t.labels()[2..], ["Lacks"]);
    assert_eq!(t.refusal(ANN, t.choice("Has")), Refusal::NoSuchChoice);
    t.choose(ANN, "Take");
    t.choose(ANN, "Take");
    assert_eq!((&t.labels()[2..], &t.story().items[..]), (&["Has", "Had"][..], &["Dock Pass".into()][..]));
    t.choose(ANN, "Drop");
    assert_eq!(t.labels()[2..], ["Had", "Lacks"]);
}

#[test]
fn flags_and_counters_are_remembered_and_a_counter_never_goes_below_zero() {
    let holds = |deeds: &str, condition: &str| {
        Table::at(&format!("{deeds}\n\n- [On](#left) {condition}"), 2).labels() == ["On"]
    };
    assert!(holds("`set alarm`", "`if alarm`"));
    assert!(holds("`set alarm` `clear alarm`", "`if not alarm`"));
    assert!(holds("`subtract 5 heat` `add 3 heat` `subtract 1 heat`", "`if heat = 2`"));
    for (sign, expected) in
        [("<", [0, 0, 1]), ("<=", [0, 1, 1]), ("=", [0, 1, 0]), (">=", [1, 1, 0]), (">", [1, 0, 0])]
    {
        let results =
            [1, 2, 3].map(|bound| i32::from(holds("`add 2 heat`", &format!("`if heat {sign} {bound}`"))));
        assert_eq!(results, expected, "{sign}");
    }
    assert!(
        holds("`lose 13 stamina`", "`if stamina < 6`") && !holds("`lose 12 stamina`", "`if stamina < 6`")
    );
    assert!(holds("", "`if party = 2`") && holds("`capture`", "`if party = 1`"));
    assert!(
        holds("`set one`", "`if one or two and three`") && !holds("`set two`", "`if one or two and three`")
    );
    assert!(!holds("`set one`", "`if one or two` `if three`"));
    assert!(
        holds("`at Rhexia 441`", "`if at rhexia 441`")
            && !holds("`at Rhexia 441` `at Mars`", "`if at Rhexia 441`")
    );
    assert!(holds("", "`if talent sabotage`") && !holds("", "`if talent diplomacy`"));
}

#[test]
fn a_hidden_paragraph_skips_its_effects_and_otherwise_follows_its_run() {
    let rest = "`if one` One. `lose 1 luck`\n\n`if two` Two.\n\n`otherwise if three` Three.\n\n`otherwise` None. `lose 1 skill`
\nAlways.\n\n`if never` Never.\n\n`otherwise` Afresh.";
    for (flags, shown, luck, skill) in [
        ("`set one` `set two` `set three`", &["One.", "Two."][..], 8, 9),
        ("`set one`", &["One."], 8, 9),
        ("`set three`", &["Three."], 9, 9),
        ("", &["None."], 9, 8),
    ] {
        let t = Table::at(&format!("{flags}\n\n{rest}"), 1);
        assert_eq!(t.text(), [shown, &["Always.", "Afresh."]].concat());
        assert_eq!((t.hero(ANN).luck.now, t.hero(ANN).skill.now), (luck, skill));
        assert!(t.saw(|event| matches!(event, Event::Entered { hidden, .. } if *hidden == t.visit().hidden)));
    }
}

#[test]
fn visited_in_a_passages_own_text_means_an_earlier_visit() {
    let here = "`if visited here` Again.\n\n`otherwise` First.\n\n- [Left](#left)\n- [Seen](#home) `if visited left`";
    let mut t = Table::at(here, 1);
    assert_eq!((t.text(), t.labels()), (vec!["First."], vec!["Left"]));
    t.choose(ANN, "Left");
    t.choose(ANN, "Back");
    assert_eq!((t.text(), t.labels()), (vec!["Again."], vec!["Left", "Seen"]));
}

#[test]
fn a_once_choice_disappears_once_taken() {
    let mut t = Table::at("- [Search](#here) `once`\n- [Go](#left)", 1);
    t.choose(ANN, "Search");
    assert_eq!(t.labels(), ["Go"]);
}

const SHOP: &str = "`shop` `lose 1 luck`\n\n- [Pill](#here) `pay 3000` `gain 1 pill`
- [Visor](#here) `pay 500` `gain Visor` `once`\n- [Leave](#left)";

#[test]
fn in_a_shop_any_hero_buys_for_themselves_without_leaving() {
    let mut t = Table::at(SHOP, 2);
    t.choose(BOB, "Pill");
    assert_eq!(
        (t.each("pills"), t.each("kopecks"), t.each("luck")),
        (vec![4, 5], vec![5000, 2000], vec![8, 9])
    );
    assert_eq!((t.step.new_scene, t.lead()), (None, ANN));
    assert!(matches!(t.refusal(BOB, t.choice("Pill")), Refusal::Rule(Rules::Lacks { .. })));
    assert!(t.only_suggests(BOB, "Leave"));
    t.choose(BOB, "Visor");
    assert_eq!(t.labels(), ["Pill", "Leave"]);
}

#[test]
fn a_purchase_stays_open_while_any_hero_can_afford_it() {
    let mut t = Table::at(SHOP, 2);
    let is_open = |t: &Table| t.campaign.choices(t.book())[0].blocked.is_none();
    t.choose(ANN, "Pill");
    assert!(is_open(&t) && !t.options(ANN).contains(&t.choice("Pill")));
    t.choose(BOB, "Pill");
    assert!(!is_open(&t));
}

#[test]
fn each_kind_of_ending_ends_the_story() {
    for (word, ending) in [
        ("victory", Ending::Victory),
        ("partial", Ending::Partial),
        ("defeat", Ending::Defeat),
        ("", Ending::Plain),
    ] {
        let t = Table::at(&format!("Done. `end {word}`"), 1);
        assert_eq!((t.campaign.ending(), t.options(ANN)), (Some(ending), vec![]));
        assert_eq!(t.refusal(ANN, Action::Scene(SceneAction::Luck)), Refusal::StoryOver);
    }
}

#[test]
fn kill_takes_the_lead_hero_and_all_kill_ends_in_defeat() {
    let t = Table::at("`kill`\n\n- [On](#left)", 2);
    assert_eq!((t.statuses(), t.lead(), t.labels()), (vec![Status::Dead, Status::Free], BOB, vec!["On"]));
    assert_eq!(Table::at("`all kill`\n\n- [On](#left)", 2).campaign.ending(), Some(Ending::Defeat));
}

#[test]
fn a_hero_who_dies_of_a_choice_never_reaches_its_victory() {
    let mut t = Table::at("- [Jump](#home) `lose 18 stamina`", 1);
    t.choose(ANN, "Jump");
    assert_eq!((t.title(), t.campaign.ending()), ("Here", Some(Ending::Defeat)));
}

#[test]
fn a_death_that_the_author_wrote_reaches_its_passage() {
    for (choice, title) in [("(#home) `kill`", "Home"), ("(#grave) `lose 18 stamina`", "Grave")] {
        let mut t = Table::at(&format!("- [Jump]{choice}"), 1);
        t.choose(ANN, "Jump");
        assert_eq!((t.title(), t.statuses()), (title, vec![Status::Dead]));
    }
}

#[test]
fn a_book_adds_its_own_scores_and_supplies() {
    let here =
        "`gain 5 Fear` `gain 5 provisions`\n\n- [Eat](#left) `pay 1 Provisions` `lose 3 fear` `if fear = 8`";
    let mut t = Table::start(Mode::Party, Some(book("`supply Provisions 10` `score Fear 1d6+6`", here)), 2)
        .enter(&[]);
    t.choose(ANN, "Eat");
    assert_eq!((t.each("provisions"), t.each("fear")), (vec![14, 10], vec![5, 8]));
}

#[test]
fn what_a_book_leaves_off_the_sheet_is_neither_shown_nor_usable() {
    let t = Table::start(Mode::Party, Some(book("`no ship` `no kopecks` `no pills` `no ratings`", FORK)), 1);
    let shown = t.step.events.iter().find_map(|event| match event {
        Event::Rule(Rule::HeroRolled { rolls, .. }) => {
            Some(rolls.iter().map(|roll| roll.stat.clone()).collect())
        }
        _ => None,
    });
    assert_eq!(shown, Some(vec![Stat::Skill, Stat::Stamina, Stat::Luck]));
    assert_eq!((t.refusal(ANN, PILL), t.hero(ANN).pills), (Refusal::NotOnSheet(Stat::Pills), 0));
    assert_eq!(t.refusal(ANN, adjust("kopecks", 1, ANN)), Refusal::NotOnSheet(Stat::Kopecks));
    assert_eq!(t.refusal(ANN, fight(FightKind::Ship, "7/2")), Refusal::NotOnSheet(Stat::Shields));
    let ship = SettingsChange { ship: Some(true), ..SettingsChange::default() };
    assert_eq!(t.refusal(ANN, Action::Gm(GmAction::Configure(ship))), Refusal::BookSetsSheet);
}
