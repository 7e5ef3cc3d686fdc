//! Sheets written as SVG.

use dagre::Point;
use strum::VariantArray;

use super::figure::Kind;
use super::layout::{LINE_HEIGHT, Plan};
use super::routes::{Placed, Routed};
use crate::adventure::{Adventure, PassageId, report};
use crate::text;

const GAP: f64 = 24.0;
const HEADER_HEIGHT: f64 = 104.0;
const SHEET_HEADING: f64 = 30.0;
const KEY_STEP: f64 = 84.0;
const MIN_WIDTH: f64 = 1040.0;
/// Sheets fill rows until the page is about this much wider than tall.
const PAGE_SHAPE: f64 = 2.5;
const TIP_LENGTH: f64 = 9.0;
const BOOK_TITLE_CHARS: usize = 50;

const PREAMBLE: &str = r##"<style>
text { font-family: "DejaVu Sans", Verdana, sans-serif; font-size: 11px; fill: #1b1f24; text-anchor: middle }
.heading { font-size: 20px; font-weight: bold; text-anchor: start }
.aside { text-anchor: start }
.title { font-size: 13px; font-weight: bold }
.link { fill: #0b4fb0 }
.missing { fill: #b00020; font-weight: bold }
.halo { stroke: #fff; stroke-width: 5 }
.sheet { fill: #fff; stroke: #c5cad1 }
.way { fill: none; stroke: #59626e; stroke-width: 1.3; marker-end: url(#tip) }
.gated { stroke-dasharray: 5 4 }
.passage { fill: #f6f7f9; stroke: #7b8491 }
.fight { fill: #ffd9d4; stroke: #b3261e; stroke-width: 2 }
.test { fill: #fff1bd; stroke: #9a7400; stroke-width: 2 }
.mission { fill: #e8dcff; stroke: #6a3fc0; stroke-width: 2 }
.rest { fill: #d6f0fa; stroke: #1b7699; stroke-width: 2 }
.split { fill: #ffe3c2; stroke: #a85a00; stroke-width: 2 }
.vote { fill: #fbdcf0; stroke: #a02c78; stroke-width: 2 }
.victory { fill: #9fe3ac; stroke: #14622a; stroke-width: 3 }
.partial { fill: #e1f2b8; stroke: #5d7413; stroke-width: 3 }
.defeat { fill: #bcc0c7; stroke: #1b1f24; stroke-width: 3 }
.ending { fill: #fff; stroke: #1b1f24; stroke-width: 3 }
g:target > rect, .way:hover { stroke: #0b6bff; stroke-width: 4 }
</style>
<defs><marker id="tip" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 1L10 5L0 9z" fill="#59626e"/></marker></defs>
<rect width="100%" height="100%" fill="#eef0f3"/>
"##;

fn words(class: &str, x: f64, y: f64, text: &str) -> String {
    format!(r#"<text class="{class}" x="{x:.0}" y="{y:.0}">{}</text>"#, escape(text))
}

fn escape(words: &str) -> String {
    // XML has no way to write these two.
    quick_xml::escape::escape(text::printable(words).replace(['\u{fffe}', '\u{ffff}'], "")).into_owned()
}

fn shape(kind: Kind, centre: &Point, width: f64, height: f64) -> String {
    let class: &str = kind.into();
    let x = centre.x - width / 2.0;
    let y = centre.y - height / 2.0;
    let radius = if kind.is_ending() { 20 } else { 3 };
    format!(
        r#"<rect class="{class}" x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="{radius}"/>"#
    )
}

fn passage(Placed { figure, centre, width, height }: &Placed) -> String {
    let top = centre.y - figure.lines.len() as f64 * LINE_HEIGHT / 2.0;
    let lines = (0..).zip(&figure.lines).map(|(row, line)| {
        let text = words(line.role.into(), centre.x, top + (f64::from(row) + 0.75) * LINE_HEIGHT, &line.text);
        match line.leads_to {
            Some(PassageId(to)) => format!(r##"<a href="#p{to}">{text}</a>"##),
            None => text,
        }
    });
    let shape = shape(figure.kind, centre, *width, *height);
    format!("<g id=\"p{}\">{shape}{}</g>\n", figure.id.0, lines.collect::<String>())
}

/// A line that is upright at each of the points, and ends straight so that its tip is too.
fn curve(points: &[Point]) -> String {
    let [first, .., last] = points else { return String::new() };
    let stem = TIP_LENGTH * (last.y - first.y).signum();
    let legs = points.array_windows().map(|[from, to]| {
        let y = if (last.y - to.y).abs() < TIP_LENGTH { last.y - stem } else { to.y };
        let middle = from.y.midpoint(y);
        format!("C{:.0} {middle:.0} {1:.0} {middle:.0} {1:.0} {y:.0}", from.x, to.x)
    });
    format!("M{:.0} {:.0}{}V{:.0}", first.x, first.y, legs.collect::<String>(), last.y)
}

fn way(Routed { arrow, points, .. }: &Routed) -> String {
    let class = if arrow.gated { "way gated" } else { "way" };
    format!("<path class=\"{class}\" d=\"{}\"><title>{}</title></path>\n", curve(points), escape(&arrow.tip))
}

fn sheet(plan: &Plan) -> String {
    let labels = plan.arrows.iter().filter_map(|routed| {
        let at = routed.label_at.as_ref()?;
        Some(["halo", "label"].map(|class| words(class, at.x, at.y + 4.0, &routed.arrow.label)).concat())
    });
    plan.arrows.iter().map(way).chain(labels).chain(plan.boxes.iter().map(passage)).collect()
}

fn header(book: &Adventure) -> String {
    let title = text::clip(&book.title, BOOK_TITLE_CHARS);
    let heading = format!("{title} · {}", report::count(book.passages.len(), "passage"));
    let key = (0..).zip(Kind::VARIANTS).map(|(place, &kind)| {
        let centre = Point::new(GAP + (f64::from(place) + 0.45) * KEY_STEP, 70.0);
        shape(kind, &centre, 0.9 * KEY_STEP, 28.0) + &words("note", centre.x, centre.y + 4.0, kind.into())
    });
    let after_key = GAP + Kind::VARIANTS.len() as f64 * KEY_STEP;
    let dashes = words("aside", after_key, 74.0, "Dashed: a condition, price, role or answer");
    format!("{}{}{dashes}\n", words("heading", GAP, 38.0, &heading), key.collect::<String>())
}

pub fn document(book: &Adventure, plans: &[Plan]) -> String {
    let area: f64 = plans.iter().map(|plan| plan.width * plan.height).sum();
    let row_width = (area * PAGE_SHAPE).sqrt();
    let heading = if plans.len() > 1 { SHEET_HEADING } else { 0.0 };
    let mut x = GAP;
    let mut y = HEADER_HEIGHT;
    let mut width = MIN_WIDTH;
    let mut height = HEADER_HEIGHT;
    let mut body = header(book);
    for (number, plan) in (1..).zip(plans) {
        if x > row_width {
            x = GAP;
            y = height;
        }
        body += &format!("<g transform=\"translate({x:.0} {:.0})\">", y + heading);
        if plans.len() > 1 {
            body += &words("heading", 0.0, -8.0, &format!("Sheet {number}"));
        }
        body += &format!(r#"<rect class="sheet" width="{:.0}" height="{:.0}"/>"#, plan.width, plan.height);
        body += &format!("\n{}</g>\n", sheet(plan));
        x += plan.width + GAP;
        width = width.max(x);
        height = height.max(y + heading + plan.height + GAP);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\">\n<title>{}</title>\n{PREAMBLE}{body}</svg>\n",
        escape(&book.title)
    )
}
