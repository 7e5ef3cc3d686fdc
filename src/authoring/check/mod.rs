//! Finds the faults in a book's structure, in time proportional to its size.
//!
//! "Never" is claimed only by `reach`, which errs towards letting the party through. "Can" is claimed
//! only by `stranding`, which has a route to show for it. What lies between is left to playtests.

mod loops;
mod names;
mod outcomes;
mod reach;
mod stranding;
mod world;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashSet;

use crate::adventure::{Adventure, Choice, Finding, PassageId, Severity, Span};

/// Reads a book, and gives every fault in its writing and structure, in the order of the text.
pub fn check(source: &str) -> (Adventure, Vec<Finding>) {
    let (book, mut findings) = Adventure::read(source);
    let subject = Subject::new(&book, source, &findings);
    let mut found = names::check(&subject);
    outcomes::check(&subject, &mut found);
    let reach = reach::check(&subject, &mut found);
    loops::check(&subject, &reach, &mut found);
    if book.settings.manual {
        found.iter_mut().for_each(|finding| finding.severity = Severity::Warning);
    } else {
        stranding::check(&subject, &mut found);
    }
    findings.append(&mut found);
    findings.sort_by_key(|finding| finding.at.start);
    (book, findings)
}

/// A book, and what the parser could not read of it.
struct Subject<'a> {
    book: &'a Adventure,
    /// The passages that hold an error other than a broken link. They may have been meant to do anything.
    garbled: FxHashSet<PassageId>,
    /// The directives at fault.
    unread: Vec<&'a str>,
}

impl<'a> Subject<'a> {
    fn new(book: &'a Adventure, source: &'a str, findings: &[Finding]) -> Self {
        let mut subject = Self { book, garbled: FxHashSet::default(), unread: Vec::new() };
        let links: FxHashSet<&Span> =
            book.passages.iter().flat_map(|passage| &passage.choices).map(|choice| &choice.at).collect();
        for Finding { at, .. } in findings.iter().filter(|it| it.is_error() && !links.contains(&it.at)) {
            let after = book.passages.partition_point(|passage| passage.at.start <= at.start);
            subject.garbled.extend(after.checked_sub(1).filter(|_| !at.is_empty()).map(PassageId::at));
            subject.unread.extend(source.get(at.clone()).filter(|text| text.starts_with('`')));
        }
        subject
    }

    fn is_garbled(&self, id: PassageId) -> bool {
        self.garbled.contains(&id)
    }
}

/// The book cut into regions, in each of which every passage leads to every other.
struct Regions {
    /// No link leads to an earlier region.
    members: Vec<Vec<PassageId>>,
    of: Vec<usize>,
}

impl Regions {
    /// Follows only the choices that `counts` allows.
    fn new(book: &Adventure, counts: impl Fn(PassageId, &Choice) -> bool) -> Self {
        let mut graph = DiGraph::<PassageId, ()>::new();
        let nodes: Vec<_> = book.ids().map(|id| graph.add_node(id)).collect();
        for id in book.ids() {
            let choices = book[id].choices.iter().filter(|choice| counts(id, choice));
            for target in choices.filter_map(|choice| choice.target) {
                graph.add_edge(nodes[id.index()], nodes[target.index()], ());
            }
        }
        let sorted = kosaraju_scc(&graph).into_iter().rev();
        let mut members: Vec<Vec<PassageId>> =
            sorted.map(|region| region.into_iter().map(|node| graph[node]).collect()).collect();
        let mut of = vec![0; nodes.len()];
        for (region, ids) in members.iter_mut().enumerate() {
            ids.sort_unstable();
            ids.iter().for_each(|id| of[id.index()] = region);
        }
        Self { members, of }
    }

    /// Whether a choice of passage `from` stays in its region, and so may be met again.
    fn keeps(&self, from: PassageId, choice: &Choice) -> bool {
        choice.target.is_some_and(|to| self.of[to.index()] == self.of[from.index()])
    }
}
