//! `cygni check`: each kind of fault is found, and what is merely near one is not.

mod command;
mod exhaustive;
mod faults;
mod fuzz;
#[path = "../generated/mod.rs"]
mod generated;
mod pictures;
mod sound;

use cygni::adventure::report::render;
use cygni::authoring::check::check;

#[track_caller]
fn assert_clean(source: &str) {
    assert_eq!(render("book.md", source, &check(source).1), "");
}
