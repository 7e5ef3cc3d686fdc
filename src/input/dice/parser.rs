//! The grammar of a request: rolls, each of which is `[repeats] sum [target] [comment]`.

use std::sync::LazyLock;

use regex::Regex;

use super::comment::looks_like_notation;
use super::expression::{Comparison, Expression, Operator, Request, Roll};
use super::handful::Handful;
use super::modifiers;
use super::scanner::{Error, MAX_DICE, MAX_LENGTH, MAX_NUMBER, MAX_ROLLS, MAX_SIDES, Missing, Scanner};
use crate::input::names;
use crate::rules::sheet::Level;
use crate::text::{self, Name};

const MINUS: [&str; 9] = ["-", "−", "–", "—", "‐", "‑", "➖", "minus", "subtract"];
const PLUS: [&str; 4] = ["+", "➕", "plus", "add"];
const TIMES: [&str; 6] = ["*", "×", "✖️", "✖", "x", "times"];
const DIVIDE: [&str; 3] = ["/", "÷", "divided by"];
const DIE: [&str; 4] = ["d", "w", "д", "Д"];
const SEPARATORS: [char; 3] = [';', ',', '|'];
const COMPARISONS: [(&[&str], Comparison); 5] = [
    (&["<=", "=<", "< =", "≤", "⩽"], Comparison::AtMost),
    (&[">=", "=>", "> =", "≥", "⩾"], Comparison::AtLeast),
    (&["<"], Comparison::Under),
    (&[">"], Comparison::Over),
    (&["==", "="], Comparison::Equal),
];

static ANY_DIE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)[dwд] ?[0-9%]|[0-9] ?[dwд]|\bdi(?:e|ce)\b").expect("a valid pattern"));

/// A line of the roller's sheet.
#[derive(Clone, Debug)]
pub struct Score {
    pub name: Name,
    pub level: Level,
}

/// Reads `2d6+6`, `6x 4d6kh3`, `2d6 <= luck # the rope`, `d6; 2d6+12` and the like.
pub fn read(typed: &str, scores: &[Score]) -> Result<Request, Error> {
    if typed.trim().chars().nth(MAX_LENGTH).is_some() {
        return Err(Error::TooLong);
    }
    let typed = text::narrow(&text::tidy(typed));
    if !ANY_DIE.is_match(&typed) {
        return Err(Error::NoDice);
    }
    let mut parser =
        Parser { scanner: Scanner { rest: typed.trim_end_matches(SEPARATORS) }, scores, dice: 0 };
    // People paste the whole command from another bot's chat.
    parser.scanner.take(&["/roll", "!roll", "roll", "/r", "!r"]);
    let mut rolls = Vec::new();
    let mut throws: u32 = 0;
    loop {
        let roll = parser.roll()?;
        throws = throws.saturating_add(roll.repeats);
        if throws > MAX_ROLLS {
            return Err(Error::TooManyRolls);
        }
        rolls.push(roll);
        match parser.scanner.rest.strip_prefix(SEPARATORS) {
            Some(rest) => parser.scanner.rest = rest,
            None => return Ok(Request(rolls)),
        }
    }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    scanner: Scanner<'a>,
    scores: &'a [Score],
    /// How many dice have been asked for so far.
    dice: u32,
}

impl Parser<'_> {
    fn roll(&mut self) -> Result<Roll, Error> {
        let dice_before = self.dice;
        let leading_repeats = self.leading_repeats();
        let expression = self.sum()?;
        let target = match self.comparison() {
            Some(comparison) => Some((comparison, self.sum()?)),
            None => None,
        };
        let repeats = leading_repeats.or_else(|| self.trailing_repeats()).unwrap_or(1);
        let comment = self.comment()?;
        let dice = self.dice - dice_before;
        if dice == 0 || repeats == 0 {
            return Err(Error::NoDice);
        } else if repeats > MAX_ROLLS {
            return Err(Error::TooManyRolls);
        }
        self.count_dice(dice * (repeats - 1))?;
        Ok(Roll { repeats, expression, target, comment })
    }

    /// `6x 4d6`, `6#4d6` or `6 4d6`.
    fn leading_repeats(&mut self) -> Option<u32> {
        let mut ahead = self.scanner;
        let repeats = ahead.number()?;
        if let Some(rest) = ahead.rest.trim_start().strip_prefix(['x', 'X', '×', '#']) {
            ahead.rest = rest;
        } else if !ahead.take(&["times"]) {
            let mut handful = ahead;
            handful.number()?;
            if !handful.take(&DIE) {
                return None;
            }
        }
        self.scanner = ahead;
        Some(repeats)
    }

    /// `4d6 six times`.
    fn trailing_repeats(&mut self) -> Option<u32> {
        let mut ahead = self.scanner;
        let repeats = ahead.number()?;
        if !ahead.take(&["times"]) {
            return None;
        }
        self.scanner = ahead;
        Some(repeats)
    }

    fn comparison(&mut self) -> Option<Comparison> {
        COMPARISONS.into_iter().find(|(signs, _)| self.scanner.take(signs)).map(|(_, comparison)| comparison)
    }

    fn sum(&mut self) -> Result<Expression, Error> {
        let mut sum = self.product()?;
        while !self.is_at_dashed_comment() {
            let operator = if self.scanner.take(&PLUS) {
                Operator::Plus
            } else if self.scanner.take(&MINUS) {
                Operator::Minus
            } else {
                break;
            };
            sum = Expression::Operation(Box::new(sum), operator, Box::new(self.product()?));
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression, Error> {
        let mut product = self.factor()?;
        loop {
            let operator = if self.scanner.take(&TIMES) {
                Operator::Times
            } else if self.scanner.take(&DIVIDE) {
                Operator::Divide
            } else {
                return Ok(product);
            };
            product = Expression::Operation(Box::new(product), operator, Box::new(self.factor()?));
        }
    }

    fn factor(&mut self) -> Result<Expression, Error> {
        if self.scanner.take(&PLUS) {
            return self.factor();
        } else if self.scanner.take(&MINUS) {
            return Ok(Expression::Negated(Box::new(self.factor()?)));
        } else if self.scanner.take(&["("]) {
            let inner = self.sum()?;
            if !self.scanner.take(&[")"]) {
                return Err(self.scanner.expected(Missing::Bracket));
            }
            return Ok(Expression::Bracketed(Box::new(inner)));
        }
        let number = self.scanner.number();
        if self.scanner.take(&DIE) {
            let sides = if self.scanner.take(&["%"]) { Some(100) } else { self.scanner.number() };
            let sides = sides.ok_or_else(|| self.scanner.expected(Missing::Sides))?;
            return self.handful(number.unwrap_or(1), sides);
        } else if number.is_some() && self.scanner.take(&["dice", "die"]) {
            return self.handful(number.unwrap_or(1), 6);
        }
        match number {
            Some(number @ ..=MAX_NUMBER) => Ok(Expression::Number(number)),
            Some(_) => Err(Error::NumberTooLarge),
            None if self.scanner.is_at_word() => self.score(),
            None => Err(self.scanner.expected(Missing::Term)),
        }
    }

    fn handful(&mut self, count: u32, sides: u32) -> Result<Expression, Error> {
        self.count_dice(count)?;
        if count == 0 {
            return Err(Error::NoDice);
        } else if !(1..=MAX_SIDES).contains(&sides) {
            return Err(Error::Sides);
        }
        let handful = modifiers::read(&mut self.scanner, Handful::plain(count, sides))?;
        self.count_dice(handful.count - count)?;
        Ok(Expression::Dice(handful))
    }

    fn count_dice(&mut self, count: u32) -> Result<(), Error> {
        self.dice = self.dice.saturating_add(count);
        if self.dice > MAX_DICE { Err(Error::TooManyDice) } else { Ok(()) }
    }

    /// The most words that name a score in full, or else one word that is short for one.
    fn score(&mut self) -> Result<Expression, Error> {
        let mut ahead = self.scanner;
        let is_initial = ahead.take(&["initial", "max"]) && ahead.is_at_word();
        let rest = if is_initial { ahead.rest } else { self.scanner.rest }.trim_start();
        let words = rest
            .split(|c: char| !c.is_alphanumeric() && !" '’".contains(c))
            .next()
            .unwrap_or(rest)
            .trim_end();
        let mut ends: Vec<usize> = words.match_indices(' ').map(|(at, _)| at).collect();
        ends.push(words.len());
        let find = |end: usize| names::find(&words[..end], self.scores, |score| &score.name);
        let in_full = ends.iter().rev().find_map(|&end| Some((find(end).exact().ok()?, end)));
        let short = || Some((find(ends[0]).obvious().ok()?, ends[0]));
        let (score, end) =
            in_full.or_else(short).ok_or_else(|| Error::UnknownScore(words[..ends[0]].into()))?;
        self.scanner.rest = &rest[end..];
        Ok(match score.level.initial {
            Some(initial) if is_initial => {
                Expression::Score(format!("Initial {}", score.name).into(), initial)
            }
            _ => Expression::Score(score.name.clone(), score.level.now),
        })
    }

    /// A long dash before words sets off a comment, as in prose.
    fn is_at_dashed_comment(&self) -> bool {
        let Some(words) = self.scanner.rest.strip_prefix(" — ") else { return false };
        words.starts_with(char::is_alphabetic) && !self.starts_roll(words)
    }

    /// What follows, as far as the next roll. Unless it is marked as a comment, it must look nothing like dice.
    fn comment(&mut self) -> Result<String, Error> {
        let start = self.scanner;
        let rest = start.rest;
        let mut separators = rest.match_indices(SEPARATORS).map(|(at, _)| at);
        let end = separators.find(|&at| self.starts_roll(&rest[at + 1..])).unwrap_or(rest.len());
        self.scanner.rest = &rest[end..];
        let comment = rest[..end].trim();
        if let Some(marked) = comment.strip_prefix('#') {
            return Ok(marked.trim_start().to_owned());
        }
        if let Some(marked) = comment.strip_prefix(['!', '—']).map(str::trim_start) {
            // Before anything but words, a `!` is more likely meant to explode the dice.
            if marked.starts_with(char::is_alphabetic)
                && (comment.starts_with('!') || !looks_like_notation(marked))
            {
                return Ok(marked.to_owned());
            }
        }
        if comment.is_empty() || (rest.starts_with([' ', ',', ':']) && !looks_like_notation(comment)) {
            return Ok(comment.trim_start_matches([',', ' ']).to_owned());
        }
        Err(start.unreadable())
    }

    fn starts_roll(&self, rest: &str) -> bool {
        let mut ahead = Parser { scanner: Scanner { rest }, scores: self.scores, dice: 0 };
        ahead.leading_repeats();
        // A roll with a fault in it is still a roll, and its fault is reported when it is read.
        let _ = ahead.factor();
        let first_is_dice = ahead.dice > 0;
        let is_joined = ahead.scanner.take(&PLUS) || ahead.scanner.take(&MINUS) || ahead.scanner.take(&TIMES);
        if !first_is_dice && is_joined {
            let _ = ahead.product();
        }
        ahead.dice > 0
    }
}
