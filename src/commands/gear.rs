//! `/gear`.

use super::Kind::{Player, Suggested, Switch, Text};
use super::options::{may, needs};
use super::{Command, Opt, Spec, Suggest};
use crate::campaign::{Action, GearAction};
use crate::rules::Move;

const HELD: Opt = needs("card", Suggested(Suggest::HeldCards), "One of your cards");

pub const SPECS: &[Spec] = &[
    Spec {
        name: "gear list",
        about: "Show a hero's cards, with their rules",
        options: &[may("player", Player, "Whose (default: yours)")],
        build: |given| Ok(Command::Gear(given.player("player"))),
    },
    Spec { name: "gear deck", about: "Show where every card is", options: &[], build: |_| Ok(Command::Deck) },
    Spec {
        name: "gear card",
        about: "Show one card",
        options: &[needs("card", Suggested(Suggest::Cards), "Any card")],
        build: |given| Ok(Command::Card(given.card("card")?)),
    },
    Spec {
        name: "gear draw",
        about: "Draw a card from your side's deck",
        options: &[
            may("ship", Switch, "Draw from the ships only"),
            may("planet", Text, "Where the party is"),
        ],
        build: |given| {
            Ok(Action::Gear(GearAction::Draw { ship: given.is_on("ship"), place: given.text("planet") })
                .into())
        },
    },
    Spec {
        name: "gear give",
        about: "Hand a card to another player",
        options: &[HELD, needs("to", Player, "Who gets it")],
        build: |given| {
            Ok(Action::Gear(GearAction::GiveCard { card: given.card("card")?, to: given.someone("to") })
                .into())
        },
    },
    Spec {
        name: "gear drop",
        about: "Return a card to the deck",
        options: &[HELD],
        build: |given| Ok(Action::Move(Move::Drop(given.card("card")?)).into()),
    },
    Spec {
        name: "gear use",
        about: "Use a card, or move a companion between the lines",
        options: &[
            HELD,
            may("on", Player, "Whom to treat"),
            may("buy", Suggested(Suggest::Ships), "The ship to buy with it"),
        ],
        build: |given| {
            let buy = given.has("buy").then(|| given.card("buy")).transpose()?;
            Ok(Action::Gear(GearAction::UseCard { card: given.card("card")?, on: given.player("on"), buy })
                .into())
        },
    },
    Spec {
        name: "gear fly",
        about: "Choose the ship that you fly",
        options: &[may(
            "card",
            Suggested(Suggest::HeldCards),
            "A ship that you hold (default: your scout craft)",
        )],
        build: |given| {
            Ok(Action::Move(Move::Fly(given.has("card").then(|| given.card("card")).transpose()?)).into())
        },
    },
    Spec {
        name: "gear station",
        about: "Leave a ship with a military unit, or take it back",
        options: &[
            needs("card", Suggested(Suggest::Ships), "The ship"),
            may("unit", Text, "The unit's name (leave out to take the ship back)"),
        ],
        build: |given| {
            Ok(Action::Gear(GearAction::Station { card: given.card("card")?, unit: given.text("unit") })
                .into())
        },
    },
];
