//! `/gm` and `/campaign`.

use super::Kind::{Choice, Number, Player, Suggested, Switch, Text};
use super::options::{may, needs};
use super::{Built, Command, Given, Opt, Spec, Suggest};
use crate::campaign::{Action, GmAction, Pace, SettingsChange, UNDO_STEPS};

const PLAYER: Opt = needs("player", Player, "Who");

fn settings(given: &Given) -> Built {
    let change = SettingsChange {
        pace: given.str("pace").map(|pace| if pace == "slow" { Pace::Slow } else { Pace::Live }),
        deadline: given.text("deadline"),
        vote: given.switch("vote"),
        odds: given.switch("odds"),
        new_heroes: given.switch("new-heroes"),
        ship: given.switch("ship"),
        kopecks: given.switch("kopecks"),
        pills: given.switch("pills"),
        ratings: given.switch("ratings"),
    };
    Ok(if change == SettingsChange::default() {
        Command::Settings
    } else {
        Action::Gm(GmAction::Configure(change)).into()
    })
}

pub const SPECS: &[Spec] = &[
    Spec {
        name: "gm undo",
        about: "Take back the last step, or several",
        options: &[may("steps", Number, "How many, up to 10 (default: 1)")],
        build: |given| {
            Ok(Action::Gm(GmAction::Undo(given.within("steps", 1, UNDO_STEPS)?.unwrap_or(1))).into())
        },
    },
    Spec {
        name: "gm bookmark",
        about: "Save this moment, to rewind to",
        options: &[
            may("name", Suggested(Suggest::Bookmarks), "What to call it (default: bookmark)"),
            may("paragraph", Text, "Where you are in a paper book"),
        ],
        build: |given| {
            let name = given.text("name").unwrap_or_else(|| "bookmark".into());
            Ok(Action::Gm(GmAction::Bookmark { name, paragraph: given.text("paragraph") }).into())
        },
    },
    Spec {
        name: "gm rewind",
        about: "Go back to a bookmark, or to the last choice",
        options: &[may("to", Suggested(Suggest::Bookmarks), "A bookmark (default: the last choice)")],
        build: |given| Ok(Action::Gm(GmAction::Rewind(given.text("to"))).into()),
    },
    Spec {
        name: "gm act",
        about: "Act for a player",
        options: &[
            PLAYER,
            may(
                "option",
                Suggested(Suggest::Options),
                "One of their buttons (default: whatever lets the game go on)",
            ),
        ],
        build: |given| Ok(Command::ActFor { player: given.someone("player"), option: given.text("option") }),
    },
    Spec {
        name: "gm grant",
        about: "Give a player a card from the deck",
        options: &[
            needs("card", Suggested(Suggest::Cards), "The card"),
            may("player", Player, "Who gets it (default: you)"),
        ],
        build: |given| {
            Ok(Action::Gm(GmAction::Grant { card: given.card("card")?, player: given.player("player") })
                .into())
        },
    },
    Spec {
        name: "gm capture",
        about: "Have a hero captured",
        options: &[PLAYER],
        build: |given| Ok(Action::Gm(GmAction::Capture(given.someone("player"))).into()),
    },
    Spec {
        name: "gm free",
        about: "Free a captured hero",
        options: &[may("player", Player, "Who (default: all captives)")],
        build: |given| Ok(Action::Gm(GmAction::Free(given.player("player"))).into()),
    },
    Spec {
        name: "gm kick",
        about: "Remove a player from the campaign, and keep them out",
        options: &[PLAYER, may("readmit", Switch, "Let a removed player join again")],
        build: |given| {
            let player = given.someone("player");
            let action =
                if given.is_on("readmit") { GmAction::Readmit(player) } else { GmAction::Kick(player) };
            Ok(Action::Gm(action).into())
        },
    },
    Spec {
        name: "gm handover",
        about: "Make another player the GM",
        options: &[PLAYER],
        build: |given| Ok(Action::Gm(GmAction::Handover(given.someone("player"))).into()),
    },
    Spec {
        name: "gm settings",
        about: "Show or change the campaign's settings",
        options: &[
            may("pace", Choice(&["live", "slow"]), "An evening together, or a thread that moves once a day"),
            may("deadline", Text, "How long a vote or a player may take, such as 45s, 10 min or 2 days"),
            may("vote", Switch, "A party votes on its choices"),
            may("odds", Switch, "Cards show the odds"),
            may("new-heroes", Switch, "A dead hero's player may roll a new one"),
            may("ship", Switch, "Sheets have a ship"),
            may("kopecks", Switch, "Sheets have kopecks"),
            may("pills", Switch, "Sheets have Pep Pills"),
            may("ratings", Switch, "Sheets have Intelligence, Diplomacy and Navigation"),
        ],
        build: settings,
    },
    Spec {
        name: "campaign export",
        about: "Get the whole game as a write-up to read, and as JSON",
        options: &[may("previous", Switch, "The campaign before this one")],
        build: |given| Ok(Command::Export { previous: given.is_on("previous") }),
    },
    Spec {
        name: "campaign end",
        about: "Close the campaign, and reveal the seed of its dice",
        options: &[],
        build: |_| Ok(Action::Gm(GmAction::Close).into()),
    },
    Spec {
        name: "campaign delete",
        about: "Delete everything stored of this channel's campaigns",
        options: &[],
        build: |_| Ok(Command::Delete),
    },
];
