//! A card's rules in words, generated from what the rules act on so that the two cannot disagree.

use crate::rules::STAMINA_PER_HIT;
use crate::rules::catalogue::{CardId, Form, Side};
use crate::rules::mission::MissionKind;
use crate::rules::possessions::{AfterUse, Effect, MissionDice};
use crate::rules::rest::RECOVERY;
use crate::rules::trial::DISGUISE_HOLDS;
use crate::text::Name;
use crate::view::words;

/// The card's class and scores on one line, then a list of its powers and what using them costs.
pub fn card_rules(card: CardId) -> String {
    let mut lines = vec![heading(card)];
    if let Some(body) = card.body() {
        lines.push(
            if body.fights {
                "Fights, and starts in the front line."
            } else {
                "Only parries, and starts screened."
            }
            .into(),
        );
    }
    lines.extend(card.effects.iter().map(|effect| power(effect, card.after_use.is_some())));
    lines.extend(card.after_use.map(price));
    if card.body().is_some() && !card.has(&Effect::WorksWhenDamaged) {
        lines.push("Loses its powers while it is hurt.".into());
    }
    lines.join("\n- ")
}

fn heading(card: CardId) -> String {
    let class = match card.form {
        Form::Ship(hull) => {
            let phasers = match hull.weapons() {
                0 => "no phasers".into(),
                strength => format!("WEAPONS STRENGTH {strength}"),
            };
            format!(
                "**Ship** · {phasers} (AF {}) · SHIELDS {} (EF {}) · Maneuver {} · {} passengers",
                hull.af,
                hull.shields(),
                hull.ef,
                hull.maneuver,
                hull.passengers
            )
        }
        Form::Companion(body) => format!("**Companion** · SKILL {} · STAMINA {}", body.skill, body.stamina),
        Form::Weapon => "**Weapon**".into(),
        Form::Object => "**Object**".into(),
    };
    if card.side == Side::Imperial { class + " · Imperials only" } else { class }
}

fn power(effect: &Effect, by_choice: bool) -> String {
    let reserved =
        |only: &Option<Name>| only.as_ref().map_or(String::new(), |hero| format!(", for {hero} alone"));
    match effect {
        Effect::Attack { bonus, only } => format!("{bonus:+} SKILL on attack rolls{}.", reserved(only)),
        Effect::Guard { penalty, only } => format!("−{penalty} SKILL to anyone attacking its owner{}.", reserved(only)),
        Effect::Burst { bonus } => format!("Use in a personal fight: {bonus:+} SKILL on attack rolls for one round."),
        Effect::AbsorbsHits => "In a personal fight, a hit on its wearer that succeeds by exactly 1 does nothing, and any other does half damage, rounded up.".into(),
        Effect::BreaksOff => "Use in a personal fight that allows leaving: the whole party gets away, with no roll and no wound.".into(),
        Effect::Stimulant { bonus, hits } => format!(
            "Use for {bonus:+} to SKILL, the three ratings and the talent's bonus dice, until the end of the current or next fight, mission or rest. It costs {} STAMINA at once; a dose that would kill is refused.",
            hits * STAMINA_PER_HIT
        ),
        Effect::Rating { rating, bonus, stacks } => {
            let limit = if *stacks { "" } else { ", which does not add to another such bonus" };
            format!("Its owner's {} {bonus:+}{limit}.", words::rating(*rating))
        }
        Effect::MissionDice(offer) => mission_dice(offer, by_choice),
        Effect::CancelsCreature => "Cancels the first creature attack of each mission.".into(),
        Effect::CancelsAbort { on } => format!("Cancels the first abort of each {} mission.", on.rules().name),
        Effect::CancelsSpying => "Use to cancel a successful enemy Gather Information mission.".into(),
        Effect::PreventsSurprise => "No creature surprises the party.".into(),
        Effect::BlocksMindAttacks => "Creatures that attack with Intelligence cannot harm the party.".into(),
        Effect::Evasion { hiding, tracking } => format!("{hiding:+} to hiding, and {tracking:+} against tracking for the ship that it is in."),
        Effect::Jamming { hiding, starships } => format!(
            "Use for {hiding:+} to hiding, for {starships:+} against tracking by starships, or to shut down a defence base so that it cannot track."
        ),
        Effect::RevealsSecrets => "Reveals a planet's secret at a rest in orbit.".into(),
        Effect::Heals => "Use at a rest, once a patient, to restore all the STAMINA of a hero or of a companion that heals like one. It cannot be both used and repaired in one rest.".into(),
        Effect::BuysShip => "Use when landed to buy any ship that is out of play, except one that has a home planet.".into(),
        Effect::WorksWhenDamaged => "Keeps its powers while it is hurt.".into(),
        Effect::HealsLikeAHero => format!("Is never repaired: it heals like a hero, by {RECOVERY} STAMINA a rest."),
        Effect::PassesAsCivilian => format!("Can pass as civilian: once tracked, it is still let through on 1d6 ≤ {DISGUISE_HOLDS}."),
        Effect::FullManeuver => "Gives its full Maneuver to any pilot.".into(),
        Effect::PilotNavigation { bonus } => format!("Its pilot's Navigation {bonus:+}."),
        Effect::FoundAgainOnly { place } => format!("Its home planet is {place}. Once lost, it is found again only there, by Scavenge or a lucky event."),
        Effect::GmGrantsOnly => "Is never drawn: only the GM can grant it.".into(),
    }
}

fn mission_dice(offer: &MissionDice, by_choice: bool) -> String {
    let missions = match (&offer.on[..], &offer.except[..]) {
        ([], []) => "all missions".into(),
        ([], except) => format!("all but {} missions", listed(except)),
        (on, _) => format!("{} missions", listed(on)),
    };
    format!(
        "{}{:+} bonus {} on {missions}{}{}.",
        if by_choice { "Use for " } else { "" },
        offer.dice,
        if offer.dice == 1 { "die" } else { "dice" },
        if offer.whoever_leads { ", whoever leads" } else { " that its owner leads" },
        if offer.needs_network { ", where there is a network to break into" } else { "" },
    )
}

fn listed(kinds: &[MissionKind]) -> String {
    let names: Vec<&str> = kinds.iter().map(|kind| kind.rules().name.as_str()).collect();
    match &names[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

fn price(after_use: AfterUse) -> String {
    let risk = |least: u8, fate: &str| {
        format!("After each use, roll 1d6: {least}{} {fate}.", if least < 6 { "–6" } else { "" })
    };
    match after_use {
        AfterUse::Discard => "One use: it then returns to the deck.".into(),
        AfterUse::InoperativeFrom(least) => risk(least, "leaves it inoperative"),
        AfterUse::DiscardFrom(least) => risk(least, "returns it to the deck"),
    }
}
