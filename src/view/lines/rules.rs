//! The lines of what the rules report.

use std::cmp::Ordering;

use crate::rules::combat::FightKind;
use crate::rules::dice::{Faces, total};
use crate::rules::mission::{Hazard, SUCCESS_FACE};
use crate::rules::sheet::{Level, Score, Stat};
use crate::rules::trial::{Check, Test};
use crate::rules::{Averted, Cause, Event, Fate, Harm, Outcome, Value};
use crate::text::{Name, escape};
use crate::view::hero;
use crate::view::words::{self, bar, bold, dice, faces, signed, value};

pub fn line(event: &Event) -> String {
    match event {
        Event::HeroRolled { hero, rolls, talent } => {
            format!("{}: {}", bold(hero), hero::rolls(rolls, *talent).join(" · "))
        }
        Event::Changed { hero, stat, from, to, cause } => changed(hero, stat, *from, *to, cause),
        Event::Threw { faces, plus: 0 } => format!("🎲 {}", dice(faces)),
        Event::Threw { faces, plus } => {
            format!("🎲 {} {} = {}", dice(faces), signed(*plus), total(faces) + plus)
        }
        Event::Died { hero } => format!("💀 {} is dead.", bold(hero)),
        Event::Captured { hero } => format!("⛓️ {} is captured.", bold(hero)),
        Event::Freed { hero } => format!("{} is free.", bold(hero)),
        Event::Tested(check) => tested(check),
        Event::Disguise { card, face, passed } => {
            let result = if *passed { "it is waved through" } else { "nobody is fooled" };
            format!("The {} poses as a civilian: {}: **{result}**.", card.name, dice(&[*face]))
        }
        Event::Spied { faces: rolled, found } => {
            let result = if *found { "a 6, **they find something**" } else { "no 6, **they learn nothing**" };
            format!("Enemy spies roll {}: {result}.", faces(rolled))
        }

        Event::FightBegan { kind, foes } => {
            format!("{} with {}.", words::fight(*kind), escape(&words::list(foes)))
        }
        Event::Round(0) => "**Surprise**".into(),
        Event::Round(round) => format!("**Round {round}**"),
        Event::Shot { kind, by, at, faces, aim, hit, .. } => shot(*kind, [by, at], faces, aim, *hit),
        Event::Exchange { names, faces, skills, parried } => exchange(names, faces, skills, *parried),
        Event::MindAttack { by, at } => format!("{} attacks the mind of {}.", escape(by), escape(at)),
        Event::Missile { by, at, left } => {
            format!("🚀 {} sends a Smart Missile at {} ({left} left).", escape(by), escape(at))
        }
        Event::HeldFire { hero } => format!("{} holds fire.", escape(hero)),
        Event::Absorbed { card, from, to } => format!("The {} cuts {from} damage to {to}.", card.name),
        Event::Harmed(Harm { victim, from: 0, down: true, .. }) => {
            format!("{} has no SHIELDS left: **down**", escape(victim))
        }
        Event::Harmed(Harm { victim, from, to, down }) => {
            format!(
                "{} {} {from} → {}{}",
                escape(victim),
                bar(*to),
                to.now,
                if *down { ", **down**" } else { "" }
            )
        }
        Event::BreakOff { hero, face, needs, passed } => {
            let result = if *passed { "≤" } else { ">" };
            let word = if *passed { "gets away" } else { "pinned down" };
            format!("{} tries to break off: {} {result} {needs}: **{word}**.", escape(hero), dice(&[*face]))
        }
        Event::Fled { hero } => format!("{} leaves the fight.", escape(hero)),
        Event::FightEnded(Outcome::Won) => "🏆 **The fight is won.**".into(),
        Event::FightEnded(Outcome::Escaped) => "**You get away.**".into(),
        Event::FightEnded(Outcome::StandOff) => "**A stand-off:** neither side can hurt the other.".into(),
        Event::FightEnded(_) => "**The fight is lost.**".into(),

        Event::MissionBegan { kind, leader, size, needs, bonus } => {
            let (name, bonus) = (&kind.rules().name, bonus_dice(bonus));
            format!(
                "{} leads the {name} mission: size {size}, {bonus}, sixes needed: {needs}.",
                escape(leader)
            )
        }
        Event::MissionDie { face, hazard } => mission_die(*face, *hazard),
        Event::BonusDice { faces: rolled } => {
            let sixes = rolled.iter().filter(|&&face| face == SUCCESS_FACE).count();
            format!("Bonus dice {}: {sixes} {}.", faces(rolled), if sixes == 1 { "six" } else { "sixes" })
        }
        Event::MissionEnded { aborted: true, .. } => "**The mission is aborted.**".into(),
        Event::MissionEnded { successes, needs, .. } => {
            let result =
                if successes >= needs { "🏆 **The mission succeeds**" } else { "**The mission fails**" };
            format!("{result}. Successes: {successes}; needed: {needs}.")
        }

        Event::RestBegan { landed } => {
            format!("The party rests {}.", if *landed { "on the ground" } else { "in orbit" })
        }
        Event::Repair { by, what, roll, mended } => {
            let (sign, result) = if *mended { ("≤", "repaired") } else { (">", "still damaged") };
            let roll = roll.as_ref().map_or("no roll needed".into(), |(face, needs)| {
                format!("{} {sign} {}", dice(&[*face]), value(needs))
            });
            format!("🔧 {} works on the {}: {roll}: **{result}**.", escape(by), escape(what))
        }
        Event::CompanionHealed { card, to, by } => {
            let by = by.map(|kit| format!(" ({})", kit.name)).unwrap_or_default();
            format!("{} recovers: {}{by}", card.name, words::gauge(*to))
        }
        Event::SecretRevealed { card, secret } => {
            let secret = secret.as_ref().map_or(".".into(), |secret| format!(": {}", escape(secret)));
            format!("The {} reveals this planet's secret{secret}", card.name)
        }
        Event::RestEnded => "The rest is over.".into(),

        Event::CardTaken { card, from: None, hero } => {
            format!("🃏 {} gets the **{}**.", escape(hero), card.name)
        }
        Event::CardTaken { card, from: Some(from), hero } => {
            format!("🃏 {} gets the **{}** from {}.", escape(hero), card.name, escape(from))
        }
        Event::CardOffered { card } => {
            format!("🃏 The **{}** turns up, but there is no room for it.", card.name)
        }
        Event::CardReturned { card } => format!("The {} goes back to the deck.", card.name),
        Event::DeckEmpty => "There is no such card left in the deck.".into(),
        Event::CardUsed { hero, card } => format!("{} uses the **{}**.", escape(hero), card.name),
        Event::CardWithdrawn { hero, card } => format!("{} puts the {} away.", escape(hero), card.name),
        Event::CardSpent { card, face, fate } => {
            let roll = face.map(|face| format!("{}: ", dice(&[face]))).unwrap_or_default();
            let fate = match fate {
                Fate::Kept => "still works",
                Fate::Inoperative => "needs repair",
                Fate::Discarded => "is used up",
            };
            format!("{roll}The {} {fate}.", card.name)
        }
        Event::CardDamaged { card } => format!("The {} is damaged.", card.name),
        Event::CardMended { card } => format!("The {} is as good as new.", card.name),
        Event::Averted { card, what } => format!("The **{}** {}.", card.name, averted(*what)),
        Event::DoseEnded { hero, card } => format!("{}'s {} wears off.", escape(hero), card.name),
        Event::Stationed { card, unit } => format!("The {} is left with {}.", card.name, escape(unit)),
        Event::Flying { hero, ship } => format!("{} flies the {}.", escape(hero), escape(ship)),
        Event::LineChanged { card, front: true } => format!("{} steps into the front line.", card.name),
        Event::LineChanged { card, front: false } => format!("{} is screened.", card.name),
        Event::TookLead { hero } => format!("{} will lead.", escape(hero)),
    }
}

pub fn bonus_dice(bonus: &Value) -> String {
    match bonus.total() {
        _ if bonus.modifiers.is_empty() => "no bonus dice".into(),
        1 => format!("1 bonus die ({})", words::modifiers(bonus)),
        count => format!("{} bonus dice ({})", count.max(0), words::modifiers(bonus)),
    }
}

fn changed(hero: &Name, stat: &Stat, from: Level, to: Level, cause: &Cause) -> String {
    let why = match cause {
        Cause::Story(_) => String::new(),
        Cause::Pill => " (Pep Pill)".into(),
        Cause::Rest => " (rest)".into(),
        Cause::Card(card) => format!(" ({})", card.name),
        Cause::GivenTo(other) => format!(" (given to {})", escape(other)),
        Cause::GivenBy(other) => format!(" (from {})", escape(other)),
        Cause::Edit { by, reason: None } => format!(" (edited by {})", escape(by)),
        Cause::Edit { by, reason: Some(reason) } => {
            format!(" (edited by {}: {})", escape(by), escape(reason))
        }
    };
    let (hero, name) = (escape(hero), escape(words::stat(stat)));
    match to.initial {
        _ if from.initial != to.initial => {
            format!("{hero}: {name} {} → {}{why}", words::level(from), words::level(to))
        }
        _ if from == to => format!("{hero}: {name} stays at {}{why}", words::level(to)),
        Some(initial) => {
            let bar = bar(Score { now: to.now, initial });
            format!("{hero}: {name} {bar} {} → {}{why}", from.now, words::level(to))
        }
        None => format!("{hero}: {name} {} → {}{why}", signed(to.now - from.now), words::level(to)),
    }
}

fn tested(Check { who, test, faces, value: against, passed }: &Check) -> String {
    let (who, rolled, worth) = (escape(who), dice(faces), value(against));
    let Some(difficulty) = test.difficulty() else {
        let sign = if *passed { "≤" } else { ">" };
        return match test {
            Test::Luck => format!(
                "🍀 {who} tests Luck: {rolled} {sign} LUCK {worth}: **{}**. LUCK is now {}.",
                if *passed { "lucky" } else { "unlucky" },
                (against.base - 1).max(0)
            ),
            _ => {
                let (name, result) = (words::test(*test), if *passed { "passed" } else { "failed" });
                format!("{who} tests {name}: {rolled} {sign} {name} {worth}: **{result}**.")
            }
        };
    };
    let (deed, results) = match test {
        Test::Hiding { .. } => ("hides the party", ["found", "hidden"]),
        _ => ("runs for it", ["tracked", "slips through"]),
    };
    let (sum, sign) = (total(faces) + against.total(), if *passed { "≥" } else { "<" });
    format!(
        "{who} {deed}: {rolled} + {worth} = {sum} {sign} {difficulty}: **{}**.",
        results[usize::from(*passed)]
    )
}

fn shot(kind: FightKind, [by, at]: [&Name; 2], faces: &Faces, aim: &Value, hit: bool) -> String {
    let (sign, result) = if hit { ("<", "**hit**") } else { ("≥", "miss") };
    let [score, _] = words::fight_scores(kind);
    format!(
        "{} fires at {}: {} {sign} {score} {}: {result}.",
        escape(by),
        escape(at),
        dice(faces),
        value(aim)
    )
}

fn exchange(names: &[Name; 2], faces: &[Faces; 2], skills: &[Value; 2], parried: bool) -> String {
    let strengths = [0, 1].map(|side| total(&faces[side]) + skills[side].total());
    let names = names.each_ref().map(|name| escape(name));
    let [ours, theirs] = [0, 1].map(|side| {
        format!("{} {} + {} = {}", names[side], dice(&faces[side]), value(&skills[side]), strengths[side])
    });
    let winner = match strengths[0].cmp(&strengths[1]) {
        Ordering::Equal => return format!("{ours}, {theirs}: a draw."),
        Ordering::Greater => &names[0],
        Ordering::Less => &names[1],
    };
    if parried {
        format!("{ours}, {theirs}: {winner} parries.")
    } else {
        format!("{ours}, {theirs}: **{winner} strikes**.")
    }
}

fn mission_die(face: u8, hazard: Option<(u8, Hazard)>) -> String {
    let Some((event_face, hazard)) = hazard else {
        return format!(
            "{}: {}.",
            dice(&[face]),
            if face == SUCCESS_FACE { "**a success**" } else { "nothing" }
        );
    };
    let what = match hazard {
        Hazard::Creature => "a creature attacks",
        Hazard::Abort => "things go badly wrong",
        Hazard::Search => "the enemy searches for you",
        Hazard::LuckyFind => "a lucky find",
    };
    format!("{}: an event. {}: **{what}**.", dice(&[face]), dice(&[event_face]))
}

fn averted(what: Averted) -> &'static str {
    match what {
        Averted::Surprise => "gives warning: there is no surprise",
        Averted::MindAttack => "blocks the attack on your minds",
        Averted::Creature => "keeps the creature away",
        Averted::Abort => "saves the mission",
        Averted::Spying => "foils the spies",
        Averted::Tracking => "shuts the base down: nobody is tracked",
    }
}
