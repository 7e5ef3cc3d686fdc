//! Possessions: what a hero holds, and where every card is.

use super::Card;
use super::words::{self, gauge};
use crate::campaign::Campaign;
use crate::rules::catalogue::{CardId, Class, Side};
use crate::rules::possessions::{Holder, Holding, MAX_CARDS, class_limit};
use crate::rules::{HeroId, Party};
use crate::text::{self, escape};
use crate::view::help::card_rules;

/// How full a card may get before a list goes on to another.
const SPILL_AT: usize = 5000;

/// Adds a list to the last card, and to further cards if it is too long for that.
pub(super) fn spill(cards: &mut Vec<Card>, heading: &str, lines: Vec<String>) {
    let mut lines = lines.into_iter().peekable();
    while lines.peek().is_some() {
        let card = cards.last_mut().expect("there is a card to add to");
        let mut used = card.width();
        let fitting = std::iter::from_fn(|| {
            let fits = used < SPILL_AT;
            lines.next_if(|_| fits).inspect(|line| used += text::width(line) + 1)
        });
        card.field(heading, fitting);
        if lines.peek().is_some() {
            cards.push(Card::default());
        }
    }
}

fn condition(holding: &Holding) -> String {
    let mut parts = vec![words::class(holding.card.class()).to_owned()];
    parts.extend(holding.health().map(gauge));
    parts.extend(
        holding.card.body().map(|_| if holding.front { "front line" } else { "screened" }.to_owned()),
    );
    parts.extend((!holding.works()).then(|| "out of action".to_owned()));
    parts.join(", ")
}

pub(super) fn holding(holding: &Holding) -> String {
    format!("**{}** ({})", holding.card.name, condition(holding))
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
pub fn list(campaign: &Campaign, hero: HeroId) -> Card {
    let party = &campaign.game.party;
    let mut card = Card::new(format!("{}: possessions", escape(&party[hero].name)), free_slots(party, hero));
    for held in party.held_by(hero) {
        card.field(&format!("{} ({})", held.card.name, condition(held)), [card_rules(held.card)]);
    }
    card
}

fn whereabouts(party: &Party, card: CardId) -> Option<String> {
    match party.holding(card).map(|holding| &holding.holder) {
        Some(Holder::Hero(hero)) => Some(format!("held by {}", escape(&party[*hero].name))),
        Some(Holder::Unit(unit)) => Some(format!("left with {}", escape(unit))),
        Some(Holder::Offered(_)) => Some("waiting for someone to make room".into()),
        None => card
            .home()
            .filter(|_| party.strayed.contains(&card))
            .map(|home| format!("lost, to be found only on {home}")),
    }
}

pub fn deck(party: &Party) -> Card {
    let mut card = Card::new("Where the cards are", "");
    let placed = CardId::all().filter_map(|id| {
        let name = party.holding(id).map_or_else(|| format!("**{}**", id.name), holding);
        whereabouts(party, id).map(|place| format!("{name}: {place}"))
    });
    card.field("In play", placed);
    for (side, heading) in [(Side::Rebel, "Rebel deck"), (Side::Imperial, "Imperial deck")] {
        let left = CardId::all().filter(|&id| id.side == side && whereabouts(party, id).is_none());
        let names: Vec<&str> = left.map(|id| id.face().name.as_str()).collect();
        let line = if names.is_empty() { "Empty".into() } else { names.join(" · ") };
        card.field(&format!("{heading} ({})", names.len()), [line]);
    }
    card
}

pub fn card(party: &Party, id: CardId) -> Card {
    let mut card = Card::new(id.name.as_str(), format!("*{}*\n\n{}", id.flavour, card_rules(id)));
    let state = party.holding(id).map(|held| format!(" ({})", condition(held))).unwrap_or_default();
    card.field("Where it is", whereabouts(party, id).map(|place| place + &state));
    card
}
