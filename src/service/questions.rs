//! When a typed name is in doubt, the player is asked. Each button holds the request with the name made clear.

use super::command::{Command, Show};
use super::play::By;
use super::task::{Task, join};
use super::{Answer, Caller, Error, Loaded, Service};
use crate::campaign::{Action, GmAction, PlayerId, Refusal, SeatAction};
use crate::input::doubt::{Doubt, Topic};
use crate::input::names;
use crate::press::{Press, Ticket};
use crate::view;

pub fn ask(doubt: Doubt<Action>, loaded: Option<&Loaded>) -> Error {
    ask_about_command(doubt.map(Command::Act), loaded)
}

pub fn ask_about_command(doubt: Doubt<Command>, loaded: Option<&Loaded>) -> Error {
    let campaign = loaded.map(|loaded| &*loaded.campaign);
    let version = campaign.map_or(0, |campaign| campaign.version);
    let ticket = campaign.map(Ticket::of_campaign).unwrap_or_default();
    let press = |command| {
        if let Command::Act(action) = command {
            Some(Press::Meant(version, action))
        } else if let Command::Show(Show::Card(card)) = command {
            Some(Press::Help(card.name.clone()))
        } else {
            // A second name is in doubt too.
            None
        }
    };
    Error::Unsure(doubt.filter_map(press), ticket)
}

/// Turns a campaign's doubt about a name in the request into a question.
pub fn ask_if_unsure(error: Error, task: Task, loaded: Option<&Loaded>) -> Error {
    let action = match task {
        Task::Join(joining) => &join(joining.clone()),
        Task::Act(action) | Task::Meant { action, .. } => action,
        _ => return error,
    };
    match error {
        Error::Refused(Refusal::Unsure(doubt)) => {
            let topic = doubt.topic;
            ask(doubt.map(|text| action.retyped(topic, text)), loaded)
        }
        other => other,
    }
}

/// The move of `player` that the GM means by `label`.
pub fn option_named(
    caller: &Caller,
    loaded: &Loaded,
    player: PlayerId,
    label: &str,
) -> Result<Action, Error> {
    if !loaded.campaign.is_gm(&caller.player) {
        return Err(Refusal::GmOnly.into());
    }
    loaded.campaign.seat(player).ok_or(Refusal::TheyHaveNotJoined)?;
    let options = view::options(loaded.view(caller.place), player);
    match names::find(label, options, |(label, _)| label).obvious() {
        Ok((_, action)) => Ok(action),
        Err(candidates) if candidates.is_empty() => Err(Refusal::NotAnOption.into()),
        Err(candidates) => {
            let doubt = Doubt::among(
                Topic::Option,
                label,
                candidates.into_iter().map(|(name, action)| (name.into(), action)),
            );
            let act_for = |action| Action::Gm(GmAction::ActFor { player, action: Some(Box::new(action)) });
            Err(ask(doubt.map(act_for), Some(loaded)))
        }
    }
}

impl Service {
    /// Plays the action of a question's button, once, as if it had been typed.
    pub(super) async fn act_as_meant(
        &self,
        caller: &Caller,
        loaded: Option<&Loaded>,
        ticket: Ticket,
        asked_at: u64,
        action: &Action,
    ) -> Result<Answer, Error> {
        let is_open = loaded.is_some_and(|loaded| !loaded.campaign.closed);
        match (action, loaded) {
            (Action::Seat(SeatAction::Join(joining)), _) if !is_open => {
                self.open_table(caller, loaded, joining).await
            }
            (_, Some(loaded)) if ticket.is_for(&loaded.campaign) => {
                self.act(caller, loaded, action, By::Question { asked_at }).await
            }
            (_, Some(_)) => Err(Refusal::Stale.into()),
            (_, None) => Err(Error::NoCampaign),
        }
    }
}
