//! How `check` and `map` grow with a book: `cargo bench --bench check`. Each figure is the least of several runs.

#[path = "../tests/generated/mod.rs"]
mod generated;

use std::hint::black_box;
use std::time::Instant;

use cygni::authoring::check::check;
use cygni::authoring::map;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn milliseconds<T>(runs: u32, work: impl Fn() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..runs).map(run).fold(f64::INFINITY, f64::min)
}

fn main() {
    println!("passages  check (ms)  a passage (µs)  map (ms)");
    for passages in [250, 1_000, 4_000, 16_000] {
        let source = generated::book(passages);
        let (book, findings) = check(&source);
        assert!(findings.is_empty(), "{findings:?}");
        let (checking, drawing) = (milliseconds(10, || check(&source)), milliseconds(2, || map::draw(&book)));
        println!("{passages:8}  {checking:10.1}  {:14.1}  {drawing:8.0}", checking * 1e3 / passages as f64);
    }
}
