//! Asks which of several names was meant.

use super::line::{Line, say, strong};
use super::{Button, Message, Press, Row, Ticket};
use crate::input::doubt::{Doubt, Meaning, Topic};

fn button(topic: Topic, meaning: Meaning<Press>) -> Button {
    let verb = match topic {
        _ if meaning.is_new => "New line: ",
        Topic::NoteToRemove => "Rub out ",
        Topic::Bookmark => "Rewind to ",
        Topic::CardToDrop => "Drop ",
        Topic::BookToRemove => "Remove ",
        Topic::Book => "Play ",
        Topic::Stat
        | Topic::Sheet
        | Topic::Hero
        | Topic::Foe
        | Topic::Card
        | Topic::Mission
        | Topic::Option => "",
    };
    Button::new(format!("{verb}{}", meaning.name), meaning.instead)
}

pub fn which(doubt: Doubt<Press>, ticket: Ticket) -> Message {
    let Doubt { topic, typed, meanings } = doubt;
    if meanings.is_empty() {
        return Message::aside(say![
            "I know of no “",
            typed,
            "”. Type part of a name, and pick from the list."
        ]);
    }
    let known = meanings.iter().filter(|meaning| !meaning.is_new).map(|meaning| strong(&meaning.name));
    let text =
        say!["By “", typed, "”, did you mean ", Line::join(known, " or "), "? Nothing has changed yet."];
    let mut buttons: Vec<Button> = meanings.into_iter().map(|meaning| button(topic, meaning)).collect();
    buttons.push(Button::new("Cancel", Press::Cancel));
    Message { rows: vec![Row::List(buttons)], ticket, ..Message::aside(text) }
}
