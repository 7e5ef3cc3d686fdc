//! What a playtest found. This is also the shape of its JSON.

use serde::Serialize;

use super::game::Log;
use super::table::{Footstep, Way};
use super::tactics::Nerve;
use crate::adventure::{Adventure, Ending, PassageId};
use crate::text::Name;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub title: Name,
    pub party: usize,
    pub seed: u64,
    /// For each player.
    pub games: u64,
    pub practice: u64,
    /// The [`Plan::practice`](super::Plan::practice), without which a game of practice or on the best route cannot be repeated.
    pub practice_asked: Option<u64>,
    pub careless: Record,
    pub first_timer: Record,
    pub best: Record,
    /// Those that the first-timer met, in the order of the book.
    pub fights: Vec<FightRecord>,
    /// In the first-timer's games.
    pub sharing: Sharing,
    pub unreached: Unreached,
    pub stuck: Vec<Stuck>,
    /// The commonest way in which the best player reached the book's best kind of ending.
    pub route: Option<Route>,
    /// How often the best player took each choice, for following the route when the dice fall otherwise.
    pub habits: Vec<Habit>,
}

/// Who played a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tester {
    Practice,
    Careless,
    FirstTimer,
    Best,
}

/// One player's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record {
    pub win: Rate,
    pub partial: Rate,
    pub defeat: Rate,
    pub by_skill: Vec<SkillRate>,
    pub endings: Vec<EndingCount>,
    /// Games lost in a passage that is not an ending.
    pub fallen: u64,
    pub stuck: u64,
    /// Games that went on too long, though they were not shown to be stuck.
    pub given_up: u64,
    pub deadliest: Vec<Danger>,
}

/// How one fight goes from its opening, if it is left to Auto and nobody flees. Costs are means.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FightRecord {
    #[serde(flatten)]
    pub place: Place,
    pub in_ships: bool,
    pub odds: Rate,
    /// The chance that some hero falls.
    pub fall: f64,
    /// STAMINA or SHIELDS for each hero, after any pills.
    pub health_lost: f64,
    /// These are for the whole party.
    pub pills: f64,
    pub missiles: f64,
    pub luck: f64,
}

/// Who presses what. Counts are means for a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sharing {
    /// For each seat, in the order of joining.
    pub decisions: Vec<f64>,
    /// The games in which every seat made within a third of the mean number of decisions.
    pub even: Rate,
    pub story_presses: f64,
    /// The share of those that decide nothing, and where most of them are.
    pub idle_share: f64,
    pub idle_places: Vec<IdlePlace>,
    pub roll_presses: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct IdlePlace {
    #[serde(flatten)]
    pub place: Place,
    pub presses: f64,
}

/// A share of some games, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rate {
    pub count: u64,
    pub games: u64,
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    pub fn new(count: u64, games: u64) -> Self {
        const Z: f64 = 1.959_964;
        let rate = count as f64 / games as f64;
        let weight = Z * Z / games as f64;
        let middle = (rate + weight / 2.0) / (1.0 + weight);
        let reach = (weight * (rate * (1.0 - rate) + weight / 4.0)).sqrt() / (1.0 + weight);
        Self {
            count,
            games,
            rate,
            low: (middle - reach).clamp(0.0, rate),
            high: (middle + reach).clamp(rate, 1.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SkillRate {
    /// For a party, the mean.
    pub skill: i32,
    pub win: Rate,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub passage: Name,
    pub anchor: String,
}

impl Place {
    pub(super) fn of(book: &Adventure, id: PassageId) -> Self {
        Self { passage: book[id].title.clone(), anchor: book[id].anchor.clone() }
    }
}

/// One choice of one passage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Branch {
    #[serde(flatten)]
    pub place: Place,
    /// Among all the passage's choices, from 0.
    pub index: u8,
    pub label: String,
    /// The anchor that it links to.
    pub to: String,
    /// What to type, for a hidden choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
}

impl Branch {
    pub(super) fn of(book: &Adventure, at: PassageId, index: u8) -> Self {
        let earlier = &book[at].choices[..index.into()];
        let choice = &book[at].choices[usize::from(index)];
        let is_caught = |answer: &&String| earlier.iter().any(|other| other.accepts(answer));
        let answer = choice.answers.iter().min_by_key(is_caught).cloned();
        Self {
            place: Place::of(book, at),
            index,
            label: choice.label.clone(),
            to: choice.link.clone(),
            answer,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EndingCount {
    #[serde(flatten)]
    pub place: Place,
    pub ending: Ending,
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Danger {
    #[serde(flatten)]
    pub place: Place,
    /// Games lost here.
    pub defeats: u64,
    /// Heroes killed here.
    pub deaths: u64,
    /// Games that came here.
    pub visitors: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Unreached {
    pub passages: Vec<Place>,
    pub endings: Vec<Place>,
    /// Only those of passages that were reached.
    pub choices: Vec<Branch>,
}

/// The games that got stuck in one passage for one reason, and an example.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stuck {
    #[serde(flatten)]
    pub place: Place,
    pub reason: String,
    pub games: u64,
    pub player: Tester,
    /// A playtest of one game with this seed, and the same party and practice, repeats it.
    pub seed: u64,
    pub items: Vec<Name>,
    /// Its last steps.
    pub after: Vec<RouteStep>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Route {
    pub seed: u64,
    pub steps: Vec<RouteStep>,
    pub ending: Place,
}

impl Route {
    pub(super) fn of(book: &Adventure, seed: u64, log: &Log) -> Self {
        Self { seed, steps: RouteStep::all(book, &log.trail), ending: Place::of(book, log.last) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum RouteStep {
    Choice(Branch),
    Fight {
        #[serde(flatten)]
        place: Place,
        fight: Nerve,
    },
}

impl RouteStep {
    pub(super) fn all(book: &Adventure, trail: &[Footstep]) -> Vec<Self> {
        let step = |&(at, way): &Footstep| match way {
            Way::Choice(index) => Self::Choice(Branch::of(book, at, index)),
            Way::Fight(fight) => Self::Fight { place: Place::of(book, at), fight },
        };
        trail.iter().map(step).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Habit {
    #[serde(flatten)]
    pub choice: Branch,
    pub taken: u64,
}
