//! A topic for each entry of the catalogue.

use super::Topic;
use super::cards::card_rules;
use crate::rules::catalogue::{CardId, HEROES, NamedHero};
use crate::rules::combat::{BESTIARY, Creature, FightKind};
use crate::rules::mission::{MISSIONS, MissionType, Reward};
use crate::rules::possessions::Effect;
use crate::view::words;

/// The topics, under the titles of the card reference.
pub(super) fn chapters() -> [(&'static str, Vec<Topic>); 4] {
    [
        (
            "Cards",
            CardId::all().map(|card| flavoured(&card.name, &card.flavour, &card_rules(card))).collect(),
        ),
        ("Named heroes", HEROES.iter().map(hero).collect()),
        ("Bestiary", BESTIARY.iter().map(creature).collect()),
        ("Mission types", MISSIONS.iter().map(mission).collect()),
    ]
}

fn flavoured(name: &str, flavour: &str, rules: &str) -> Topic {
    Topic { name: name.into(), text: format!("*{flavour}*\n\n{rules}") }
}

fn hero(hero: &NamedHero) -> Topic {
    let NamedHero { name, skill, stamina, intelligence, diplomacy, navigation, .. } = hero;
    let mut lines = vec![format!(
        "**Named hero** · SKILL {skill} · STAMINA {stamina} · Intelligence {intelligence} · Diplomacy {diplomacy} · Navigation {navigation}"
    )];
    let is_reserved = |effect: &Effect| matches!(effect, Effect::Attack { only: Some(only), .. } | Effect::Guard { only: Some(only), .. } if only == name);
    let reserved = CardId::all().filter(|card| card.effects.iter().any(is_reserved));
    lines.extend(reserved.map(|card| format!("Can use the {}.", card.name)));
    lines.extend(hero.ship.map(|ship| format!("Starts with the {}, if it is out of play.", ship.name)));
    lines.extend(hero.master_mechanic.then(|| "At a rest, makes any number of repairs with no roll.".into()));
    lines.push("The rest of the sheet is rolled.".into());
    flavoured(name, &hero.flavour, &lines.join("\n- "))
}

fn creature(Creature { flavour, foe }: &Creature) -> Topic {
    let damage = foe.damage_in(FightKind::Melee.rules());
    let mut lines = vec![format!("**Creature** · SKILL {} · STAMINA {}", foe.skill, foe.health.initial)];
    lines.push(match foe.mind {
        true => format!(
            "Attacks with Intelligence: its victim passes an Intelligence test or loses {damage} STAMINA."
        ),
        false => format!("Wounds for {damage} STAMINA."),
    });
    lines.extend(foe.surprise.then(|| "Surprise: it has one free attack before round 1.".into()));
    lines.extend(foe.hoard.then(|| "Beating it draws a card.".into()));
    flavoured(&foe.name, flavour, &lines.join("\n- "))
}

fn mission(rules: &MissionType) -> Topic {
    let mut lines = vec![format!("**Mission type {}**", rules.letter)];
    lines.extend(rules.rating.map(|rating| format!("Bonus dice: the leader's {}.", words::rating(rating))));
    lines.extend(rules.teamwork.then(|| "+1 bonus die for each other hero.".into()));
    lines.push("+1 bonus die if it is the leader's talent.".into());
    let helps = |effect: &Effect| match effect {
        Effect::MissionDice(offer) => offer.covers(rules.kind),
        _ => *effect == Effect::CancelsAbort { on: rules.kind },
    };
    let cards: Vec<&str> = CardId::all()
        .filter(|card| card.effects.iter().any(helps))
        .map(|card| card.face().name.as_str())
        .collect();
    lines.extend((!cards.is_empty()).then(|| format!("Cards that help: {}.", cards.join(", "))));
    let reward = match rules.reward {
        Some(Reward::FreeCaptives) => "Success frees the captured heroes.",
        Some(Reward::Card) => "Success draws a card.",
        Some(Reward::Ship) => "Success draws a ship.",
        None => "What success means is for the passage or the GM to say.",
    };
    lines.push(reward.into());
    Topic { name: format!("{} mission", rules.name), text: lines.join("\n- ") }
}
