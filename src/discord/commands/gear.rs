//! `/gear`.

use poise::serenity_prelude::UserId;

use super::declare::{self, Context, slash_commands};
use super::named::{with_card, with_card_to_drop};
use super::suggest;
use crate::campaign::{Action, GearAction, PlayerId};
use crate::discord::Never;
use crate::rules::Move;
use crate::service::{Command, Show};

/// Possessions: your cards and the deck
#[poise::command(
    slash_command,
    subcommands("list", "deck", "card", "draw", "give", "drop_card", "use_card", "fly", "station")
)]
pub async fn gear(_: Context<'_>) -> Result<(), Never> {
    Ok(())
}

slash_commands!(
    /// Show a hero's cards, with their rules
    pub fn list(#[description = "Whose (default: yours)"] player: Option<UserId>) -> Command {
        Command::Show(Show::Gear(player.map(PlayerId::from)))
    }

    /// Show where every card is
    pub fn deck() -> Command {
        Command::Show(Show::Deck)
    }

    /// Show one card
    pub fn card(
        #[description = "Any card"]
        #[autocomplete = "suggest::cards"]
        #[max_length = 100]
        card: String,
    ) -> Command {
        with_card(&card, |card| Command::Show(Show::Card(card)))
    }

    /// Draw a card from your side's deck
    pub fn draw(
        #[description = "Draw from the ships only"]
        #[flag]
        ship: bool,
        #[description = "Where the party is"]
        #[max_length = 100]
        planet: Option<String>,
    ) -> Action {
        Action::Gear(GearAction::Draw { ship, place: planet })
    }

    /// Hand a card to another player
    pub fn give(
        #[description = "One of your cards"]
        #[autocomplete = "suggest::held_cards"]
        #[max_length = 100]
        card: String,
        #[description = "Who gets it"] to: UserId,
    ) -> Command {
        with_card(&card, |card| Action::Gear(GearAction::GiveCard { card, to: to.into() }))
    }

    /// Return a card to the deck
    #[rename = "drop"]
    pub fn drop_card(
        #[description = "One of your cards"]
        #[autocomplete = "suggest::held_cards"]
        #[max_length = 100]
        card: String,
    ) -> Command {
        with_card_to_drop(&card, |card| Action::Move(Move::Drop(card)))
    }

    /// Use a card, or move a companion between the lines
    #[rename = "use"]
    pub fn use_card(
        #[description = "One of your cards"]
        #[autocomplete = "suggest::held_cards"]
        #[max_length = 100]
        card: String,
        #[description = "Whom to treat"] on: Option<UserId>,
        #[description = "The ship to buy with it"]
        #[autocomplete = "suggest::ships"]
        #[max_length = 100]
        buy: Option<String>,
    ) -> Command {
        let use_card =
            |card, buy| Action::Gear(GearAction::UseCard { card, on: on.map(PlayerId::from), buy });
        with_card(&card, |card| match &buy {
            Some(ship) => with_card(ship, |ship| use_card(card, Some(ship))),
            None => use_card(card, None).into(),
        })
    }

    /// Choose the ship that you fly
    pub fn fly(
        #[description = "A ship that you hold (default: your scout craft)"]
        #[autocomplete = "suggest::held_cards"]
        #[max_length = 100]
        card: Option<String>,
    ) -> Command {
        match card {
            Some(card) => with_card(&card, |card| Action::Move(Move::Fly(Some(card)))),
            None => Action::Move(Move::Fly(None)).into(),
        }
    }

    /// Leave a ship with a military unit, or take it back
    pub fn station(
        #[description = "The ship"]
        #[autocomplete = "suggest::ships"]
        #[max_length = 100]
        card: String,
        #[description = "The unit's name (leave out to take the ship back)"]
        #[max_length = 100]
        unit: Option<String>,
    ) -> Command {
        with_card(&card, |card| Action::Gear(GearAction::Station { card, unit: unit.clone() }))
    }
);
