//! Options that name a card or a mission. There are too many for a list of choices, so they are typed.

use crate::input::catalogue;
use crate::input::doubt::{Doubt, Topic};
use crate::rules::catalogue::CardId;
use crate::rules::mission::MissionKind;
use crate::service::Command;

fn ask_which_card(
    topic: Topic,
    typed: &str,
    cards: Vec<CardId>,
    command: impl Fn(CardId) -> Command,
) -> Command {
    Command::Ask(Doubt::among(topic, typed, cards.into_iter().map(|card| (card.name.clone(), command(card)))))
}

/// The command for the card that was typed, or else a question that has it for each card that may be meant.
pub fn with_card<C: Into<Command>>(typed: &str, command: impl Fn(CardId) -> C) -> Command {
    let command = |card| command(card).into();
    catalogue::card(typed)
        .obvious()
        .map_or_else(|cards| ask_which_card(Topic::Card, typed, cards, command), command)
}

/// As [`with_card`], but a card is given up only by its whole name.
pub fn with_card_to_drop<C: Into<Command>>(typed: &str, command: impl Fn(CardId) -> C) -> Command {
    let command = |card| command(card).into();
    catalogue::card(typed)
        .exact()
        .map_or_else(|cards| ask_which_card(Topic::CardToDrop, typed, cards, command), command)
}

pub fn with_mission(
    typed: &str,
    command: impl Fn(MissionKind) -> Result<Command, String>,
) -> Result<Command, String> {
    match catalogue::mission(typed).obvious() {
        Ok(mission) => command(mission.kind),
        Err(missions) => {
            let meanings = missions
                .iter()
                .filter_map(|mission| Some((mission.name.clone(), command(mission.kind).ok()?)));
            Ok(Command::Ask(Doubt::among(Topic::Mission, typed, meanings)))
        }
    }
}
