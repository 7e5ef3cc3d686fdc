//! A panel as ordinary messages, for screen readers and for people who have embeds turned off.

use super::markup::{self, Ink};
use super::pages;
use crate::text::{self, width};
use crate::view::{Line, Panel};

pub const MAX_CONTENT: usize = 2000;
/// A longer story has messages of its own, so that the one with the buttons has room for the dice.
const SHARED_STORY: usize = 800;

/// At least one message's text. `lead` goes before the last.
pub fn contents(panel: &Panel, lead: &str, is_retold: bool, is_scene: bool) -> Vec<String> {
    let write =
        |lines: &[Line]| -> Vec<String> { lines.iter().map(|line| markup::line(line, Ink::Words)).collect() };
    let heading = |words: &str| match Ink::Words.text(words).trim() {
        "" => String::new(),
        words => format!("**{words}**\n"),
    };
    let mut contents = Vec::new();
    let mut top = heading(&panel.title);
    let told = top.clone() + &panel.story;
    if width(&panel.story) <= SHARED_STORY {
        top = told;
    } else if !is_retold {
        contents.extend(pages::split(&told, MAX_CONTENT, MAX_CONTENT).into_iter().map(String::from));
    }
    let mut bottom: Vec<String> = panel
        .sections
        .iter()
        .map(|section| heading(&section.heading) + &write(&section.lines).join("\n"))
        .collect();
    bottom.push(Ink::Words.text(&text::printable(&panel.footer.join("\n"))).into());
    let bottom = bottom.join("\n\n");
    let lines = write(&panel.lines);
    let room = MAX_CONTENT.saturating_sub(width(lead) + width(&top) + width(&bottom) + 3 * "\n\n".len());
    let middle = if is_scene { pages::latest(&lines, room) } else { lines.join("\n") };
    let parts = [lead, &top, &middle, &bottom].map(str::trim);
    let whole = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
    if is_scene {
        // A scene is edited in place, so it cannot run on.
        contents.push(text::clip(&whole, MAX_CONTENT));
    } else {
        contents.extend(pages::split(&whole, MAX_CONTENT, MAX_CONTENT).into_iter().map(String::from));
    }
    contents
}
