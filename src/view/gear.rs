//! Possessions: what a hero holds, and where every card is.

use super::help::card_rules;
use super::line::{Line, emphasis, prose, say, strong};
use super::words::{self, gauge};
use super::{Message, Panel, pictures};
use crate::campaign::{Campaign, Player};
use crate::rules::catalogue::{CardId, Class, Side};
use crate::rules::possessions::{Holder, Holding, MAX_CARDS, class_limit};
use crate::rules::{HeroId, Party};

fn condition(holding: &Holding) -> Line {
    let mut line = say![words::class(holding.card.class())];
    if let Some(health) = holding.health() {
        line.push(say![", ", gauge(health)]);
    }
    if holding.card.body().is_some() {
        line.push(if holding.front { ", front line" } else { ", screened" });
    }
    if !holding.works() {
        line.push(", out of action");
    }
    line
}

pub(super) fn holding(holding: &Holding) -> Line {
    say![strong(&holding.card.name), " (", condition(holding), ")"]
}

pub(super) fn free_slots(party: &Party, hero: HeroId) -> String {
    let free = MAX_CARDS.saturating_sub(party.held_by(hero).count());
    let is_full = |&class: &Class| {
        party.held_by(hero).filter(|held| held.card.class() == class).count() >= class_limit(class)
    };
    let full = [Class::Ship, Class::Weapon, Class::Companion].into_iter().filter(is_full);
    let full: Vec<&str> = full.map(words::class).collect();
    let except = if free == 0 || full.is_empty() {
        String::new()
    } else {
        format!(" (no other {})", full.join(" or "))
    };
    format!("{free} of {MAX_CARDS} slots free{except}")
}

/// One hero's cards, with their rules.
pub fn list(campaign: &Campaign, hero: HeroId) -> Panel {
    let party = &campaign.game.party;
    let mut panel = Panel::new(format!("{}: possessions", party[hero].name), free_slots(party, hero));
    for held in party.held_by(hero) {
        panel.section(&held.card.name, [say!["(", condition(held), ")"], say![prose(card_rules(held.card))]]);
    }
    panel
}

fn whereabouts(party: &Party, card: CardId) -> Option<String> {
    match party.holding(card).map(|holding| &holding.holder) {
        Some(Holder::Hero(hero)) => Some(format!("held by {}", party[*hero].name)),
        Some(Holder::Unit(unit)) => Some(format!("left with {}", unit)),
        Some(Holder::Offered(_)) => Some("waiting for someone to make room".into()),
        None => card
            .home()
            .filter(|_| party.strayed.contains(&card))
            .map(|home| format!("lost, to be found only on {home}")),
    }
}

/// The deck or one card of it, with the whereabouts of only those cards that the reader may see.
pub fn catalogue(campaign: Option<&Campaign>, reader: &Player, only: Option<CardId>) -> Message {
    let may_see = |side: Side| campaign.is_none_or(|campaign| campaign.may_see(reader, side));
    let sides: Vec<Side> = [Side::Rebel, Side::Imperial].into_iter().filter(|&side| may_see(side)).collect();
    let nobody = Party::default();
    let party = campaign.map_or(&nobody, |campaign| &campaign.game.party);
    let panel = match only {
        Some(id) if may_see(id.side) => card(party, id),
        Some(id) => card(&nobody, id),
        None => deck(party, &sides),
    };
    Message { private: campaign.is_some_and(Campaign::has_two_sides), ..panel.into() }
}

fn deck(party: &Party, sides: &[Side]) -> Panel {
    let mut panel = Panel::titled("Where the cards are");
    let placed = CardId::all().filter(|id| sides.contains(&id.side)).filter_map(|id| {
        let name = party.holding(id).map_or_else(|| say![strong(&id.name)], holding);
        whereabouts(party, id).map(|place| say![name, ": ", place])
    });
    panel.section("In play", placed);
    for (side, heading) in [(Side::Rebel, "Rebel deck"), (Side::Imperial, "Imperial deck")] {
        if !sides.contains(&side) {
            continue;
        }
        let left = CardId::all().filter(|&id| id.side == side && whereabouts(party, id).is_none());
        let names: Vec<&str> = left.map(|id| id.face().name.as_str()).collect();
        let line = if names.is_empty() { "Empty".into() } else { names.join(" · ") };
        panel.section(&format!("{heading} ({})", names.len()), [line]);
    }
    panel
}

pub fn card(party: &Party, id: CardId) -> Panel {
    let mut panel = Panel::new(id.name.as_str(), emphasis(&id.flavour));
    panel.paragraph(vec![say![prose(card_rules(id))]]);
    panel.pictures.extend(pictures::of_card(id));
    let state = party.holding(id).map(|held| say![" (", condition(held), ")"]);
    panel.section("Where it is", whereabouts(party, id).map(|place| say![place, state]));
    panel
}
