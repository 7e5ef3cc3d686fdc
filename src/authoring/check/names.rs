//! Items, flags, counters and places that are asked about and never given, or given under a slip.

use rustc_hash::FxHashSet;

use super::subject::Subject;
use crate::adventure::limits::{MAX_DIRECTIVE_CHARS, MAX_FINDINGS};
use crate::adventure::{Finding, Memory, Mention};
use crate::rules::catalogue::CardId;
use crate::rules::sheet::Stat;
use crate::text;

/// How many pairs of names may be compared in a search for slips.
const COMPARISONS: usize = 100_000;
/// One letter's difference in a shorter word is as likely meant, as in `Key A` and `Key B`.
const SHORTEST_SLIP: usize = 4;

/// The directive that gives a name, and what that is called.
fn giving(kind: Memory, name: &str) -> (String, &'static str) {
    match kind {
        Memory::Item => (format!("gain {name}"), "nothing gives the item"),
        Memory::Flag => (format!("set {name}"), "nothing sets the flag"),
        Memory::Counter => (format!("add 1 {name}"), "nothing adds to the counter"),
        Memory::Place => (format!("at {name}"), "nothing takes the party to"),
    }
}

fn asking(mention: &Mention) -> String {
    let name = &mention.name;
    match mention.kind {
        Memory::Item => format!("`{name}` is an item: ask `if has {name}`"),
        Memory::Flag => format!("`{name}` is a flag: ask `if {name}`"),
        Memory::Counter => format!("`{name}` is a counter: ask `if {name} > 0`"),
        Memory::Place => format!("`{name}` is a place: ask `if at {name}`"),
    }
}

/// Whether two names differ by one letter, in one word that is long enough to be misspelt.
fn is_slip(a: &str, b: &str) -> bool {
    let pairs = a.split(' ').zip(b.split(' ')).filter(|(a, b)| !a.eq_ignore_ascii_case(b));
    let digits = |word: &str| word.chars().filter(char::is_ascii_digit).collect::<String>();
    a.len().abs_diff(b.len()) <= 1
        && pairs.clone().count() == 1
        && pairs.clone().all(|(a, b)| a.len().max(b.len()) >= SHORTEST_SLIP && digits(a) == digits(b))
        && strsim::osa_distance(&text::fold(a), &text::fold(b)) == 1
}

/// An item such as `Fuel Cell 5` that nothing asks about was more likely meant as five of something.
fn uncounted(mention: &Mention) -> Option<Finding> {
    let (thing, count) = mention.name.rsplit_once(' ')?;
    if mention.kind != Memory::Item || !count.bytes().all(|c| c.is_ascii_digit()) || count.len() > 2 {
        return None;
    }
    let message = format!("this is one item called `{}`, which nothing asks about", mention.name);
    let repair =
        format!("to count them, write `gain {count} {thing}`, and `supply {thing} 0` under the title");
    Some(Finding::warning(&mention.at, message, repair))
}

fn repair(mention: &Mention, given: &[&Mention]) -> String {
    let Mention { kind, name, .. } = mention;
    let alike = given.iter().filter(|other| other.kind == *kind).map(|other| &*other.name);
    let stats = if *kind == Memory::Counter { &Stat::WORDS[..] } else { &[] };
    let stats = stats.iter().map(|(_, words)| words[0]);
    if let Some(other) = given.iter().find(|other| text::same(&other.name, name)) {
        asking(other)
    } else if let Some(near) = text::nearest(name, alike.chain(stats)) {
        format!("did you mean `{near}`?")
    } else if CardId::all().any(|card| text::same(&card.name, name)) {
        format!("for the card, use `if holds {name}` or `discard {name}`")
    } else {
        format!("add `{}` where it happens, or remove this", giving(*kind, name).0)
    }
}

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let mentions = &subject.book.mentions;
    let distinct = |gives: bool| {
        let mut seen = FxHashSet::default();
        let first = mentions.iter().filter(|it| it.gives == gives && seen.insert((it.kind, &it.name)));
        (first.collect::<Vec<_>>(), seen)
    };
    let (given, is_given) = distinct(true);
    let (asked, is_asked) = distinct(false);
    // A directive that could not be read, such as `gian Key`, has been reported and may be the giver.
    let unread = subject.unread.iter().filter(|directive| directive.len() <= MAX_DIRECTIVE_CHARS);
    let excused: FxHashSet<String> = unread
        .flat_map(|it| [1, 2].map(|verb| text::fold(&it.split_whitespace().skip(verb).collect::<String>())))
        .collect();

    let mut found = Vec::new();
    let mut searches = 0..=COMPARISONS / (given.len() + CardId::all().count());
    let missing = mentions.iter().filter(|it| !is_given.contains(&(it.kind, &it.name)));
    for mention in missing.filter(|it| !excused.contains(&text::fold(&it.name))).take(MAX_FINDINGS + 1) {
        let message = format!("{} `{}`", giving(mention.kind, &mention.name).1, mention.name);
        let known = if searches.next().is_some() { &given[..] } else { &[] };
        found.push(Finding::error(&mention.at, message, repair(mention, known)));
    }
    let unasked = given.iter().filter(|it| !is_asked.contains(&(it.kind, &it.name)));
    found.extend(unasked.clone().filter_map(|mention| uncounted(mention)));
    for mention in unasked.take(COMPARISONS / (asked.len() + 1)) {
        let mut working = asked.iter().filter(|it| it.kind == mention.kind);
        let meant =
            working.find(|it| is_slip(&it.name, &mention.name) && is_given.contains(&(it.kind, &it.name)));
        if let Some(meant) = meant {
            let message = format!("nothing asks about `{}`", mention.name);
            found.push(Finding::warning(&mention.at, message, format!("did you mean `{}`?", meant.name)));
        }
    }
    found
}
