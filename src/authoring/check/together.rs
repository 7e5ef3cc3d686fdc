//! Splits that cannot come together again, and secret votes that are never held.

use rustc_hash::FxHashSet;

use super::subject::Subject;
use crate::adventure::{Adventure, Challenge, Condition, Finding, Passage, PassageId, Span};

/// The passages that a hero may play apart, from `split` up to any `regroup`. Those in `seen` are left out.
pub(super) fn branches(
    book: &Adventure,
    split: PassageId,
    seen: &mut FxHashSet<PassageId>,
) -> Vec<PassageId> {
    let mut branches = Vec::new();
    let mut pending = vec![split];
    while let Some(from) = pending.pop() {
        for target in book[from].choices.iter().filter_map(|choice| choice.target) {
            if !book[target].regroup && seen.insert(target) {
                branches.push(target);
                if book[target].split.is_none() {
                    pending.push(target);
                }
            }
        }
    }
    branches
}

/// Each split with its branches. A passage that several splits share is listed under the first.
pub(super) fn splits(book: &Adventure) -> Vec<(PassageId, Vec<PassageId>)> {
    let mut seen = FxHashSet::default();
    let splits = book.ids().filter(|&id| book[id].split.is_some());
    splits.map(|split| (split, branches(book, split, &mut seen))).collect()
}

pub(super) fn check(subject: &Subject, found: &mut Vec<Finding>) {
    check_splits(subject, found);
    check_votes(subject, found);
}

fn check_splits(subject: &Subject, found: &mut Vec<Finding>) {
    let book = subject.book;
    let mut regroups = FxHashSet::default();
    for (split, branches) in splits(book) {
        let title = &book[split].title;
        let links = branches.iter().chain([&split]).flat_map(|&id| &book[id].choices);
        let targets: Vec<PassageId> = links.filter_map(|choice| choice.target).collect();
        regroups.extend(targets.iter().copied().filter(|&target| book[target].regroup));
        if !subject.garbled.is_empty() {
            continue;
        }
        if book.first_regroup_from(split).is_none() {
            let message = format!("the branches of `{title}` never come together again");
            found.push(Finding::error(
                &book[split].at,
                message,
                "add `regroup` to the passage where they meet",
            ));
            continue;
        }
        for id in branches {
            let passage = &book[id];
            let what = if id == split {
                "its own split"
            } else if passage.split.is_some() {
                "another split"
            } else if passage.secret_vote {
                "a secret vote"
            } else if passage.ending.is_some() {
                "an ending"
            } else {
                continue;
            };
            let message = format!("a branch of `{title}` leads to {what}, while the party is apart");
            let repair = "link the branch to a `regroup` passage, and go on from there";
            found.push(Finding::error(&passage.at, message, repair));
        }
    }
    for id in book.ids().filter(|&id| book[id].regroup && !regroups.contains(&id)) {
        if subject.garbled.is_empty() {
            let repair = "add `split 3` to the passage where the party parts, or remove `regroup`";
            found.push(Finding::warning(&book[id].at, "no split leads to this `regroup`", repair));
        }
    }
}

/// Every condition of a passage, with where to report it.
fn conditions(passage: &Passage) -> impl Iterator<Item = (&Condition, &Span)> {
    let paragraphs = passage.paragraphs.iter().filter_map(|it| Some((it.condition.as_ref()?, &it.at)));
    let choices = passage.choices.iter().filter_map(|it| Some((it.condition.as_ref()?, &it.at)));
    let rows = if let Some(Challenge::Fight(battle)) = &passage.challenge { &battle.rows[..] } else { &[] };
    let foes = rows.iter().filter_map(|row| Some((row.condition.as_ref()?, &passage.challenge_at)));
    paragraphs.chain(choices).chain(foes)
}

fn check_votes(subject: &Subject, found: &mut Vec<Finding>) {
    let book = subject.book;
    let votes = book.passages.iter().filter(|passage| passage.secret_vote);
    for vote in votes.clone().filter(|vote| vote.choices.len() < 2) {
        found.push(Finding::warning(
            &vote.at,
            "this vote has nothing to choose between",
            "give it two choices or more",
        ));
    }
    if !subject.garbled.is_empty() {
        return;
    }
    let on_offer: FxHashSet<PassageId> =
        votes.flat_map(|vote| &vote.choices).filter_map(|it| it.target).collect();
    for (condition, at) in book.passages.iter().flat_map(conditions) {
        for atom in condition.atoms() {
            if let Condition::Chose(_, chosen) = atom
                && !on_offer.contains(chosen)
            {
                let message = format!("no secret vote has a choice that links to `{}`", book[*chosen].title);
                let repair = "name the passage that a choice of the `secret vote` links to";
                found.push(Finding::error(at, message, repair));
            }
        }
    }
}
