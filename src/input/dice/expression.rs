//! Rolls that have been read, and what they come to.

use std::fmt::{self, Display, Formatter};

use rand::Rng;

use super::handful::{Die, Handful};
use super::scanner::Error;
use crate::text::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Operator {
    #[strum(to_string = "+")]
    Plus,
    #[strum(to_string = "−")]
    Minus,
    #[strum(to_string = "×")]
    Times,
    /// Rounds down.
    #[strum(to_string = "÷")]
    Divide,
}

impl Operator {
    fn apply(self, left: i64, right: i64) -> Result<i64, Error> {
        let result = match self {
            Self::Plus => left.checked_add(right),
            Self::Minus => left.checked_sub(right),
            Self::Times => left.checked_mul(right),
            Self::Divide if right == 0 => return Err(Error::DividesByZero),
            Self::Divide => {
                let dividend = i128::from(left) * i128::from(right.signum());
                i64::try_from(dividend.div_euclid(i128::from(right).abs())).ok()
            }
        };
        result.ok_or(Error::TotalTooLarge)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Comparison {
    #[strum(to_string = "≤")]
    AtMost,
    #[strum(to_string = "≥")]
    AtLeast,
    #[strum(to_string = "<")]
    Under,
    #[strum(to_string = ">")]
    Over,
    #[strum(to_string = "=")]
    Equal,
}

impl Comparison {
    fn holds(self, total: i64, target: i64) -> bool {
        match self {
            Self::AtMost => total <= target,
            Self::AtLeast => total >= target,
            Self::Under => total < target,
            Self::Over => total > target,
            Self::Equal => total == target,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expression {
    Number(u32),
    Score(Name, i32),
    Dice(Handful),
    Negated(Box<Self>),
    Bracketed(Box<Self>),
    Operation(Box<Self>, Operator, Box<Self>),
}

/// A part of a roll's working, in the order in which it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Number(u32),
    Score(Name, i32),
    Dice(Handful, Vec<Die>),
    Operator(Operator),
    Negative,
    Open,
    Close,
}

impl Expression {
    fn roll(&self, rng: &mut impl Rng, working: &mut Vec<Piece>) -> Result<i64, Error> {
        match self {
            Self::Number(number) => {
                working.push(Piece::Number(*number));
                Ok(i64::from(*number))
            }
            Self::Score(name, value) => {
                working.push(Piece::Score(name.clone(), *value));
                Ok(i64::from(*value))
            }
            Self::Dice(handful) => {
                let dice = handful.roll(rng);
                let total = dice.iter().filter(|die| die.is_kept).map(|die| i64::from(die.value())).sum();
                working.push(Piece::Dice(*handful, dice));
                Ok(total)
            }
            Self::Negated(inner) => {
                working.push(Piece::Negative);
                Operator::Minus.apply(0, inner.roll(rng, working)?)
            }
            Self::Bracketed(inner) => {
                working.push(Piece::Open);
                let total = inner.roll(rng, working)?;
                working.push(Piece::Close);
                Ok(total)
            }
            Self::Operation(left, operator, right) => {
                let left = left.roll(rng, working)?;
                working.push(Piece::Operator(*operator));
                operator.apply(left, right.roll(rng, working)?)
            }
        }
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Score(_, value) => write!(f, "{value}"),
            Self::Dice(handful) => write!(f, "{handful}"),
            Self::Negated(inner) => write!(f, "-{inner}"),
            Self::Bracketed(inner) => write!(f, "({inner})"),
            // A leading `6×` would be read as six rolls.
            Self::Operation(left, Operator::Times, right) => write!(f, "{left}*{right}"),
            Self::Operation(left, operator, right) => write!(f, "{left}{operator}{right}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Roll {
    pub repeats: u32,
    pub expression: Expression,
    pub target: Option<(Comparison, Expression)>,
    pub comment: String,
}

/// Everything that one `/roll` asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request(pub(super) Vec<Roll>);

/// One roll as it fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    /// A repeated roll has its comment the first time only.
    pub comment: String,
    pub working: Vec<Piece>,
    pub total: i64,
    pub outcome: Option<Outcome>,
}

/// How a roll did against its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub comparison: Comparison,
    pub working: Vec<Piece>,
    pub target: i64,
    pub is_success: bool,
}

impl Roll {
    fn throw(&self, comment: &str, rng: &mut impl Rng) -> Result<Throw, Error> {
        let mut working = Vec::new();
        let total = self.expression.roll(rng, &mut working)?;
        let mut throw = Throw { comment: comment.to_owned(), working, total, outcome: None };
        if let Some((comparison, expression)) = &self.target {
            let mut working = Vec::new();
            let target = expression.roll(rng, &mut working)?;
            let is_success = comparison.holds(total, target);
            throw.outcome = Some(Outcome { comparison: *comparison, working, target, is_success });
        }
        Ok(throw)
    }
}

impl Request {
    pub fn throw(&self, rng: &mut impl Rng) -> Result<Vec<Throw>, Error> {
        let mut throws = Vec::new();
        for roll in &self.0 {
            for repeat in 0..roll.repeats {
                throws.push(roll.throw(if repeat == 0 { &roll.comment } else { "" }, rng)?);
            }
        }
        Ok(throws)
    }

    /// Notation for the same rolls, without the comments, and with each score as the number that it is now.
    pub fn notation(&self) -> String {
        let notation = |roll: &Roll| {
            let repeats = if roll.repeats > 1 { format!("{}#", roll.repeats) } else { String::new() };
            match &roll.target {
                Some((comparison, target)) => format!("{repeats}{} {comparison}{target}", roll.expression),
                None => format!("{repeats}{}", roll.expression),
            }
        };
        self.0.iter().map(notation).collect::<Vec<_>>().join(";")
    }
}
