//! A foe's two scores with their labels, as in `SKILL 7 STAMINA 8`: typed, in a table, or in a paper book.

use std::sync::LazyLock;

use regex::Regex;

use crate::rules::sheet::Stat;
use crate::text;

const LABEL: &str = r"skill|skl?|stamina|stam?|stm|st|weapons?(?:\s*strength)?|ws|shields?|sh";

/// Captures a label, its number, the other label and its number.
pub static LABELLED: LazyLock<Regex> = LazyLock::new(|| {
    let score = format!(r"({LABEL})(?: of |\s*-\s+|-|[\s:=.]*)(-?[0-9]+)");
    // A Unicode word boundary would send all text with a curly quote to the slowest engine.
    let pattern = format!(r"(?i)(?-u:\b){score}(?:,? and (?:a )?|[-–—,;/|.\s]*){score}[)\]]?");
    Regex::new(&pattern).expect("a valid pattern")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatLine {
    /// SKILL, or a ship's WEAPONS STRENGTH.
    pub skill: i32,
    /// STAMINA, or a ship's SHIELDS.
    pub health: i32,
    pub is_ship: bool,
}

impl StatLine {
    /// `None` unless the labels make a pair, in either order.
    pub fn new([first_label, first, second_label, second]: [&str; 4]) -> Option<Self> {
        let first = number(first);
        let second = number(second);
        match (label(first_label)?, label(second_label)?) {
            (Stat::Skill, Stat::Stamina) => Some(Self { skill: first, health: second, is_ship: false }),
            (Stat::Stamina, Stat::Skill) => Some(Self { skill: second, health: first, is_ship: false }),
            (Stat::Weapons, Stat::Shields) => Some(Self { skill: first, health: second, is_ship: true }),
            (Stat::Shields, Stat::Weapons) => Some(Self { skill: second, health: first, is_ship: true }),
            _ => None,
        }
    }
}

/// The stat that a label names, in full or as books shorten it.
pub fn label(word: &str) -> Option<Stat> {
    match text::fold(word).as_str() {
        "sk" | "skl" => Some(Stat::Skill),
        "st" | "sta" | "stam" | "stm" => Some(Stat::Stamina),
        "l" | "lk" | "lck" => Some(Stat::Luck),
        "ws" | "weapon" => Some(Stat::Weapons),
        "sh" => Some(Stat::Shields),
        _ => Stat::built_in(word),
    }
}

/// A number too long to read is certainly out of range.
pub fn number(digits: &str) -> i32 {
    digits.parse().unwrap_or(i32::MAX)
}
