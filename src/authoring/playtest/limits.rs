//! What a book's text alone says about games that go round and round.

use fixedbitset::FixedBitSet;

use crate::adventure::{Adventure, Challenge, Condition, Effect, HeroEffect, Passage, PassageId};
use crate::rules::sheet::Stat;

pub struct Limits {
    /// The passages from which some links lead to where a game can stop.
    can_stop: FixedBitSet,
    /// No price or condition names a larger number, so having more than this changes nothing.
    pub highest_number: i32,
}

/// Whether a game might stop here: at an ending, with no choice, or with nobody left.
fn may_stop(passage: &Passage) -> bool {
    let is_harm = |effect: &Effect| {
        matches!(
            effect,
            Effect::Hero(
                HeroEffect::Kill
                    | HeroEffect::Capture
                    | HeroEffect::LoseAll(Stat::Stamina)
                    | HeroEffect::Change { stat: Stat::Stamina, gain: false, .. }
            )
        )
    };
    passage.ending.is_some()
        || passage.choices.is_empty()
        || matches!(
            passage.challenge,
            Some(Challenge::Fight(_) | Challenge::Mission(_) | Challenge::Rest { .. })
        )
        || passage.consequences().any(|consequence| is_harm(&consequence.effect))
}

fn highest_number(passage: &Passage) -> i32 {
    let prices = passage.choices.iter().flat_map(|choice| &choice.prices).map(|price| price.amount);
    let of_choices = passage.choices.iter().flat_map(|choice| &choice.condition);
    let of_paragraphs = passage.paragraphs.iter().flat_map(|paragraph| &paragraph.condition);
    let bounds = of_choices
        .chain(of_paragraphs)
        .flat_map(Condition::atoms)
        .filter_map(|atom| if let Condition::Compare(_, _, bound) = atom { Some(*bound) } else { None });
    prices.chain(bounds).max().unwrap_or(0)
}

impl Limits {
    pub fn of(book: &Adventure) -> Self {
        let mut sources = vec![Vec::new(); book.passages.len()];
        for id in book.ids() {
            for target in book[id].choices.iter().filter_map(|choice| choice.target) {
                sources[target.index()].push(id);
            }
        }
        let mut can_stop = FixedBitSet::with_capacity(book.passages.len());
        let mut pending: Vec<PassageId> = book.ids().filter(|&id| may_stop(&book[id])).collect();
        while let Some(id) = pending.pop() {
            if !can_stop.put(id.index()) {
                pending.extend(&sources[id.index()]);
            }
        }
        Self { can_stop, highest_number: book.passages.iter().map(highest_number).max().unwrap_or(0) }
    }

    pub fn can_stop_after(&self, at: PassageId) -> bool {
        self.can_stop[at.index()]
    }
}
