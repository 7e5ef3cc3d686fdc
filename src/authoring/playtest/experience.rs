//! The first-timer's evenings, added up: the danger of each fight, and each seat's share of the play.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::evening::{Evening, Opening};
use super::report::{FightRecord, IdlePlace, Place, Rate, Sharing};
use crate::adventure::{Adventure, Challenge, PassageId};

const IDLE_PLACES_SHOWN: usize = 8;

#[derive(Default)]
struct FightSums {
    met: u64,
    won: u64,
    with_a_fall: u64,
    health_lost: f64,
    pills: f64,
    missiles: f64,
    luck: f64,
}

impl FightSums {
    fn add(&mut self, opening: &Opening) {
        self.met += 1;
        self.won += u64::from(opening.is_won);
        self.with_a_fall += u64::from(opening.has_a_fall);
        self.health_lost += opening.health_lost;
        self.pills += f64::from(opening.pills);
        self.missiles += f64::from(opening.missiles);
        self.luck += f64::from(opening.luck);
    }
}

#[derive(Default)]
pub struct Experience {
    games: u64,
    fights: BTreeMap<PassageId, FightSums>,
    decisions: Vec<u64>,
    even_games: u64,
    story_presses: u64,
    idle_presses: BTreeMap<PassageId, u64>,
    roll_presses: u64,
}

/// Whether every seat made within a third of the mean number of decisions.
fn is_even(decisions: &[u32]) -> bool {
    let total: u32 = decisions.iter().sum();
    decisions.iter().all(|&made| 3 * (made * decisions.len() as u32).abs_diff(total) <= total)
}

impl Experience {
    pub fn new(heroes: usize) -> Self {
        Self { decisions: vec![0; heroes], ..Self::default() }
    }

    pub fn count(&mut self, evening: &Evening) {
        self.games += 1;
        for opening in &evening.fights {
            self.fights.entry(opening.at).or_default().add(opening);
        }
        let decisions = &evening.decisions[..self.decisions.len()];
        for (total, &made) in self.decisions.iter_mut().zip(decisions) {
            *total += u64::from(made);
        }
        self.even_games += u64::from(is_even(decisions));
        self.story_presses += u64::from(evening.story_presses);
        self.roll_presses += u64::from(evening.roll_presses);
        for &at in &evening.idle_presses {
            *self.idle_presses.entry(at).or_default() += 1;
        }
    }

    pub fn fights(&self, book: &Adventure) -> Vec<FightRecord> {
        let record = |(&at, sums): (&PassageId, &FightSums)| {
            let met = sums.met as f64;
            let challenge = &book[at].challenge;
            FightRecord {
                place: Place::of(book, at),
                in_ships: matches!(challenge, Some(Challenge::Fight(battle)) if battle.kind.rules().is_aboard()),
                odds: Rate::new(sums.won, sums.met),
                fall: sums.with_a_fall as f64 / met,
                health_lost: sums.health_lost / met,
                pills: sums.pills / met,
                missiles: sums.missiles / met,
                luck: sums.luck / met,
            }
        };
        self.fights.iter().map(record).collect()
    }

    pub fn sharing(&self, book: &Adventure) -> Sharing {
        let in_a_game = |total: u64| total as f64 / self.games as f64;
        let idle: u64 = self.idle_presses.values().sum();
        let mut places: Vec<(&PassageId, &u64)> = self.idle_presses.iter().collect();
        places.sort_by_key(|&(_, presses)| Reverse(presses));
        places.truncate(IDLE_PLACES_SHOWN);
        let place = |(&at, &presses): (&PassageId, &u64)| IdlePlace {
            place: Place::of(book, at),
            presses: in_a_game(presses),
        };
        Sharing {
            decisions: self.decisions.iter().copied().map(in_a_game).collect(),
            even: Rate::new(self.even_games, self.games),
            story_presses: in_a_game(self.story_presses),
            idle_share: idle as f64 / self.story_presses.max(1) as f64,
            idle_places: places.into_iter().map(place).collect(),
            roll_presses: in_a_game(self.roll_presses),
        }
    }
}
