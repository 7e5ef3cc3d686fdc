//! Arrows that keep clear of boxes: each leaves and arrives at a top or bottom edge, and crosses a row
//! of boxes straight. Laid out as they come, they would cut the corners of their neighbours.

use std::collections::BTreeMap;

use dagre::Point;

use super::figure::{Arrow, Figure};

/// How far arrows keep from a box's corners.
const INSET: f64 = 14.0;

pub struct Placed {
    pub figure: Figure,
    pub centre: Point,
    pub width: f64,
    pub height: f64,
}

pub struct Routed {
    pub arrow: Arrow,
    pub points: Vec<Point>,
    pub label_at: Option<Point>,
}

pub fn straighten(boxes: &[Placed], arrows: &mut [Routed]) {
    // Half the height of the row of boxes at this level, if there is one.
    let reach = |y: f64| {
        let row = boxes.iter().filter(|placed| (placed.centre.y - y).abs() < 1.0);
        row.map(|placed| placed.height / 2.0).fold(0.0, f64::max)
    };
    // Between rows, only a label is worth a bend.
    for Routed { arrow, points, label_at } in arrows.iter_mut() {
        let label = if arrow.label.is_empty() { None } else { label_at.as_ref() };
        let ends = [0, points.len() - 1].map(|end| points[end].y);
        points.retain(|at| {
            ends.contains(&at.y)
                || reach(at.y) > 0.0
                || label.is_some_and(|label| (label.y - at.y).abs() < 1.0)
        });
    }
    // For each box and whether by its bottom edge: the ends that meet it, and where each is heading.
    let mut edges = BTreeMap::<_, Vec<_>>::new();
    for (index, Routed { arrow, points, .. }) in arrows.iter().enumerate() {
        let last = points.len() - 1;
        for (id, end, next) in [(arrow.from, 0, 1), (arrow.to, last, last - 1)] {
            let at =
                boxes.iter().position(|placed| placed.figure.id == id).expect("an arrow joins two boxes");
            let below = points[next].y > boxes[at].centre.y;
            edges.entry((at, below)).or_default().push((index, end, points[next].x));
        }
    }
    for ((at, below), mut ends) in edges {
        let Placed { centre, width, height, .. } = &boxes[at];
        let y = centre.y + if below { height / 2.0 } else { -height / 2.0 };
        let inset = INSET.min(width / 4.0);
        let step = (width - 2.0 * inset) / ends.len() as f64;
        ends.sort_by(|a, b| a.2.total_cmp(&b.2));
        for (place, (index, end, heading)) in ends.into_iter().enumerate() {
            let left = centre.x - width / 2.0 + inset + step * place as f64;
            let x = heading.clamp(left + step * 0.3, left + step * 0.7);
            arrows[index].points[end] = Point::new(x, y);
        }
    }
    for Routed { arrow, points, .. } in arrows {
        let level = |id| boxes.iter().find(|placed| placed.figure.id == id).map_or(0.0, |it| it.centre.y);
        let from = level(arrow.from);
        let to = level(arrow.to);
        let across = |x: f64, y: f64, side: f64| Point::new(x, y + side * (to - from).signum() * reach(y));
        let [first, bends @ .., last] = &points[..] else { continue };
        let mut route = vec![first.clone(), across(first.x, from, 1.0)];
        route.extend(bends.iter().flat_map(|bend| [-1.0, 1.0].map(|side| across(bend.x, bend.y, side))));
        route.extend([across(last.x, to, -1.0), last.clone()]);
        route.dedup_by(|a, b| (a.x - b.x).abs() + (a.y - b.y).abs() < 1.0);
        *points = route;
    }
}
