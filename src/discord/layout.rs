//! Messages of any size, cut to Discord's limits.

use super::{markup, pages};
use crate::campaign::PlayerId;
use crate::picture::Picture;
use crate::text::{self, escape, width};
use crate::view::{Button, File, MORE, Message, Panel, Row, Section, Span, Ticket, Tone};

const MAX_CONTENT: usize = 2000;
const MAX_TITLE: usize = 256;
const MAX_DESCRIPTION: usize = 4096;
const MAX_FIELD: usize = 1024;
const MAX_FIELDS: usize = 25;
const MAX_FOOTER: usize = 2048;
const MAX_EMBED: usize = 6000;
const MAX_ALT: usize = 1024;
const MAX_ROWS: usize = 5;
const ROW_BUTTONS: usize = 5;
const MENU_OPTIONS: usize = 25;
/// A field needs a name, so one that goes on from the last has an invisible one.
const NO_HEADING: &str = "\u{200b}";

/// One message as Discord has it. Its text is Markdown, and each row is one of Discord's.
#[derive(Debug, Default)]
pub struct Page {
    pub content: String,
    pub embed: Option<Embed>,
    pub rows: Vec<Row>,
    pub ticket: Ticket,
    pub files: Vec<File>,
    pub pings: Vec<PlayerId>,
    pub private: bool,
}

impl Page {
    pub fn picture_names(&self) -> Vec<String> {
        self.files.iter().filter(|file| file.alt.is_some()).map(|file| file.name.clone()).collect()
    }

    /// The first large picture goes in the embed, and Discord shows any others above it.
    fn attach(&mut self, picture: Picture) {
        let (Some(source), Some(bytes)) = (picture.source, picture.bytes) else { return };
        let name = source.file_name();
        if let Some(embed) = &mut self.embed {
            let slot = if picture.is_small { &mut embed.thumbnail } else { &mut embed.image };
            slot.get_or_insert_with(|| name.clone());
        }
        self.files.push(File { name, bytes, alt: Some(text::clip(&picture.alt, MAX_ALT)) });
    }

    /// Whether this is the card of a scene, with its buttons.
    pub fn is_live(&self) -> bool {
        self.ticket.is_of_scene() && !self.rows.is_empty()
    }
}

#[derive(Debug, Default)]
pub struct Embed {
    pub title: String,
    pub description: String,
    pub fields: Vec<(String, String)>,
    pub footer: String,
    /// The names of files on the same page.
    pub image: Option<String>,
    pub thumbnail: Option<String>,
    pub tone: Tone,
}

impl Embed {
    fn room(&self) -> usize {
        let fields: usize = self.fields.iter().map(|(name, value)| width(name) + width(value)).sum();
        MAX_EMBED.saturating_sub(fields + width(&self.title) + width(&self.description) + width(&self.footer))
    }

    /// Adds as many of the last lines as fit.
    fn add_latest(&mut self, lines: &[String]) {
        const GAP: &str = "\n\n";
        const CUT: &str = "…\n";
        let room = self.room().min(MAX_DESCRIPTION - width(&self.description));
        let room = room.saturating_sub(GAP.len() + CUT.len());
        let mut used = 0;
        let fitting = lines.iter().rev().take_while(|line| {
            used += width(line) + 1;
            used <= room
        });
        let from = lines.len().saturating_sub(fitting.count().max(1));
        if lines.is_empty() || room == 0 {
            return;
        }
        if !self.description.is_empty() {
            self.description.push_str(GAP);
        }
        if from > 0 {
            self.description.push_str(CUT);
        }
        self.description.push_str(&text::clip(&lines[from..].join("\n"), room));
    }
}

/// A section, over as many fields as it needs.
fn fields(section: &Section) -> Vec<(String, String)> {
    let mut fields: Vec<(String, String)> = Vec::new();
    for line in &section.lines {
        let line = text::clip(&markup::line(line), MAX_FIELD);
        match fields.last_mut() {
            Some((_, value)) if width(value) + 1 + width(&line) <= MAX_FIELD => value.extend(["\n", &line]),
            Some(_) => fields.push((NO_HEADING.into(), line)),
            None => fields.push((text::clip(&escape(&section.heading), MAX_TITLE), line)),
        }
    }
    fields
}

/// The pages of a panel's story. The last has its lines and sections, which may run on over further pages.
fn embeds(panel: &Panel, is_retold: bool, is_scene: bool) -> Vec<Embed> {
    let story = pages::split(&panel.story);
    let page = |(number, page): (usize, &&str)| {
        let mut title = escape(&panel.title);
        if story.len() > 1 {
            title += &format!(" ({number}/{})", story.len());
        }
        let title = text::clip(&title, MAX_TITLE);
        Embed { title, description: page.to_string(), tone: panel.tone, ..Embed::default() }
    };
    let told = if is_retold { story.len() - 1 } else { 0 };
    let mut embeds: Vec<Embed> = (1..).zip(&story).skip(told).map(page).collect();
    let mut last = embeds.pop().expect("there is always a page");
    last.footer = text::clip(&text::printable(&panel.footer.join("\n")), MAX_FOOTER);
    let lines: Vec<String> = panel.lines.iter().map(markup::line).collect();
    // A scene is edited in place, so it cannot run on. How things stand matters more there than what led to it.
    if !is_scene {
        last.add_latest(&lines);
    }
    for (name, value) in panel.sections.iter().flat_map(fields) {
        if last.fields.len() == MAX_FIELDS || width(&name) + width(&value) > last.room() {
            if is_scene {
                break;
            }
            embeds.push(std::mem::replace(&mut last, Embed { tone: panel.tone, ..Embed::default() }));
        }
        last.fields.push((name, value));
    }
    if is_scene {
        last.add_latest(&lines);
    }
    embeds.push(last);
    embeds
}

fn chunks(buttons: Vec<Button>, size: usize) -> impl Iterator<Item = Vec<Button>> {
    let mut buttons = buttons.into_iter().peekable();
    std::iter::from_fn(move || buttons.peek().is_some().then(|| buttons.by_ref().take(size).collect()))
}

/// One group of buttons, in no more than `room` rows.
fn group(group: Row, room: usize) -> Vec<Row> {
    let side_by_side = |buttons| chunks(buttons, ROW_BUTTONS).map(Row::Buttons);
    let menus =
        |prompt, options| chunks(options, MENU_OPTIONS).map(move |options| Row::Menu(prompt, options));
    match group {
        Row::Menu(prompt, options) => menus(prompt, options).take(room).collect(),
        Row::List(buttons) if buttons.len() <= room => chunks(buttons, 1).map(Row::Buttons).collect(),
        Row::List(buttons) | Row::Buttons(buttons) if buttons.len() <= ROW_BUTTONS * room.min(2) => {
            side_by_side(buttons).collect()
        }
        Row::List(mut buttons) | Row::Buttons(mut buttons) => {
            let more = buttons.split_off(if room > 1 { ROW_BUTTONS } else { 0 });
            side_by_side(buttons).chain(menus(MORE, more)).take(room).collect()
        }
    }
}

fn rows(groups: Vec<Row>) -> Vec<Row> {
    let mut rows = Vec::with_capacity(MAX_ROWS);
    let count = groups.len();
    for (at, buttons) in groups.into_iter().enumerate() {
        // Each later group needs a row of its own.
        let later = count - at - 1;
        rows.extend(group(buttons, MAX_ROWS.saturating_sub(rows.len() + later)));
    }
    rows
}

/// At least one page. The last has the words, the buttons and the files.
pub fn pages(message: Message) -> Vec<Page> {
    let is_scene = message.is_live() || message.is_retold;
    let Message { text, mut panel, is_retold, ticket, files, private, .. } = message;
    let pictures = panel.as_mut().map(|panel| std::mem::take(&mut panel.pictures)).unwrap_or_default();
    let mut embeds = panel.map(|panel| embeds(&panel, is_retold, is_scene)).unwrap_or_default();
    let mentioned = text.spans().iter().filter_map(|span| match span {
        Span::Mention(player) => Some(*player),
        _ => None,
    });
    let mut last = Page {
        content: text::clip(&markup::line(&text), MAX_CONTENT),
        embed: embeds.pop(),
        rows: rows(message.rows),
        ticket,
        files,
        pings: mentioned.take(markup::MAX_MENTIONS).collect(),
        private,
    };
    pictures.into_iter().for_each(|picture| last.attach(picture));
    let earlier = embeds.into_iter().map(|embed| Page { embed: Some(embed), private, ..Page::default() });
    earlier.chain([last]).collect()
}

/// The page with the buttons, for where only one message can be shown.
pub fn last_page(message: Message) -> Page {
    pages(message).pop().expect("there is always a page")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_run_over_several_pages_and_none_passes_the_limits() {
        let mut panel = Panel::new("t".repeat(300), "🎲".repeat(3000));
        panel.section("Notes", (0..60).map(|_| "n".repeat(100)));
        let embeds: Vec<Embed> = pages(panel.into()).into_iter().filter_map(|page| page.embed).collect();
        assert_eq!(width(&embeds[0].title), MAX_TITLE);
        assert!((4000..=MAX_DESCRIPTION).contains(&width(&embeds[0].description)));
        assert!(embeds.iter().all(|embed| embed.room() > 0));
        let fields = embeds.iter().flat_map(|embed| &embed.fields);
        assert_eq!(fields.map(|(_, value)| value.lines().count()).collect::<Vec<_>>(), [10; 6]);
    }
}
