//! The commands that set a scene, roll a test or edit a sheet.

use super::Kind::{Choice, Number, Player, Suggested, Switch, Text};
use super::options::{may, needs, unknown};
use super::{Built, Command, Given, Opt, Spec, Suggest};
use crate::campaign::{Action, SceneAction, SheetAction};
use crate::rules::combat::{FightKind, Terms};
use crate::rules::mission::{Briefing, DEFAULT_SIZE, MAX_NEEDS, MAX_SIZE, MISSIONS, MissionKind};
use crate::rules::sheet::Rating;
use crate::rules::trial::{DEFAULT_DIFFICULTY, Test, Tracker};

const MOST: i32 = 99;
const KIND: Opt = needs("kind", Choice(&["blaster", "melee", "ship"]), "The kind of fight");
const FOES: Opt =
    needs("foes", Suggested(Suggest::Foes), "Such as: Guard 7/8, 2x Thug 6/5; or a creature or ship by name");
const IN_TURN: Opt = may("in-turn", Switch, "The foes come one at a time");
const PENALTY: Opt = may("penalty", Number, "Added to the roll, so that more is harder");
const DIFFICULTY: Opt = may("difficulty", Number, "The total to reach (default: 10)");

fn kind(given: &Given) -> FightKind {
    match given.str("kind") {
        Some("blaster") => FightKind::Blaster,
        Some("ship") => FightKind::Ship,
        _ => FightKind::Melee,
    }
}

fn test(given: &Given, test: Test) -> Built {
    Ok(Action::Scene(SceneAction::Test { test, penalty: given.within("penalty", -MOST, MOST)?.unwrap_or(0) })
        .into())
}

fn difficulty(given: &Given) -> Result<i32, String> {
    Ok(given.within("difficulty", 1, MOST)?.unwrap_or(DEFAULT_DIFFICULTY))
}

fn mission(given: &Given) -> Built {
    let typed = given.words("type");
    let kind = MissionKind::named(&typed)
        .ok_or_else(|| unknown("mission type", &typed, MISSIONS.iter().map(|rules| rules.name.as_str())))?;
    let size = given.within("size", 1, MAX_SIZE)?.unwrap_or(DEFAULT_SIZE);
    if given.is_on("enemy") {
        let spying = (kind == MissionKind::GatherInformation)
            .then_some(Action::Scene(SceneAction::Spying(size)).into());
        return spying.ok_or_else(|| "The enemy's only mission is Gather Information.".into());
    }
    let needs = given.within("needs", 1, MAX_NEEDS)?.unwrap_or(1);
    let briefing = Briefing { kind, size, needs, network: given.switch("network").unwrap_or(true) };
    Ok(Action::Scene(SceneAction::Mission {
        briefing,
        leader: given.player("leader"),
        place: given.text("planet"),
    })
    .into())
}

pub const SPECS: &[Spec] = &[
    Spec {
        name: "fight",
        about: "Start a fight",
        options: &[
            KIND,
            FOES,
            may("escape", Switch, "The heroes may leave the fight"),
            may("escape-after", Number, "They may leave after this many rounds"),
            IN_TURN,
            may("alone", Switch, "Only your hero fights"),
            may("no-weapons", Switch, "Weapon cards give no bonus"),
            may("no-luck", Switch, "Luck cannot be tested on wounds"),
            may("nonlethal", Switch, "A beaten hero lives"),
        ],
        build: |given| {
            let terms = Terms {
                escape_after: given.within("escape-after", 0, 99)?.or(given.is_on("escape").then_some(0)),
                in_turn: given.is_on("in-turn"),
                no_luck: given.is_on("no-luck"),
                no_weapons: given.is_on("no-weapons"),
                nonlethal: given.is_on("nonlethal"),
            };
            Ok(Action::Scene(SceneAction::Fight {
                kind: kind(given),
                foes: given.words("foes"),
                terms,
                alone: given.is_on("alone"),
            })
            .into())
        },
    },
    Spec {
        name: "odds",
        about: "Your hero's chance to win a fight, with best play",
        options: &[KIND, FOES, IN_TURN],
        build: |given| {
            Ok(Command::Odds {
                kind: kind(given),
                foes: given.words("foes"),
                in_turn: given.is_on("in-turn"),
            })
        },
    },
    Spec {
        name: "adjust",
        about: "Change a number on a sheet, or add a score or supply of your own",
        options: &[
            needs("stat", Suggested(Suggest::Stats), "Such as stamina, kopecks or Provisions"),
            needs("by", Number, "The change, such as 2 or -4"),
            may("player", Player, "Whose sheet (GM only)"),
            may("initial", Switch, "Change the Initial value too"),
            may("reason", Text, "Why, for the record"),
        ],
        build: |given| {
            let (stat, by, player) =
                (given.words("stat"), given.number("by").unwrap_or(0), given.player("player"));
            Ok(Action::Sheet(SheetAction::Adjust {
                stat,
                by,
                player,
                initial: given.is_on("initial"),
                reason: given.text("reason"),
            })
            .into())
        },
    },
    Spec {
        name: "test skill",
        about: "Two dice against your SKILL",
        options: &[PENALTY],
        build: |given| test(given, Test::Skill),
    },
    Spec {
        name: "test intelligence",
        about: "One die against your Intelligence",
        options: &[PENALTY],
        build: |given| test(given, Test::Rating(Rating::Intelligence)),
    },
    Spec {
        name: "test diplomacy",
        about: "One die against your Diplomacy",
        options: &[PENALTY],
        build: |given| test(given, Test::Rating(Rating::Diplomacy)),
    },
    Spec {
        name: "test navigation",
        about: "One die against your Navigation",
        options: &[PENALTY],
        build: |given| test(given, Test::Rating(Rating::Navigation)),
    },
    Spec {
        name: "test hiding",
        about: "Hide the party from a search",
        options: &[DIFFICULTY],
        build: |given| test(given, Test::Hiding { difficulty: difficulty(given)? }),
    },
    Spec {
        name: "test tracking",
        about: "Slip past a defence base or enemy starships",
        options: &[
            may("by", Choice(&["base", "starships"]), "Who is tracking (default: a base)"),
            DIFFICULTY,
        ],
        build: |given| {
            let by = if given.str("by") == Some("starships") { Tracker::Starships } else { Tracker::Base };
            test(given, Test::Tracking { by, difficulty: difficulty(given)? })
        },
    },
    Spec {
        name: "mission",
        about: "Plan a mission",
        options: &[
            needs("type", Suggested(Suggest::Missions), "The type of mission"),
            may("size", Number, "Its ordinary dice, from 1 to 6 (default: 3)"),
            may("leader", Player, "Who leads (default: you)"),
            may("needs", Number, "The sixes that it needs (default: 1)"),
            may("planet", Text, "Where it is"),
            may("network", Switch, "False if the planet has no computer network"),
            may("enemy", Switch, "It is the enemy's Gather Information, against you"),
        ],
        build: mission,
    },
    Spec {
        name: "rest",
        about: "Rest, to heal and repair",
        options: &[
            may(
                "where",
                Choice(&["landed", "orbit"]),
                "Ships are repaired only on the ground (default: landed)",
            ),
            may("secret", Text, "The planet's secret, shown only if a card reveals it"),
        ],
        build: |given| {
            Ok(Action::Scene(SceneAction::Rest {
                landed: given.str("where") != Some("orbit"),
                secret: given.text("secret"),
            })
            .into())
        },
    },
];
