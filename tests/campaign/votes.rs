//! A shared hero, and parties that vote.

use cygni::campaign::{GmAction, SeatAction, StoryAction};
use cygni::rules::dice::Die;

use crate::table::*;

fn closing(t: &Table) -> Option<(VoteEnd, usize, usize)> {
    t.step.events.iter().find_map(|event| match event {
        Event::VoteClosed { end, votes, of, .. } => Some((*end, *votes, *of)),
        _ => None,
    })
}

#[test]
fn a_changed_vote_counts_once_and_an_outright_majority_closes_the_vote() {
    let mut t = Table::shared(FORK, 5);
    t.choose(ANN, "Left");
    t.choose(BOB, "Left");
    assert_eq!(t.refusal(BOB, t.choice("Left")), Refusal::NothingToChange);
    assert_eq!(t.options(BOB), [t.choice("Right"), t.choice("Home")]);
    t.choose(BOB, "Right");
    t.choose(CAT, "Right");
    assert_eq!((t.title(), t.awaited()), ("Here", vec![DAN, EVE]));
    t.choose(DAN, "Right");
    assert_eq!((t.title(), closing(&t)), ("Right", Some((VoteEnd::Majority, 3, 4))));
    assert_eq!((t.campaign.vote.ballots().len(), t.campaign.vote.closes()), (0, None));
}

#[test]
fn half_is_no_majority_and_the_vote_closes_when_all_have_voted() {
    let mut t = Table::shared(FORK, 4);
    for (voter, label) in [(ANN, "Left"), (BOB, "Left"), (CAT, "Right"), (DAN, "Home")] {
        assert_eq!(t.title(), "Here");
        t.choose(voter, label);
    }
    assert_eq!((t.title(), closing(&t)), ("Left", Some((VoteEnd::AllVoted, 2, 4))));
}

#[test]
fn a_tie_goes_to_a_visible_die() {
    for (face, title) in [(1, "Left"), (2, "Home")] {
        let mut t = Table::shared(FORK, 2);
        t.choose(ANN, "Home");
        t.roll(BOB, t.choice("Left"), &[face]);
        let shown = Some((vec!["Left".into(), "Home".into()], Die { sides: 2, face }));
        assert!(t.saw(|event| matches!(event, Event::VoteClosed { tie, .. } if *tie == shown)));
        assert_eq!(t.title(), title);
    }
}

#[test]
fn the_first_ballot_starts_a_deadline_that_the_clock_or_a_nudge_enforces() {
    let mut t = Table::shared(FORK, 3);
    t.now = 5000;
    assert_eq!(t.refusal(PlayerId(0), Action::Story(StoryAction::CloseVote)), Refusal::NobodyAwaited);
    t.choose(BOB, "Right");
    t.now += DEADLINE - 1;
    t.choose(BOB, "Left");
    assert_eq!(
        t.refusal(PlayerId(0), Action::Story(StoryAction::CloseVote)),
        Refusal::TooSoon(5000 + DEADLINE)
    );
    t.now += 1;
    for (by, action) in
        [(PlayerId(0), Action::Story(StoryAction::CloseVote)), (BOB, Action::Seat(SeatAction::Nudge))]
    {
        let mut t = t.clone();
        t.act(by, action);
        assert_eq!((t.title(), closing(&t)), ("Left", Some((VoteEnd::Deadline, 1, 1))));
    }
}

#[test]
fn a_new_deadline_applies_to_the_open_vote() {
    let mut t = Table::shared(FORK, 3);
    t.choose(BOB, "Left");
    t.configure(SettingsChange { deadline: Some("2 days".into()), ..SettingsChange::default() });
    assert_eq!(t.campaign.vote.closes(), Some(2 * 86_400));
}

#[test]
fn whoever_misses_two_votes_is_no_longer_waited_for() {
    let mut t = Table::shared(FORK, 2);
    for _ in 0..2 {
        t.choose(BOB, "Left");
        t.now += DEADLINE;
        // The clock may run in anyone's name without that counting as their return.
        t.act(ANN, Action::Story(StoryAction::CloseVote));
        t.choose(BOB, "Back");
    }
    t.choose(BOB, "Right");
    assert_eq!((t.title(), t.campaign.habits(ANN).away), ("Right", true));
}

#[test]
fn a_vote_closes_when_the_last_silent_player_goes_and_a_leavers_ballot_goes_with_them() {
    let mut t = Table::shared(FORK, 3);
    t.choose(CAT, "Right");
    t.choose(ANN, "Left");
    t.act(CAT, Action::Seat(SeatAction::Leave));
    assert_eq!(t.title(), "Here");
    t.act(BOB, Action::Seat(SeatAction::Away(true)));
    assert_eq!((t.title(), closing(&t)), ("Left", Some((VoteEnd::AllVoted, 1, 1))));
}

#[test]
fn a_ballot_for_what_can_no_longer_be_afforded_is_dropped() {
    let mut t = Table::shared("- [Bribe](#left) `pay 5000`\n- [Right](#right)\n- [Home](#home)", 3);
    t.choose(BOB, "Bribe");
    t.act(ANN, adjust("kopecks", -1, ANN));
    assert_eq!((t.awaited(), t.campaign.vote.closes()), (vec![ANN, BOB, CAT], None));
}

#[test]
fn a_shared_heros_purchases_are_voted_on() {
    let mut t = Table::shared("`shop`\n\n- [Pill](#here) `pay 900` `gain 1 pill`\n- [Leave](#left)", 3);
    t.choose(BOB, "Pill");
    assert_eq!(t.each("pills"), [4]);
    t.choose(CAT, "Pill");
    assert_eq!((t.each("pills"), t.awaited()), (vec![5], vec![ANN, BOB, CAT]));
}

#[test]
fn a_party_can_be_set_to_vote_and_its_lead_hero_still_pays() {
    let mut t = Table::at("- [Bribe](#left) `pay 500`\n- [Right](#right)", 3);
    t.configure(SettingsChange { vote: Some(true), ..SettingsChange::default() });
    t.choose(BOB, "Bribe");
    t.act(ANN, Action::Gm(GmAction::ActFor { player: CAT, action: None }));
    assert_eq!((t.lead(), t.awaited()), (ANN, vec![ANN]));
    t.choose(CAT, "Bribe");
    assert_eq!((t.title(), t.each("kopecks")), ("Left", vec![4500, 5000, 5000]));
}

#[test]
fn the_driver_alone_rolls_and_takes_pills_and_rotates_at_each_challenge() {
    let mut t = Table::shared("`lose 1 stamina` `test skill`\n\n- [Again](#here)", 3);
    for (driver, other, name) in [(BOB, CAT, "Bob"), (CAT, ANN, "Cat"), (ANN, BOB, "Ann")] {
        assert_eq!(t.awaited(), [driver]);
        assert_eq!(
            [t.refusal(other, ROLL), t.refusal(other, PILL)],
            [0; 2].map(|_| Refusal::NotDriver(name.into()))
        );
        t.roll(driver, ROLL, &[1, 1]);
        t.choose(other, "Again");
    }
}

#[test]
fn the_wheel_passes_from_a_driver_who_goes_and_to_whoever_nudges_a_silent_one() {
    let mut t = Table::shared(GUARD, 5);
    t.act(ANN, Action::Story(StoryAction::Begin));
    t.act(BOB, Action::Seat(SeatAction::Leave));
    assert_eq!(t.awaited(), [CAT]);
    t.act(CAT, Action::Seat(SeatAction::Away(true)));
    assert_eq!(t.awaited(), [DAN]);
    t.now += DEADLINE;
    t.act(ANN, Action::Seat(SeatAction::Nudge));
    assert_eq!(t.awaited(), [ANN]);
}
