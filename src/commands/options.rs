//! A command's options: what each takes, and what was given.

use super::Upload;
use crate::campaign::PlayerId;
use crate::rules::catalogue::CardId;
use crate::text;

/// Where an option's suggestions come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suggest {
    Adventures,
    OwnBooks,
    Heroes,
    Foes,
    Stats,
    Supplies,
    Notes,
    Missions,
    Cards,
    HeldCards,
    Ships,
    Bookmarks,
    Options,
    Topics,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Text,
    Suggested(Suggest),
    Choice(&'static [&'static str]),
    Number,
    Switch,
    Player,
    File,
}

#[derive(Clone, Copy, Debug)]
pub struct Opt {
    pub name: &'static str,
    pub kind: Kind,
    pub about: &'static str,
    pub required: bool,
}

pub const fn needs(name: &'static str, kind: Kind, about: &'static str) -> Opt {
    Opt { name, kind, about, required: true }
}

pub const fn may(name: &'static str, kind: Kind, about: &'static str) -> Opt {
    Opt { name, kind, about, required: false }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Typed text, or the name of a choice.
    Text(String),
    Number(i64),
    Switch(bool),
    Player(PlayerId),
    File(Upload),
}

/// The options that were given, by name.
#[derive(Clone, Debug, Default)]
pub struct Given(pub Vec<(&'static str, Value)>);

impl Given {
    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(given, _)| *given == name).map(|(_, value)| value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn str(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.str(name).map(Into::into)
    }

    /// The text of a required option.
    pub fn words(&self, name: &str) -> String {
        self.text(name).unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        if let Value::Number(number) = self.get(name)? { Some(*number) } else { None }
    }

    pub fn within<T>(&self, name: &str, least: T, most: T) -> Result<Option<T>, String>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let fit = |number| T::try_from(number).ok().filter(|number| least <= *number && *number <= most);
        self.number(name)
            .map(|number| fit(number).ok_or_else(|| format!("{name} must be from {least} to {most}.")))
            .transpose()
    }

    pub fn switch(&self, name: &str) -> Option<bool> {
        if let Value::Switch(on) = self.get(name)? { Some(*on) } else { None }
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.switch(name) == Some(true)
    }

    pub fn player(&self, name: &str) -> Option<PlayerId> {
        if let Value::Player(player) = self.get(name)? { Some(*player) } else { None }
    }

    /// The player of a required option.
    pub fn someone(&self, name: &str) -> PlayerId {
        self.player(name).unwrap_or_default()
    }

    pub fn file(&self, name: &str) -> Option<Upload> {
        if let Value::File(upload) = self.get(name)? { Some(upload.clone()) } else { None }
    }

    pub fn card(&self, name: &str) -> Result<CardId, String> {
        let typed = self.str(name).unwrap_or_default();
        CardId::named(typed)
            .ok_or_else(|| unknown("card", typed, CardId::all().map(|card| card.face().name.as_str())))
    }
}

/// Says that there is no such thing, and what may have been meant.
pub fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let advice = text::nearest(typed, known)
        .map_or("Pick one from the list.".into(), |near| format!("Did you mean {near}?"));
    format!("No one {what} is called “{}”. {advice}", text::clip(&text::tidy(typed), 60))
}
