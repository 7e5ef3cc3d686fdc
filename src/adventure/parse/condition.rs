//! The words after `if`.

use super::words::{self, Error, Lexicon, Parsed, error, suggest};
use crate::adventure::{Comparison, Condition, Memory, Quantity, Span, Voters};
use crate::rules::catalogue::HEROES;
use crate::rules::sheet::MAX_SUPPLY;

const COMPARISONS: [(&str, Comparison); 10] = [
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("=<", Comparison::AtMost),
    ("=>", Comparison::AtLeast),
    ("≤", Comparison::AtMost),
    ("≥", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("<", Comparison::Less),
    (">", Comparison::More),
    ("=", Comparison::Equal),
];

const UNEQUAL: [&str; 3] = ["!=", "<>", "≠"];

/// `raw` holds the words as written.
pub fn read(lexicon: &mut Lexicon, raw: &[&str], at: &Span) -> Parsed<Condition> {
    let mut any = Vec::new();
    for branch in raw.split(|word| word.eq_ignore_ascii_case("or")) {
        let all = branch.split(|word| word.eq_ignore_ascii_case("and")).map(|part| single(lexicon, part, at));
        any.push(join(all.collect::<Parsed<_>>()?, Condition::All));
    }
    Ok(join(any, Condition::Any))
}

fn join(mut parts: Vec<Condition>, all_or_any: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { all_or_any(parts) }
}

/// Several spans on one thing must all hold.
pub fn and_also(slot: &mut Option<Condition>, more: Condition) {
    *slot = Some(match slot.take() {
        None => more,
        Some(Condition::All(mut all)) => {
            all.push(more);
            Condition::All(all)
        }
        Some(one) => Condition::All(vec![one, more]),
    });
}

fn voters(lexicon: &Lexicon, who: &str) -> Option<Voters> {
    match who {
        "anyone" => Some(Voters::Anyone),
        "everyone" => Some(Voters::Everyone),
        _ => lexicon.find_role(&[who]).map(Voters::Role),
    }
}

fn single(lexicon: &mut Lexicon, raw: &[&str], at: &Span) -> Parsed<Condition> {
    let lower = raw.join(" ").to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    Ok(match words[..] {
        [] => return error("a condition is missing", "write one, as in `if has Dock Pass`"),
        ["not", ..] => Condition::Not(Box::new(single(lexicon, &raw[1..], at)?)),
        ["has", "visited", ..] => single(lexicon, &raw[1..], at)?,
        ["has", ..] => Condition::Has(lexicon.remember(Memory::Item, &raw[1..], false, at)?),
        ["ever", "had", ..] => Condition::EverHad(lexicon.remember(Memory::Item, &raw[2..], false, at)?),
        ["visited", ref passage @ ..] => {
            let id = lexicon.passage(passage.join(" ").trim_start_matches('#'))?;
            lexicon.book.passages[id.0 as usize].watched = true;
            Condition::Visited(id)
        }
        ["holds", ref cards @ ..] => Condition::Holds(words::cards(cards)?),
        ["damaged", ref cards @ ..] => Condition::Damaged(words::cards(cards)?),
        // In a book with no roles, these words are a flag's name.
        ["role", ref role @ ..] if !lexicon.book.settings.roles.is_empty() => {
            Condition::Role(lexicon.role(role)?)
        }
        _ if let Some((who, passage)) = lower.split_once(" chose ")
            && let Some(voters) = voters(lexicon, who) =>
        {
            Condition::Chose(voters, lexicon.passage(passage.trim_start_matches('#'))?)
        }
        ["stationed"] => Condition::Stationed,
        ["captured"] => Condition::Captured,
        ["talent", ref kind @ ..] => Condition::Talent(words::mission_kind(kind)?),
        ["at", _, ..] => Condition::At(lexicon.remember(Memory::Place, &raw[1..], false, at)?),
        ["hero", _, ..] => {
            let typed = raw[1..].join(" ");
            let repair = || suggest(&typed, HEROES.iter().map(|hero| &*hero.name), "see the card reference");
            let hero = words::pick(&typed, HEROES.iter(), |hero| &hero.name)
                .ok_or_else(|| Error(format!("`{typed}` is not a named hero"), repair()))?;
            Condition::Hero(hero.id.clone())
        }
        _ if let Some(sign) = UNEQUAL.iter().find(|sign| lower.contains(**sign)) => Condition::Not(Box::new(
            single(lexicon, &lower.replace(sign, "=").split(' ').collect::<Vec<_>>(), at)?,
        )),
        _ if lower.starts_with('!') => return error("`!` means nothing here", "write `not`"),
        _ => match COMPARISONS
            .iter()
            .find_map(|(sign, comparison)| Some((lower.split_once(sign)?, *comparison)))
        {
            Some(((subject, bound), comparison)) => {
                let subject: Vec<&str> = subject.split_whitespace().collect();
                let quantity = match lexicon.find_stat(&subject) {
                    Some(_) => Quantity::Stat(lexicon.stat(&subject)?),
                    None if subject == ["party"] => Quantity::Party,
                    None => Quantity::Counter(lexicon.remember(Memory::Counter, &subject, false, at)?),
                };
                Condition::Compare(quantity, comparison, words::number(bound.trim(), 0..=MAX_SUPPLY)?)
            }
            None => Condition::Flag(lexicon.remember(Memory::Flag, &words, false, at)?),
        },
    })
}
