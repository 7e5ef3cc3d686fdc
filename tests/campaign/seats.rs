//! Joining, leaving, coming back, and going on to another adventure.

use cygni::campaign::{GearAction, GmAction, SeatAction, StoryAction};
use cygni::rules::catalogue::Side;
use cygni::rules::sheet::MAX_OWN_STATS;

use crate::table::*;

fn join_as(named: &str) -> Action {
    Action::Seat(SeatAction::Join(Joining { named: Some(named.into()), ..Joining::default() }))
}

fn imperial() -> Action {
    Action::Seat(SeatAction::Join(Joining { side: Some(Side::Imperial), ..Joining::default() }))
}

fn sequel(old: &Table, mode: Mode, settings: &str, faces: &[u8]) -> Result<Table, Refusal> {
    let (book, seed) = (Some(book(settings, FORK)), Seed::from_number(2));
    Table::open(mode, book, Some(&old.campaign), seed, &mut Dice::scripted(faces))
}

#[test]
fn a_party_is_limited_by_its_book_and_a_shared_hero_is_not() {
    let mut t = Table::start(Mode::Party, Some(book("`party 1-2`", FORK)), 2);
    assert_eq!([t.refusal(CAT, JOIN), t.refusal(BOB, JOIN)], [Refusal::PartyFull(2), Refusal::AlreadyJoined]);
    t.act(BOB, Action::Seat(SeatAction::Leave));
    t.roll(CAT, JOIN, &HERO);
    assert_eq!(t.refusal(BOB, JOIN), Refusal::PartyFull(2));
    assert_eq!(Table::without_book(6).refusal(STRANGER, JOIN), Refusal::PartyFull(6));
    let crowd = Table::start(Mode::Shared, Some(book("`party 1-2`", FORK)), MAX_SEATS as u64);
    assert_eq!((crowd.statuses().len(), crowd.refusal(PlayerId(999), JOIN)), (1, Refusal::TooManySeats));
}

#[test]
fn leaving_costs_the_cards_and_joining_again_brings_back_the_same_sheet() {
    let mut t = Table::without_book(2).with(BOB, "Explorer").with(BOB, "Scanner");
    t.act(BOB, adjust("stamina", -5, BOB));
    t.act(BOB, Action::Seat(SeatAction::Leave));
    assert_eq!(t.refusal(BOB, join_as("Tourag")), Refusal::SheetIsKept);
    t.act(BOB, JOIN);
    assert_eq!((t.each("stamina"), t.cards(ANN), t.cards(BOB)), (vec![18, 13], vec!["Explorer"], vec![]));
}

#[test]
fn a_late_joiner_sits_out_the_present_fight() {
    let mut t = Table::at(GUARD, 1);
    t.act(ANN, Action::Story(StoryAction::Begin));
    t.roll(BOB, JOIN, &HERO);
    assert_eq!((t.awaited(), t.refusal(BOB, ATTACK)), (vec![ANN], Rules::NotInFight.into()));
}

#[test]
fn a_game_that_everyone_has_left_waits_for_whoever_joins() {
    let mut t = Table::at(GUARD, 1);
    t.act(ANN, Action::Story(StoryAction::Begin));
    t.act(ANN, Action::Seat(SeatAction::Leave));
    assert_eq!(t.refusal(ANN, Action::Story(StoryAction::TurnTo("here".into()))), Refusal::NotJoined);
    let mut other = t.clone();
    t.act(ANN, JOIN);
    assert_eq!(t.awaited(), [ANN]);
    other.roll(BOB, JOIN, &HERO);
    assert_eq!(other.options(BOB), [Action::Story(StoryAction::Begin)]);
}

#[test]
fn a_dead_heros_player_rolls_anew_between_fights_unless_the_gm_forbids_it() {
    let mut t = Table::at(GUARD, 2);
    t.act(ANN, Action::Story(StoryAction::Begin));
    t.act(ANN, adjust("stamina", -18, BOB));
    assert_eq!(
        (t.refusal(BOB, JOIN), t.refusal(BOB, PILL)),
        (Rules::Busy.into(), Rules::Dead("Bob".into()).into())
    );
    t.roll(ANN, Action::Seat(SeatAction::Auto), &[1, 1, 6, 6, 1, 1]);
    let mut strict = t.clone();
    t.roll(BOB, JOIN, &HERO);
    assert_eq!((t.statuses(), t.each("stamina")), (vec![Status::Free; 2], vec![18, 18]));
    strict.configure(SettingsChange { new_heroes: Some(false), ..SettingsChange::default() });
    assert_eq!(strict.refusal(BOB, JOIN), Refusal::DeathIsFinal);
    strict.act(BOB, Action::Seat(SeatAction::Leave));
    strict.act(BOB, JOIN);
    assert_eq!(strict.statuses()[1], Status::Dead);
}

#[test]
fn leaving_is_no_way_out_of_prison() {
    let mut t = Table::at("- [Rescue](#left) `if captured`\n- [Go](#right)", 2);
    t.act(ANN, Action::Gm(GmAction::Capture(BOB)));
    t.act(BOB, Action::Seat(SeatAction::Leave));
    assert_eq!(t.labels(), ["Go"]);
    t.act(BOB, JOIN);
    assert_eq!((t.statuses()[1], t.labels()), (Status::Captured, vec!["Rescue", "Go"]));
}

#[test]
fn a_named_hero_comes_once_with_their_ship_if_it_is_out_of_play() {
    let mut t = Table::without_book(1).with(ANN, "Explorer");
    t.roll(BOB, join_as("tourag"), &[1; 4]);
    t.roll(CAT, join_as("Ly Mantok"), &[1; 4]);
    assert_eq!(
        (t.cards(BOB), t.cards(CAT), t.each("skill")),
        (vec!["Solar Merchant"], vec![], vec![9, 9, 11])
    );
    t.act(BOB, adjust("stamina", -99, BOB));
    assert_eq!(t.refusal(BOB, join_as("Tourag")), Refusal::HeroTaken("Tourag".into()));
    assert_eq!(t.refusal(DAN, join_as("Nobody")), Refusal::UnknownHero("Nobody".into()));
}

#[test]
fn a_rolled_hero_gives_way_to_a_named_one_once_and_only_on_the_first_passage() {
    let mut t = Table::start(Mode::Party, Some(book("", FORK)), 2);
    t.roll(ANN, join_as("Tourag"), &[1; 4]);
    assert_eq!((t.hero(ANN).name.as_str(), t.cards(ANN)), ("Tourag", vec!["Solar Merchant"]));
    assert_eq!(t.refusal(ANN, join_as("Ly Mantok")), Refusal::SheetIsKept);
    let first = t.labels()[0].to_string();
    t.choose(ANN, &first);
    assert_eq!(t.refusal(BOB, join_as("Ly Mantok")), Refusal::SheetIsKept);
}

#[test]
fn imperials_join_only_an_open_table_and_keep_to_their_own_deck() {
    assert_eq!(Table::at(FORK, 1).refusal(BOB, imperial()), Refusal::ImperialsNeedTable);
    let mut t = Table::without_book(1);
    t.roll(BOB, imperial(), &HERO);
    t.roll(BOB, Action::Gear(GearAction::Draw { ship: false, place: None }), &[3]);
    assert_eq!(t.cards(BOB), ["Imperial Spaceship III"]);
    let gift = Action::Gear(GearAction::GiveCard { card: card("Imperial Spaceship III"), to: ANN });
    assert!(matches!(t.refusal(BOB, gift), Refusal::Rule(Rules::Elsewhere(_))));
    assert_eq!(sequel(&t, Mode::Party, "", &[]).err(), Some(Refusal::ImperialsNeedTable));
}

#[test]
fn survivors_take_their_sheets_and_cards_into_another_adventure_and_the_dead_are_replaced() {
    let mut old =
        Table::at("`lose 5 stamina` `gain Key` `at Mars`\n\n- [Home](#home)", 3).with(ANN, "Scanner");
    old.act(ANN, adjust("stamina", -18, BOB));
    old.act(ANN, Action::Gm(GmAction::Capture(CAT)));
    old.choose(ANN, "Home");
    let t = sequel(&old, Mode::Party, "`supply Provisions 10`", &HERO).unwrap();
    assert_eq!(
        (t.statuses(), t.each("stamina"), t.each("provisions")),
        (vec![Status::Free; 3], vec![13, 18, 18], vec![10; 3])
    );
    assert_eq!(
        (t.title(), t.cards(ANN), t.story().items.len(), &t.campaign.game.party.place),
        ("Lobby", vec!["Scanner"], 0, &None)
    );
}

#[test]
fn a_sequel_for_fewer_heroes_leaves_the_last_to_join_behind() {
    let t = sequel(&Table::at(FORK, 3).with(CAT, "Explorer"), Mode::Party, "`party 1-2`", &[]).unwrap();
    assert_eq!((t.campaign.seats().count(), t.cards(ANN)), (2, vec!["Explorer"]));
}

#[test]
fn a_sequel_keeps_a_shared_hero_shared_and_a_party_a_party() {
    assert_eq!(sequel(&Table::shared(FORK, 7), Mode::Party, "", &[]).unwrap().campaign.mode, Mode::Shared);
    assert_eq!(sequel(&Table::at(FORK, 2), Mode::Shared, "", &[]).unwrap().campaign.mode, Mode::Party);
}

#[test]
fn a_sequel_to_an_empty_table_rolls_its_starters_hero() {
    let mut old = Table::at(FORK, 1);
    old.act(ANN, Action::Seat(SeatAction::Leave));
    assert_eq!(
        sequel(&old, Mode::Party, "", &HERO).unwrap().options(ANN),
        [Action::Story(StoryAction::Choose(0))]
    );
}

#[test]
fn a_run_of_sequels_does_not_overfill_the_sheet() {
    let mut t = Table::at(FORK, 1);
    for letter in 'a'..='t' {
        t = sequel(&t, Mode::Party, &format!("`supply Token{letter} 3`"), &[]).unwrap();
    }
    assert_eq!((t.hero(ANN).details.own.len(), t.each("tokent")), (MAX_OWN_STATS, vec![3]));
}
