//! Lists of foes, as people type or paste them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::doubt::{Doubt, Topic};
use super::stat_line::{LABELLED, StatLine, number};
use super::{names, numbers};
use crate::rules::combat::{FightKind, Foe, MAX_FOE_NAME, MAX_FOES};
use crate::rules::sheet::MAX_SCORE;
use crate::text::{self, Name};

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

/// Scores with or without their labels, and what may follow them.
static SCORES: LazyLock<Regex> = LazyLock::new(|| {
    let bare = r"(?P<skill>-?[0-9]+)\s*[/\\]\s*(?P<health>-?[0-9]+)";
    let one_trait =
        r"(?:damage|dmg|missile)[\s:=]*[0-9]+|surprise|creature|each|(?:attacks\s+with\s+)?intelligence";
    let traits = format!(r"(?P<traits>(?:[\s,(]*\b(?:{one_trait})\b\)?)*)");
    let copies = r"(?:[\s(]*[x×]\s*(?P<copies>[0-9]+)[\s).]*(?:[,;]|$))?";
    Regex::new(&format!(r"(?i)(?:{}|{bare}\)?){traits}{copies}", *LABELLED)).expect("a valid pattern")
});
/// Numbers with only spaces between them, as a table's columns are pasted.
static SPACED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:^|[ (:])[0-9]+(?: [0-9]+)+\b(?: ?[/\\])?").expect("a valid pattern"));
static TABLE_HEAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:(?:name|foe) )?(?:skill stamina|weapons(?: strength)? shields)\b")
        .expect("a valid pattern")
});
static TRAIT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)([a-z]+)[\s:=]*([0-9]+)?").expect("a valid pattern"));
static COPIES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?i)^(?:and )?(?:([0-9]+)(?:(?-i:x)|\s*×|\s*x(?:\s|$)|\s)\s*)?(.*?)(?:\s+\(?[x×]\s*([0-9]+)\)?)?$",
    )
    .expect("a valid pattern")
});

/// Reads `7/8`, `Guard 7/8, Captain 9/12`, `3x Thug 6/5`, `GUARD SKILL 7 STAMINA 8`, a stock name, and the like.
pub fn read(kind: FightKind, typed: &str) -> Result<Vec<Foe>, FoesError> {
    let typed = text::narrow(&text::tidy(&typed.replace('\n', ";")));
    let typed = TABLE_HEAD.replace(&typed, "");
    let typed = SPACED.replace_all(&typed, with_slash);
    let mut foes = Vec::new();
    let mut read_to = 0;
    for scores in SCORES.captures_iter(&typed) {
        let (stock_names, own) = split_off_name(kind, &typed[read_to..scores.get_match().start()]);
        add_stock(kind, stock_names, &mut foes)?;
        let (copies, name) = split_copies(own);
        let mut foe = with_scores(kind, if name.is_empty() { "Foe" } else { name }, &scores)?;
        add_traits(kind, &mut foe, &scores["traits"])?;
        add(&mut foes, foe, scores.name("copies").map_or(copies, |count| number(count.as_str())))?;
        read_to = scores.get_match().end();
    }
    add_stock(kind, &typed[read_to..], &mut foes)?;
    if foes.is_empty() { Err(FoesError::None) } else { Ok(foes) }
}

/// Writes `5 5` as `5/5`. One number before them ends the name, as in `Guard 2 7 8`; more are left to be refused.
fn with_slash(spaced: &Captures) -> String {
    let spaced = &spaced[0];
    let is_scores = !spaced.ends_with(['/', '\\']) && spaced.split_whitespace().count() <= 3;
    match spaced.rsplit_once(' ') {
        Some((start, health)) if is_scores => format!("{start}/{health}"),
        _ => spaced.to_owned(),
    }
}

/// The creature, or for a ship fight the ship card, that has this name. Otherwise those that may be meant.
fn from_stock(kind: FightKind, typed: &str) -> Result<Foe, Vec<Foe>> {
    let stock = Foe::stock(kind);
    // Identical ships are told apart by a numeral, which nobody means when they name the type.
    let types =
        stock.iter().filter_map(|foe| Some(Foe { name: foe.name.strip_suffix(" I")?.into(), ..foe.clone() }));
    let find = |typed: &str| {
        let of_type = names::find(typed, types.clone(), |foe| &foe.name).obvious();
        match names::find(typed, stock.iter().cloned(), |foe| &foe.name).obvious() {
            Err(candidates) => match of_type {
                Ok(of_type) if candidates.iter().all(|foe| foe.name.starts_with(&*of_type.name)) => {
                    Ok(of_type)
                }
                _ => Err(candidates),
            },
            found => found,
        }
    };
    find(typed).or_else(|candidates| find(typed.trim_end_matches(['s', 'S'])).map_err(|_| candidates))
}

/// What `typed` may have meant, where `part` of it is no stock foe.
pub fn doubt(kind: FightKind, typed: &str, part: &str) -> Option<Doubt> {
    let typed = text::narrow(&text::tidy(typed));
    let (_, name) = split_copies(part);
    let at = typed.rfind(part)? + part.find(name)?;
    let candidates = from_stock(kind, name).err().filter(|candidates| !candidates.is_empty())?;
    let doubt = Doubt::new(Topic::Foe, name, candidates.iter().map(|foe| &foe.name));
    Some(doubt.map(|meant| format!("{}{meant}{}", &typed[..at], &typed[at + name.len()..])))
}

/// What comes before a foe's scores ends with its name. Any parts before that are stock names.
fn split_off_name(kind: FightKind, before: &str) -> (&str, &str) {
    let before = before.trim_end_matches([' ', ':', '(', '-', '–']);
    let (others, own) = before.rsplit_once([',', ';']).unwrap_or(("", before));
    let (earlier, last) = others.rsplit_once([',', ';']).unwrap_or(("", others));
    if own.trim().is_empty() && from_stock(kind, last).is_err() { (earlier, last) } else { (others, own) }
}

fn with_scores(kind: FightKind, name: &str, scores: &Captures) -> Result<Foe, FoesError> {
    let is_ship = kind == FightKind::Ship;
    let line = match LABELLED.captures(&scores[0]) {
        Some(labelled) => StatLine::new(labelled.extract().1),
        None => {
            Some(StatLine { skill: number(&scores["skill"]), health: number(&scores["health"]), is_ship })
        }
    };
    let shown = Name::from(text::clip(name, MAX_FOE_NAME));
    match line {
        Some(line) if line.is_ship == is_ship => {
            let foe = Foe::new(kind, name, line.skill, line.health).ok_or(FoesError::OutOfRange(shown))?;
            // A suggestion's label is a stock foe with its own scores, and means that foe, traits and all.
            let is_label = |stock: &Foe| stock.skill == foe.skill && stock.health == foe.health;
            let is_named =
                |stock: &Foe| text::same(&stock.name, name) || text::same(&format!("{}s", stock.name), name);
            Ok(Foe::stock(kind).into_iter().filter(is_label).find(is_named).unwrap_or(foe))
        }
        _ => Err(FoesError::WrongKind(shown)),
    }
}

fn split_copies(part: &str) -> (i32, &str) {
    let part = part.trim_matches([' ', '.', '+', '&']);
    if let Some(spelt) = spelt_copies(part.strip_prefix("and ").unwrap_or(part)) {
        return spelt;
    }
    COPIES.captures(part).map_or((1, part), |found| {
        let copies = found.get(1).or(found.get(3)).map_or(1, |count| number(count.as_str()));
        (copies, found.get(2).map_or("", |name| name.as_str()))
    })
}

/// Reads `two Guards` or `a pair of Orcs`. In `Two Face` the number is part of the name.
fn spelt_copies(part: &str) -> Option<(i32, &str)> {
    for pair in ["a pair of ", "A pair of ", "pair of ", "a couple of "] {
        if let Some(name) = part.strip_prefix(pair) {
            return Some((2, name));
        }
    }
    let (first, name) = part.split_once(' ')?;
    let count = if ["a", "an"].contains(&first) { 1 } else { numbers::spelt(first)? };
    let is_plural = |word: &str| word.ends_with('s') || word.ends_with("men");
    let is_count =
        first.starts_with(char::is_lowercase) || (count > 1 && name.to_lowercase().split(' ').any(is_plural));
    if is_count { Some((count as i32, name)) } else { None }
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
            ("creature", _) => foe.creature = true,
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
            add(foes, from_stock(kind, name).map_err(|_| unknown())?, copies)?;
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
