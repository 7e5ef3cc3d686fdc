//! Makes a release's fixture: a database with a campaign paused in every phase, and the buttons that were on show.
//!
//! `cargo test --test faults -- --ignored make_this_releases_fixture`, just before the release and never after it.

use crate::release::{Next, Paused, fixtures};
use crate::support::{Discord, Table};

/// Some phases take a certain fall of the dice.
const TRIES: usize = 100;

/// A name; the lines that lead to it; something in its saved state or on its card; and the line that plays on.
///
/// A line is `/command; option=value; …` or a button's label, and is a second player's if it starts with `guest `.
const PHASES: &[(&str, &[&str], &str, &str)] = &[
    ("a bundled book's opening", &["/play"], "\"story\"", "/luck"),
    ("a choice", &[BOOK], "\"open\"", "Market"),
    ("a shop", &[BOOK, "Market", "Buy a pill"], "\"taken\"", "Leave"),
    ("a puzzle", &[BOOK, "Keypad"], "[Answer]", "Leave"),
    ("a test to take", &[BOOK, "Ledge"], "\"underway\"", "Test your Luck"),
    ("a test taken", &[BOOK, "Ledge", "Test your Luck"], "\"settled\"", "Go on"),
    ("a roll to make", &[BOOK, "Wheel"], "\"throw\"", "Roll"),
    ("a fight to begin", &[BOOK, "Kennel"], "\"ready\"", "Begin"),
    ("a book's fight", &[BOOK, "Kennel", "Begin"], "\"underway\"", "Attack"),
    ("a defeat", &[BOOK, "Pit"], "\"defeat\"", "Rewind"),
    ("a victory", &[BOOK, "Exit"], "\"victory\"", "Close"),
    ("a closed campaign", &[BOOK, "Market", "/campaign end"], "\"closed\"", "/gm undo"),
    ("a campaign that replaced one", &[BOOK, "/campaign end", BOOK], "\"open\"", "Market"),
    ("a bookmark", &[BOOK, "/gm bookmark", "Market"], "\"bookmarks\"", "/gm rewind; to=bookmark"),
    (
        "an open table with a paper sheet",
        &["/join; sheet=SKILL 9, STAMINA 14/20, LUCK 10, Provisions 10", "/note; text=Brass key"],
        "\"table\"",
        "Test your Luck",
    ),
    ("a wound that Luck may change", &["/join", MELEE, "Attack"], "[Luck]", "Luck"),
    (
        "a blaster fight, with a companion",
        &["/join", "/gm grant; card=Norrocks", "/fight; kind=blaster; foes=2x Guard 5/20"],
        "\"blaster\"",
        "Attack",
    ),
    (
        "a ship fight",
        &["/join", "/gm grant; card=Star Cruiser", "/fight; kind=ship; foes=Cutter 4/12", "Attack"],
        "\"ship\"",
        "Attack",
    ),
    ("a party's round, half played", &["/join", "guest /join", MELEE, "guest Attack"], "\"fight\"", "Attack"),
    (
        "a slow fight, with standing orders",
        &["/join", "guest /join", "/gm settings; pace=slow", "guest /orders; until=6", "/notify", MELEE],
        "\"orders\"",
        "Attack",
    ),
    ("a mission to launch", &["/join", MISSION], "\"mission\"", "Launch"),
    ("a mission held up by a fight", &["/join", MISSION, "Launch"], "\"interruption\":{\"fight\"", "Attack"),
    (
        "enemy spies",
        &["/join", "/gm grant; card=Cache of Rare Gems", SPIES, "Roll"],
        "\"exposed\":true",
        "Let it stand",
    ),
    ("a rest", &["/join", "/adjust; stat=shields; by=-1", "/rest"], "\"resting\"", "Rest"),
    (
        "a card with no room for it",
        &["/join", "/gm grant; card=Explorer", "/gm grant; card=Star Cruiser"],
        "[Let ",
        "Let ",
    ),
    (
        "a ship left with a unit",
        &["/join", "/gm grant; card=Explorer", "/gear station; card=Explorer; unit=Third Militia"],
        "\"table\"",
        "/gear station; card=Explorer",
    ),
    // Last, so that the bot has stopped before it closes.
    (
        "a vote",
        &["/play; adventure=Phases; mode=shared", "guest /join", "/gm settings; deadline=5s", "Market"],
        "\"vote_closes\"",
        "",
    ),
];
const BOOK: &str = "/play; adventure=Phases";
const MELEE: &str = "/fight; kind=melee; foes=Brute 7/30";
const MISSION: &str = "/mission; type=sabotage; size=6";
const SPIES: &str = "/mission; type=gather information; size=6; enemy=true";

impl Table<'_> {
    /// Runs a line, which must be accepted.
    #[track_caller]
    pub fn perform(&self, line: &str) {
        let reply = if let Some(typed) = line.strip_prefix('/') {
            let mut parts = typed.split("; ");
            let command = parts.next().unwrap();
            self.start(command, &Vec::from_iter(parts.map(|option| option.split_once('=').unwrap())))
        } else {
            self.start_press(line)
        };
        let reply = reply.wait();
        assert!(!reply.is_ephemeral(), "{line} was refused:\n{reply}");
    }
}

#[test]
#[ignore = "overwrites this version's fixture"]
fn make_this_releases_fixture() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let database = bot.database().clone();
    let (host, guest) = (discord.table(), discord.user("guest"));
    discord.upload("phases.md", include_str!("../fixtures/phases.md"));
    host.run("library add", &[("file", "phases.md")]).assert_says("Phases");

    let pause = |&(phase, lines, mark, next): &(&str, &[&str], &str, &str)| {
        let table = discord.table();
        for _ in 0..TRIES {
            for line in lines {
                match line.strip_prefix("guest ") {
                    Some(line) => Table { user: guest.clone(), ..table.clone() }.perform(line),
                    None => table.perform(line),
                }
            }
            let sql =
                format!("SELECT state FROM campaigns WHERE channel = {} AND live = 1", table.channel.id);
            let (state, card) = (database.connect().texts(&sql).remove(0), table.card());
            if state.contains(mark) || card.to_string().contains(mark) {
                let next = match next {
                    "" => Next::Clock,
                    _ if next.starts_with('/') => Next::Command(next.into()),
                    _ => Next::Button(
                        card.button(next).unwrap_or_else(|| panic!("no {next} on {card}")).clone(),
                    ),
                };
                return Paused {
                    phase: phase.into(),
                    channel: table.channel.id,
                    player: table.user.id,
                    next,
                };
            }
            let question = table.run("campaign delete", &[]);
            discord.click(&table.user, question.message(), "Delete for good");
        }
        panic!("{phase} was never reached in:\n{}", discord.transcript(&table.channel));
    };
    let paused: Vec<Paused> = PHASES.iter().map(pause).collect();
    assert!(bot.terminate().success());
    assert_eq!(database.count("campaigns WHERE deadline IS NOT NULL"), 1);

    database.connect().execute("VACUUM");
    let file = |extension| fixtures().join(format!("{}.{extension}", env!("CARGO_PKG_VERSION")));
    std::fs::copy(database.path(), file("sqlite")).unwrap();
    let lines: String = paused.iter().map(|one| serde_json::to_string(one).unwrap() + "\n").collect();
    std::fs::write(file("jsonl"), lines).unwrap();
}
