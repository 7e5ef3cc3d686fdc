//! Messages of any size, cut to Discord's limits.

use super::markup::{self, Ink};
use super::pages;
use super::plain::{self, MAX_CONTENT};
use crate::campaign::PlayerId;
use crate::picture::Picture;
use crate::text::{self, escape, width};
use crate::view::{Button, File, MORE, Message, Panel, Row, Section, Span, Ticket, Tone};

const MAX_TITLE: usize = 256;
const MAX_DESCRIPTION: usize = 4096;
const MAX_FIELD: usize = 1024;
const MAX_FIELDS: usize = 25;
const MAX_FOOTER: usize = 2048;
const MAX_EMBED: usize = 6000;
const MAX_ALT: usize = 1024;
const STORY_PAGE: usize = 4000;
/// The last page shares its embed with the dice and the choices.
const LAST_STORY_PAGE: usize = 2400;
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

    /// Adds as many of the last lines as fit, and says whether that was all of them.
    fn add_latest(&mut self, lines: &[String]) -> bool {
        if lines.is_empty() {
            return true;
        } else if !self.description.is_empty() {
            self.description.push_str("\n\n");
        }
        let room = self.room().min(MAX_DESCRIPTION.saturating_sub(width(&self.description)));
        let whole = lines.join("\n");
        let fits = whole.len() <= room || width(&whole) <= room;
        self.description.push_str(&if fits { whole } else { pages::latest(lines, room) });
        fits
    }
}

/// A section, over as many fields as it needs.
fn fields(section: &Section, ink: Ink) -> Vec<(String, String)> {
    let mut fields: Vec<(String, String)> = Vec::new();
    for line in &section.lines {
        let line = text::clip(&markup::line(line, ink), MAX_FIELD);
        match fields.last_mut() {
            Some((_, value)) if width(value) + 1 + width(&line) <= MAX_FIELD => value.extend(["\n", &line]),
            None if !section.heading.is_empty() => {
                fields.push((text::clip(&escape(&section.heading), MAX_TITLE), line))
            }
            Some(_) | None => fields.push((NO_HEADING.into(), line)),
        }
    }
    fields
}

/// The pages of a panel's story. The last has its lines and sections, which may run on over further pages.
fn embeds(panel: &Panel, ink: Ink, is_retold: bool, is_scene: bool) -> Vec<Embed> {
    let story = pages::split(&panel.story, STORY_PAGE, LAST_STORY_PAGE);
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
    let lines: Vec<String> = panel.lines.iter().map(|line| markup::sized(line, ink)).collect();
    // A scene is edited in place, so it cannot run on. How things stand matters more there than what led to it.
    let mut is_whole = true;
    if !is_scene {
        is_whole = last.add_latest(&lines);
    }
    for (name, value) in panel.sections.iter().flat_map(|section| fields(section, ink)) {
        if last.fields.len() == MAX_FIELDS || width(&name) + width(&value) > last.room() {
            if is_scene {
                is_whole = false;
                break;
            }
            embeds.push(std::mem::replace(&mut last, Embed { tone: panel.tone, ..Embed::default() }));
        }
        last.fields.push((name, value));
    }
    if is_scene {
        is_whole &= last.add_latest(&lines);
    }
    // An emoji counts as some thirty characters, so a panel that is too large with them may fit without.
    if !is_whole && let Ink::Emojis(_) = ink {
        return self::embeds(panel, Ink::Unicode, is_retold, is_scene);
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

/// At least one page. `words` go on the last.
fn panel_pages(mut panel: Panel, words: String, ink: Ink, is_retold: bool, is_scene: bool) -> Vec<Page> {
    let pictures = std::mem::take(&mut panel.pictures);
    if let Ink::Words = ink {
        let contents = plain::contents(&panel, &words, is_retold, is_scene);
        let mut pages: Vec<Page> =
            contents.into_iter().map(|content| Page { content, ..Page::default() }).collect();
        let last = pages.last_mut().expect("there is always a page");
        pictures.into_iter().filter(|picture| !picture.is_small).for_each(|picture| last.attach(picture));
        return pages;
    }
    let embeds = embeds(&panel, ink, is_retold, is_scene);
    let mut pages: Vec<Page> =
        embeds.into_iter().map(|embed| Page { embed: Some(embed), ..Page::default() }).collect();
    let last = pages.last_mut().expect("there is always a page");
    last.content = words;
    pictures.into_iter().for_each(|picture| last.attach(picture));
    pages
}

/// At least one page. The last has the words, the buttons and the files.
pub fn pages(mut message: Message, ink: Ink) -> Vec<Page> {
    let is_scene = message.is_live() || message.is_retold;
    let mut words = markup::line(&message.text, ink);
    if width(&words) > MAX_CONTENT
        && let Ink::Emojis(_) = ink
    {
        words = markup::line(&message.text, Ink::Unicode);
    }
    let words = text::clip(&words, MAX_CONTENT);
    let mut pages = match message.preface {
        Some(preface) => panel_pages(*preface, String::new(), ink, false, false),
        None => Vec::new(),
    };
    match message.panel {
        Some(panel) => pages.extend(panel_pages(panel, words, ink, message.is_retold, is_scene)),
        None => pages.push(Page { content: words, ..Page::default() }),
    }
    pages.iter_mut().for_each(|page| page.private = message.private);
    if let Ink::Words = ink {
        message.rows.iter_mut().flat_map(Row::buttons_mut).for_each(|button| button.emoji = None);
    }
    let mentioned = message.text.spans().iter().filter_map(|span| match span {
        Span::Mention(player) => Some(*player),
        _ => None,
    });
    let last = pages.last_mut().expect("there is always a page");
    last.pings = mentioned.take(markup::MAX_MENTIONS).collect();
    last.rows = rows(message.rows);
    last.ticket = message.ticket;
    last.files.extend(message.files);
    pages
}

/// The page with the buttons, for where only one message can be shown.
pub fn last_page(message: Message, ink: Ink) -> Page {
    pages(message, ink).pop().expect("there is always a page")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_run_over_several_pages_and_none_passes_the_limits() {
        let mut panel = Panel::new("t".repeat(300), "🎲".repeat(3000));
        panel.section("Notes", (0..60).map(|_| "n".repeat(100)));
        let embeds: Vec<Embed> =
            pages(panel.into(), Ink::Unicode).into_iter().filter_map(|page| page.embed).collect();
        assert_eq!(width(&embeds[0].title), MAX_TITLE);
        assert!((4000..=MAX_DESCRIPTION).contains(&width(&embeds[0].description)));
        assert!(embeds.iter().all(|embed| embed.room() > 0));
        let fields = embeds.iter().flat_map(|embed| &embed.fields);
        assert_eq!(fields.map(|(_, value)| value.lines().count()).collect::<Vec<_>>(), [10; 6]);
    }
}
