//! Changes to the sheet that are worded another way, such as `stamina -2` or `gain Gold 5`.

use super::words::{Error, Lexicon, is_amount, without_fillers};
use crate::input::numbers;

const GAINS: [&str; 9] = ["gain", "add", "regain", "recover", "heal", "restore", "increase", "raise", "get"];
const LOSSES: [&str; 8] = ["lose", "loose", "subtract", "deduct", "reduce", "decrease", "remove", "spend"];

/// Things that gamebooks count. An item's name may hold a number too, so other words are given the benefit.
const COUNTED: &str =
    "gold silver copper money cash coins pieces credits dollars gp xp hp food provisions rations
    meals fuel ammo water arrows bullets torches potions";

/// A directive's parts, in whatever order they came.
#[derive(Default)]
struct Change<'a> {
    verb: Option<&'static str>,
    amount: Option<String>,
    name: Vec<&'a str>,
}

impl<'a> Change<'a> {
    fn read(raw: &[&'a str]) -> Self {
        let mut change = Self::default();
        for (place, word) in without_fillers(raw).into_iter().enumerate() {
            let lower = word.to_lowercase().replace(['−', '–'], "-");
            let digits = lower.trim_matches(['+', '-', 'x', '×', '(', ')', ':', '=']);
            if place == 0 && GAINS.contains(&&*lower) {
                change.verb = Some("gain");
            } else if place == 0 && LOSSES.contains(&&*lower) {
                change.verb = Some("lose");
            } else if let Some(number) = numbers::spelt(digits) {
                change.amount = Some(number.to_string());
            } else if digits.is_empty() || is_amount(digits) {
                if lower.starts_with('-') {
                    change.verb = Some("lose");
                } else if lower.starts_with('+') {
                    change.verb.get_or_insert("gain");
                }
                if !digits.is_empty() {
                    change.amount = Some(digits.to_owned());
                }
            } else {
                change.name.push(word.trim_end_matches(':'));
            }
        }
        change
    }
}

/// The fault, if a directive that is no change to the sheet was surely meant as one.
pub fn misworded(lexicon: &Lexicon, raw: &[&str]) -> Option<Error> {
    // `stamina-2` is two words.
    let spaced: Vec<&str> = match raw {
        [word] => word.find(['+', '-', '−']).map_or(vec![*word], |at| vec![&word[..at], &word[at..]]),
        _ => raw.to_vec(),
    };
    let Change { verb, amount, name } = Change::read(&spaced);
    let fault = |repair: String| Some(Error("this does not change the sheet".into(), repair));
    if let (None, [set, stat @ ..]) = (verb, &name[..])
        && set.eq_ignore_ascii_case("set")
        && amount.is_some()
        && lexicon.find_stat(stat).is_some()
    {
        return fault(format!("use `gain`, `lose` or `restore`, as in `gain 2 {}`", stat.join(" ")));
    }
    let verb = verb?;
    if let ["all" | "full", stat @ ..] = &name[..]
        && verb == "gain"
        && lexicon.find_stat(stat).is_some()
    {
        return fault(format!("write `restore {}`", stat.join(" ")));
    }
    let amount = amount?;
    let directive = format!("{verb} {amount} {}", name.join(" "));
    let is_item = ["gain", "lose"].iter().any(|verb| verb.eq_ignore_ascii_case(raw[0]));
    let thing = name.last()?;
    let is_counted = COUNTED.split_whitespace().any(|counted| counted.eq_ignore_ascii_case(thing));
    if lexicon.find_stat(name.strip_prefix(&["initial"]).unwrap_or(&name)).is_some() {
        let message =
            if is_item { "the amount goes first, in digits" } else { "this does not change the sheet" };
        Some(Error(message.into(), format!("write `{directive}`")))
    } else if is_item && is_counted {
        fault(format!("write `{directive}`, and `supply {} 0` under the title", name.join(" ")))
    } else {
        None
    }
}
