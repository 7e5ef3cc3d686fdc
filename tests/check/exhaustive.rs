//! Small random books, played in every possible way by a separate model, to catch false alarms.

use std::collections::{BTreeSet, HashSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::check;

const BOOKS: u64 = 400;
const ROOMS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    room: usize,
    key: bool,
    alarm: bool,
    kopecks: i32,
    /// A bit for each choice that has been taken `once`.
    taken: u32,
}

type Gate = (&'static str, fn(&State) -> bool);
type Deed = (&'static str, fn(&mut State));

const PAY: &str = "`pay 2000`";
const GATES: [Gate; 9] = [
    ("", |_| true),
    ("", |_| true),
    ("`if has Key`", |state| state.key),
    ("`if not has Key`", |state| !state.key),
    ("`if alarm`", |state| state.alarm),
    ("`if not alarm`", |state| !state.alarm),
    ("`if alarm and has Key`", |state| state.alarm && state.key),
    ("`if not alarm or has Key`", |state| !state.alarm || state.key),
    (PAY, |state| state.kopecks >= 2000),
];
const DEEDS: [Deed; 7] = [
    ("", |_| {}),
    ("", |_| {}),
    ("`gain Key`", |state| state.key = true),
    ("`lose Key`", |state| state.key = false),
    ("`set alarm`", |state| state.alarm = true),
    ("`clear alarm`", |state| state.alarm = false),
    ("`lose all kopecks`", |state| state.kopecks = 0),
];

struct Way {
    from: usize,
    to: usize,
    gate: Gate,
    deed: Deed,
    once: bool,
}

/// The rooms that can be reached, and those in which a hero can be stuck. The last room is the ending.
fn explore(on_entry: &[Deed], ways: &[Way]) -> (BTreeSet<usize>, BTreeSet<usize>) {
    let mut pending = vec![State { room: 0, key: false, alarm: false, kopecks: 5000, taken: 0 }];
    let (mut seen, mut stuck) = (HashSet::new(), BTreeSet::new());
    while let Some(mut state) = pending.pop() {
        if !seen.insert(state) || state.room == ROOMS {
            continue;
        }
        on_entry[state.room].1(&mut state);
        let before = pending.len();
        for (bit, way) in ways.iter().enumerate() {
            if way.from == state.room && way.gate.1(&state) && state.taken >> bit & 1 == 0 {
                let mut next =
                    State { room: way.to, taken: state.taken | u32::from(way.once) << bit, ..state };
                next.kopecks -= if way.gate.0 == PAY { 2000 } else { 0 };
                way.deed.1(&mut next);
                pending.push(next);
            }
        }
        stuck.extend((pending.len() == before).then_some(state.room));
    }
    (seen.iter().map(|state| state.room).collect(), stuck)
}

#[test]
fn no_alarm_is_false_and_few_faults_are_missed() {
    let (mut stuck_rooms, mut stuck_found, mut unreachable_found) = (0, 0, 0);
    for seed in 0..BOOKS {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let on_entry: Vec<Deed> = (0..ROOMS).map(|_| *DEEDS.choose(random).unwrap()).collect();
        let (mut ways, mut source) = (Vec::new(), "# Book\n".to_owned());
        for (from, entry) in on_entry.iter().enumerate() {
            source += &format!("\n## {from}\nWords. {}\n\n", entry.0);
            for _ in 0..random.random_range(1..=3) {
                let (gate, deed) = (*GATES.choose(random).unwrap(), *DEEDS.choose(random).unwrap());
                let (to, once) = (random.random_range(0..=ROOMS), random.random_ratio(1, 6));
                source +=
                    &format!("- [Go](#{to}) {} {} {}\n", gate.0, deed.0, if once { "`once`" } else { "" });
                ways.push(Way { from, to, gate, deed, once });
            }
        }
        source += &format!("\n## {ROOMS}\n`end`\n");

        let (reached, stuck) = explore(&on_entry, &ways);
        let (book, findings) = check(&source);
        stuck_rooms += stuck.len();
        for finding in findings {
            let room = book.passages.iter().rposition(|it| it.at.start <= finding.at.start).unwrap();
            if finding.message.contains("is unreachable") {
                assert!(!reached.contains(&room), "{finding:?}\n{source}");
                unreachable_found += 1;
            } else if finding.message.contains("no choice is open") {
                assert!(stuck.contains(&room), "{finding:?}\n{source}");
                stuck_found += 1;
            }
        }
    }
    println!("found {stuck_found} of {stuck_rooms} places to be stuck, and {unreachable_found} unreachable");
    assert!(unreachable_found > 100 && stuck_rooms > 100);
    assert!(stuck_found * 100 >= stuck_rooms * 95, "{stuck_found} of {stuck_rooms}");
}
