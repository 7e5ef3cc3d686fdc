//! The loops of a book.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::adventure::{Adventure, Choice, PassageId};

/// The book cut into regions, in each of which every passage leads to every other.
pub struct Regions {
    /// No link leads to an earlier region.
    pub members: Vec<Vec<PassageId>>,
    pub of: Vec<usize>,
}

impl Regions {
    /// Follows only the choices that `counts` allows.
    pub fn new(book: &Adventure, counts: impl Fn(PassageId, &Choice) -> bool) -> Self {
        Self::with_returns(book, counts, &[])
    }

    /// As `new`, where each of some passages can also be returned to from those that are listed with it.
    pub fn with_returns(
        book: &Adventure,
        counts: impl Fn(PassageId, &Choice) -> bool,
        returns: &[(PassageId, Vec<PassageId>)],
    ) -> Self {
        let mut graph = DiGraph::<PassageId, ()>::new();
        let nodes: Vec<_> = book.ids().map(|id| graph.add_node(id)).collect();
        for id in book.ids() {
            let choices = book[id].choices.iter().filter(|choice| counts(id, choice));
            for target in choices.filter_map(|choice| choice.target) {
                graph.add_edge(nodes[id.index()], nodes[target.index()], ());
            }
        }
        for (to, sources) in returns {
            for from in sources {
                graph.add_edge(nodes[from.index()], nodes[to.index()], ());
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
    pub fn keeps(&self, from: PassageId, choice: &Choice) -> bool {
        choice.target.is_some_and(|to| self.of[to.index()] == self.of[from.index()])
    }
}
