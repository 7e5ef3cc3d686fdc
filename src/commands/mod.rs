//! The slash commands, described once. Discord registers them from here, and the terminal parses them from here.

mod gear;
mod gm;
pub mod help;
mod options;
mod playing;
mod table;

pub use options::{Given, Kind, Opt, Suggest, Value, unknown};

use crate::campaign::{Action, Joining, Mode, PlayerId};
use crate::rules::catalogue::CardId;
use crate::rules::combat::FightKind;

/// What someone asks for. Text is as typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Act(Action),
    Play {
        adventure: Option<String>,
        mode: Mode,
    },
    Join(Joining),
    /// The GM takes the option with this label for a player, or else their default.
    ActFor {
        player: PlayerId,
        option: Option<String>,
    },
    Look,
    Sheet(Option<PlayerId>),
    Gear(Option<PlayerId>),
    Deck,
    Card(CardId),
    Settings,
    Odds {
        kind: FightKind,
        foes: String,
        in_turn: bool,
    },
    Export {
        previous: bool,
    },
    Delete,
    Shelf,
    Shelve(Upload),
    Unshelve(String),
    Roll {
        dice: String,
        private: bool,
        /// Only the roller and the GM can open it.
        secret: bool,
    },
    Help(Option<String>),
}

/// A file that someone has attached.
#[derive(Clone, Debug, PartialEq)]
pub struct Upload {
    pub name: String,
    pub bytes: usize,
    pub url: String,
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

/// What is wrong with the options, as plain text.
pub type Built = Result<Command, String>;

pub struct Spec {
    /// A subcommand's name follows its group's, as in `gm undo`.
    pub name: &'static str,
    pub about: &'static str,
    pub options: &'static [Opt],
    build: fn(&Given) -> Built,
}

/// The commands that have subcommands.
pub const GROUPS: [(&str, &str); 5] = [
    ("test", "Test a score or a rating"),
    ("gear", "Possessions: your cards and the deck"),
    ("gm", "The GM's tools"),
    ("campaign", "Export, end or delete this channel's campaign"),
    ("library", "This server's adventures"),
];

pub fn all() -> impl Iterator<Item = &'static Spec> + Clone {
    [playing::SPECS, table::SPECS, gear::SPECS, gm::SPECS].into_iter().flatten()
}

pub fn named(name: &str) -> Option<&'static Spec> {
    all().find(|spec| spec.name == name)
}

impl Spec {
    pub fn build(&self, given: &Given) -> Built {
        match self.options.iter().find(|option| option.required && !given.has(option.name)) {
            Some(missing) => Err(format!("/{} needs {}: {}.", self.name, missing.name, missing.about)),
            None => (self.build)(given),
        }
    }

    /// As in `/fight kind foes [escape]`.
    pub fn usage(&self) -> String {
        let option = |option: &Opt| {
            if option.required { format!(" {}", option.name) } else { format!(" [{}]", option.name) }
        };
        format!("/{}{}", self.name, self.options.iter().map(option).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_within_discords_limits_and_in_the_players_guide() {
        let guide = include_str!("../../docs/playing.md");
        for spec in all() {
            let abouts = spec.options.iter().map(|option| option.about).chain([spec.about]);
            assert!(abouts.map(str::len).all(|length| (1..=100).contains(&length)), "{}", spec.name);
            assert!(spec.options.is_sorted_by_key(|option| !option.required), "{}", spec.name);
            assert!(
                spec.name
                    .split_once(' ')
                    .is_none_or(|(group, _)| GROUPS.iter().any(|(name, _)| *name == group))
            );
            assert!(guide.contains(&format!("`/{}", spec.name)), "the guide lacks /{}", spec.name);
        }
    }
}
