//! The odds of missions.

use cygni::odds;
use cygni::rules::mission::{Briefing, Mission, MissionKind};
use cygni::rules::possessions::{Holder, Holding};
use cygni::rules::{Activity, Dice, Move, Outcome, Party, Referee};

use crate::scene::{HERO, card, dice, hero, noise};

fn party(heroes: usize, cards: &[&str]) -> Party {
    let holdings = cards.iter().map(|name| Holding::new(card(name), Holder::Hero(HERO))).collect();
    let mut party = Party { heroes: vec![hero([8, 14, 8, 0]); heroes], holdings, ..Party::default() };
    party.heroes.iter_mut().for_each(|hero| hero.details.talent = MissionKind::Scavenge);
    party
}

fn passes(mut party: Party, mission: Mission, dice: &mut Dice) -> bool {
    let mut activity = Activity::Mission(mission);
    let mut referee = Referee { party: &mut party, dice, events: &mut Vec::new() };
    loop {
        if let Some(outcome) = activity.advance(&mut referee) {
            return outcome == Outcome::Passed;
        }
        let hero = activity.awaited(referee.party)[0];
        let jam = Move::Use(card("Scrambler"));
        let choice = match activity.current() {
            _ if referee.party.offered().is_some() => activity.plain_move(referee.party, hero),
            Activity::Fight(fight) => odds::heuristic_move(referee.party, fight, hero),
            Activity::Trial(search)
                if search.declared.is_empty() && activity.check(referee.party, hero, jam).is_ok() =>
            {
                jam
            }
            _ => Move::Roll,
        };
        activity.play(&mut referee, hero, choice).unwrap();
    }
}

#[test]
fn missions_succeed_as_often_as_the_odds_say() {
    const MISSIONS: u32 = 4000;
    let dice = &mut dice(1);
    for (party, kind, size, needs, declared) in [
        (party(1, &[]), MissionKind::StartRebellion, 6, 1, None),
        (party(3, &["Advisor Android"]), MissionKind::Diplomacy, 6, 2, None),
        (
            party(1, &["Norrocks", "Scrambler", "Antimatter Bomb"]),
            MissionKind::Sabotage,
            5,
            1,
            Some("Antimatter Bomb"),
        ),
    ] {
        let mut mission = Mission::new(Briefing { size, needs, ..Briefing::new(kind) }, HERO);
        mission.declared.extend(declared.map(card));
        let passed = (0..MISSIONS).filter(|_| passes(party.clone(), mission.clone(), dice)).count();
        let (share, odds) = (passed as f64 / f64::from(MISSIONS), odds::mission(&party, &mission));
        assert!(
            !odds.exact && (odds.win - share).abs() < noise(share, MISSIONS),
            "{odds:?} for {share}: {kind:?}"
        );
    }
}

#[test]
fn a_mission_of_one_die_is_exact() {
    let mission = Mission::new(Briefing { size: 1, ..Briefing::new(MissionKind::Assassination) }, HERO);
    let odds = odds::mission(&party(1, &["Norrocks"]), &mission);
    // Intelligence 3 gives three bonus dice, and any 6 among the four dice succeeds.
    let win = 1.0 - (5.0_f64 / 6.0).powi(4);
    assert!(odds.exact && (odds.win - win).abs() < 1e-12, "{odds:?} for {win}");
}

#[test]
fn a_missions_chance_never_falls_as_it_grows() {
    for heroes in 1..=6 {
        for needs in 1..=3 {
            let party = party(heroes, &[]);
            let chance = |size| {
                let briefing = Briefing { size, needs, ..Briefing::new(MissionKind::Diplomacy) };
                odds::mission(&party, &Mission::new(briefing, HERO)).win
            };
            assert!((1..6).all(|size| chance(size) < chance(size + 1)), "{heroes} heroes need {needs}");
        }
    }
}
