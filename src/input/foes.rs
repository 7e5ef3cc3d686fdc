//! Lists of foes, as people type or paste them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::stat_line::{LABELLED, StatLine, number};
use crate::rules::combat::{FightKind, Foe, FoesError, MAX_FOE_NAME, MAX_FOES};
use crate::rules::sheet::MAX_SCORE;
use crate::text::{self, Name};

/// Scores with or without their labels, and what may follow them.
static SCORES: LazyLock<Regex> = LazyLock::new(|| {
    let bare = r"(?P<skill>-?[0-9]+)\s*/\s*(?P<health>-?[0-9]+)\)?";
    let one_trait = r"(?:damage|dmg|missile)[\s:=]*[0-9]+|surprise|(?:attacks\s+with\s+)?intelligence";
    let traits = format!(r"(?P<traits>(?:[\s,(]*\b(?:{one_trait})\b\)?)*)");
    let copies = r"(?:\s*[x×]\s*(?P<copies>[0-9]+)\s*(?:[,;]|$))?";
    Regex::new(&format!("(?i)(?:{}|{bare}){traits}{copies}", *LABELLED)).expect("a valid pattern")
});
static TRAIT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)([a-z]+)[\s:=]*([0-9]+)?").expect("a valid pattern"));
static COPIES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:and )?(?:([0-9]+)(?:(?-i:x)|\s*×|\s*x(?:\s|$)|\s)\s*)?(.*?)(?:\s+[x×]\s*([0-9]+))?$")
        .expect("a valid pattern")
});

/// Reads `7/8`, `Guard 7/8, Captain 9/12`, `3x Thug 6/5`, `GUARD SKILL 7 STAMINA 8`, a stock name, and the like.
pub fn read(kind: FightKind, typed: &str) -> Result<Vec<Foe>, FoesError> {
    let typed = text::tidy(&typed.replace('\n', ";"));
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

/// The creature, or for a ship fight the ship card, that has this name.
pub fn from_stock(kind: FightKind, typed: &str) -> Option<Foe> {
    let stock = Foe::stock(kind);
    let find = |typed: &str| text::pick(typed, &stock, |foe| &foe.name).cloned();
    // Identical ships are told apart by a numeral, which nobody means when they name the type.
    let first_of_type =
        || find(&format!("{typed} I")).map(|foe| Foe { name: foe.name.trim_end_matches(" I").into(), ..foe });
    find(typed).or_else(first_of_type).or_else(|| find(typed.trim_end_matches(['s', 'S'])))
}

/// What comes before a foe's scores ends with its name. Any parts before that are stock names.
fn split_off_name(kind: FightKind, before: &str) -> (&str, &str) {
    let before = before.trim_end_matches([' ', ':', '(', '-', '–']);
    let (others, own) = before.rsplit_once([',', ';']).unwrap_or(("", before));
    let (earlier, last) = others.rsplit_once([',', ';']).unwrap_or(("", others));
    if own.trim().is_empty() && from_stock(kind, last).is_none() { (earlier, last) } else { (others, own) }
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
            Foe::new(kind, name, line.skill, line.health).ok_or(FoesError::OutOfRange(shown))
        }
        _ => Err(FoesError::WrongKind(shown)),
    }
}

fn split_copies(part: &str) -> (i32, &str) {
    let part = part.trim_matches([' ', '.', '+', '&']);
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
            add(foes, from_stock(kind, name).ok_or_else(unknown)?, copies)?;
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
