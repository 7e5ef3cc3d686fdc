//! `/map`: a chart of numbered places, with their names and the ways not taken beside it.

use super::line::{Line, emphasis, say, strong};
use super::{Message, Panel, Tone, View};
use crate::campaign::Route;
use crate::picture::chart::Chart;
use crate::picture::{Picture, Source};
use crate::text;

const TITLE_CHARS: usize = 32;
const LABEL_CHARS: usize = 32;
/// The ways not taken that are named for one place.
const LABELS: usize = 3;

pub fn message(view: View, route: &Route) -> Message {
    let Some(book) = view.book else {
        return Message::aside("A map is drawn from a book's passages, and this table has no book.");
    };
    let shown = route.latest();
    let index = |id| shown.iter().position(|&other| other == id);
    let mut chart = Chart {
        here: view.campaign.game.scene.visit().and_then(|visit| index(visit.at)),
        ..Chart::default()
    };
    chart.routes = route.ways().filter_map(|(from, to)| index(from).zip(index(to))).collect();
    chart.routes.sort_unstable();
    let mut panel = Panel::titled("Map").toned(Tone::Story);
    for (at, &id) in shown.iter().enumerate() {
        let untaken = route.untaken(book, id);
        chart.untaken.push(untaken.len());
        let mut line = say![strong(at + 1), " ", text::clip(&book[id].title, TITLE_CHARS)];
        if chart.here == Some(at) {
            line.push(say![" · ", strong("you are here")]);
        }
        panel.lines.push(line);
        if !untaken.is_empty() {
            panel.lines.push(not_taken(&untaken));
        }
    }
    panel.footer.push("○ A way not taken".into());
    if route.count() > shown.len() {
        panel.footer.push(format!("The latest {} of {} places", shown.len(), route.count()));
    }
    let ways: Vec<String> =
        chart.routes.iter().map(|(from, to)| format!("{} to {}", from + 1, to + 1)).collect();
    let ways = if ways.is_empty() { "none yet".to_owned() } else { ways.join(", ") };
    let alt = format!("A chart of the numbered places. The ways taken: {ways}.");
    panel.pictures.push(Picture::large(Some(Source::Chart(chart)), alt));
    Message::from(panel).private()
}

fn not_taken(labels: &[&str]) -> Line {
    let named = labels.iter().take(LABELS).map(|label| say!["○ ", emphasis(text::clip(label, LABEL_CHARS))]);
    let mut line = Line::join(named, "  ");
    if labels.len() > LABELS {
        line.push(say![" and ", labels.len() - LABELS, " more"]);
    }
    line
}
