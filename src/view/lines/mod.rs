//! Each event as a line of text. Nothing is recomputed: the events carry their dice and modifiers.

mod rules;
mod table;

use crate::campaign::{Campaign, Event};
use crate::rules::{Cause, Event as Rule};
use crate::text;

pub use rules::bonus_dice;
pub use table::settings;

pub fn line(campaign: &Campaign, event: &Event) -> Option<String> {
    match event {
        // A book's gift to a hero who is at their best already is no news.
        Event::Rule(Rule::Changed { from, to, cause: Cause::Story(_), .. }) if from == to => None,
        Event::Rule(event) => Some(rules::line(event)),
        _ => table::line(campaign, event),
    }
}

/// A line for each event, with a wound on the line of the roll that dealt it.
pub fn lines<'a>(campaign: &Campaign, events: impl IntoIterator<Item = &'a Event>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut after_blow = false;
    for event in events {
        let Some(line) = line(campaign, event) else { continue };
        let is_wound = matches!(event, Event::Rule(Rule::Harmed(_) | Rule::Absorbed { .. }));
        match lines.last_mut().filter(|_| is_wound && after_blow) {
            Some(last) => last.extend([" ", &line]),
            None => lines.push(line),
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

/// As many of the last lines as fit in `room`.
pub fn latest(lines: &[String], room: usize) -> String {
    const CUT: &str = "…\n";
    let mut used = CUT.len();
    let fitting = lines.iter().rev().take_while(|line| {
        used += text::width(line) + 1;
        used <= room
    });
    let from = lines.len() - fitting.count();
    (if from > 0 { CUT } else { "" }).to_owned() + &lines[from..].join("\n")
}
