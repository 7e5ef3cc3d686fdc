//! Loops that cannot be left, and loops that pay for ever.

use rustc_hash::FxHashSet;

use super::outcomes::{concludes, is_fatal};
use super::reach::Reach;
use super::{Regions, Subject};
use crate::adventure::{
    Adventure, CardEffect, Challenge, Choice, Condition, Consequence, Effect, Finding, HeroEffect, PassageId,
    StoryEffect, Trigger,
};
use crate::rules::sheet::Stat;
use crate::rules::trial::Test;

const TITLES_LISTED: usize = 5;

pub(super) fn check(subject: &Subject, reach: &Reach, found: &mut Vec<Finding>) {
    traps(subject, reach, found);
    fountains(subject, reach, found);
}

fn titles(book: &Adventure, ids: &[PassageId]) -> String {
    let listed: Vec<_> = ids.iter().take(TITLES_LISTED).map(|&id| format!("`{}`", book[id].title)).collect();
    match ids.len() - listed.len() {
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}

fn traps(subject: &Subject, reach: &Reach, found: &mut Vec<Finding>) {
    let book = subject.book;
    let regions = Regions::new(book, |_, choice| reach.opens(choice));
    let open = |id: PassageId| book[id].choices.iter().filter(|choice| reach.opens(choice));
    let is_exit = |id: PassageId| {
        subject.is_garbled(id)
            || concludes(book, &book[id])
            || book[id].consequences().any(|consequence| {
                is_fatal(consequence) || consequence.effect == Effect::Hero(HeroEffect::Capture)
            })
            || open(id).any(|choice| !regions.keeps(id, choice))
    };
    for members in &regions.members {
        if open(members[0]).next().is_some() && !members.iter().copied().any(is_exit) {
            let message = format!("no ending can be reached from the loop of {}", titles(book, members));
            found.push(Finding::error(&book[members[0]].at, message, "add a choice that leads out of it"));
        }
    }
}

fn is_cost(consequence: &Consequence) -> bool {
    matches!(
        consequence.effect,
        Effect::Hero(HeroEffect::Change { gain: false, .. })
            | Effect::Hero(HeroEffect::LoseAll(_))
            | Effect::Hero(HeroEffect::Kill)
            | Effect::Hero(HeroEffect::Capture)
            | Effect::Card(CardEffect::Discard(_))
            | Effect::Card(CardEffect::Damage(_))
    )
}

/// Whether a condition, once met, stays met.
fn lasts(condition: &Condition, taken_away: &FxHashSet<&str>) -> bool {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().all(|part| lasts(part, taken_away)),
        Condition::Has(name) | Condition::Flag(name) => !taken_away.contains(name.as_str()),
        other => matches!(other, Condition::EverHad(_) | Condition::Visited(_)),
    }
}

/// Whether a choice gives back more than each of its prices.
fn pays_for_itself(choice: &Choice) -> bool {
    choice.prices.iter().all(|price| {
        choice.consequences.iter().any(|consequence| {
            matches!(&consequence.effect, Effect::Hero(HeroEffect::Change { stat, amount, gain: true, .. })
                if *stat == price.stat && i32::from(amount.dice) + amount.plus > price.amount)
        })
    })
}

/// Whether an effect is worth repeating. Healing is not, in a loop that also wears the hero down.
fn is_prize(book: &Adventure, consequence: &Consequence, wearing: bool) -> bool {
    match &consequence.effect {
        Effect::Hero(HeroEffect::Draw(_))
        | Effect::Hero(HeroEffect::Change { gain: true, initial: true, .. }) => true,
        Effect::Hero(HeroEffect::Change { stat: Stat::Own(name), gain: true, .. }) => {
            // A book's own score may be something bad, such as fear.
            book.settings.own.iter().any(|own| own.name == *name && !own.capped)
        }
        Effect::Hero(HeroEffect::Change {
            stat: Stat::Kopecks | Stat::Pills | Stat::Missiles,
            gain: true,
            ..
        }) => true,
        Effect::Hero(HeroEffect::Restore(Stat::Own(_))) => false,
        Effect::Hero(HeroEffect::Change { gain: true, .. }) | Effect::Hero(HeroEffect::Restore(_)) => {
            !wearing
        }
        _ => false,
    }
}

/// Looks for prizes on loops that cost nothing and that nothing closes.
fn fountains(subject: &Subject, reach: &Reach, found: &mut Vec<Finding>) {
    let book = subject.book;
    let effects = book
        .passages
        .iter()
        .flat_map(|passage| passage.consequences())
        .map(|consequence| &consequence.effect);
    let taken_away: FxHashSet<&str> = effects
        .filter_map(|effect| match effect {
            Effect::Story(StoryEffect::Lose(name)) | Effect::Story(StoryEffect::Clear(name)) => {
                Some(name.as_str())
            }
            _ => None,
        })
        .collect();
    let read = |id: PassageId| book[id].paragraphs.iter();
    let tolls: Vec<bool> =
        book.ids().map(|id| read(id).flat_map(|it| &it.consequences).any(is_cost)).collect();
    let is_free = |id: PassageId, choice: &Choice| {
        reach.opens(choice)
            && !subject.is_garbled(id)
            && book[id].ending.is_none()
            && (book.is_purchase(id, choice) || choice.target.is_some_and(|target| !tolls[target.index()]))
            && !(choice.once || choice.uses.is_some() || choice.trigger == Some(Trigger::Lost))
            && choice.condition.iter().all(|condition| lasts(condition, &taken_away))
            && !choice.consequences.iter().any(is_cost)
            && pays_for_itself(choice)
    };
    let regions = Regions::new(book, is_free);
    for members in &regions.members {
        let wearing = members.iter().any(|&id| {
            use Challenge::{Fight, Mission};
            matches!(
                book[id].challenge,
                Some(Fight(_) | Mission(_) | Challenge::Test { test: Test::Luck, .. })
            )
        });
        for &id in members {
            let round = book[id].choices.iter().filter(|it| regions.keeps(id, it) && is_free(id, it));
            let reentered = round.clone().any(|choice| !book.is_purchase(id, choice));
            let always = read(id).filter(|paragraph| reentered && !paragraph.is_conditional());
            let consequences =
                always.flat_map(|it| &it.consequences).chain(round.flat_map(|it| &it.consequences));
            found.extend(consequences.filter(|consequence| is_prize(book, consequence, wearing)).map(
                |consequence| {
                    let message =
                        format!("this can be had for ever, by going round {}", titles(book, members));
                    Finding::warning(
                        &consequence.at,
                        message,
                        "mark a choice on the way `once`, or give it a price",
                    )
                },
            ));
        }
    }
}
