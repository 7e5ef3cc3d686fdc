//! Answers that change nothing: help, odds and settings.

use super::words::{self, bold};
use super::{Button, Card, Message, Press, Style, lines};
use crate::campaign::{Campaign, Mode};
use crate::odds::Odds;
use crate::rules::combat::Fight;
use crate::rules::{HeroId, Party};
use crate::text::{self, Name, escape};
use crate::view::help;

const WELCOME: &str = "Cygni is a game master for science-fiction gamebooks. It reads the story, rolls the dice in \
    the open and keeps everyone's sheet.\n\n\
    • `/play` starts an adventure. Others press **Join**. After that, everything is a button.\n\
    • `/play mode:shared` lets the whole channel vote on one hero's choices.\n\
    • `/join`, in a channel with no campaign, opens a table for a paper book.\n\
    • `/look` brings the game back into view, and `/sheet` shows your hero.\n\n\
    `/help topic:` explains any command, rule, card or creature.";

fn quoted(typed: &str) -> String {
    escape(&text::clip(&text::tidy(typed), 60))
}

pub fn help(topic: Option<&str>) -> Message {
    let Some(typed) = topic else {
        let first = help::topics().iter().take(25);
        let topics = first.map(|topic| Button::new(&topic.name, Press::Help(topic.name.as_str().into())));
        let rows = super::controls::menus("Read about…", topics.collect()).collect();
        return Message { rows, ..Card::new("Cygni", WELCOME).into() }.private();
    };
    // Without a slash, a rule comes before the command of the same name.
    let (rule, command) = (help::topic(typed), crate::commands::help::topic(typed));
    match if typed.trim_start().starts_with('/') { command.or(rule) } else { rule.or(command) } {
        Some(topic) => Message::from(Card::new(topic.name.as_str(), topic.text.as_str())).private(),
        None => Message::aside(format!(
            "There is no help on “{}”. Type part of a name, and pick from the list.",
            quoted(typed)
        )),
    }
}

pub fn odds(party: &Party, hero: HeroId, fight: &Fight, odds: Odds) -> Card {
    let foes = fight.foes.iter().map(|foe| format!("{} {}/{}", escape(&foe.name), foe.skill, foe.health.now));
    let chance = match odds.win * 100.0 {
        percent @ 0.05..99.95 if odds.exact => format!("{percent:.1}%"),
        _ => words::odds(odds),
    };
    let method = if odds.exact {
        "Exact, with best play"
    } else {
        "This fight is too large to solve, so it was sampled"
    };
    let text =
        format!("{} alone against {}: **{chance}** to win.", bold(&party[hero].name), words::list(foes));
    Card { footer: method.into(), ..Card::new(words::fight(fight.kind), text) }
}

pub fn settings(campaign: &Campaign) -> Message {
    let mut card = Card::new("Settings", lines::settings(&campaign.settings));
    card.field("Bookmarks", campaign.bookmarks.iter().map(|name| escape(name)));
    Message::from(card).private()
}

fn cancel() -> Button {
    Button::new("Cancel", Press::Cancel)
}

pub fn confirm_replace(book: Name, title: &str, mode: Mode) -> Message {
    let question = format!(
        "A campaign is running in this channel. End it, and start {}? A thread can have a campaign of its own.",
        bold(title)
    );
    Message::aside(question).with_buttons([
        Button::new("End it and start", Press::Play { book, mode }).styled(Style::Danger),
        cancel(),
    ])
}

pub fn confirm_delete() -> Message {
    let question = "Delete this channel's campaign, and its earlier ones, with every sheet and roll? This cannot be \
                    undone. `/campaign export` saves a copy first.";
    Message::aside(question)
        .with_buttons([Button::new("Delete for good", Press::Delete).styled(Style::Danger), cancel()])
}

pub fn deleted(by: &str) -> Message {
    Card::new("", format!("{} has deleted this channel's campaign. Nothing of it is stored now.", escape(by)))
        .into()
}
