//! The Adventure Sheet.

use strum::VariantArray;

use super::words::{self, gauge};
use super::{Card, gear};
use crate::campaign::Campaign;
use crate::rules::HeroId;
use crate::rules::sheet::{Rating, Stat, Status};
use crate::text::{self, escape};

/// Lists of notes and items are run together past this many, to leave room for the rest.
const LINE_EACH: usize = 12;

fn listed(names: &[text::Name]) -> Vec<String> {
    let per_line = if names.len() > LINE_EACH { 4 } else { 1 };
    let line = |names: &[text::Name]| {
        names.iter().map(|name| format!("• {}", escape(name))).collect::<Vec<_>>().join(" ")
    };
    names.chunks(per_line).map(line).collect()
}

/// The sheet, and a second card if its notes need one.
pub fn cards(campaign: &Campaign, hero: HeroId) -> Vec<Card> {
    let (party, omitted) = (&campaign.game.party, campaign.settings.omitted);
    let (sheet, details) = (&party[hero], &party[hero].details);
    let state = match details.status {
        Status::Dead => " (dead)",
        Status::Captured => " (captive)",
        Status::Free => "",
    };
    let mut scores = vec![
        format!("SKILL {}", gauge(sheet.skill)),
        format!("STAMINA {}", gauge(sheet.stamina)),
        format!("LUCK {}", gauge(sheet.luck)),
    ];
    scores
        .extend(details.own.iter().map(|(name, level)| format!("{} {}", escape(name), words::level(*level))));
    let supplies = [(sheet.pills, Stat::Pills), (sheet.kopecks, Stat::Kopecks)];
    scores.extend(
        supplies
            .iter()
            .filter(|(_, stat)| !omitted.hides(stat))
            .map(|(count, stat)| words::amount(*count, stat)),
    );
    scores.extend(details.dosed.map(|card| format!("Under the {}", card.name)));
    let mut card = Card::new(format!("{}{state}", escape(&sheet.name)), scores.join("\n"));
    if !omitted.ship {
        let flying = details.flying.map(|ship| format!("Flying the {} instead", ship.name));
        let ship = [
            format!("WEAPONS STRENGTH {}", gauge(sheet.weapons)),
            format!("SHIELDS {}", gauge(sheet.shields)),
            words::amount(sheet.missiles, &Stat::Missiles),
        ];
        card.field(&format!("Ship: {}", escape(&details.ship_name)), ship.into_iter().chain(flying));
    }
    if !omitted.ratings {
        let rating = |&rating: &Rating| {
            format!("{} {}", words::rating(rating), words::value(&party.rating(hero, rating)))
        };
        let ratings = Rating::VARIANTS.iter().map(rating).collect::<Vec<_>>().join(" · ");
        card.field("Ratings", [ratings, format!("Talent: {} missions", details.talent.rules().name)]);
    }
    if !omitted.ratings || party.held_by(hero).next().is_some() {
        card.field(
            "Possessions",
            party.held_by(hero).map(gear::holding).chain([gear::free_slots(party, hero)]),
        );
    }
    let ledger =
        details.ledger.iter().map(|(by, reason)| format!("{} {}", words::signed(*by), escape(reason)));
    card.field("Kopeck ledger", ledger.filter(|_| !omitted.kopecks));
    let items = campaign.game.story.as_ref().map_or(&[][..], |story| &story.items);
    let lists = [("The party carries", listed(items)), ("Notes", listed(&details.notes))];
    let mut cards = vec![card];
    for (heading, lines) in lists {
        gear::spill(&mut cards, heading, lines);
    }
    cards
}
