//! Where each box and arrow of a sheet goes.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, GraphLabel, LayoutOptions, NodeLabel, Point};
use textwrap::core::display_width;

use super::figure::{Arrow, Figure, Line, Role, Sheet};
use super::routes::{self, Placed, Routed};
use crate::adventure::PassageId;

pub const LINE_HEIGHT: f64 = 16.0;
/// Room for a letter, in the widest of the usual sans-serif fonts.
const TITLE_LETTER: f64 = 8.2;
const SMALL_LETTER: f64 = 6.3;
const PADDING: f64 = 8.0;
const MARGIN: f64 = 20.0;

pub struct Plan {
    pub boxes: Vec<Placed>,
    pub arrows: Vec<Routed>,
    pub width: f64,
    pub height: f64,
}

fn key(id: PassageId) -> String {
    id.0.to_string()
}

fn size(figure: &Figure) -> (f64, f64) {
    let letter = |line: &Line| if line.role == Role::Title { TITLE_LETTER } else { SMALL_LETTER };
    let widths = figure.lines.iter().map(|line| display_width(&line.text) as f64 * letter(line));
    (widths.fold(0.0, f64::max) + 3.0 * PADDING, figure.lines.len() as f64 * LINE_HEIGHT + 2.0 * PADDING)
}

fn point(x: Option<f64>, y: Option<f64>) -> Option<Point> {
    Some(Point::new(x?, y?))
}

fn lay_out<'a>(sheet: &Sheet, arrows: impl Iterator<Item = &'a Arrow>) -> Graph<NodeLabel, EdgeLabel> {
    let mut graph = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: false });
    for figure in &sheet.figures {
        let (width, height) = size(figure);
        graph.set_node(key(figure.id), Some(NodeLabel { width, height, ..NodeLabel::default() }));
    }
    for arrow in arrows {
        let width = display_width(&arrow.label) as f64 * SMALL_LETTER;
        let height = if arrow.label.is_empty() { 0.0 } else { LINE_HEIGHT };
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        graph.set_edge(key(arrow.from), key(arrow.to), Some(label), None);
    }
    let spacing = LayoutOptions { nodesep: 24.0, edgesep: 12.0, ranksep: 60.0, ..LayoutOptions::default() };
    dagre::layout(&mut graph, Some(LayoutOptions { marginx: MARGIN, marginy: MARGIN, ..spacing }));
    graph
}

/// How far the arrows travel sideways, which grows with needless crossings.
fn sideways_travel(graph: &Graph<NodeLabel, EdgeLabel>) -> u64 {
    let routes = graph.edges().into_iter().filter_map(|edge| graph.edge_by_obj(&edge));
    routes.flat_map(|route| route.points.windows(2)).map(|leg| (leg[0].x - leg[1].x).abs() as u64).sum()
}

pub fn arrange(sheet: Sheet) -> Plan {
    // The result depends on the order of the arrows, so keep the better of two.
    let forward = lay_out(&sheet, sheet.arrows.iter());
    let backward = lay_out(&sheet, sheet.arrows.iter().rev());
    let graph = std::cmp::min_by_key(forward, backward, sideways_travel);
    let boxes = sheet.figures.into_iter().map(|figure| {
        let centre = graph.node(&key(figure.id)).and_then(|node| point(node.x, node.y));
        let (width, height) = size(&figure);
        Placed { figure, centre: centre.expect("every box is placed"), width, height }
    });
    let arrows = sheet.arrows.into_iter().map(|arrow| {
        let edge = graph.edge(&key(arrow.from), &key(arrow.to), None).expect("every arrow is routed");
        Routed { points: edge.points.clone(), label_at: point(edge.x, edge.y), arrow }
    });
    let whole = graph.graph_label::<GraphLabel>().expect("a layout has a size");
    let mut boxes: Vec<_> = boxes.collect();
    let mut arrows: Vec<_> = arrows.collect();
    routes::straighten(&boxes, &mut arrows);
    // The layout's own size leaves out the arrows that go round the outside.
    let bends = arrows.iter().flat_map(|routed| &routed.points).map(|point| point.x);
    let shift = MARGIN - bends.clone().fold(MARGIN, f64::min);
    let width = bends.map(|x| x + MARGIN).fold(whole.width, f64::max) + shift;
    let points = arrows.iter_mut().flat_map(|routed| routed.points.iter_mut().chain(&mut routed.label_at));
    points.chain(boxes.iter_mut().map(|placed| &mut placed.centre)).for_each(|point| point.x += shift);
    Plan { boxes, arrows, width, height: whole.height }
}
