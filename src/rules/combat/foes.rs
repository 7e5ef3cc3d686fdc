//! Foes, and lists of them as people type or paste them.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::FightKind;
use super::numbers::MIND_DAMAGE;
use crate::rules::catalogue::{BESTIARY, CardId};
use crate::rules::is_default;
use crate::rules::sheet::{MAX_SCORE, Score};
use crate::text::{self, Name};

pub const MAX_FOES: usize = 20;
pub const MAX_FOE_NAME: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foe {
    pub name: Name,
    /// SKILL, or a ship's WEAPONS STRENGTH.
    pub skill: i32,
    /// STAMINA, or a ship's SHIELDS.
    pub health: Score,
    /// What its hit does, if that is not the usual.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<i32>,
    /// A huge ship loses this many SHIELDS to a missile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missile_damage: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub surprise: bool,
    /// It attacks with Intelligence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mind: bool,
    /// Beating it draws a card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hoard: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub down: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FoesError {
    None,
    TooMany,
    /// This part has no scores, and names nothing in the bestiary or among the ships.
    Unknown(Name),
    /// These scores are not for this kind of fight.
    WrongKind(Name),
    OutOfRange(Name),
}

impl Foe {
    /// Checks the scores: a ship may have SHIELDS 0, but nothing alive has STAMINA 0.
    pub fn new(kind: FightKind, name: &str, skill: i32, health: i32) -> Result<Self, FoesError> {
        let name = Name::from(text::clip(name, MAX_FOE_NAME));
        if !(0..=MAX_SCORE).contains(&skill)
            || !(i32::from(kind != FightKind::Ship)..=MAX_SCORE).contains(&health)
        {
            return Err(FoesError::OutOfRange(name));
        }
        let (damage, missile_damage, health) = (None, None, Score::full(health));
        Ok(Self {
            name,
            skill,
            health,
            damage,
            missile_damage,
            surprise: false,
            mind: false,
            hoard: false,
            down: false,
        })
    }

    /// The creatures, or for a ship fight the ship cards.
    pub fn stock(kind: FightKind) -> Vec<Self> {
        if kind != FightKind::Ship {
            return BESTIARY.iter().map(|creature| creature.foe.clone()).collect();
        }
        let ship = |card: CardId| {
            card.hull().map(|hull| Self::new(kind, &card.name, hull.weapons(), hull.shields()))
        };
        CardId::all().filter_map(ship).flatten().collect()
    }

    pub fn from_stock(kind: FightKind, typed: &str) -> Option<Self> {
        let stock = Self::stock(kind);
        let find = |typed: &str| text::pick(typed, &stock, |foe| &foe.name).cloned();
        // Identical ships are told apart by a numeral, which nobody means when they name the type.
        let first_of_type = || {
            find(&format!("{typed} I"))
                .map(|foe| Self { name: foe.name.trim_end_matches(" I").into(), ..foe })
        };
        find(typed).or_else(first_of_type).or_else(|| find(typed.trim_end_matches(['s', 'S'])))
    }

    pub fn damage_in(&self, kind: FightKind) -> i32 {
        if self.mind { MIND_DAMAGE } else { self.damage.unwrap_or(kind.damage()) }
    }
}

/// Gives foes that share a name a number each.
pub(super) fn number_twins(foes: &mut [Foe]) {
    for first in 0..foes.len() {
        let name = foes[first].name.clone();
        if foes[first + 1..].iter().any(|foe| foe.name == name) {
            let taken: Vec<Name> = foes.iter().map(|foe| foe.name.clone()).collect();
            let numbered = (1..).map(|number| smol_str::format_smolstr!("{name} {number}"));
            let unused = numbered.filter(|numbered| !taken.contains(numbered));
            for (foe, numbered) in foes.iter_mut().filter(|foe| foe.name == name).zip(unused) {
                foe.name = numbered;
            }
        }
    }
}

static SCORES: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi)
        (?: \b(?P<label>skill|sk|weapons?(?:\s*strength)?|ws) [\s:=.]* (?P<a>-?[0-9]+) [\s,;/]*
            (?:stamina|stam|st|shields?|sh) [\s:=.]* (?P<b>-?[0-9]+)
          | (?P<c>-?[0-9]+) \s*/\s* (?P<d>-?[0-9]+) )
        \)?
        (?P<traits> (?: [\s,(]* \b(?: (?:damage|dmg|missile) [\s:=]* [0-9]+ | surprise | (?:attacks\s+with\s+)?intelligence )\b \)? )* )
        (?: \s*[x×] \s* (?P<copies>[0-9]+) \s* (?:[,;]|$) )?";
    Regex::new(pattern).expect("a valid pattern")
});
static TRAIT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)([a-z]+)[\s:=]*([0-9]+)?").expect("a valid pattern"));
static COPIES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:([0-9]+)(?:(?-i:x)|\s*×|\s*x(?:\s|$)|\s)\s*)?(.*?)(?:\s+[x×]\s*([0-9]+))?$")
        .expect("a valid pattern")
});

/// Reads `7/8`, `Guard 7/8, Captain 9/12`, `3x Thug 6/5`, `GUARD SKILL 7 STAMINA 8`, a stock name, and the like.
pub fn parse_foes(kind: FightKind, typed: &str) -> Result<Vec<Foe>, FoesError> {
    let typed = text::tidy(&typed.replace('\n', ";"));
    let mut foes = Vec::new();
    let mut read_to = 0;
    for scores in SCORES.captures_iter(&typed) {
        let whole = scores.get_match();
        // What comes before the scores ends with this foe's name; any parts before that are stock names.
        let before = typed[read_to..whole.start()].trim_end_matches([' ', ':', '(', '-', '–']);
        let (others, own) = before.rsplit_once([',', ';']).unwrap_or(("", before));
        let (others, own) = match others.rsplit_once([',', ';']).unwrap_or(("", others)) {
            (earlier, last) if own.trim().is_empty() && Foe::from_stock(kind, last).is_none() => {
                (earlier, last)
            }
            _ => (others, own),
        };
        add_stock(kind, others, &mut foes)?;
        let (copies, name) = split_copies(own);
        let name = if name.is_empty() { "Foe" } else { name };
        if scores
            .name("label")
            .is_some_and(|label| label.as_str().starts_with(['w', 'W']) != (kind == FightKind::Ship))
        {
            return Err(FoesError::WrongKind(text::clip(name, MAX_FOE_NAME).into()));
        }
        let score = |names: [&str; 2]| {
            names.iter().find_map(|name| scores.name(name)).map_or(0, |m| number(m.as_str()))
        };
        let mut foe = Foe::new(kind, name, score(["a", "c"]), score(["b", "d"]))?;
        add_traits(kind, &mut foe, &scores["traits"])?;
        add(&mut foes, foe, scores.name("copies").map_or(copies, |count| number(count.as_str())))?;
        read_to = whole.end();
    }
    add_stock(kind, &typed[read_to..], &mut foes)?;
    if foes.is_empty() { Err(FoesError::None) } else { Ok(foes) }
}

/// A number too long to read is certainly out of range.
fn number(digits: &str) -> i32 {
    digits.parse().unwrap_or(i32::MAX)
}

fn split_copies(part: &str) -> (i32, &str) {
    let part = part.trim_matches([' ', '.', '+', '&']);
    let part = part.get(..4).filter(|start| start.eq_ignore_ascii_case("and ")).map_or(part, |_| &part[4..]);
    COPIES.captures(part).map_or((1, part), |found| {
        let copies = found.get(1).or(found.get(3)).map_or(1, |count| number(count.as_str()));
        (copies, found.get(2).map_or("", |name| name.as_str()))
    })
}

fn add_traits(kind: FightKind, foe: &mut Foe, traits: &str) -> Result<(), FoesError> {
    for found in TRAIT.captures_iter(traits) {
        let amount = found.get(2).map(|digits| number(digits.as_str()));
        if amount.is_some_and(|amount| !(1..=MAX_SCORE).contains(&amount)) {
            return Err(FoesError::OutOfRange(foe.name.clone()));
        }
        match (found[1].to_lowercase().as_str(), kind == FightKind::Ship) {
            ("damage" | "dmg", _) => foe.damage = amount,
            ("surprise", _) => foe.surprise = true,
            ("missile", true) => foe.missile_damage = amount,
            ("intelligence", false) => foe.mind = true,
            ("missile" | "intelligence", _) => return Err(FoesError::WrongKind(foe.name.clone())),
            _ => {}
        }
    }
    Ok(())
}

fn add_stock(kind: FightKind, names: &str, foes: &mut Vec<Foe>) -> Result<(), FoesError> {
    for part in names.split([',', ';', '+', '&']).flat_map(|part| part.split(" and ")) {
        let (copies, name) = split_copies(part);
        if !name.is_empty() {
            let unknown = || FoesError::Unknown(text::clip(part.trim(), MAX_FOE_NAME).into());
            add(foes, Foe::from_stock(kind, name).ok_or_else(unknown)?, copies)?;
        }
    }
    Ok(())
}

fn add(foes: &mut Vec<Foe>, foe: Foe, copies: i32) -> Result<(), FoesError> {
    match usize::try_from(copies) {
        Ok(copies @ 1..) if copies <= MAX_FOES - foes.len() => foes.extend(std::iter::repeat_n(foe, copies)),
        Ok(0) => return Err(FoesError::OutOfRange(foe.name)),
        _ => return Err(FoesError::TooMany),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(kind: FightKind, typed: &str) -> String {
        let foes = parse_foes(kind, typed).unwrap_or_else(|error| panic!("{typed}: {error:?}"));
        foes.iter()
            .map(|foe| format!("{} {}/{}", foe.name, foe.skill, foe.health.now))
            .collect::<Vec<_>>()
            .join(", ")
    }

    #[test]
    fn foes_are_read_as_people_type_or_paste_them() {
        for (typed, expected) in [
            ("7/8", "Foe 7/8"),
            ("7 / 8, 9/12", "Foe 7/8, Foe 9/12"),
            ("Guard 7/8, Captain 9/12", "Guard 7/8, Captain 9/12"),
            ("Guard (7/8) and Captain: 9/12.", "Guard 7/8, Captain 9/12"),
            ("3x Thug 6/5", "Thug 6/5, Thug 6/5, Thug 6/5"),
            ("Thug 6/5 x2, Boss 9/9", "Thug 6/5, Thug 6/5, Boss 9/9"),
            ("2xThug 6/5, 2 × Rat 1/1", "Thug 6/5, Thug 6/5, Rat 1/1, Rat 1/1"),
            ("2 Xenos 6/5", "Xenos 6/5, Xenos 6/5"),
            ("GUARD SKILL 7 STAMINA 8", "GUARD 7/8"),
            ("First ORC SKILL 5 STAMINA 6 Second ORC SKILL 6 STAMINA 7", "First ORC 5/6, Second ORC 6/7"),
            ("Guard, Skill: 7, Stamina: 8", "Guard 7/8"),
            ("ORC (wounded) 5/3", "ORC (wounded) 5/3"),
            ("zops, Guard 7/8; 2 dust eels", "Zops 6/6, Guard 7/8, Dust Eel 6/8, Dust Eel 6/8"),
        ] {
            assert_eq!(read(FightKind::Melee, typed), expected);
        }
        let ships =
            read(FightKind::Ship, "Cutter WEAPONS STRENGTH 9 SHIELDS 3, 8/0, imperial spaceship, explorer");
        assert_eq!(ships, "Cutter 9/3, Foe 8/0, Imperial Spaceship 8/2, Explorer 10/5");
    }

    #[test]
    fn traits_follow_the_scores() {
        let foes = parse_foes(FightKind::Blaster, "Heavy 8/10 damage 6 surprise, Guard 7/8").unwrap();
        assert_eq!((foes[0].damage, foes[0].surprise, foes[1].damage), (Some(6), true, None));
    }

    #[test]
    fn bad_foes_are_refused_with_their_cause() {
        let refused = |typed| parse_foes(FightKind::Melee, typed).unwrap_err();
        assert_eq!(refused(" , "), FoesError::None);
        assert_eq!(refused("goblin"), FoesError::Unknown("goblin".into()));
        assert_eq!(refused("Guard 7/8/9"), FoesError::Unknown("/9".into()));
        assert_eq!(refused("99999999999x Rat 1/1"), FoesError::TooMany);
        assert_eq!(refused("Rat 5/0"), FoesError::OutOfRange("Rat".into()));
        assert_eq!(refused("Rat -5/4"), FoesError::OutOfRange("Rat".into()));
        assert_eq!(refused("Cutter WEAPONS 9 SHIELDS 3"), FoesError::WrongKind("Cutter".into()));
    }
}
