//! How long the odds take: `cargo bench --bench odds`. A repeated figure is the least of its runs.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/odds/scene.rs"]
mod scene;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cygni::odds::{self, Effort, Table};
use cygni::rules::combat::FightKind::{Blaster, Melee, Ship};
use cygni::rules::mission::{Briefing, Mission, MissionKind};
use cygni::rules::sheet::MAX_SUPPLY;
use scene::{HERO, Scene};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn time<T>(runs: u32, work: impl Fn() -> T) -> (Duration, T) {
    let run = |_| {
        let start = Instant::now();
        let result = black_box(work());
        (start.elapsed(), result)
    };
    (0..runs).map(run).min_by_key(|(time, _)| *time).expect("at least one run")
}

/// Every state in Johnston's table: SKILL lead −10 to 10, both STAMINAs 1 to 24, LUCK 0 to 12.
fn johnston() {
    let scenes: Vec<_> = (2..=22).map(|skill| Scene::new(Melee, &[[skill, 24, 12, 0]], "12/24")).collect();
    let (time, states) = time(20, || {
        let mut states = Vec::with_capacity(157_248);
        for scene in &scenes {
            let table = Table::solve(&scene.party, &scene.fight, Effort::Request).expect("a small fight");
            for (stamina, foe) in (1..=24).flat_map(|stamina| (1..=24).map(move |foe| (stamina, foe))) {
                states.extend((0..=12).filter_map(|luck| table.win(stamina, luck, 0, &[foe])));
            }
        }
        states
    });
    println!("Johnston's table, solved and read: {} states in {time:.2?}\n", states.len());
}

/// Plays a fight by the rule of thumb, and times the odds at each press: the first, which finds nothing
/// kept, the median and the 99th percentile.
fn cards(scene: &Scene) -> [Duration; 3] {
    const PRESSES: usize = 2_000;
    let (dice, mut times) = (&mut scene::dice(1), Vec::new());
    let mut now = scene.begun(dice);
    while times.len() < PRESSES {
        let Some(hero) = now.fight.awaited().next().filter(|_| now.fight.outcome.is_none()) else {
            now = scene.begun(dice);
            continue;
        };
        times.push(time(1, || odds::card(&now.party, &now.fight)).0);
        now = now.after(hero, odds::heuristic_move(&now.party, &now.fight, hero), dice);
    }
    let first = times[0];
    times.sort_unstable();
    [first, times[PRESSES / 2], times[PRESSES * 99 / 100]]
}

fn main() {
    johnston();
    let (hero, pilot, giant) = ([9, 20, 12, 4], [9, 4, 0, 2], [9, 999, 999, MAX_SUPPLY]);
    println!(
        "{:<36}{:>14}{:>10}{:>10}{:>10}{:>10}{:>14}{:>10}",
        "Fight", "Card", "forecast", "first", "median", "99%", "Request", "time"
    );
    for (name, scene) in [
        ("hand to hand, one foe", Scene::new(Melee, &[hero], "11/14")),
        ("hand to hand, one foe, Body Shield", Scene::new(Melee, &[hero], "13/14").holding("Body Shield")),
        ("hand to hand, two foes", Scene::new(Melee, &[hero], "10/8, 10/8")),
        ("hand to hand, two large foes", Scene::new(Melee, &[hero], "10/12, 9/12")),
        ("hand to hand, three foes", Scene::new(Melee, &[hero], "9/10, 8/10, 9/8")),
        ("hand to hand, eight foes", Scene::new(Melee, &[hero], "8x Rat 6/4")),
        ("blasters, two foes", Scene::new(Blaster, &[hero], "9/14, 10/16")),
        ("blasters, twelve foes", Scene::new(Blaster, &[hero], "12x Drone 5/4")),
        ("ships, two foes", Scene::new(Ship, &[[9, 4, 0, 1]], "9/4, 8/3")),
        ("ships, four foes", Scene::new(Ship, &[pilot], "10/5, 7/2, 8/4, 9/4")),
        ("ships, two huge foes", Scene::new(Ship, &[pilot], "8/5 missile 3, 7/4 missile 2")),
        ("four heroes, hand to hand", Scene::new(Melee, &[hero; 4], "4x Guard 12/14")),
        ("four heroes, blasters", Scene::new(Blaster, &[hero; 4], "6x Guard 10/20")),
        ("six heroes, twenty ships", Scene::new(Ship, &[pilot; 6], "20x Cutter 9/3")),
        ("every score at its limit", Scene::new(Melee, &[giant; 6], "20x Titan 12/999")),
        ("almost endless", Scene::new(Blaster, &[[3, 999, 0, 0]; 2], "2x Titan 3/999")),
    ] {
        let [first, median, slow] = cards(&scene);
        let begun = scene.begun(&mut scene::dice(1));
        let forecast = time(5, || odds::forecast(&begun.party, &begun.fight)).0;
        let ask = |effort| match odds::before(&scene.party, &scene.fight, effort) {
            Some(odds) => format!("{}{:.1}%", if odds.exact { "" } else { "about " }, odds.win * 100.0),
            None => "too long".to_owned(),
        };
        let card = ask(Effort::Card);
        let (time, request) = time(5, || ask(Effort::Request));
        print!("{name:<36}{card:>14}{forecast:>10.1?}{first:>10.1?}{median:>10.1?}{slow:>10.1?}");
        println!("{request:>14}{time:>10.1?}");
    }
    for heroes in [1, 4] {
        let party = Scene::new(Melee, &vec![hero; heroes], "1/1").party;
        let mission = Mission::new(Briefing::new(MissionKind::Diplomacy), HERO);
        println!("A mission for {heroes}: {:.1?}", time(200, || odds::mission(&party, &mission)).0);
    }
}
