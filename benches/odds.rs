//! How long the odds take: `cargo bench --bench odds`. Each figure is the least of several runs.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/odds/scene.rs"]
mod scene;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cygni::rules::combat::FightKind::{Blaster, Melee, Ship};
use cygni::rules::mission::{Briefing, Mission, MissionKind};
use cygni::rules::odds::{self, Effort, Table};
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

fn main() {
    johnston();
    let (hero, pilot, giant) = ([9, 20, 12, 4], [9, 4, 0, 2], [9, 999, 999, MAX_SUPPLY]);
    println!("{:<44} {:>24} {:>24}", "Fight", "Card", "Request");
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
        let [card, request] = [(Effort::Card, 200), (Effort::Request, 5)].map(|(effort, runs)| {
            let (time, odds) = time(runs, || scene.before(effort));
            format!("{}{:.1}% {time:>9.1?}", if odds.exact { "" } else { "about " }, odds.win * 100.0)
        });
        println!("{name:<44} {card:>24} {request:>24}");
    }
    for heroes in [1, 4] {
        let party = Scene::new(Melee, &vec![hero; heroes], "1/1").party;
        let mission = Mission::new(Briefing::new(MissionKind::Diplomacy), HERO);
        println!("A mission for {heroes}: {:.1?}", time(200, || odds::mission(&party, &mission)).0);
    }
}
