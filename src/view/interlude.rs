//! Passages that were read with no press between them, run together in messages of a readable length.

use super::line::{Line, prose, say, strong};
use super::{Message, Panel, Tone, View, fight, pictures};
use crate::campaign::{Event, Excerpt};
use crate::picture::Picture;

/// A passage joins the message before it while the two stay within this many bytes of prose: a phone's screen.
const MESSAGE_PROSE: usize = 1200;

struct Writer {
    panels: Vec<Panel>,
    /// The prose in the last panel.
    length: usize,
}

impl Writer {
    fn last(&mut self) -> &mut Panel {
        self.panels.last_mut().expect("there is always a panel")
    }

    fn add_prose(&mut self, title: Option<&str>, text: String, pictures: Vec<Picture>) {
        if text.is_empty() && pictures.is_empty() {
            return;
        }
        // A picture comes last on its message, so its passage has a message to itself.
        let has_picture = !self.last().pictures.is_empty();
        let fits = self.length + text.len() <= MESSAGE_PROSE && pictures.is_empty() && !has_picture;
        if self.length > 0 && fits {
            self.length += text.len();
            let heading = title.map(|title| say![strong(title)]);
            return self.last().paragraph(heading.into_iter().chain([say![prose(text)]]).collect());
        }
        if self.length > 0 || has_picture {
            self.panels.push(Panel::default());
        }
        self.length = text.len();
        let panel = self.last();
        panel.title = title.unwrap_or_default().into();
        panel.story = text;
        panel.pictures = pictures;
    }

    fn add_lines(&mut self, lines: Vec<Line>) {
        self.last().paragraph(lines);
    }
}

pub fn messages(view: View, told: &[Event]) -> Vec<Message> {
    let mut writer = Writer { panels: vec![Panel::default()], length: 0 };
    let brings_prose = |event: &Event| matches!(event, Event::Entered { .. } | Event::Uncovered { .. });
    for run in told.split_inclusive(brings_prose) {
        let shown: Vec<&Event> = run.iter().filter(|event| event.stays_in_view()).collect();
        writer.add_lines(fight::in_passing(view, &shown));
        pictures::add_latest(writer.last(), shown);
        if let Some(Event::Entered { passage, title, hidden }) = run.last() {
            writer.add_prose(Some(title), view.prose(*passage, hidden), view.pictures(*passage, hidden));
        } else if let Some(&Event::Uncovered { passage, paragraph }) = run.last() {
            let text = Excerpt { passage, paragraph };
            writer.add_prose(None, view.excerpt(text).into(), view.excerpt_pictures(text));
        }
    }
    let written = writer.panels.into_iter().filter(|panel| *panel != Panel::default());
    written.map(|panel| panel.toned(Tone::Story).into()).collect()
}
