//! Books that must check clean.

use cygni::adventure::shelf::BUNDLED;

use super::{assert_clean, check, generated};

const DOCK_NINE: &str = include_str!("dock-nine.md");

#[test]
fn every_example_in_the_guide() {
    let examples: Vec<_> = include_str!("../../docs/authoring.md").split("```markdown\n").skip(1).collect();
    assert!(examples.len() >= 5);
    examples.iter().for_each(|example| assert_clean(example.split("```").next().unwrap()));
}

#[test]
fn every_bundled_book() {
    BUNDLED.iter().for_each(|bundled| assert_clean(bundled.source));
}

#[test]
fn dock_nine() {
    assert_clean(DOCK_NINE);
}

#[test]
fn a_long_book_until_one_key_is_put_behind_its_door() {
    let book = generated::book(4_000);
    assert_clean(&book);
    let moved = book.replace("`gain Key 499`", "").replace("`end victory`", "`gain Key 499` `end victory`");
    let messages: Vec<_> = check(&moved).1.into_iter().map(|finding| finding.message).collect();
    assert!(messages[0].contains("never opens") && messages[0].contains("`Key 499`"), "{messages:?}");
}
