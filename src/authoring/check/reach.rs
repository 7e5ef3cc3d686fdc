//! What no party can ever reach.
//!
//! Nothing gained is counted as lost again, and a condition that is not about something gained is
//! counted as met. Each condition is wired once to the facts that it waits for, so nothing is read twice.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::regions::Regions;
use super::subject::Subject;
use super::together;
use crate::adventure::{
    Adventure, Choice, Condition, Consequence, Effect, Finding, Memory, PassageId, Quantity, StoryEffect,
};

/// Past this many, facts share bits, which can only open more doors.
const MAX_BITS: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact<'a> {
    Named(Memory, &'a str),
    Visited(PassageId),
}

impl<'a> Fact<'a> {
    fn given_by(consequence: &'a Consequence) -> Option<Self> {
        let Effect::Story(effect) = &consequence.effect else { return None };
        match effect {
            StoryEffect::Gain(item) => Some(Self::Named(Memory::Item, item)),
            StoryEffect::Set(flag) => Some(Self::Named(Memory::Flag, flag)),
            StoryEffect::Add(counter, 1..) => Some(Self::Named(Memory::Counter, counter)),
            StoryEffect::At(place) => Some(Self::Named(Memory::Place, place)),
            StoryEffect::Lose(_) | StoryEffect::Clear(_) | StoryEffect::Add(_, ..=0) => None,
        }
    }

    fn needed_by(condition: &'a Condition) -> Option<Self> {
        match condition {
            Condition::Has(item) | Condition::EverHad(item) => Some(Self::Named(Memory::Item, item)),
            Condition::Flag(flag) => Some(Self::Named(Memory::Flag, flag)),
            Condition::Compare(Quantity::Counter(counter), comparison, bound)
                if !comparison.holds(0, *bound) =>
            {
                Some(Self::Named(Memory::Counter, counter))
            }
            Condition::At(place) => Some(Self::Named(Memory::Place, place)),
            Condition::Visited(id) => Some(Self::Visited(*id)),
            _ => None,
        }
    }
}

pub(super) struct Reach {
    pub passages: Vec<bool>,
    /// The choices that may open, by where they stand in the text.
    choices: FxHashSet<usize>,
}

impl Reach {
    pub fn opens(&self, choice: &Choice) -> bool {
        self.choices.contains(&choice.at.start)
    }
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Enter(PassageId),
    Read(&'a [Consequence]),
    Take(PassageId, &'a Choice),
    Signal(usize),
}

/// Takes a step once it has had enough signals.
struct Gate<'a> {
    awaited: usize,
    then: Step<'a>,
}

/// The spread of the party through one region at a time.
struct Search<'a> {
    subject: &'a Subject<'a>,
    regions: &'a Regions,
    bits: FxHashMap<Fact<'a>, usize>,
    /// The most that each counter can come to.
    ceilings: FxHashMap<&'a str, i32>,
    reach: Reach,
    known: FixedBitSet,
    steps: Vec<Step<'a>>,
    gates: Vec<Gate<'a>>,
    waiting: FxHashMap<usize, Vec<usize>>,
    exits: Vec<&'a Choice>,
}

/// A bit for each fact that is both asked about and given. `names` reports those that are never given.
fn number_facts(book: &Adventure) -> FxHashMap<Fact<'_>, usize> {
    let facts = |gives: bool| {
        book.mentions.iter().filter(move |it| it.gives == gives).map(|it| Fact::Named(it.kind, &it.name))
    };
    let given: FxHashSet<Fact> = facts(true).collect();
    let visits = book.ids().filter(|&id| book[id].watched).map(Fact::Visited);
    let mut bits = FxHashMap::default();
    for fact in facts(false).filter(|fact| given.contains(fact)).chain(visits) {
        let next = bits.len() % MAX_BITS;
        bits.entry(fact).or_insert(next);
    }
    bits
}

fn ceilings<'a>(book: &'a Adventure, regions: &Regions) -> FxHashMap<&'a str, i32> {
    let mut ceilings = FxHashMap::<&str, i32>::default();
    for consequence in book.settings.roles.iter().flat_map(|role| &role.consequences) {
        if let Effect::Story(StoryEffect::Add(counter, 1..)) = &consequence.effect {
            ceilings.insert(counter, i32::MAX);
        }
    }
    for id in book.ids() {
        let passage = &book[id];
        let revisited = passage.choices.iter().any(|choice| regions.keeps(id, choice));
        let read = passage.paragraphs.iter().map(|paragraph| (&paragraph.consequences, revisited));
        let taken = passage.choices.iter().map(|it| (&it.consequences, !it.once && regions.keeps(id, it)));
        for (consequences, repeats) in read.chain(taken) {
            for consequence in consequences {
                if let Effect::Story(StoryEffect::Add(counter, by @ 1..)) = &consequence.effect {
                    let ceiling = ceilings.entry(counter).or_default();
                    *ceiling = ceiling.saturating_add(if repeats { i32::MAX } else { *by });
                }
            }
        }
    }
    ceilings
}

impl<'a> Search<'a> {
    fn run(&mut self) {
        let mut entries: Vec<Option<FixedBitSet>> = vec![None; self.regions.members.len()];
        let mut entered = vec![false; self.reach.passages.len()];
        let nothing = self.known.clone();
        entered[0] = true;
        let mut start = nothing.clone();
        let of_roles = self.subject.book.settings.roles.iter().flat_map(|role| &role.consequences);
        start.extend(of_roles.filter_map(|consequence| self.bit(Fact::given_by(consequence))));
        entries[self.regions.of[0]] = Some(start);
        for (region, members) in self.regions.members.iter().enumerate() {
            let Some(known) = entries[region].take() else { continue };
            self.known = known;
            self.steps.extend(members.iter().filter(|id| entered[id.index()]).map(|&id| Step::Enter(id)));
            while let Some(step) = self.steps.pop() {
                self.take(step);
            }
            self.waiting = FxHashMap::default();
            self.gates.clear();
            for choice in std::mem::take(&mut self.exits) {
                let Some(target) = choice.target else { continue };
                entered[target.index()] = true;
                let entry = entries[self.regions.of[target.index()]].get_or_insert_with(|| nothing.clone());
                entry.union_with(&self.known);
                entry.extend(
                    choice
                        .consequences
                        .iter()
                        .filter_map(|consequence| self.bit(Fact::given_by(consequence))),
                );
            }
        }
    }

    fn bit(&self, fact: Option<Fact<'a>>) -> Option<usize> {
        self.bits.get(&fact?).copied()
    }

    fn take(&mut self, step: Step<'a>) {
        match step {
            Step::Enter(id) if !self.reach.passages[id.index()] => self.enter(id),
            Step::Enter(_) => {}
            Step::Read(consequences) => {
                consequences.iter().for_each(|consequence| self.learn(self.bit(Fact::given_by(consequence))))
            }
            Step::Take(from, choice) => {
                self.reach.choices.insert(choice.at.start);
                match choice.target {
                    Some(target) if self.regions.keeps(from, choice) => {
                        self.steps.extend([Step::Enter(target), Step::Read(&choice.consequences)])
                    }
                    _ => {
                        self.exits.push(choice);
                        // The link that ends a branch takes its effects back to the split.
                        if choice.target.is_some_and(|target| self.subject.book[target].regroup) {
                            self.steps.push(Step::Read(&choice.consequences));
                        }
                    }
                }
            }
            Step::Signal(gate) => {
                let gate = &mut self.gates[gate];
                if gate.awaited == 1 {
                    self.steps.push(gate.then);
                }
                gate.awaited = gate.awaited.saturating_sub(1);
            }
        }
    }

    fn enter(&mut self, id: PassageId) {
        self.reach.passages[id.index()] = true;
        self.learn(self.bit(Some(Fact::Visited(id))));
        if self.subject.is_garbled(id) {
            self.known.insert_range(..);
            self.steps.extend(std::mem::take(&mut self.waiting).into_values().flatten().map(Step::Signal));
        }
        let passage = &self.subject.book[id];
        let paragraphs = passage.paragraphs.iter().map(|it| (&it.condition, Step::Read(&it.consequences)));
        let choices = passage.choices.iter().map(|it| (&it.condition, Step::Take(id, it)));
        for (condition, step) in paragraphs.chain(choices) {
            match condition {
                Some(condition) => self.wire(condition, step),
                None => self.steps.push(step),
            }
        }
    }

    fn learn(&mut self, bit: Option<usize>) {
        if let Some(bit) = bit
            && !self.known.put(bit)
        {
            self.steps.extend(self.waiting.remove(&bit).into_iter().flatten().map(Step::Signal));
        }
    }

    fn gate(&mut self, awaited: usize, then: Step<'a>) -> usize {
        self.gates.push(Gate { awaited, then });
        self.gates.len() - 1
    }

    fn wire(&mut self, condition: &'a Condition, then: Step<'a>) {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                let awaited = if matches!(condition, Condition::All(_)) { parts.len() } else { 1 };
                let gate = self.gate(awaited, then);
                parts.iter().for_each(|part| self.wire(part, Step::Signal(gate)));
            }
            _ if self.out_of_range(condition).is_some() => {}
            _ => match self.bit(Fact::needed_by(condition)).filter(|&bit| !self.known[bit]) {
                Some(bit) => {
                    let gate = self.gate(1, then);
                    self.waiting.entry(bit).or_default().push(gate);
                }
                None => self.steps.push(then),
            },
        }
    }

    /// Why no value of a counter meets a condition, if none does.
    fn out_of_range(&self, condition: &Condition) -> Option<String> {
        let Condition::Compare(Quantity::Counter(counter), comparison, bound) = condition else {
            return None;
        };
        let ceiling = *self.ceilings.get(counter.as_str())?;
        let met = [0, ceiling.min(*bound), ceiling].into_iter().any(|value| comparison.holds(value, *bound));
        (!met).then(|| format!("`{counter}` stays between 0 and {}", ceiling.min(bound.saturating_add(1))))
    }

    /// What a condition that is never met is waiting for.
    fn obstacle(&self, condition: &'a Condition) -> String {
        let atoms = condition.atoms();
        let mut wanted: Vec<String> = Vec::new();
        for fact in atoms.iter().filter_map(|atom| Fact::needed_by(atom)).take(3) {
            wanted.push(match fact {
                Fact::Named(_, name) => format!("`{name}`"),
                Fact::Visited(id) => format!("a visit to `{}`", self.subject.book[id].title),
            });
        }
        let range = atoms.iter().find_map(|atom| self.out_of_range(atom));
        range.unwrap_or_else(|| format!("no route arrives with what it needs ({})", wanted.join(", ")))
    }
}

pub(super) fn check(subject: &Subject, found: &mut Vec<Finding>) -> Reach {
    let book = subject.book;
    // A hero comes back to a split with whatever they found in a branch.
    let regions = Regions::with_returns(book, |_, _| true, &together::splits(book));
    let bits = number_facts(book);
    // Players of a manual book write on their own sheets, and an unread directive may add to any counter.
    let trusted = !book.settings.manual && subject.garbled.is_empty();
    let mut search = Search {
        subject,
        regions: &regions,
        known: FixedBitSet::with_capacity(bits.len().min(MAX_BITS)),
        bits: if book.settings.manual { FxHashMap::default() } else { bits },
        ceilings: if trusted { ceilings(book, &regions) } else { FxHashMap::default() },
        reach: Reach { passages: vec![false; book.passages.len()], choices: FxHashSet::default() },
        steps: Vec::new(),
        gates: Vec::new(),
        waiting: FxHashMap::default(),
        exits: Vec::new(),
    };
    if !book.passages.is_empty() {
        search.run();
    }
    let reached = |id: PassageId| search.reach.passages[id.index()];
    let mut linked = vec![false; book.passages.len()];
    for (id, choice) in book.ids().flat_map(|id| book[id].choices.iter().map(move |choice| (id, choice))) {
        if let Some(target) = choice.target.filter(|&target| target != id) {
            linked[target.index()] = true;
        }
        if let Some(condition) = &choice.condition
            && reached(id)
            && !search.reach.opens(choice)
        {
            let finding = if choice.target.is_none_or(reached) { Finding::warning } else { Finding::error };
            let message = format!("this choice never opens: {}", search.obstacle(condition));
            found.push(finding(
                &choice.at,
                message,
                "give what it needs on the way here, or change the condition",
            ));
        }
    }
    // A second passage under one heading has been reported already.
    for id in book.ids().filter(|&id| !reached(id) && book.find(&book[id].anchor) == Some(id)) {
        let passage = &book[id];
        let why = if linked[id.index()] {
            "no choice that leads to it can be taken"
        } else {
            "nothing links to it"
        };
        let message = format!("`{}` is unreachable: {why}", passage.title);
        let repair = format!("add a choice such as `- [Go on](#{})`, or remove the passage", passage.anchor);
        found.push(Finding::error(&passage.at, message, repair));
    }
    search.reach
}
