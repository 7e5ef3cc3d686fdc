//! Mangled and outlandish books, none of which may cause a panic or a hang.

use cygni::adventure::Adventure;
use cygni::adventure::limits::{
    MAX_BLOCKS, MAX_FILE_BYTES, MAX_FINDINGS, MAX_MARKS, MAX_NAMES, MAX_PASSAGES,
};
use cygni::authoring::map;
use cygni::text;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{check, render};

const GUIDE: &str = include_str!("../../docs/authoring.md");
const QUICK_RUN: u64 = 1_500;
const MAP_EVERY: u64 = 10;
const SCRAPS: [&str; 33] = [
    "\n  - ",
    "\n\n  ",
    "---\n",
    "`",
    "``",
    "\n",
    "\n\n",
    "\n## ",
    "\n# ",
    "\n- ",
    "\n> ",
    "|",
    "[",
    "](#",
    ")",
    "<!--",
    "-->",
    "\\",
    "    ",
    " not ",
    " or ",
    " all ",
    " != ",
    "0",
    "-1",
    "999999",
    "99999999999",
    "İ",
    "🎲",
    "\u{1b}[2J",
    "\u{202e}",
    "%ff",
    "&#27;",
];

/// Checks and reports, and gives the messages.
fn survive(source: &str) -> Vec<String> {
    let findings = check(source).1;
    for finding in &findings {
        assert!(source.get(finding.at.clone()).is_some() && !finding.repair.is_empty(), "{finding:?}");
    }
    let report = render("book.md", source, &findings);
    assert!(!report.contains(|c| c != '\n' && text::is_hidden(c)), "{report:?}");
    assert!(report.lines().all(|line| line.chars().count() < 1_000));
    findings.into_iter().map(|finding| finding.message).collect()
}

fn mangle(source: &mut String, directives: &[&str], random: &mut Xoshiro256PlusPlus) {
    let mut place = || source.floor_char_boundary(random.random_range(0..=source.len()));
    let (at, other) = (place(), place());
    let near = |from: usize, by: usize| source.floor_char_boundary(from + by);
    let line_end = source[at..].find('\n').map_or(source.len(), |offset| at + offset);
    match random.random_range(0..8) {
        0 => source.replace_range(at..near(at, random.random_range(1..40)), ""),
        1 => source.replace_range(at..line_end, ""),
        2 => {
            let copy = source[other..near(other, random.random_range(1..200))].to_owned();
            source.insert_str(at, &copy);
        }
        3 | 4 => source.insert_str(at, SCRAPS.choose(random).unwrap()),
        _ => source.insert_str(line_end, &format!(" `{}`", directives.choose(random).unwrap())),
    }
}

/// Set `FUZZ_BOOKS` for a longer run.
#[test]
fn mangled_books() {
    let count = std::env::var("FUZZ_BOOKS").map_or(QUICK_RUN, |count| count.parse().unwrap());
    let books: Vec<_> = GUIDE.split("```").filter_map(|part| part.strip_prefix("markdown\n")).collect();
    let directives: Vec<_> = GUIDE.lines().flat_map(|line| line.split('`').skip(1).step_by(2)).collect();
    let mut faulty = 0;
    for seed in 0..count {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut source = (*books.choose(random).unwrap()).to_owned();
        (0..random.random_range(1..8)).for_each(|_| mangle(&mut source, &directives, random));
        let outcome = std::panic::catch_unwind(|| {
            assert!(seed % MAP_EVERY != 0 || map::draw(&check(&source).0).ends_with("</svg>\n"));
            survive(&source)
        });
        faulty += u64::from(!outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{source}")).is_empty());
    }
    assert!((count / 2..count).contains(&faulty), "{faulty} of {count}");
}

const TOO_MANY_MARKS: &str = "the book has over 600,000 lines and marks of Markdown";

fn passage(body: &str) -> String {
    format!("# Book\n## A\n`set x` `end`\n\n{body}")
}

#[test]
fn deep_nesting_and_long_runs_of_markup() {
    for piece in
        [">", "> - ", "1. ", "[", "[a](", "![", "*a **b ", "<a ", "<!--", "` `` ", "|", "\\", "&", "🎲"]
    {
        let messages = survive(&passage(&piece.repeat(20_000)));
        assert!(messages.len() < 5, "{piece}: {}", messages.len());
    }
    assert_eq!(survive(&passage(&("1".repeat(100_000) + &". ".repeat(100_000)))).len(), 1);
}

#[test]
fn huge_tables() {
    let fight = |table: String| format!("# Book\n## A\n`fight melee`\n\n{table}\n\n- [Go](#b)\n## B\n`end`");
    let header = "| Foe | SKILL | STAMINA |\n|-|-|-|\n";
    assert_eq!(
        survive(&fight(header.to_owned() + &"| Rat | 1 | 1 |\n".repeat(5_000))),
        ["this fight has too many foes"]
    );
    assert_eq!(
        survive(&fight(format!("{header}| Rat | 1 | 1 |\n\n").repeat(100))),
        ["this fight has too many foes"]
    );
    let wide = format!("{}|\n{}|\n{}", "|a".repeat(2_000), "|-".repeat(2_000), "|b\n".repeat(2_000));
    assert_eq!(survive(&passage(&wide)), [TOO_MANY_MARKS]);
}

#[test]
fn long_chains_of_not() {
    assert!(survive(&passage(&format!("`if {}x` Yes.", "not ".repeat(120)))).is_empty());
    assert_eq!(
        survive(&passage(&format!("`if {}x`", "not ".repeat(50_000)))),
        ["this directive is too long"]
    );
}

#[test]
fn a_chain_of_keys_through_one_hub() {
    let keys = 2_000;
    let door = |key: usize| {
        format!("## D{key}\n- [In](#d0) `if k{key}` `set k{}`\n- [On](#d{})\n", key + 1, key + 1)
    };
    let doors: String = (0..keys).map(door).collect();
    let source = format!(
        "# Book\n## A\n- [Go](#d0) `set k0`\n{doors}## D{keys}\n- [Back](#d0)\n- [Out](#z) `if k{keys}`\n## Z\n`end`"
    );
    assert_eq!(survive(&source), [""; 0]);
    assert!(survive(&source.replace("`if k1000`", "`if k1000 and k1500`")).len() > keys / 2);
}

#[test]
fn books_past_a_limit() {
    assert_eq!(survive(&"a".repeat(MAX_FILE_BYTES + 1)), ["the book is over 8 MiB"]);
    assert_eq!(survive(&"## a\n".repeat(MAX_PASSAGES + 1)), ["the book has over 20,000 passages"]);
    assert_eq!(survive("# A\0"), ["this is not a text file"]);
    assert_eq!(survive(""), ["the book has no passages", "the book has no title"]);
}

/// A book whose passages lead from one to the next.
fn chain(passages: usize, body: impl Fn(usize) -> String) -> String {
    let passage = |number| format!("## P{number}\n{}\n\n- [On](#p{})\n", body(number), number + 1);
    format!("# Book\n{}## P{passages}\n`end`\n", (0..passages).map(passage).collect::<String>())
}

#[test]
fn small_pieces_that_would_fill_the_memory_are_refused() {
    for piece in ["a\n", "*a", "- ", "> ", "1. ", "[", "&"] {
        assert_eq!(survive(&passage(&piece.repeat(MAX_MARKS))), [TOO_MANY_MARKS], "{piece}");
    }
    let answers = format!("- [Say](#p0) `answer {}a`", "a,".repeat(240));
    assert_eq!(
        survive(&chain(2_200, |_| answers.clone())),
        ["the book has over 1,048,576 bytes of directives"]
    );
}

#[test]
fn a_stored_book_opens_whole_although_it_is_past_a_newer_limit() {
    let paragraphs = chain(20, |_| "a\n\n".repeat(MAX_BLOCKS / 20));
    assert_eq!(survive(&paragraphs), ["the book has over 150,000 paragraphs, choices and table cells"]);
    assert_eq!(Adventure::reopen(&paragraphs).passages[19].paragraphs.len(), MAX_BLOCKS / 20);

    let names = chain(MAX_NAMES + 1, |number| format!("`gain Key {number}`"));
    assert_eq!(survive(&names), ["the book has over 5,000 items, flags, counters and places"]);
    assert_eq!(Adventure::reopen(&names).mentions.len(), MAX_NAMES + 1);
}

#[test]
fn only_the_first_of_very_many_faults_are_listed_and_errors_come_before_warnings() {
    let messages = survive(&chain(300, |_| "`zap` ".repeat(400)));
    assert_eq!(messages.len(), MAX_FINDINGS);
    assert_eq!(messages[0], "unknown directive `zap`");
    assert_eq!(messages[MAX_FINDINGS - 1], "there are more faults than the 2,000 listed");

    let warnings = chain(MAX_FINDINGS + 50, |_| "A [link](#p0) in prose.".to_owned());
    let messages = survive(&(warnings + "## Last\n`zap`"));
    assert_eq!(messages.len(), MAX_FINDINGS);
    assert!(messages.contains(&"unknown directive `zap`".to_owned()));
}
