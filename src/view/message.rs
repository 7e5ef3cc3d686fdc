//! The shape of what is shown.

use super::line::{Line, Part};
use crate::picture::Picture;
use crate::press::{Press, Ticket};
use crate::response::File;

/// The prompt of a menu that takes the buttons for which a front end has no room.
pub const MORE: &str = "More…";

/// The mood of a panel. It is never the only sign of anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Story,
    Danger,
    Good,
    Bad,
}

/// The framed part of a message, in the order in which it is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Panel {
    pub title: String,
    /// A book's prose, in CommonMark. It may take several pages.
    pub story: String,
    /// Where room is short, the earliest of these are left out.
    pub lines: Vec<Line>,
    pub sections: Vec<Section>,
    pub pictures: Vec<Picture>,
    pub footer: Vec<String>,
    pub tone: Tone,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    pub heading: String,
    pub lines: Vec<Line>,
    /// It is only for front ends that cut the labels of buttons short.
    pub repeats_buttons: bool,
}

impl Panel {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn new(title: impl Into<String>, line: impl Part) -> Self {
        Self { lines: vec![line.into_line()], ..Self::titled(title) }
    }

    #[must_use]
    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// Adds lines, after a gap if there are some already.
    pub fn paragraph(&mut self, lines: Vec<Line>) {
        if !self.lines.is_empty() && !lines.is_empty() {
            self.lines.push(Line::default());
        }
        self.lines.extend(lines);
    }

    /// Adds lines under a heading, unless there are none.
    pub fn section(&mut self, heading: &str, lines: impl IntoIterator<Item = impl Part>) {
        let lines: Vec<Line> = lines.into_iter().map(Part::into_line).collect();
        if !lines.is_empty() {
            self.sections.push(Section { heading: heading.into(), lines, repeats_buttons: false });
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    Main,
    #[default]
    Other,
    /// What would help most just now.
    Urged,
    Danger,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub label: String,
    /// Follows the label, and is kept if that must be cut short: a price, say.
    pub note: String,
    pub emoji: Option<&'static str>,
    pub style: Style,
    pub press: Press,
    pub disabled: bool,
}

impl Button {
    pub fn new(label: impl Into<String>, press: impl Into<Press>) -> Self {
        Self {
            label: label.into(),
            note: String::new(),
            emoji: None,
            style: Style::Other,
            press: press.into(),
            disabled: false,
        }
    }

    pub fn whole_label(&self) -> String {
        self.label.clone() + &self.note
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

/// A group of buttons, of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    /// Side by side.
    Buttons(Vec<Button>),
    /// One under another, if there is room.
    List(Vec<Button>),
    /// A prompt, and what can be picked.
    Menu(&'static str, Vec<Button>),
}

impl Row {
    pub fn buttons(&self) -> &[Button] {
        let (Self::Buttons(buttons) | Self::List(buttons) | Self::Menu(_, buttons)) = self;
        buttons
    }

    pub fn buttons_mut(&mut self) -> &mut [Button] {
        let (Self::Buttons(buttons) | Self::List(buttons) | Self::Menu(_, buttons)) = self;
        buttons
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// Words outside the panel. Only those who are mentioned here are notified.
    pub text: Line,
    /// Told first, in a message of its own that is never edited.
    pub preface: Option<Box<Panel>>,
    pub panel: Option<Panel>,
    /// The panel's story has been told before, so that its last page is enough.
    pub is_retold: bool,
    pub rows: Vec<Row>,
    /// What the buttons belong to.
    pub ticket: Ticket,
    pub files: Vec<File>,
    /// Only for whoever asked.
    pub private: bool,
}

impl From<Panel> for Message {
    fn from(panel: Panel) -> Self {
        Self { panel: Some(panel), ..Self::default() }
    }
}

impl Message {
    /// A private word with whoever asked.
    pub fn aside(text: impl Part) -> Self {
        Self::from(Panel::new("", text)).private()
    }

    #[must_use]
    pub fn private(self) -> Self {
        Self { private: true, ..self }
    }

    #[must_use]
    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        if !buttons.is_empty() {
            self.rows.push(Row::Buttons(buttons));
        }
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
    /// The campaign asks for ordinary text, with no frames or pictures.
    pub is_plain: bool,
}

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self { posts: vec![message], ..Self::default() }
    }
}

impl From<Panel> for Reply {
    fn from(panel: Panel) -> Self {
        Message::from(panel).into()
    }
}
