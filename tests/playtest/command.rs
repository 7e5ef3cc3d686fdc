//! `cygni playtest`, as an author runs it.

use std::process::Command;

use crate::{source, stuck};

/// Whether it succeeded, and its standard output and error.
fn run(book: &str, more: &[&str]) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cygni"));
    let output = command.args(["playtest", book, "--practice", "64"]).args(more).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_bundled_book_is_reported_as_text_or_json() {
    let (succeeded, text, errors) = run("starter", &["--games", "40"]);
    assert!(succeeded && errors.is_empty() && text.ends_with("No game got stuck.\n"), "{text}{errors}");
    let json: serde_json::Value =
        serde_json::from_str(&run("starter", &["--games", "40", "--json"]).1).unwrap();
    assert_eq!(json["careless"]["win"]["games"], 40);
    let rate = format!("{:.1}% (", 100.0 * json["careless"]["win"]["rate"].as_f64().unwrap());
    assert!(
        text.lines().any(|line| line.starts_with("  Victory") && line.contains(&rate)),
        "{rate} in {text}"
    );
    let first = &json["route"]["steps"][0];
    assert!(text.contains(&format!(
        "{}: {}",
        first["passage"].as_str().unwrap(),
        first["label"].as_str().unwrap()
    )));
}

#[test]
fn a_stuck_game_fails_the_run_and_says_how_to_repeat_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("toll.md");
    std::fs::write(&path, source(stuck::TOLL)).unwrap();
    let (succeeded, text, _) = run(path.to_str().unwrap(), &["--games", "100"]);
    assert!(!succeeded && text.contains("Stuck in Toll: no choice is open"), "{text}");
    let advice = text.lines().find_map(|line| line.strip_prefix("  Repeat a careless game with ")).unwrap();
    let (_, again, _) = run(path.to_str().unwrap(), &advice.split(' ').collect::<Vec<_>>());
    assert!(again.lines().any(|line| line.starts_with("  Stuck") && line.contains("100.0% (1)")), "{again}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (book, more, cause) in [
        ("missing.md", &[][..], "cannot read missing.md"),
        ("starter", &["--party", "0"], "not in 1..=6"),
        ("starter", &["--party", "7"], "not in 1..=6"),
        ("starter", &["--games", "-5"], "invalid value '-5' for '--games"),
        ("starter", &["--games", "0"], "--games"),
        ("starter", &["--seed", "x"], "--seed"),
    ] {
        let (succeeded, text, errors) = run(book, more);
        assert!(!succeeded && text.is_empty() && errors.contains(cause), "{errors}");
    }
}
