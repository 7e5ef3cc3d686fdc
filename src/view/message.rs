//! The shape of what is shown.

use super::{Press, Ticket};
use crate::campaign::PlayerId;
use crate::text;

pub const MAX_TEXT: usize = 4096;
const MAX_TITLE: usize = 256;
const MAX_FIELD: usize = 1024;
const MAX_FIELDS: usize = 25;
const MAX_FOOTER: usize = 2048;
const MAX_CARD: usize = 6000;
const MAX_LABEL: usize = 100;

/// The mood of a card. It is never the only sign of anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Story,
    Danger,
    Good,
    Bad,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub title: String,
    pub text: String,
    pub fields: Vec<(String, String)>,
    pub footer: String,
    pub tone: Tone,
}

impl Card {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), ..Self::default() }
    }

    #[must_use]
    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn paragraph(&mut self, paragraph: &str) {
        if !self.text.is_empty() && !paragraph.is_empty() {
            self.text.push_str("\n\n");
        }
        self.text.push_str(paragraph);
    }

    /// Adds lines under a heading, over as many fields as they need.
    pub fn field(&mut self, heading: &str, lines: impl IntoIterator<Item = String>) {
        let first = self.fields.len();
        for line in lines {
            match self.fields[first..].last_mut() {
                Some((_, field)) if fits(field, line.len() + 1, MAX_FIELD) => field.extend(["\n", &line]),
                Some(_) => self.fields.push((format!("{heading}, continued"), line)),
                None => self.fields.push((heading.to_owned(), line)),
            }
        }
    }

    pub fn width(&self) -> usize {
        let fields = self.fields.iter().flat_map(|(heading, field)| [heading, field]);
        [&self.title, &self.text, &self.footer].into_iter().chain(fields).map(|part| text::width(part)).sum()
    }

    /// How much more the text can take.
    pub fn room(&self) -> usize {
        MAX_TEXT.saturating_sub(text::width(&self.text)).min(MAX_CARD.saturating_sub(self.width()))
    }

    /// The last guard: a card that is too large would not be shown at all.
    fn fitted(mut self) -> Self {
        let mut left = MAX_CARD;
        let mut fit = |part: &mut String, most: usize| {
            if part.len() > most.min(left) {
                *part = if left == 0 { String::new() } else { text::clip(part, most.min(left)) };
            }
            left -= text::width(part);
        };
        fit(&mut self.title, MAX_TITLE);
        fit(&mut self.text, MAX_TEXT);
        fit(&mut self.footer, MAX_FOOTER);
        self.fields.truncate(MAX_FIELDS);
        for (heading, field) in &mut self.fields {
            fit(heading, MAX_TITLE);
            fit(field, MAX_FIELD);
        }
        self.fields.retain(|(heading, field)| !heading.is_empty() && !field.is_empty());
        self
    }
}

fn fits(text: &str, more: usize, most: usize) -> bool {
    text.len() + more <= most || text::width(text) + more <= most
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    Main,
    #[default]
    Other,
    Danger,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub label: String,
    pub emoji: Option<&'static str>,
    pub style: Style,
    pub press: Press,
    pub disabled: bool,
}

impl Button {
    pub fn new(label: impl AsRef<str>, press: impl Into<Press>) -> Self {
        let label = text::clip(label.as_ref(), MAX_LABEL);
        Self { label, emoji: None, style: Style::Other, press: press.into(), disabled: false }
    }

    #[must_use]
    pub fn emoji(self, emoji: &'static str) -> Self {
        Self { emoji: Some(emoji), ..self }
    }

    #[must_use]
    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Buttons(Vec<Button>),
    /// A prompt, and what can be picked.
    Menu(&'static str, Vec<Button>),
}

impl Row {
    pub fn buttons(&self) -> &[Button] {
        let (Self::Buttons(buttons) | Self::Menu(_, buttons)) = self;
        buttons
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// Markdown outside the card.
    pub text: String,
    pub card: Option<Card>,
    pub rows: Vec<Row>,
    /// What the buttons belong to.
    pub ticket: Ticket,
    pub files: Vec<File>,
    /// The only people whom the message may notify.
    pub pings: Vec<PlayerId>,
    /// Only for whoever asked.
    pub private: bool,
}

impl From<Card> for Message {
    fn from(card: Card) -> Self {
        Self { card: Some(card.fitted()), ..Self::default() }
    }
}

impl Message {
    /// A private word with whoever asked.
    pub fn aside(text: impl Into<String>) -> Self {
        Self::from(Card::new("", text)).private()
    }

    #[must_use]
    pub fn private(self) -> Self {
        Self { private: true, ..self }
    }

    #[must_use]
    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.rows.extend((!buttons.is_empty()).then_some(Row::Buttons(buttons)));
        self
    }

    pub fn buttons(&self) -> impl Iterator<Item = &Button> {
        self.rows.iter().flat_map(Row::buttons)
    }

    /// Whether this is the card of a scene, with its buttons.
    pub fn is_live(&self) -> bool {
        self.ticket.is_of_scene() && !self.rows.is_empty()
    }
}

/// Everything that is shown in answer to one request.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// What the pressed message shows for a moment each, before `update`.
    pub frames: Vec<Message>,
    /// What the pressed message becomes.
    pub update: Option<Message>,
    pub posts: Vec<Message>,
    /// The scene has changed by command, so that the last card's buttons are of no more use.
    pub retires: bool,
}

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self { posts: vec![message], ..Self::default() }
    }
}

impl From<Card> for Reply {
    fn from(card: Card) -> Self {
        Message::from(card).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_run_over_several_fields_and_no_card_passes_the_limits() {
        let mut card = Card::new("t".repeat(300), "🎲".repeat(3000));
        card.field("Notes", (0..60).map(|_| "n".repeat(100)));
        assert_eq!(card.fields.len(), 6);
        let card = Message::from(card).card.unwrap();
        assert_eq!((text::width(&card.title), text::width(&card.text)), (256, 4095));
        assert_eq!(card.width(), 6000);
    }
}
