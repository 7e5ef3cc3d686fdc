//! Routes that leave a party with no choice open.
//!
//! Each search goes depth first in its own seeded order, and takes only choices that are certainly open.

use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::outcomes::{follows, mark, results};
use super::subject::Subject;
use super::world::World;
use crate::adventure::{
    Adventure, Challenge, Choice, Effect, Finding, HeroEffect, Passage, PassageId, Trigger,
};
use crate::rules::Outcome;

const SEARCHES: usize = 48;
/// How often one search may take each choice. The high one lets a hero spend everything in a shop.
const REPEATS: [u8; 7] = [1, 1, 2, 1, 1, 12, 3];
/// Every so many searches, one is made by the largest party.
const PARTY_EVERY: usize = 4;
/// The work allowed to all searches together: a floor, and so much for each part of the book.
const BASE_WORK: usize = 50_000;
const WORK_A_PART: usize = 150;
/// The most for one search, which bounds its memory, and for all of them.
const MAX_SEARCH_WORK: usize = 1_000_000;
const MAX_WORK: usize = 8_000_000;
const ROUTE_SHOWN: usize = 6;

type Move<'a> = (Option<Outcome>, &'a Choice);

struct Stop<'a> {
    id: PassageId,
    /// The world as it was after the passage's text.
    checkpoint: usize,
    moves: Vec<Move<'a>>,
}

struct Search<'a, 'b> {
    subject: &'a Subject<'a>,
    heroes: usize,
    world: World<'a>,
    route: Vec<Stop<'a>>,
    reported: &'b mut FxHashSet<PassageId>,
    found: &'b mut Vec<Finding>,
}

/// Whether some game might be stranded here, for all that the passage alone shows.
fn may_strand(passage: &Passage) -> bool {
    let is_sure = |it: &&Choice| {
        it.condition.is_none() && it.prices.is_empty() && it.uses.is_none() && !it.once && it.role.is_none()
    };
    let has_way = |result| passage.choices.iter().filter(is_sure).any(|choice| follows(choice, result));
    passage.ending.is_none() && !results(passage).into_iter().all(has_way)
        || passage.consequences().any(|consequence| consequence.effect == Effect::Hero(HeroEffect::Capture))
}

fn parts(book: &Adventure) -> usize {
    let passages = book.passages.iter();
    book.mentions.len() + passages.map(|it| it.paragraphs.len() + it.choices.len()).sum::<usize>()
}

pub(super) fn check(subject: &Subject, found: &mut Vec<Finding>) {
    let book = subject.book;
    if !book.passages.iter().any(may_strand) {
        return;
    }
    let mut reported = FxHashSet::default();
    let mut work = MAX_WORK.min(BASE_WORK + WORK_A_PART * parts(book));
    for (number, repeats) in REPEATS.into_iter().cycle().take(SEARCHES).enumerate() {
        let heroes = if (number + 1).is_multiple_of(PARTY_EVERY) { *book.settings.party.end() } else { 1 };
        let world = World::new(book, heroes, number as u64);
        let mut search = Search { subject, heroes, world, route: Vec::new(), reported: &mut reported, found };
        search.run(repeats, work.min(MAX_SEARCH_WORK));
        work = work.saturating_sub(search.world.work);
        if work == 0 {
            break;
        }
    }
}

impl<'a> Search<'a, '_> {
    fn run(&mut self, repeats: u8, work: usize) {
        let book = self.subject.book;
        let mut taken = FxHashMap::<usize, u8>::default();
        self.arrive(PassageId(0), false);
        while self.world.work < work
            && let Some(stop) = self.route.last_mut()
        {
            let Stop { id: from, checkpoint, .. } = *stop;
            let Some((result, choice)) = stop.moves.pop() else {
                self.route.pop();
                continue;
            };
            let times = taken.entry(choice.at.start).or_default();
            if let Some(target) = choice.target
                && *times < repeats
            {
                *times += 1;
                self.world.rewind(checkpoint);
                self.face(from, result);
                self.world.take(choice);
                self.arrive(target, book.is_purchase(from, choice));
            }
        }
    }

    fn face(&mut self, id: PassageId, result: Option<Outcome>) {
        if let (Some(challenge), Some(outcome)) = (&self.subject.book[id].challenge, result) {
            self.world.face(challenge, outcome);
        }
    }

    fn arrive(&mut self, id: PassageId, stayed: bool) {
        let passage = &self.subject.book[id];
        if self.subject.is_garbled(id) || passage.ending.is_some() {
            return;
        } else if !stayed {
            self.world.enter(id);
        }
        let checkpoint = self.world.checkpoint();
        let mut moves = match self.world.anyone_free() {
            Some(true) => self.ways_on(id),
            Some(false) => self.ways_for_the_fallen(id),
            None => return,
        };
        moves.shuffle(&mut self.world.random);
        self.route.push(Stop { id, checkpoint, moves });
    }

    fn ways_on(&mut self, id: PassageId) -> Vec<Move<'a>> {
        let passage = &self.subject.book[id];
        let checkpoint = self.world.checkpoint();
        let mut moves = Vec::new();
        let needed = results(passage);
        let is_fight = matches!(passage.challenge, Some(Challenge::Fight(_)));
        let optional = if is_fight { &[Some(Outcome::Escaped), Some(Outcome::Lost)][..] } else { &[] };
        for result in needed.iter().chain(optional.iter().filter(|result| !needed.contains(result))).copied()
        {
            self.world.work += 1 + passage.choices.len();
            let offered = passage.choices.iter().filter(|choice| follows(choice, result));
            let waits = |choice: &Choice| needed.contains(&result) || choice.trigger.is_some();
            // An outcome with no choice at all is reported elsewhere.
            let only_lost = result.is_none() && passage.choices.iter().any(is_for_the_fallen);
            if !offered.clone().any(waits) && !only_lost {
                continue;
            }
            self.face(id, result);
            let mut stranded = self.world.anyone_free() == Some(true);
            for choice in offered {
                let open = self.world.is_open(choice);
                stranded &= open == Some(false);
                if open == Some(true) {
                    moves.push((result, choice));
                }
            }
            if stranded && !self.reported.contains(&id) {
                let after = result.filter(|&outcome| outcome != Outcome::Rested);
                let after = after.map_or_else(String::new, |it| format!(" after `{}`", mark(passage, it)));
                let message = format!("no choice is open{after} for {}", self.describe_route(id));
                let repair = "add a choice with no condition or price, and without `once`";
                self.report(id, Finding::error(&passage.at, message, repair));
            }
            self.world.rewind(checkpoint);
        }
        moves
    }

    fn ways_for_the_fallen(&mut self, id: PassageId) -> Vec<Move<'a>> {
        let passage = &self.subject.book[id];
        self.world.work += passage.choices.len();
        let lost = passage.choices.iter().filter(|choice| is_for_the_fallen(choice));
        if lost.clone().next().is_none()
            && self.world.has_captives() == Some(true)
            && !self.reported.contains(&id)
        {
            let message =
                format!("nobody is free, and so the game ends in defeat, for {}", self.describe_route(id));
            let repair = "add a choice marked `lost`, to a passage with an ending or with `free`";
            self.report(id, Finding::warning(&passage.at, message, repair));
        }
        lost.filter(|choice| self.world.is_open(choice) == Some(true)).map(|choice| (None, choice)).collect()
    }

    fn report(&mut self, id: PassageId, finding: Finding) {
        self.reported.insert(id);
        self.found.push(finding);
    }

    /// Who was stranded, and the end of their route.
    fn describe_route(&self, id: PassageId) -> String {
        let who =
            if self.heroes == 1 { "a lone hero".to_owned() } else { format!("a party of {}", self.heroes) };
        let hidden = self.route.len().saturating_sub(ROUTE_SHOWN);
        let stops = self.route[hidden..].iter().map(|stop| stop.id).chain([id]);
        let titles = stops.map(|id| self.subject.book[id].title.as_str());
        let gap = if hidden > 0 { "… → " } else { "" };
        let who = match self.world.roles() {
            [] => who,
            roles => format!("{who} ({})", roles.join(", ")),
        };
        format!("{who} whose route is {gap}{}", titles.collect::<Vec<_>>().join(" → "))
    }
}

fn is_for_the_fallen(choice: &Choice) -> bool {
    choice.trigger == Some(Trigger::Lost)
}
