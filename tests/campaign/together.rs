//! Splits, roles, clues and secret votes.

use cygni::campaign::{GmAction, SeatAction, StoryAction};

use crate::table::*;

pub const WEIGH_HOUSE: &str = "# The Weigh House
`role Pilot` Flies. `gain 1 missile`

`role Burglar` Needs no key.

## Street
- [Begin](#tuesday)
- [Go home](#home)

## Tuesday
Doors. `all lose 1 luck` `split 3`

- [Ledgers](#ledgers)
- [Infirmary](#infirmary)
- [Yard](#yard)
- [Cellar](#cellar)
- [Wait](#inn)

## Ledgers
One ink. `clue One Ink` `all lose 2 stamina`

- [Safe](#inn) `as Burglar` `gain 500 kopecks`
- [Read on](#ledgers) `once`
- [Back](#inn)

## Infirmary
Cramp. `clue Cramp`

- [Back](#inn)

## Yard
`fight blaster`

| Foe | SKILL | STAMINA | Notes |
|---|---|---|---|
| Dog | 12 | 4 | `per hero` `damage 99` |

- [Back](#inn) `won`

## Cellar
`test luck`

- [Up](#inn) `lucky`
- [Down](#cells) `unlucky`

## Inn
Notes. `regroup` `secret vote`

`only Burglar` His hands. `clue Hands` `gain 1 pill`

- [Clerk](#clerk)
- [Landlord](#home)

## Cells
Caught. `regroup` `pause`

- [Out](#inn)

## Clerk
`if everyone chose clerk` All knew.

`if Burglar chose home` The burglar did not.

`only Pilot` The pilot retires.

`end victory`

## Home
`end defeat`
";

const NUDGE: Action = Action::Seat(SeatAction::Nudge);

fn at_the_split(mode: Mode, players: u64) -> Table {
    let mut t = Table::start(mode, Some(parse(WEIGH_HOUSE)), players);
    t.choose(ANN, "Begin");
    t
}

/// The table with this player's own scene in focus.
fn seen_by(t: &Table, player: PlayerId) -> Table {
    let mut seen = t.clone();
    seen.campaign = t.campaign.seen_by(player).into_owned();
    seen
}

fn choose(t: &mut Table, player: PlayerId, label: &str) {
    t.act(player, seen_by(t, player).choice(label));
}

#[test]
fn each_hero_plays_a_branch_at_the_same_time_and_alone() {
    let mut t = at_the_split(Mode::Party, 3);
    assert_eq!(t.awaited(), [ANN, BOB, CAT]);
    choose(&mut t, BOB, "Ledgers");
    assert_eq!(t.refusal(CAT, t.choice("Ledgers")), Refusal::NoSuchChoice);
    choose(&mut t, CAT, "Yard");
    assert_eq!((t.title(), t.labels()), ("Tuesday", vec!["Infirmary", "Cellar", "Wait"]));
    assert_eq!((t.each("stamina"), seen_by(&t, CAT).fight().foes.len()), (vec![18, 16, 18], 1));
    assert_eq!(seen_by(&t, BOB).labels(), ["Safe", "Read on", "Back"]);

    choose(&mut t, ANN, "Infirmary");
    assert!(t.saw(|event| matches!(event, Event::CameBack { .. })) && t.labels().is_empty());
    assert!(t.refusal(ANN, t.choice("Cellar")) == Refusal::NoSuchChoice && t.awaited() == [BOB, CAT]);
    t.roll(CAT, ATTACK, &[1, 1]);
    choose(&mut t, BOB, "Safe");
    assert_eq!((t.title(), t.each("kopecks"), t.each("luck")), ("Inn", vec![5000, 5500, 5000], vec![8; 3]));
    assert!(t.campaign.audiences().is_empty() && t.campaign.game.split.is_none());
}

#[test]
fn nothing_of_a_branch_is_in_the_open_but_who_went_and_who_is_back() {
    let mut t = at_the_split(Mode::Party, 2);
    choose(&mut t, ANN, "Infirmary");
    for event in t.step.events.iter().chain(&t.campaign.log) {
        let text = format!("{event:?}");
        assert!(matches!(event, Event::Private { .. }) || !text.contains("Cramp"), "{text}");
    }
    let clue = &t.story().clues[0];
    assert!(t.story().items.contains(&clue.name) && t.story().carried().next().is_none());
    assert_eq!(
        [Some(HeroId(0)), Some(HeroId(1)), None].map(|hero| t.campaign.may_read(clue, hero)),
        [true, false, false]
    );
    let share = Action::Story(StoryAction::Share(None));
    assert_eq!(t.refusal(BOB, share.clone()), Refusal::NothingToShare);
    t.act(ANN, share);
    assert!(t.campaign.may_read(&t.story().clues[0], None));
}

#[test]
fn a_small_party_goes_round_again_but_keeps_a_visit_for_each() {
    let mut t = at_the_split(Mode::Party, 2);
    choose(&mut t, ANN, "Infirmary");
    choose(&mut t, ANN, "Ledgers");
    choose(&mut t, ANN, "Back");
    assert_eq!(t.refusal(ANN, t.choice("Yard")), Refusal::NoVisitsLeft);
    assert_eq!(t.awaited(), [BOB]);
    choose(&mut t, BOB, "Wait");
    assert_eq!(t.awaited(), [ANN]);
}

#[test]
fn a_lone_or_shared_hero_makes_the_visits_in_turn_and_in_the_open() {
    for mode in [Mode::Party, Mode::Shared] {
        let mut t = at_the_split(mode, 1);
        t.choose(ANN, "Infirmary");
        assert_eq!((t.title(), t.text(), t.labels().len()), ("Tuesday", vec![], 4));
        t.choose(ANN, "Ledgers");
        t.choose(ANN, "Back");
        t.choose(ANN, "Yard");
        t.roll(ANN, ATTACK, &[1, 1]);
        assert_eq!((t.title(), t.each("luck")), ("Inn", vec![8]));
        assert!(t.story().clues.iter().all(|clue| !clue.private));
    }
}

#[test]
fn one_heros_death_ends_only_their_branch_and_the_last_meeting_place_wins() {
    let mut t = at_the_split(Mode::Party, 3);
    choose(&mut t, ANN, "Yard");
    t.roll(ANN, ATTACK, &[6, 6, 1, 1]);
    assert!(t.campaign.is_running() && t.saw(|event| matches!(event, Event::WentMissing { .. })));
    choose(&mut t, BOB, "Cellar");
    t.roll(BOB, ROLL, &[6, 6]);
    choose(&mut t, CAT, "Infirmary");
    assert_eq!((t.title(), t.statuses()[0]), ("Cells", Status::Dead));
}

#[test]
fn an_absent_players_branch_opens_again_but_a_busy_ones_is_left_alone() {
    let mut t = at_the_split(Mode::Party, 3);
    choose(&mut t, BOB, "Ledgers");
    choose(&mut t, ANN, "Infirmary");
    t.now = DEADLINE - 1;
    choose(&mut t, CAT, "Cellar");
    t.now = DEADLINE;
    t.act(ANN, NUDGE);
    assert_eq!(
        (t.campaign.audiences(), t.labels()),
        (vec![Audience::Hero(HeroId(2))], vec!["Ledgers", "Yard", "Wait"])
    );

    let mut t = at_the_split(Mode::Party, 2);
    choose(&mut t, BOB, "Ledgers");
    t.act(BOB, Action::Seat(SeatAction::Leave));
    assert!(t.campaign.audiences().is_empty() && t.labels().contains(&"Ledgers"));
}

#[test]
fn undo_goes_back_into_a_branch_and_makes_its_old_buttons_stale() {
    let mut t = at_the_split(Mode::Party, 2);
    choose(&mut t, BOB, "Ledgers");
    let drawn_at = t.campaign.version;
    choose(&mut t, BOB, "Back");
    t.act(ANN, Action::Gm(GmAction::Undo(1)));
    assert_eq!(seen_by(&t, BOB).title(), "Ledgers");
    let press = |drawn_at| {
        let bob = player(BOB);
        let context =
            Context { drawn_at: Some(drawn_at), drawn_apart: true, ..Context::plain(t.book(), &bob) };
        t.campaign.play(&context, &seen_by(&t, BOB).choice("Back")).map(drop)
    };
    assert_eq!([press(drawn_at), press(t.campaign.version)], [Err(Refusal::Stale), Ok(())]);
}

#[test]
fn the_tables_buttons_are_not_a_branchs_choices() {
    let mut t = at_the_split(Mode::Party, 2);
    choose(&mut t, BOB, "Ledgers");
    let bob = player(BOB);
    let context = Context { drawn_at: Some(t.campaign.version), ..Context::plain(t.book(), &bob) };
    let pressed = t.campaign.play(&context, &t.choice("Yard")).map(drop);
    assert_eq!(pressed, Err(Rules::Elsewhere("Bob".into()).into()));
}

#[test]
fn roles_are_picked_once_or_dealt_and_are_unique_while_they_last() {
    let mut t = Table::start(Mode::Party, Some(parse(WEIGH_HOUSE)), 3);
    let pick = |index| Action::Story(StoryAction::PickRole(index));
    t.act(BOB, pick(0));
    assert_eq!(t.refusal(CAT, pick(0)), Refusal::RoleTaken("Pilot".into()));
    assert_eq!(t.refusal(BOB, pick(1)), Refusal::HasRole("Pilot".into()));
    t.choose(ANN, "Begin");
    t.act(CAT, pick(0));
    let roles = t.campaign.game.party.ids().map(|hero| t.story().role_of(hero).unwrap().as_str());
    assert_eq!(
        (roles.collect::<Vec<_>>(), t.each("missiles")),
        (vec!["Burglar", "Pilot", "Pilot"], vec![2, 3, 3])
    );
}

#[test]
fn a_roles_choice_is_its_own_whoever_leads() {
    let source = "# T\n`role Pilot`\n\n`role Burglar`\n## A\n- [Pick](#b) `as Burglar` `lose 2 stamina`\n- [Knock](#b)\n## B\n`end`";
    let source = source.replace("- [Knock](#b)", "- [Knock](#b)\n- [Shout](#b)");
    let mut t = Table::start(Mode::Party, Some(parse(&source)), 2);
    assert_eq!(t.labels(), ["Knock", "Shout"]);
    t.act(BOB, Action::Story(StoryAction::PickRole(1)));
    t.choose(ANN, "Pick");
    assert_eq!(t.title(), "A");
    t.choose(BOB, "Pick");
    assert_eq!((t.title(), t.each("stamina")), ("B", vec![18, 16]));
}

fn at_the_inn() -> Table {
    let mut t = at_the_split(Mode::Party, 3);
    for player in [ANN, BOB, CAT] {
        choose(&mut t, player, "Wait");
    }
    t
}

#[test]
fn a_paragraph_for_one_role_is_sealed_with_its_effects() {
    let t = at_the_inn();
    assert_eq!((t.text(), t.each("pills")), (vec!["Notes."], vec![4, 5, 4]));
    assert!(t.story().clues[0].private && t.story().whispers[0].to == HeroId(1));
    assert!(!t.saw(|event| matches!(event, Event::FoundClue { .. } | Event::Uncovered { .. })));
}

#[test]
fn a_secret_vote_waits_for_all_and_the_book_knows_who_chose_what() {
    let mut t = at_the_inn();
    t.choose(ANN, "Clerk");
    t.choose(CAT, "Clerk");
    assert!(t.title() == "Inn" && !t.saw(|event| matches!(event, Event::Voted { .. })));
    t.choose(BOB, "Landlord");
    assert!(t.saw(|event| matches!(event, Event::BallotsShown(ballots) if ballots.len() == 3)));
    assert_eq!(t.text(), ["The burglar did not.", "The pilot retires."]);
}

#[test]
fn a_held_vote_stays_open_until_its_deadline() {
    let mut t = Table::shared(FORK, 2);
    t.campaign.settings.hold_votes = true;
    t.choose(ANN, "Left");
    t.choose(BOB, "Left");
    assert_eq!(t.title(), "Here");
    t.now = DEADLINE;
    t.act(ANN, Action::Story(StoryAction::CloseVote));
    assert_eq!(t.title(), "Left");
}
