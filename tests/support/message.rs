//! Messages as a user sees them.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const EPHEMERAL: u64 = 1 << 6;

/// A message from the bot at one moment. `Discord::latest` gives its present state.
#[derive(Clone, Debug, Default)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    pub content: String,
    pub embeds: Vec<Embed>,
    pub rows: Vec<Row>,
    pub files: Vec<File>,
    /// The one user who sees it, if it is ephemeral.
    pub only_for: Option<u64>,
    /// As last sent.
    pub allowed_mentions: Option<AllowedMentions>,
    /// The users whom it notified when it was posted.
    pub pinged: Vec<u64>,
    pub edits: usize,
    /// The interaction whose token posted it.
    pub interaction: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Embed {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Field>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footer: Option<Footer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<Author>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<Image>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thumbnail: Option<Image>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub url: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub value: String,
    #[serde(default)]
    pub inline: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footer {
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Author {
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    #[serde(rename = "type")]
    pub kind: u8,
    pub components: Vec<Component>,
}

/// A button, a menu or a modal's text input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Component {
    #[serde(rename = "type")]
    pub kind: u8,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub custom_id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emoji: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placeholder: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<MenuOption>,
    /// What a text input holds at first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MenuOption {
    pub label: String,
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Modal {
    pub custom_id: String,
    pub title: String,
    #[serde(rename = "components")]
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct File {
    pub id: u64,
    pub name: String,
    pub bytes: axum::body::Bytes,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct AllowedMentions {
    pub parse: Vec<String>,
    pub users: Vec<serenity::all::UserId>,
    pub roles: Vec<serenity::all::RoleId>,
}

/// A message or an edit as the bot sends it. An edit leaves alone what it does not name.
#[derive(Debug, Default, Deserialize)]
pub struct Draft {
    pub content: Option<String>,
    pub embeds: Option<Vec<Embed>>,
    pub components: Option<Vec<Row>>,
    pub attachments: Option<Vec<Value>>,
    pub allowed_mentions: Option<AllowedMentions>,
    pub flags: Option<u64>,
    pub nonce: Option<String>,
    pub enforce_nonce: Option<bool>,
    /// The interaction whose token sent it.
    #[serde(skip)]
    pub interaction: Option<u64>,
    #[serde(skip)]
    pub files: Vec<File>,
}

impl Draft {
    pub fn is_ephemeral(&self) -> bool {
        self.flags.unwrap_or(0) & EPHEMERAL != 0
    }

    pub fn apply_to(self, message: &mut Message) {
        if let Some(content) = self.content {
            message.content = content;
        }
        if let Some(embeds) = self.embeds {
            message.embeds = embeds;
        }
        if let Some(rows) = self.components {
            message.rows = rows;
        }
        if let Some(kept) = self.attachments {
            let is_kept = |id: u64| kept.iter().any(|file| file["id"] == id || file["id"] == *id.to_string());
            message.files.retain(|file| is_kept(file.id));
        }
        message.files.extend(self.files);
        message.allowed_mentions = self.allowed_mentions;
    }
}

impl File {
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.bytes).expect("the file is UTF-8")
    }
}

impl Component {
    pub const BUTTON: u8 = 2;
    pub const MENU: u8 = 3;
    pub const INPUT: u8 = 4;
}

impl Embed {
    /// Every text that counts towards Discord's limit, in reading order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (self.author.iter().map(|author| &author.name))
            .chain([&self.title, &self.description])
            .chain(self.fields.iter().flat_map(|field| [&field.name, &field.value]))
            .chain(self.footer.iter().map(|footer| &footer.text))
            .map(String::as_str)
            .filter(|text| !text.is_empty())
    }
}

/// The item whose label is `wanted`, or else the first whose label contains it.
pub fn labelled<T>(
    mut items: impl Iterator<Item = T> + Clone,
    wanted: &str,
    label: impl Fn(&T) -> &str,
) -> Option<T> {
    items
        .clone()
        .find(|item| label(item) == wanted)
        .or_else(|| items.find(|item| label(item).contains(wanted)))
}

impl Message {
    pub fn is_ephemeral(&self) -> bool {
        self.only_for.is_some()
    }

    /// The content and all the text of the embeds, one part a line.
    pub fn text(&self) -> String {
        let content = Some(self.content.as_str()).filter(|content| !content.is_empty());
        content.into_iter().chain(self.embeds.iter().flat_map(Embed::texts)).collect::<Vec<_>>().join("\n")
    }

    pub fn components(&self) -> impl Iterator<Item = &Component> + Clone {
        self.rows.iter().flat_map(|row| &row.components)
    }

    /// Every button, disabled ones too.
    pub fn buttons(&self) -> impl Iterator<Item = &Component> + Clone {
        self.components().filter(|component| component.kind == Component::BUTTON)
    }

    pub fn menus(&self) -> impl Iterator<Item = &Component> + Clone {
        self.components().filter(|component| component.kind == Component::MENU)
    }

    /// The button with exactly this label, or else the first whose label contains it.
    pub fn button(&self, label: &str) -> Option<&Component> {
        labelled(self.buttons(), label, |button| &button.label)
    }

    /// Whether [`Self::button`] finds one that can be pressed.
    pub fn offers(&self, label: &str) -> bool {
        self.button(label).is_some_and(|button| !button.disabled)
    }

    /// The labels of the buttons that can be pressed.
    pub fn labels(&self) -> Vec<&str> {
        self.buttons().filter(|button| !button.disabled).map(|button| button.label.as_str()).collect()
    }

    /// Whether any button or menu can be used.
    pub fn is_live(&self) -> bool {
        self.components().any(|component| !component.disabled && component.url.is_none())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}{}", if self.is_ephemeral() { "(private) " } else { "" }, self.text())?;
        for button in self.buttons() {
            write!(f, "[{}{}] ", button.label, if button.disabled { " (disabled)" } else { "" })?;
        }
        for menu in self.menus() {
            write!(f, "{:?} ", menu.options.iter().map(|option| &option.label).collect::<Vec<_>>())?;
        }
        self.files.iter().try_for_each(|file| write!(f, "<{}> ", file.name))
    }
}
