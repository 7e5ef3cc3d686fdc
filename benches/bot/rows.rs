//! The rows of the speed table.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::Settings;
use crate::commands::numbered_book;
use crate::rig::{AT_ONCE, Comparison, Rig, median, percentile};
use crate::support::{Answer, CIRCUIT, Reply, Table, User};

/// Interactions in one sample.
const SAMPLE: usize = 2400;
/// Turns at each table of a sample: few enough that nobody dies or runs out of LUCK.
const TURNS: usize = 6;

fn print(work: &str, result: &str, goal: &str, detail: &str) {
    println!("| {work} | {result} | {goal} | {detail} |");
}

fn print_ratio(work: &str, goal: f64, comparison: &Comparison) {
    print(work, &format!("{:.2} ×", comparison.ratio()), &format!("at most {goal} ×"), &comparison.detail());
}

pub fn play_circuit(table: &Table) {
    table.clone().play_circuit();
}

fn step(table: &Table) {
    table.step();
}

fn sample_tables(settings: &Settings) -> usize {
    settings.scaled(SAMPLE / TURNS).next_multiple_of(AT_ONCE)
}

/// Compares an action on freshly prepared tables with the floor, and returns its REST calls.
fn against_floor(settings: &Settings, work: &str, goal: f64, prepare: fn(&Table), act: fn(&Table)) -> f64 {
    let (floor, cygni) = (Rig::floor(), Rig::cygni(settings));
    let (count, mut calls) = (sample_tables(settings), Vec::new());
    let comparison = Comparison::of(
        settings,
        || floor.ping(count * TURNS, AT_ONCE).micros,
        || {
            let cost = cygni.measure(&cygni.tables(count, prepare), TURNS, AT_ONCE, act);
            calls.push(cost.calls);
            cost.micros
        },
    );
    print_ratio(work, goal, &comparison);
    median(calls)
}

pub fn roll(settings: &Settings) {
    let roll = |table: &Table| {
        table.run("roll", &[("dice", "2d6+6")]).assert_public();
    };
    against_floor(settings, "`/roll`", 1.2, |_| (), roll);
}

pub fn round(settings: &Settings) {
    let start_fight = |table: &Table| {
        table.run("join", &[]);
        let foe = format!("Guard {}/{}", rand::random_range(6..=11), rand::random_range(14..=20));
        table.open("fight", &[("kind", "melee"), ("foes", &foe)]);
    };
    let attack = |table: &Table| drop(table.start_press("Attack").played());
    let calls = against_floor(settings, "A combat round", 2.5, start_fight, attack);
    print("REST calls for a combat round", &format!("{calls:.2}"), "1", "");
}

const PARTY: usize = 4;

/// The table as each of four players sits at it.
fn players<'a>(table: &Table<'a>) -> [Table<'a>; PARTY] {
    std::array::from_fn(|seat| {
        let name = format!("hero{seat}");
        let user = User { id: table.user.id ^ ((seat as u64) << 60), name, ..table.user.clone() };
        Table { user, ..table.clone() }
    })
}

fn seat_party(table: &Table) {
    for player in players(table) {
        player.run("join", &[]).assert_public();
    }
}

/// The foes last for the rounds of a sample, and differ so that no cache can answer.
fn open_party_fight(table: &Table) {
    let foes = format!("Guard 7/{}, Sentry 8/{}", rand::random_range(20..30), rand::random_range(20..30));
    table.open("fight", &[("kind", "melee"), ("foes", &foes)]);
}

pub fn party(settings: &Settings) {
    const ROUNDS: usize = 3;
    let floor = Rig::floor();
    let cygni = Rig::cygni(settings);
    let count = settings.scaled(SAMPLE / ROUNDS / PARTY).next_multiple_of(AT_ONCE);
    let prepare = |table: &Table| {
        seat_party(table);
        open_party_fight(table);
    };
    let round = |table: &Table| {
        for player in players(table) {
            player.start_press("Attack").played();
        }
    };
    let comparison = Comparison::of(
        settings,
        || floor.ping(count * ROUNDS * PARTY, AT_ONCE).micros,
        || cygni.measure(&cygni.tables(count, prepare), ROUNDS, AT_ONCE, round).micros / PARTY as f64,
    );
    print_ratio("A press in a fight of four heroes", 3.5, &comparison);
}

pub fn opening(settings: &Settings) {
    let floor = Rig::floor();
    let cygni = Rig::cygni(settings);
    let count = settings.scaled(200).next_multiple_of(AT_ONCE);
    let comparison = Comparison::of(
        settings,
        || floor.ping(settings.scaled(SAMPLE), AT_ONCE).micros,
        || cygni.measure(&cygni.tables(count, seat_party), 1, AT_ONCE, open_party_fight).micros,
    );
    let ratio = format!("{:.0} ×", comparison.ratio());
    print("Opening that fight, with the party's odds", &ratio, "", &comparison.detail());
}

pub fn luck(settings: &Settings) {
    let test = |table: &Table| {
        table.run("luck", &[]).assert_public();
    };
    against_floor(settings, "A Luck test", 2.5, |table| drop(table.run("join", &[])), test);
}

pub fn choice(settings: &Settings) {
    // These go to and fro between passages that have no challenge.
    let choose = |table: &Table| {
        let label = if table.card().offers("Go back") { "Go back" } else { "Walk to spinward" };
        table.start_press(label).played();
    };
    let calls = against_floor(settings, "A story choice", 3.5, play_circuit, choose);
    print("REST calls for a story choice", &format!("{calls:.2}"), "at most 2", "");
}

/// Steps at each table in a sample of mixed play: several laps, so that every sample holds the same mix.
const LAPS: usize = 75;

fn mixed_play(rig: &Rig, tables: &[Table]) -> f64 {
    rig.measure(tables, LAPS, AT_ONCE, step).micros
}

fn mixed_tables<'a>(settings: &Settings, rig: &'a Rig) -> Vec<Table<'a>> {
    rig.tables(settings.scaled(SAMPLE / LAPS).next_multiple_of(AT_ONCE), play_circuit)
}

/// Mixed play by new campaigns in a database that holds little else.
fn new_campaigns(settings: &Settings, empty: &Rig) -> f64 {
    mixed_play(empty, &mixed_tables(settings, empty))
}

pub fn aged(settings: &Settings) {
    let (empty, rig, age) = (Rig::cygni(settings), Rig::cygni(settings), settings.scaled(5000));
    let tables = mixed_tables(settings, &rig);
    rig.drive(&tables, age, AT_ONCE, step);
    let comparison =
        Comparison::of(settings, || new_campaigns(settings, &empty), || mixed_play(&rig, &tables));
    print_ratio(&format!("Action {age} of a campaign, against a new campaign"), 1.2, &comparison);
}

pub fn crowded(settings: &Settings) {
    const SERVER: usize = 1000;
    let (empty, rig, stored) = (Rig::cygni(settings), Rig::cygni(settings), settings.scaled(100_000));
    // A server may have only so many.
    for first in (0..stored).step_by(SERVER) {
        let guild = rig.discord.guild();
        rig.discord.shelve_circuit(guild);
        let tables = Vec::from_iter((first..stored).take(SERVER).map(|_| rig.discord.table_in(guild)));
        rig.drive(&tables, 1, AT_ONCE, play_circuit);
    }
    let comparison =
        Comparison::of(settings, || new_campaigns(settings, &empty), || new_campaigns(settings, &rig));
    print_ratio(&format!("{stored} campaigns stored, against an empty database"), 1.2, &comparison);
}

pub fn memory(settings: &Settings) {
    let rig = Rig::cygni(settings);
    let tables = rig.tables(settings.scaled(10_000), play_circuit);
    let (stages, turns) = (5, 10);
    let resident: Vec<_> = (0..stages)
        .map(|_| {
            rig.drive(&tables, turns, AT_ONCE, step);
            format!("{:.1}", rig.bot.process().mebibytes("VmRSS"))
        })
        .collect();
    print(
        &format!("Memory with {} campaigns, over {} actions", tables.len(), tables.len() * stages * turns),
        &format!("{:.1} MiB at its peak", rig.bot.process().mebibytes("VmHWM")),
        "under 64 MiB, and flat",
        &format!("after each fifth: {} MiB", resident.join(", ")),
    );
}

pub fn votes(settings: &Settings) {
    const VOTES: usize = 100;
    const LATENCY: Duration = Duration::from_millis(250);
    let rig = Rig::cygni(settings);
    let discord = &rig.discord;
    let table = discord.table();
    table.open("play", &[("adventure", CIRCUIT), ("mode", "shared")]);
    let mut voters: Vec<_> = (1..VOTES).map(|number| discord.user(&format!("voter{number}"))).collect();
    for voter in &voters {
        discord.click(voter, &table.card(), "Join");
    }
    voters.push(table.user.clone());
    let card = table.card();
    discord.set_latency(LATENCY);
    let mut votes = Vec::new();
    for (voter, choice) in voters.iter().zip(["Look in on the stores", "Walk to spinward"].iter().cycle()) {
        votes.push(discord.start_click(voter, &card, choice));
        thread::sleep(Duration::from_secs(5) / VOTES as u32);
    }
    let replies: Vec<_> = votes.into_iter().map(|vote| vote.answered()).collect();
    thread::sleep(LATENCY * 8);
    let slowest = percentile(replies.iter().map(|reply| reply.latency.as_secs_f64()), 1.0);
    let counted = replies.iter().filter(|reply| !reply.is_ephemeral()).count();
    print(
        &format!("The slowest answer to {VOTES} votes in 5 s, at {LATENCY:?} a call"),
        &format!("{:.1} × a call", slowest / LATENCY.as_secs_f64()),
        "at most 4 ×, and all counted",
        &format!("{counted} counted, in {} edits", discord.latest(&card).edits - card.edits),
    );
}

const RATE: u32 = 500;
/// Each has its own thread and acts twice a second, so a slow answer does not hold back the load.
const PACED_TABLES: usize = 250;

/// The 99th percentile, in microseconds, of the time to an answer at a steady [`RATE`].
fn paced(tables: &[Table], turns: u32, act: impl Fn(&Table) -> Reply + Sync) -> f64 {
    let (start, gap) = (Instant::now() + Duration::from_millis(100), Duration::from_secs(1) / RATE);
    let latency = |table: &Table, slot: u32| {
        thread::sleep((start + gap * slot).saturating_duration_since(Instant::now()));
        let sent = Instant::now();
        let reply = act(table);
        let is_deferred = matches!(reply.answer, Answer::Deferred | Answer::DeferredUpdate);
        (if is_deferred { sent.elapsed() } else { reply.latency }).as_secs_f64() * 1e6
    };
    thread::scope(|scope| {
        let players: Vec<_> = (tables.iter().zip(0..))
            .map(|(table, seat)| {
                let slots = (0..turns).map(move |turn| turn * tables.len() as u32 + seat);
                scope.spawn(|| slots.map(|slot| latency(table, slot)).collect::<Vec<_>>())
            })
            .collect();
        percentile(players.into_iter().flat_map(|player| player.join().unwrap()), 0.99)
    })
}

pub fn tail(settings: &Settings) {
    let (floor, cygni) = (Rig::floor(), Rig::cygni(settings));
    let (pingers, players) = (floor.tables(PACED_TABLES, |_| ()), cygni.tables(PACED_TABLES, play_circuit));
    let (uploader, caller) = (cygni.discord.table(), cygni.discord.table());
    caller.run("join", &[]);
    let upload = || {
        // No two are alike, so that no cache can answer.
        cygni.discord.upload("book.txt", numbered_book(1000, rand::random()));
        uploader.run("library add", &[("file", "book.txt")]);
    };
    let ask = || drop(caller.run("odds", &[("kind", "melee"), ("foes", &crate::commands::hard_foes())]));

    let turns = settings.scaled(10).max(2) as u32;
    let under_strain = || {
        let is_over = AtomicBool::new(false);
        let repeat = |work: &dyn Fn(), pause| {
            while !is_over.load(Ordering::Relaxed) {
                work();
                thread::sleep(Duration::from_millis(pause));
            }
        };
        thread::scope(|scope| {
            scope.spawn(|| repeat(&upload, 500));
            scope.spawn(|| repeat(&ask, 100));
            let p99 = scope.spawn(|| paced(&players, turns, |table| table.step())).join();
            is_over.store(true, Ordering::Relaxed);
            p99.unwrap()
        })
    };
    let comparison =
        Comparison::of(settings, || paced(&pingers, turns, |t| t.run("ping", &[])), under_strain);
    print_ratio(&format!("p99 at {RATE} actions a second, beside uploads and hard odds"), 20.0, &comparison);
}
