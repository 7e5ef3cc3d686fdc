//! What may follow a handful of dice: keeping, dropping, exploding and rerolling.

use super::handful::{Handful, Keep, Reroll};
use super::scanner::{Error, Missing, Scanner};

const HIGH: [&str; 5] = ["highest", "high", "best", "top", "higher"];
const LOW: [&str; 5] = ["lowest", "low", "worst", "bottom", "lower"];

/// Reads each kind of modifier at most once, in any order.
pub fn read(scanner: &mut Scanner, mut handful: Handful) -> Result<Handful, Error> {
    loop {
        let before = handful;
        if handful.keep.is_none() {
            advantage(scanner, &mut handful);
        }
        if handful.keep.is_none() {
            handful.keep = keep(scanner, handful.count)?;
        }
        // A `d66` has no run of faces to be above or below.
        if handful.explodes_from.is_none() && handful.digits().is_none() {
            handful.explodes_from = explosion(scanner, handful.sides)?;
        }
        if handful.reroll.is_none() && handful.digits().is_none() {
            handful.reroll = reroll(scanner, handful.sides)?;
        }
        if handful == before {
            return Ok(handful);
        }
    }
}

/// Games differ on what advantage does to several dice, so it is read for one only.
fn advantage(scanner: &mut Scanner, handful: &mut Handful) {
    let mut ahead = *scanner;
    ahead.take(&["with"]);
    let keep = if ahead.take(&["advantage", "adv"]) {
        Keep::Highest(1)
    } else if ahead.take(&["disadvantage", "disadv", "dis"]) {
        Keep::Lowest(1)
    } else {
        return;
    };
    if handful.count == 1 {
        *scanner = ahead;
        handful.count = 2;
        handful.keep = Some(keep);
    }
}

fn keep(scanner: &mut Scanner, count: u32) -> Result<Option<Keep>, Error> {
    let mut ahead = *scanner;
    let Some(keep) = keep_in_letters(&mut ahead, count).or_else(|| {
        ahead = *scanner;
        keep_in_words(&mut ahead, count)
    }) else {
        return Ok(None);
    };
    let (Keep::Highest(kept) | Keep::Lowest(kept)) = keep;
    if !(1..=count).contains(&kept) {
        return Err(Error::Keep(count));
    }
    *scanner = ahead;
    Ok(Some(keep))
}

/// `kh3`, `dl`, `d1` or `-L`.
fn keep_in_letters(scanner: &mut Scanner, count: u32) -> Option<Keep> {
    let is_apart = scanner.is_at_space();
    if scanner.take(&["kh", "k"]) {
        Some(Keep::Highest(scanner.number().unwrap_or(1)))
    } else if scanner.take(&["kl"]) {
        Some(Keep::Lowest(scanner.number().unwrap_or(1)))
    } else if scanner.take(&["dl", "-l"]) {
        Some(Keep::Highest(count.saturating_sub(scanner.number().unwrap_or(1))))
    } else if scanner.take(&["dh", "-h"]) {
        Some(Keep::Lowest(count.saturating_sub(scanner.number().unwrap_or(1))))
    } else if scanner.take(&["d"]) {
        // After a space, `d4` is as likely another die.
        let dropped = scanner.number().filter(|&dropped| dropped == 1 || !is_apart)?;
        Some(Keep::Highest(count.saturating_sub(dropped)))
    } else {
        None
    }
}

/// `drop 1`, `drop the lowest`, `keep 3 highest` or `best 3`, but not `keep watch`.
fn keep_in_words(scanner: &mut Scanner, count: u32) -> Option<Keep> {
    let drops = scanner.take(&["drop", "dropping", "discard"]);
    let has_verb = drops || scanner.take(&["keep", "keeping"]);
    scanner.take(&["the"]);
    let mut number = if has_verb { scanner.number() } else { None };
    let is_sure = scanner.is_at(&["highest", "lowest"]);
    let names_highest = scanner.take(&HIGH);
    let names_lowest = !names_highest && scanner.take(&LOW);
    let names_end = names_highest || names_lowest;
    if names_end && number.is_none() {
        number = scanner.number();
    }
    scanner.take(&["dice", "die"]);
    let is_notation = match number {
        Some(_) => true,
        None => has_verb && names_end && (is_sure || !scanner.is_at_word()),
    };
    if !is_notation {
        return None;
    }
    let number = number.unwrap_or(1);
    Some(match (drops, names_highest, names_lowest) {
        (true, true, _) => Keep::Lowest(count.saturating_sub(number)),
        (true, false, _) => Keep::Highest(count.saturating_sub(number)),
        (false, _, true) => Keep::Lowest(number),
        (false, _, false) => Keep::Highest(number),
    })
}

/// `!`, `e`, `e5` or `exploding`. Gives the lowest face that explodes.
fn explosion(scanner: &mut Scanner, sides: u32) -> Result<Option<u32>, Error> {
    let mut ahead = *scanner;
    // After a space, `!` starts a comment, if there is one.
    let may_be_mark = !scanner.is_at_space() || scanner.rest.trim() == "!";
    let is_mark = may_be_mark && ahead.take(&["!!", "!"]);
    if !is_mark && !ahead.take(&["exploding", "explodes", "explode", "ie", "e"]) {
        return Ok(None);
    }
    let mut compared = ahead;
    let is_compared = !ahead.is_at_space() && compared.take(&[">=", "≥", ">", "="]);
    if is_compared && compared.number().is_some_and(|face| face <= sides) {
        return Err(Error::ExplodesOrTarget);
    }
    let mut on = ahead;
    on.take(&["on"]);
    let lowest = match on.number() {
        Some(face) => {
            ahead = on;
            face
        }
        None => sides,
    };
    if lowest > sides || 2 * (sides - lowest + 1) > sides {
        return Err(Error::Faces);
    }
    *scanner = ahead;
    Ok(Some(lowest))
}

/// `r1`, `rr<3` or `reroll 1s`.
fn reroll(scanner: &mut Scanner, sides: u32) -> Result<Option<Reroll>, Error> {
    let once = !scanner.take(&["rr", "ir"]);
    if once && !scanner.take(&["rerolling", "reroll", "re-roll", "ro", "r"]) {
        return Ok(None);
    }
    let up_to = if scanner.take(&["ones"]) {
        1
    } else {
        let is_strict = !scanner.take(&["<=", "≤"]) && scanner.take(&["<"]);
        let face = scanner.number().ok_or_else(|| scanner.expected(Missing::Number))?;
        scanner.take(&["s", "'s", "’s"]);
        if is_strict { face.saturating_sub(1) } else { face }
    };
    let most = if once { sides - 1 } else { sides / 2 };
    if !(1..=most).contains(&up_to) {
        return Err(Error::Faces);
    }
    Ok(Some(Reroll { up_to, once }))
}
