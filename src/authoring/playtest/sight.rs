//! What the learner looks at in each passage: the party's strength, and what the pages ahead will ask about.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::game::Game;
use crate::adventure::{Adventure, Challenge, Condition, Passage, PassageId, Quantity};
use crate::rules::sheet::Hero;
use crate::text::Name;

/// How far ahead to look, in passages, and how many facts to keep, nearest first.
const HORIZON: usize = 400;
const MAX_FACTS: usize = u128::BITS as usize;
/// Counters are read in these units, up to this many.
const COUNTER_UNIT: f32 = 3.0;
const COUNTER_UNITS: f32 = 4.0;

/// A part of a sheet that decides games, and a value that counts as a lot.
type Strength = (fn(&Hero) -> i32, i32);

const STRENGTHS: [Strength; 8] = [
    (|hero| hero.skill.now, 4),
    (|hero| hero.stamina.now, 12),
    (|hero| hero.luck.now, 6),
    (|hero| hero.weapons.now, 5),
    (|hero| hero.shields.now, 5),
    (|hero| hero.pills, 4),
    (|hero| hero.missiles, 3),
    (|hero| hero.kopecks, 6_000),
];
const MOST_STRENGTH: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Fact<'a> {
    Holds(&'a Condition),
    Count(&'a Name),
    Taken(PassageId, u8),
}

/// The facts that matter from one passage on.
pub struct Outlook<'a> {
    facts: Vec<Fact<'a>>,
}

/// One moment, as the learner sees it.
pub struct Sight {
    /// Each changes by about 1 when it changes enough to matter.
    pub readings: Vec<f32>,
    /// Which of the facts hold.
    pub facts: u128,
}

impl<'a> Outlook<'a> {
    /// The outlook of every passage in which there can be a decision.
    pub fn of_all(book: &'a Adventure) -> Vec<Self> {
        let asked: Vec<_> = book.ids().map(|id| asked_in(id, &book[id])).collect();
        let decides = |id| book[id].choices.len() > 1;
        book.ids()
            .map(|id| if decides(id) { Self::ahead(book, &asked, id) } else { Self { facts: Vec::new() } })
            .collect()
    }

    fn ahead(book: &Adventure, asked: &[Vec<Fact<'a>>], start: PassageId) -> Self {
        let mut facts = Vec::new();
        let mut queue = VecDeque::from([start]);
        let mut queued = FixedBitSet::with_capacity(asked.len());
        queued.insert(start.index());
        for _ in 0..HORIZON {
            let Some(id) = queue.pop_front() else { break };
            for fact in &asked[id.index()] {
                if facts.len() < MAX_FACTS && !facts.contains(fact) {
                    facts.push(*fact);
                }
            }
            let targets = book[id].choices.iter().filter_map(|choice| choice.target);
            queue.extend(targets.filter(|target| !queued.put(target.index())));
        }
        Self { facts }
    }

    /// How many readings a sight has.
    pub fn width(&self) -> usize {
        self.facts.len() + STRENGTHS.len() + 2
    }

    pub fn see(&self, game: &Game) -> Sight {
        let state = &game.campaign().game;
        let party = game.party();
        let story = &state.story;
        let mut sight = Sight { readings: Vec::with_capacity(self.width()), facts: 0 };
        for (place, fact) in self.facts.iter().enumerate() {
            let reading = match *fact {
                Fact::Holds(Condition::Has(item)) => game.items.contains(item).into(),
                Fact::Holds(condition) => state.holds(condition, state.scene.lead()).into(),
                Fact::Taken(passage, index) => story.taken.contains(&(passage, index)).into(),
                Fact::Count(name) => {
                    (story.counters.get(name).copied().unwrap_or(0) as f32 / COUNTER_UNIT).min(COUNTER_UNITS)
                }
            };
            sight.facts |= u128::from(reading > 0.0) << place;
            sight.readings.push(reading);
        }
        let measure =
            |hero, (read, lot): Strength| (read(&party[hero]) as f32 / lot as f32).min(MOST_STRENGTH);
        // A hero in a branch is the whole party there.
        let heroes = if game.campaign().focus().is_some() { 1.0 } else { party.heroes.len() as f32 };
        let mean = |strength| party.active().map(|hero| measure(hero, strength)).sum::<f32>() / heroes;
        let means = STRENGTHS.map(mean);
        sight.readings.extend(means);
        // Tests and wounds fall on the lead hero, who may be better or worse off than the rest.
        sight
            .readings
            .extend([0, 1].map(|place| measure(state.scene.lead(), STRENGTHS[place]) - means[place]));
        sight
    }
}

/// What a passage's choices, effects and foes depend on. A condition that only changes the prose is left out.
fn asked_in(id: PassageId, passage: &Passage) -> Vec<Fact<'_>> {
    let mut conditions: Vec<_> = passage.choices.iter().flat_map(|choice| &choice.condition).collect();
    let paragraphs = &passage.paragraphs;
    let has_fallback =
        paragraphs.iter().any(|paragraph| paragraph.otherwise && !paragraph.consequences.is_empty());
    let telling = paragraphs.iter().filter(|paragraph| has_fallback || !paragraph.consequences.is_empty());
    conditions.extend(telling.flat_map(|paragraph| &paragraph.condition));
    if let Some(Challenge::Fight(battle)) = &passage.challenge {
        conditions.extend(battle.rows.iter().flat_map(|row| &row.condition));
    }
    let once = (0..=u8::MAX).zip(&passage.choices).filter(|(_, choice)| choice.once);
    let mut facts: Vec<_> = once.map(|(index, _)| Fact::Taken(id, index)).collect();
    while let Some(condition) = conditions.pop() {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => conditions.extend(parts),
            Condition::Not(inner) => conditions.push(inner),
            Condition::Compare(Quantity::Counter(name), ..) => {
                facts.extend([Fact::Count(name), Fact::Holds(condition)]);
            }
            _ => facts.push(Fact::Holds(condition)),
        }
    }
    facts
}
