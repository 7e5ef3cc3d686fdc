//! A paper Adventure Sheet, as someone types it in.

use std::sync::LazyLock;

use regex::Regex;

use crate::campaign::{MAX_NAME_CHARS, Refusal};
use crate::rules::sheet::{Level, MAX_CHANGE, MAX_OWN_STATS, MAX_SCORE, Stat};
use crate::text;

static BARE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([0-9]+)[\s/,]+([0-9]+)[\s/,]+([0-9]+)\b").expect("a valid pattern"));
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^[\s,;.]*(\pL[\pL\s']*?)[\s:=]*([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\s*(?:/|of)\s*([0-9]+))?[\s,;.]*";
    Regex::new(pattern).expect("a valid pattern")
});

/// Reads `9/18/10`, or `SKILL 9, STAMINA 14/20, LUCK 10, Provisions 10, Fear 3/9`.
pub fn read(typed: &str) -> Result<Vec<(Stat, Level)>, Refusal> {
    let typed = text::tidy(typed);
    let typed = BARE.replace(&typed, "skill $1, stamina $2, luck $3");
    let mut rest = &*typed;
    let mut entries: Vec<(Stat, Level)> = Vec::new();
    while !rest.is_empty() {
        let bad = || Refusal::BadSheet(text::clip(rest, MAX_NAME_CHARS).into());
        let entry = ENTRY.captures(rest).ok_or_else(bad)?;
        let number = |digits: &str| digits.replace(',', "").parse::<i32>().map_err(|_| bad());
        let (name, now) = (entry[1].trim(), number(&entry[2])?);
        let given = entry.get(3).map(|initial| number(initial.as_str())).transpose()?;
        let stat = Stat::built_in(name).unwrap_or_else(|| Stat::Own(name.into()));
        let initial = match stat {
            Stat::Pills | Stat::Kopecks | Stat::Missiles => None,
            Stat::Own(_) => {
                refuse_slip(name, [])?;
                given
            }
            _ => given.or(Some(now)),
        };
        let fits = now <= initial.unwrap_or(MAX_CHANGE) && initial.is_none_or(|initial| initial <= MAX_SCORE);
        let repeated = entries.iter().any(|(other, _)| *other == stat);
        if !fits || repeated || name.chars().count() > MAX_NAME_CHARS || (stat == Stat::Stamina && now == 0) {
            return Err(bad());
        } else if entries.len() == Stat::WORDS.len() + MAX_OWN_STATS {
            return Err(Refusal::TooManyStats);
        }
        entries.push((stat, Level { now, initial }));
        rest = &rest[entry.get_match().end()..];
    }
    if entries.is_empty() { Err(Refusal::EmptyText) } else { Ok(entries) }
}

/// A new stat whose name is nearly a known one is far more likely a slip.
pub fn refuse_slip<'a>(typed: &str, own: impl IntoIterator<Item = &'a str>) -> Result<(), Refusal> {
    let known = Stat::WORDS.map(|(_, words)| words[0]).into_iter().chain(own);
    let initial = |name: &str| text::fold(name).chars().next();
    match text::nearest(typed, known).filter(|near| initial(near) == initial(typed)) {
        Some(near) => Err(Refusal::UnknownStat { typed: typed.into(), near: Some(near.into()) }),
        None => Ok(()),
    }
}
