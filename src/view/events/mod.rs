//! Each event as a line. Nothing is recomputed: the events carry their dice and modifiers.

mod rules;
mod table;

use super::line::{Line, say};
use crate::campaign::{Campaign, Event};
use crate::rules::{Cause, Event as Rule};

pub use rules::bonus_dice;
pub use table::settings;

pub fn line(campaign: &Campaign, event: &Event) -> Option<Line> {
    match event {
        // A book's gift to a hero who is at their best already is no news.
        Event::Rule(Rule::Changed { from, to, cause: Cause::Story(_), .. }) if from == to => None,
        Event::Rule(event) => Some(rules::line(event)),
        _ => table::line(campaign, event),
    }
}

/// A line for each event, with a wound on the line of the roll that dealt it.
pub fn lines<'a>(campaign: &Campaign, events: impl IntoIterator<Item = &'a Event>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut after_blow = false;
    for event in events {
        let Some(line) = line(campaign, event) else { continue };
        let is_wound = matches!(event, Event::Rule(Rule::Harmed(_) | Rule::Absorbed { .. }));
        match lines.last_mut() {
            Some(last) if is_wound && after_blow => last.push(say![" ", line]),
            // A gap before each round makes the last one easy to find.
            Some(_) if matches!(event, Event::Rule(Rule::Round(_))) => lines.extend([Line::default(), line]),
            _ => lines.push(line),
        }
        after_blow = matches!(
            event,
            Event::Rule(
                Rule::Shot { .. }
                    | Rule::Exchange { .. }
                    | Rule::Missile { .. }
                    | Rule::Absorbed { .. }
                    | Rule::Tested(_)
            )
        );
    }
    lines
}
