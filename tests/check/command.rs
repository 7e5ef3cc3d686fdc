//! The report, and the program's exit status.

use std::process::Command;

use super::{check, render};

const SOUND: &str = "# Café\n## A\n- [Go](#b)\n## B\n`end`\n";

/// Checks the files, which are saved first if they have content. Gives success and all that was printed.
fn run(files: &[(&str, &[u8])]) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files.iter().filter(|(_, bytes)| !bytes.is_empty()) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_cygni"));
    let output =
        command.arg("check").args(files.iter().map(|file| file.0)).current_dir(&folder).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_finding_has_its_place_an_excerpt_and_a_repair() {
    let source = "# Book\n## Gate\n- [Café 門](#gate) `py 5`\n";
    let expected = "\
book.md:3:19: error: unknown directive `py 5`
 3 | - [Café 門](#gate) `py 5`
   |                    ^^^^^^
   = repair: did you mean something like `pay 500`?
";
    assert_eq!(render("book.md", source, &check(source).1), expected);
}

#[test]
fn a_long_line_is_cut_round_the_fault() {
    let source = format!("# Book\n## Gate\n{0}`oops`{0}", "word ".repeat(1_000));
    let report = render("book.md", &source, &check(&source).1);
    let lines: Vec<_> = report.lines().collect();
    assert!(lines[0].starts_with("book.md:3:5001: error"));
    assert!(lines[1].starts_with(" 3 | …word") && lines[1].ends_with('…') && lines[1].len() < 130);
    assert_eq!(lines[1].chars().position(|c| c == '`'), lines[2].find('^'));
}

#[test]
fn errors_fail_and_warnings_do_not() {
    assert_eq!(run(&[("a.md", SOUND.as_bytes())]), (true, "a.md: 2 passages, no faults\n".to_owned()));
    let (passed, printed) = run(&[("a.md", b"# A\n`manual`\n## B\nNothing.")]);
    assert!(passed && printed.ends_with("a.md: 1 passage, 0 errors, 1 warning\n"), "{printed}");
    assert!(!run(&[("a.md", b"# A\n## B\nNothing.")]).0);
}

#[test]
fn a_missing_file_fails_and_the_rest_are_still_checked() {
    let (passed, printed) = run(&[("starter.md", b""), ("a.md", SOUND.as_bytes()), ("starter", b"")]);
    assert!(!passed && printed.contains("cannot read starter.md"), "{printed}");
    assert_eq!(printed.matches("no faults").count(), 2, "{printed}");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let windows = format!("\u{feff}{}", SOUND.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (passed, printed) = run(&[("a.md", windows.as_bytes()), ("b.md", &utf16)]);
    assert!(passed && printed.matches("2 passages, no faults").count() == 2, "{printed}");
}
