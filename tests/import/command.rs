//! `cygni import`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{convert, fixture};

/// Whether it succeeded, its standard output and its standard error.
fn import(folder: &Path, arguments: &[&str]) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cygni"));
    let output = command.current_dir(folder).arg("import").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_adventure_goes_to_a_file_or_standard_output_and_the_report_to_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.txt"), fixture("inline.txt")).unwrap();
    let book = convert(fixture("inline.txt"));
    let report = format!("{}\n", book.report);
    assert_eq!(import(folder.path(), &["in.txt"]), (true, book.markdown.clone(), report.clone()));
    assert_eq!(import(folder.path(), &["in.txt", "-o", "out.md"]), (true, String::new(), report));
    assert_eq!(fs::read_to_string(folder.path().join("out.md")).unwrap(), book.markdown);
}

#[test]
fn a_refusal_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.md"), fixture("marked.md")).unwrap();
    fs::write(folder.path().join("scan.txt"), "%PDF-1.4").unwrap();
    for (source, cause) in
        [("in.md", "the book being read"), ("scan.txt", "is a PDF"), ("none", "cannot read")]
    {
        let (succeeded, _, error) = import(folder.path(), &[source, "-o", "./in.md"]);
        assert!(!succeeded && error.contains(cause), "{error}");
        assert_eq!(fs::read(folder.path().join("in.md")).unwrap(), fixture("marked.md"));
    }
}
