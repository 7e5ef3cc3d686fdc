//! The commands of every player, in every way to play.

use super::Kind::{Choice, File, Number, Player, Suggested, Switch, Text};
use super::options::{may, needs};
use super::{Command, Spec, Suggest};
use crate::campaign::{Action, Joining, Mode, SceneAction, SeatAction, SheetAction, StoryAction};
use crate::rules::Move;
use crate::rules::catalogue::Side;
use crate::rules::sheet::MAX_SCORE;

pub const SPECS: &[Spec] = &[
    Spec {
        name: "play",
        about: "Start an adventure in this channel",
        options: &[
            may("adventure", Suggested(Suggest::Adventures), "Which one (default: the short starter)"),
            may(
                "mode",
                Choice(&["party", "shared"]),
                "A hero each (default), or one hero and a vote on each choice",
            ),
        ],
        build: |given| {
            let mode = if given.str("mode") == Some("shared") { Mode::Shared } else { Mode::Party };
            Ok(Command::Play { adventure: given.text("adventure"), mode })
        },
    },
    Spec {
        name: "join",
        about: "Roll a hero and join the campaign, or open a table for a paper book",
        options: &[
            may("name", Text, "Your hero's name"),
            may("ship", Text, "Your ship's name"),
            may("as", Suggested(Suggest::Heroes), "Play one of the named heroes"),
            may("side", Choice(&["rebel", "imperial"]), "Your side, at an open table"),
            may("sheet", Text, "Copy a paper sheet, such as: SKILL 9, STAMINA 14/20, LUCK 10, Provisions 10"),
        ],
        build: |given| {
            let side =
                given.str("side").map(|side| if side == "imperial" { Side::Imperial } else { Side::Rebel });
            let [name, ship, named, sheet] = ["name", "ship", "as", "sheet"].map(|option| given.text(option));
            Ok(Command::Join(Joining { name, ship, named, side, sheet }))
        },
    },
    Spec {
        name: "leave",
        about: "Leave the campaign; your sheet waits for you",
        options: &[],
        build: |_| Ok(Action::Seat(SeatAction::Leave).into()),
    },
    Spec {
        name: "look",
        about: "Show the scene again, with the story so far and who is awaited",
        options: &[],
        build: |_| Ok(Command::Look),
    },
    Spec {
        name: "sheet",
        about: "Show an Adventure Sheet",
        options: &[may("player", Player, "Whose (default: yours)")],
        build: |given| Ok(Command::Sheet(given.player("player"))),
    },
    Spec {
        name: "luck",
        about: "Test your Luck",
        options: &[],
        build: |_| Ok(Action::Scene(SceneAction::Luck).into()),
    },
    Spec {
        name: "pill",
        about: "Take a Pep Pill, for 6 STAMINA",
        options: &[],
        build: |_| Ok(Action::Move(Move::Pill).into()),
    },
    Spec {
        name: "roll",
        about: "Roll dice",
        options: &[
            needs(
                "dice",
                Text,
                "Such as 2d6+skill, 2d6<=9, 4d6 drop 1 or 6x d66, with a comment after it if you like",
            ),
            may("private", Switch, "Show it to you alone"),
            may("secret", Switch, "Seal it, so that only you and the GM can open it"),
        ],
        build: |given| {
            Ok(Command::Roll {
                dice: given.words("dice"),
                private: given.is_on("private"),
                secret: given.is_on("secret"),
            })
        },
    },
    Spec {
        name: "rename",
        about: "Rename your hero or your ship",
        options: &[may("name", Text, "Your hero's new name"), may("ship", Text, "Your ship's new name")],
        build: |given| {
            Ok(Action::Sheet(SheetAction::Rename { hero: given.text("name"), ship: given.text("ship") })
                .into())
        },
    },
    Spec {
        name: "note",
        about: "Write an item or a clue on your sheet, or rub one out",
        options: &[
            may("text", Text, "What to write"),
            may("remove", Suggested(Suggest::Notes), "What to rub out"),
            may("player", Player, "Whose sheet (GM only)"),
        ],
        build: |given| {
            Ok(Action::Sheet(SheetAction::Note {
                add: given.text("text"),
                remove: given.text("remove"),
                player: given.player("player"),
            })
            .into())
        },
    },
    Spec {
        name: "give",
        about: "Hand kopecks, pills, missiles or another supply to a player",
        options: &[
            needs("what", Suggested(Suggest::Supplies), "The supply"),
            needs("amount", Number, "How many"),
            needs("to", Player, "Who gets them"),
        ],
        build: |given| {
            let amount = given.number("amount").unwrap_or(0);
            Ok(Action::Sheet(SheetAction::GiveSupply {
                stat: given.words("what"),
                amount,
                to: given.someone("to"),
            })
            .into())
        },
    },
    Spec {
        name: "turn",
        about: "Turn to a passage, in a book that has you work out its number",
        options: &[needs("to", Text, "The passage's number or name")],
        build: |given| Ok(Action::Story(StoryAction::TurnTo(given.words("to"))).into()),
    },
    Spec {
        name: "away",
        about: "Let the game go on without you until you next play",
        options: &[may("back", Switch, "You are back")],
        build: |given| Ok(Action::Seat(SeatAction::Away(!given.is_on("back"))).into()),
    },
    Spec {
        name: "orders",
        about: "Leave standing orders for fights, or cancel them",
        options: &[may("until", Number, "Attack until STAMINA is down to this (leave out to cancel)")],
        build: |given| Ok(Action::Seat(SeatAction::Orders(given.within("until", 0, MAX_SCORE)?)).into()),
    },
    Spec {
        name: "notify",
        about: "Be pinged when it is your turn",
        options: &[may("on", Switch, "False stops the pings")],
        build: |given| Ok(Action::Seat(SeatAction::Ping(given.switch("on").unwrap_or(true))).into()),
    },
    Spec {
        name: "help",
        about: "How to play, and every rule and card",
        options: &[may("topic", Suggested(Suggest::Topics), "A command, rule, card or creature")],
        build: |given| Ok(Command::Help(given.text("topic"))),
    },
    Spec {
        name: "library list",
        about: "Show the adventures on the shelf",
        options: &[],
        build: |_| Ok(Command::Shelf),
    },
    Spec {
        name: "library add",
        about: "Put a book on this server's shelf (needs Manage Server)",
        options: &[needs("file", File, "An adventure, or a numbered gamebook as .txt, .docx or Markdown")],
        build: |given| given.file("file").map(Command::Shelve).ok_or_else(|| "Attach a file.".into()),
    },
    Spec {
        name: "library remove",
        about: "Take a book off this server's shelf (needs Manage Server)",
        options: &[needs("adventure", Suggested(Suggest::OwnBooks), "Which one")],
        build: |given| Ok(Command::Unshelve(given.words("adventure"))),
    },
];
