//! Prints a sound book of the given number of passages, for timing the tools.

#[path = "../tests/generated/mod.rs"]
mod generated;

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let passages = std::env::args().nth(1).context("give a number of passages")?.parse()?;
    print!("{}", generated::book(passages));
    Ok(())
}
