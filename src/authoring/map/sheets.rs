//! Which passages share a sheet.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;
use rustc_hash::FxHashSet;

use crate::adventure::{Adventure, PassageId};

const MAX_PASSAGES: usize = 50;
/// Layout time grows much faster than the number of arrows.
const MAX_ARROWS: usize = 110;

/// Each passage after those that lead to it, loops aside, with each branch kept together.
fn story_order(links: &DiGraph<PassageId, ()>) -> Vec<NodeIndex> {
    let mut order = Vec::new();
    let mut search = DfsPostOrder::empty(links);
    for root in links.node_indices() {
        let start = order.len();
        search.move_to(root);
        order.extend(std::iter::from_fn(|| search.next(links)));
        order[start..].reverse();
    }
    // A loop is finished before the story moves on, and an ending stays by the one passage that leads to it.
    let mut place = vec![0; order.len()];
    order.iter().enumerate().for_each(|(at, node)| place[node.index()] = at);
    let mut chapter = place.clone();
    for nodes in kosaraju_scc(links) {
        let first = nodes.iter().map(|node| place[node.index()]).min().unwrap_or_default();
        nodes.iter().for_each(|node| chapter[node.index()] = first);
    }
    order.sort_by_cached_key(|&node| {
        let mut neighbours = links.neighbors_undirected(node);
        let is_leaf = node.index() > 0 && links.neighbors(node).next().is_none();
        let host = match (neighbours.next(), neighbours.next()) {
            (Some(only), None) if is_leaf => only,
            _ => node,
        };
        (chapter[host.index()], place[host.index()])
    });
    order
}

/// The passages of each sheet. A sheet ends where the fewest links are cut, once it is half full.
pub fn cut(book: &Adventure) -> Vec<Vec<PassageId>> {
    let mut links = DiGraph::new();
    let nodes: Vec<_> = book.ids().map(|id| links.add_node(id)).collect();
    let mut joined = FxHashSet::default();
    for from in book.ids() {
        for to in book[from].choices.iter().filter_map(|choice| choice.target).filter(|&to| to != from) {
            let ends = (nodes[from.index()], nodes[to.index()]);
            if joined.insert(ends) {
                links.add_edge(ends.0, ends.1, ());
            }
        }
    }
    let order = story_order(&links);
    let mut sheets = Vec::new();
    let mut rest = &order[..];
    while !rest.is_empty() {
        let mut arrows = 0;
        // For each length that fits, the links that would leave the sheet or come into it.
        let mut cut_links = vec![0_isize];
        for (count, &id) in rest.iter().enumerate().take(MAX_PASSAGES) {
            let joins = |&other: &NodeIndex| [(id, other), (other, id)];
            let inner = rest[..count].iter().flat_map(joins).filter(|ends| joined.contains(ends)).count();
            arrows += inner;
            if arrows > MAX_ARROWS {
                break;
            }
            let all = links.neighbors_undirected(id).count();
            cut_links.push(cut_links[count] + all as isize - 2 * inner as isize);
        }
        let fits = cut_links.len() - 1;
        let shortest = if fits == rest.len() { fits } else { fits.div_ceil(2) };
        let length = (shortest..=fits).rev().min_by_key(|&length| cut_links[length]).unwrap_or(fits);
        sheets.push(rest[..length].iter().map(|&node| links[node]).collect());
        rest = &rest[length..];
    }
    sheets
}
