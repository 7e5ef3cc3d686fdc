//! `/roll`: the working, the total, and why dice were refused.

use super::line::{Line, Span, Team, code, emphasis, say, strong, struck};
use super::{Button, Message, Press, Ticket};
use crate::input::dice::{
    Die, Error, Handful, MAX_DICE, MAX_LENGTH, MAX_NUMBER, MAX_ROLLS, MAX_SIDES, Missing, Piece, Throw,
};
use crate::text::{self, thousands};

/// What a roll may take of one message, with its marks and pictures.
const ROOM: usize = 1_900;
const ROOM_FOR_A_PICTURE: usize = 36;
const ROOM_FOR_MARKS: usize = 4;
/// A larger handful reads better as plain numbers.
const MOST_PICTURES: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Pictures,
    Numbers,
    TotalsOnly,
}

fn die(die: &Die, has_picture: bool) -> Line {
    let mut line = Line::default();
    for face in &die.rerolled {
        line.push(say![struck(face), " → "]);
    }
    let faces: Vec<String> = die.faces.iter().map(u32::to_string).collect();
    let faces = faces.join("!+");
    match die.faces[..] {
        _ if !die.is_kept => line.push(struck(faces)),
        [face] if has_picture => line.push(say![Span::Die(face as u8, Team::Heroes), " ", faces]),
        _ => line.push(faces),
    }
    line
}

fn handful(handful: &Handful, dice: &[Die], detail: Detail) -> Line {
    let has_pictures = detail == Detail::Pictures && handful.sides == 6 && handful.count <= MOST_PICTURES;
    say![handful.to_string(), " (", Line::join(dice.iter().map(|one| die(one, has_pictures)), ", "), ")"]
}

fn working(pieces: &[Piece], detail: Detail) -> Line {
    let mut line = Line::default();
    for piece in pieces {
        match piece {
            Piece::Number(number) => line.push(number),
            Piece::Score(name, value) => line.push(say![name, " ", value]),
            Piece::Dice(kind, dice) => line.push(handful(kind, dice, detail)),
            Piece::Operator(operator) => line.push(format!(" {operator} ")),
            Piece::Negative => line.push("−"),
            Piece::Open => line.push("("),
            Piece::Close => line.push(")"),
        }
    }
    line
}

fn throw(throw: &Throw, detail: Detail) -> Line {
    let mut line = Line::default();
    if !throw.comment.is_empty() {
        line.push(say![emphasis(&throw.comment), "\n"]);
    }
    if detail != Detail::TotalsOnly {
        line.push(say![working(&throw.working, detail), " = "]);
    }
    line.push(strong(thousands(throw.total)));
    if let Some(outcome) = &throw.outcome {
        line.push(format!(", needing {} ", outcome.comparison));
        match &outcome.working[..] {
            _ if detail == Detail::TotalsOnly => line.push(thousands(outcome.target)),
            [Piece::Number(_) | Piece::Score(..)] => line.push(working(&outcome.working, detail)),
            pieces => line.push(say![working(pieces, detail), " = ", thousands(outcome.target)]),
        }
        line.push(say![": ", strong(if outcome.is_success { "Success" } else { "Failure" })]);
    }
    line
}

fn fits(line: &Line) -> bool {
    let size = |text: &str| text::width(&text::escape(text));
    let size = |span: &Span| {
        if let Span::Text(text) = span {
            size(text)
        } else if let Span::Strong(text) | Span::Emphasis(text) | Span::Struck(text) = span {
            size(text) + ROOM_FOR_MARKS
        } else {
            ROOM_FOR_A_PICTURE
        }
    };
    line.spans().iter().map(size).sum::<usize>() <= ROOM
}

/// With as much of the working as fits in one message.
fn throws(heading: &Line, throws: &[Throw]) -> Line {
    let with = |detail| say![heading, Line::join(throws.iter().map(|one| throw(one, detail)), "\n")];
    [Detail::Pictures, Detail::Numbers]
        .into_iter()
        .map(with)
        .find(fits)
        .unwrap_or_else(|| with(Detail::TotalsOnly))
}

/// The answer to a button does not show who pressed it, so then `roller` does.
pub fn rolled(rolled: &[Throw], roller: Option<&str>, again: Press, private: bool) -> Message {
    let heading = roller.map_or_else(Line::default, |roller| say![strong(roller), " rolls:\n"]);
    let message = Message { text: throws(&heading, rolled), private, ..Message::default() };
    message.with_buttons([Button::new("Roll again", again).emoji("🎲")])
}

pub fn sealed(roller: &str, typed: &str, open: Press, ticket: Ticket) -> Message {
    let text =
        say![strong(roller), " rolls in secret: ", text::tidy(typed), "\nOnly they and the GM can open it."];
    Message { text, ticket, ..Message::default() }.with_buttons([Button::new("Open", open).emoji("✉️")])
}

pub fn opened(rolled: &[Throw]) -> Message {
    Message { text: throws(&Line::default(), rolled), private: true, ..Message::default() }
}

pub fn refused(error: &Error) -> Message {
    let examples = say![code("2d6+6"), ", ", code("4d6 drop 1"), " or ", code("2d6<=9")];
    Message::aside(match error {
        Error::NoDice => say!["There are no dice to roll. Try ", examples, "."],
        Error::TooLong => {
            say!["That is too long: a roll and its comment may have up to ", MAX_LENGTH, " characters."]
        }
        Error::TooManyDice => say!["That is too many dice: the limit is ", MAX_DICE, " at once."],
        Error::TooManyRolls => {
            say![
                "That is too many rolls: the limit is ",
                MAX_ROLLS,
                ". To multiply, write ",
                code("2d6*100"),
                "."
            ]
        }
        Error::Sides => say!["A die must have from 1 to ", thousands(MAX_SIDES), " sides."],
        Error::NumberTooLarge => say!["That number is too large: the limit is ", thousands(MAX_NUMBER), "."],
        Error::TotalTooLarge => say!["The total is too large: the limit is ", thousands(i64::MAX), "."],
        Error::DividesByZero => say!["That divides by zero."],
        Error::Keep(count) => {
            say!["That keeps or drops more dice than the ", count, " rolled, or leaves none."]
        }
        Error::Faces => {
            say![
                "Name a face that the die has. At most half of its faces can explode, or be rerolled without end."
            ]
        }
        Error::ExplodesOrTarget => say![
            "That could mean two things. Write ",
            code("3d6e5"),
            " to explode on 5 and up, or ",
            code("3d6! >= 5"),
            " for a target."
        ],
        Error::Unfinished(missing) => {
            let missing = match missing {
                Missing::Term => "a number or a die",
                Missing::Number => "a number",
                Missing::Sides => "the number of sides",
                Missing::Bracket => "a closing bracket",
            };
            say!["The roll stops short: ", missing, " is missing at the end."]
        }
        Error::Unreadable(rest) => {
            say![
                "I cannot read “",
                rest,
                "”. Write dice like ",
                examples,
                ", and put ",
                code("#"),
                " before a comment."
            ]
        }
        Error::UnknownScore(word) => say![
            "“",
            word,
            "” is not a number, a die or a score on your sheet in this channel. Put ",
            code("#"),
            " before a comment."
        ],
    })
}
