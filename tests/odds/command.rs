//! `cygni odds`, as a user runs it.

use std::process::Command;

/// The standard output, or else the standard error.
fn run(kind: &str, hero: &str, foes: &str, more: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cygni"));
    let output = command.args(["odds", kind, "--hero", hero, "--foes", foes]).args(more).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn the_odds_are_given_as_text_or_json() {
    let json = run("ship", "10/1", "7/2, 6/4, 10/4", &["--missiles", "1", "--json"]).unwrap();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!((json["win"].as_f64().unwrap() - 0.107_937_881_705).abs() < 1e-9 && json["exact"] == true);
    assert_eq!(
        run("melee", "11/15/8", "11/14", &["--pills", "1"]).unwrap(),
        "88.62% to win with best play\n"
    );
    assert_eq!(run("melee", "12/18/11", "8/12", &[]).unwrap(), "over 99.99% to win with best play\n");
    for (foes, figure) in [("9x Rat 4/9", "about "), ("9x Rat 12/9", "under 1%"), ("20x Rat 0/1", "over 99%")]
    {
        let text = run("melee", "9/20/9", foes, &[]).unwrap();
        assert!(text.starts_with(figure) && text.contains("an estimate"), "{text}");
    }
}

#[test]
fn a_hero_is_read_as_people_type_one() {
    let clean = run("melee", "9/14/8", "9/12", &[]).unwrap();
    for hero in
        [" 9 / 14 / 8 ", "9,14,8", "9 14 8", "9-14-8", "SKILL 9 STAMINA 14 LUCK 8", "Luck: 8, sk=9; Stam 14"]
    {
        assert_eq!(run("Melee", hero, "9/12", &[]).unwrap(), clean, "{hero}");
    }
    assert_eq!(run("ship", "Weapons Strength 9, Shields 0", "9/2", &[]), run("ship", "9/0", "9/2", &[]));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (kind, hero, foes, more, cause) in [
        ("melee", "9", "7/8", &[][..], "SKILL/STAMINA/LUCK"),
        ("melee", "9/14/8/3", "7/8", &[], "SKILL/STAMINA/LUCK"),
        ("melee", "9.5/14", "7/8", &[], "SKILL/STAMINA/LUCK"),
        ("melee", "SKILL 9 SKILL 14", "7/8", &[], "SKILL/STAMINA/LUCK"),
        ("ship", "9/4/8", "7/8", &[], "WEAPONS/SHIELDS"),
        ("ship", "SKILL 9 STAMINA 4", "7/8", &[], "WEAPONS/SHIELDS"),
        ("melee", "9/0/8", "7/8", &[], "STAMINA must be from 1 to 999"),
        ("melee", "9/-4/8", "7/8", &[], "STAMINA must be from 1 to 999"),
        ("melee", "-9/4/8", "7/8", &[], "SKILL must be from 0 to 999"),
        ("melee", "9/14/99999999999", "7/8", &[], "LUCK must be from 0 to 999"),
        ("melee", "9/14/8", "goblin", &[], "“goblin” has no scores"),
        ("melee", "9/14/8", "", &[], "Name the foes"),
        ("melee", "9/14/8", "30x Rat 2/2", &[], "at most 20 foes"),
        ("melee", "9/14/8", "Rat 2/0", &[], "out of range"),
        ("melee", "9/14/8", "WEAPONS 7 SHIELDS 2", &[], "not for this kind of fight"),
        ("melee", "9/14/8", "7/8", &["--pills", "-1"], "--pills"),
        ("duel", "9/14/8", "7/8", &[], "blaster"),
    ] {
        let error = run(kind, hero, foes, more).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
