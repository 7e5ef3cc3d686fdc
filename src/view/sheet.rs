//! The Adventure Sheet.

use strum::VariantArray;

use super::line::{Line, say};
use super::words::{self, gauge};
use super::{Panel, gear};
use crate::campaign::Campaign;
use crate::rules::HeroId;
use crate::rules::sheet::{Rating, Stat, Status};
use crate::text::Name;

/// The letters of the items that are listed. A book may give thousands of them, and each page is a message.
const ITEM_CHARS: usize = 5_000;

fn latest_items(items: &[&Name]) -> Vec<Line> {
    let mut chars = 0;
    let fitting = items.iter().rev().take_while(|item| {
        chars += item.chars().count() + 3;
        chars <= ITEM_CHARS
    });
    let hidden = items.len() - fitting.count();
    let mut lines: Vec<Line> = items[hidden..].iter().map(|item| say!["• ", item]).collect();
    if hidden > 0 {
        lines.push(say!["…and ", hidden, " gained earlier."]);
    }
    lines
}

pub fn panel(campaign: &Campaign, hero: HeroId) -> Panel {
    let party = &campaign.game.party;
    let omitted = campaign.settings.omitted;
    let sheet = &party[hero];
    let details = &sheet.details;
    let state = match details.status {
        Status::Dead => " (dead)",
        Status::Captured => " (captive)",
        Status::Free => "",
    };
    let mut panel = Panel::titled(format!("{}{state}", sheet.name));
    panel.lines = vec![
        say!["SKILL ", gauge(sheet.skill)],
        say!["STAMINA ", gauge(sheet.stamina)],
        say!["LUCK ", gauge(sheet.luck)],
    ];
    panel.lines.extend(details.own.iter().map(|(name, level)| say![name, " ", words::level(*level)]));
    for (count, stat) in [(sheet.pills, Stat::Pills), (sheet.kopecks, Stat::Kopecks)] {
        if !omitted.hides(&stat) {
            panel.lines.push(say![words::amount(count, &stat)]);
        }
    }
    panel.lines.extend(details.dosed.map(|card| say!["Under the ", card.name]));
    if !omitted.ship {
        let flying = details.flying.map(|ship| say!["Flying the ", ship.name, " instead"]);
        let ship = [
            say!["WEAPONS STRENGTH ", gauge(sheet.weapons)],
            say!["SHIELDS ", gauge(sheet.shields)],
            say![words::amount(sheet.missiles, &Stat::Missiles)],
        ];
        panel.section(&format!("Ship: {}", details.ship_name), ship.into_iter().chain(flying));
    }
    if !omitted.ratings {
        let rating =
            |&rating: &Rating| say![words::rating(rating), " ", words::value(&party.rating(hero, rating))];
        let ratings = Line::join(Rating::VARIANTS.iter().map(rating), " · ");
        panel.section("Ratings", [ratings, say!["Talent: ", details.talent.rules().name, " missions"]]);
    }
    if !omitted.ratings || party.held_by(hero).next().is_some() {
        let held = party.held_by(hero).map(gear::holding);
        panel.section("Possessions", held.chain([say![gear::free_slots(party, hero)]]));
    }
    if !omitted.kopecks {
        let ledger = details.ledger.iter().map(|(by, reason)| say![words::signed(*by), " ", reason]);
        panel.section("Kopeck ledger", ledger);
    }
    panel.section("The party carries", latest_items(&campaign.game.story.carried().collect::<Vec<_>>()));
    panel.section("Notes", details.notes.iter().map(|note| say!["• ", note]));
    panel
}
