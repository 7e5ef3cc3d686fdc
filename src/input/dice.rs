//! Dice expressions, as the users of dice bots type them.

use std::fmt::Write;

use rand::{Rng, RngExt};

use crate::text;

/// In characters, with the comment. With the other limits, this keeps any result within one message.
pub const MAX_LENGTH: usize = 200;
pub const MAX_DICE: u32 = 100;
pub const MAX_SIDES: u32 = 10_000;
pub const MAX_NUMBER: u32 = 1_000_000_000;
/// A larger handful reads better as plain numbers.
const MOST_GLYPHS: u32 = 12;
const GLYPHS: [char; 6] = ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'];
/// Words that are more likely an attempt at notation than a comment.
const NOTATION_WORDS: [&str; 12] = [
    "d",
    "x",
    "plus",
    "minus",
    "times",
    "adv",
    "advantage",
    "dis",
    "disadv",
    "disadvantage",
    "highest",
    "lowest",
];

/// Why an expression was refused. The message is plain text, and may quote what was typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RollError {
    #[error("There are no dice to roll. Try 2d6+6, d20 or 4d6kh3.")]
    NoDice,
    #[error("That is too long: a roll and its comment may have up to {MAX_LENGTH} characters.")]
    TooLong,
    #[error("That is too many dice: the limit is {MAX_DICE} in one roll.")]
    TooManyDice,
    #[error("A die must have from 1 to {} sides.", text::thousands(MAX_SIDES))]
    Sides,
    #[error("That number is too large: the limit is {}.", text::thousands(MAX_NUMBER))]
    NumberTooLarge,
    #[error("The total is too large: the limit is {}.", text::thousands(i64::MAX))]
    TotalTooLarge,
    #[error("That divides by zero.")]
    DividesByZero,
    #[error("That keeps or drops more dice than the {0} rolled, or leaves none.")]
    Keep(u32),
    #[error("Exploding dice are not supported. If the ! starts a comment, put a space before it.")]
    Exploding,
    #[error("The roll stops short: {0} is missing at the end.")]
    Unfinished(&'static str),
    #[error("I cannot read \"{0}\". Write dice like 2d6+6 or 4d6kh3, and put # before a comment.")]
    Unreadable(String),
}

/// An expression as it was rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrown {
    pub total: i64,
    working: String,
    comment: String,
}

impl Thrown {
    /// The comment, the working and the total, in under 2,000 UTF-16 units.
    pub fn markdown(&self) -> String {
        let line_end = if self.comment.is_empty() { "" } else { "\n" };
        format!(
            "{}{line_end}{} = **{}**",
            text::escape(&self.comment),
            self.working,
            text::thousands(self.total)
        )
    }
}

/// Reads and rolls an expression such as `2d6+6`, `4d6kh3` or `(d8 + 2) * 10 # loot`. Division rounds down.
pub fn roll(typed: &str, rng: &mut impl Rng) -> Result<Thrown, RollError> {
    if typed.trim().chars().nth(MAX_LENGTH).is_some() {
        return Err(RollError::TooLong);
    }
    let typed = text::tidy(typed);
    if typed.is_empty() {
        return Err(RollError::NoDice);
    }
    let mut reader = Reader { rest: &typed, dice: 0 };
    // People paste the whole command from another bot's chat.
    reader.take(&["/roll ", "!roll ", "roll ", "/r ", "!r "]);
    let expression = reader.sum()?;
    let comment = reader.comment()?.to_owned();
    if reader.dice == 0 {
        return Err(RollError::NoDice);
    }
    let mut working = String::new();
    let total = expression.roll(rng, &mut working)?;
    Ok(Thrown { total, working, comment })
}

/// Dice of one size, of which the highest or the lowest few count.
struct Handful {
    count: u32,
    sides: u32,
    kept: u32,
    keeps_highest: bool,
}

impl Handful {
    fn roll(&self, rng: &mut impl Rng, working: &mut String) -> i64 {
        let Self { count, sides, kept, keeps_highest } = *self;
        let faces: Vec<u32> = (0..count).map(|_| rng.random_range(1..=sides)).collect();
        let mut dropped = Vec::new();
        let _ = write!(working, "{count}d{sides}");
        if kept < count {
            let _ = write!(working, "k{}{kept}", if keeps_highest { 'h' } else { 'l' });
            dropped.extend(0..faces.len());
            dropped.sort_by_key(|&at| if keeps_highest { faces[at] } else { sides - faces[at] });
            dropped.truncate((count - kept) as usize);
        }
        let mut sum = 0;
        for (at, &face) in faces.iter().enumerate() {
            let counts = !dropped.contains(&at);
            let strike = if counts { "" } else { "~~" };
            working.extend([if at == 0 { " (" } else { ", " }, strike]);
            if sides == 6 && count <= MOST_GLYPHS {
                working.extend([GLYPHS[face as usize - 1], ' ']);
            }
            let _ = write!(working, "{face}{strike}");
            sum += if counts { i64::from(face) } else { 0 };
        }
        working.push(')');
        sum
    }
}

enum Expression {
    Number(u32),
    Dice(Handful),
    Negated(Box<Self>),
    Bracketed(Box<Self>),
    Operation(Box<Self>, char, Box<Self>),
}

impl Expression {
    fn roll(&self, rng: &mut impl Rng, working: &mut String) -> Result<i64, RollError> {
        let total = match self {
            Self::Number(number) => {
                let _ = write!(working, "{number}");
                Some(i64::from(*number))
            }
            Self::Dice(handful) => Some(handful.roll(rng, working)),
            Self::Negated(inner) => {
                working.push('−');
                inner.roll(rng, working)?.checked_neg()
            }
            Self::Bracketed(inner) => {
                working.push('(');
                let total = inner.roll(rng, working)?;
                working.push(')');
                Some(total)
            }
            Self::Operation(left, sign, right) => {
                let left = left.roll(rng, working)?;
                working.extend([' ', *sign, ' ']);
                match (sign, right.roll(rng, working)?) {
                    ('+', right) => left.checked_add(right),
                    ('−', right) => left.checked_sub(right),
                    ('×', right) => left.checked_mul(right),
                    (_, 0) => return Err(RollError::DividesByZero),
                    (_, right @ 1..) => Some(left.div_euclid(right)),
                    (_, right) => left.checked_neg().zip(right.checked_neg()).map(|(a, b)| a.div_euclid(b)),
                }
            }
        };
        total.ok_or(RollError::TotalTooLarge)
    }
}

const MINUS: [&str; 3] = ["-", "−", "–"];

#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a str,
    /// How many dice have been asked for so far.
    dice: u32,
}

impl<'a> Reader<'a> {
    /// Takes the first of these that comes next, in any case and after any space.
    fn take(&mut self, words: &[&'static str]) -> Option<&'static str> {
        let rest = self.rest.trim_start();
        let word =
            words.iter().find(|w| rest.get(..w.len()).is_some_and(|next| next.eq_ignore_ascii_case(w)))?;
        self.rest = &rest[word.len()..];
        Some(word)
    }

    /// Takes one of these unless it is only the start of a word, as the `d` of `damage` is.
    fn take_letters(&mut self, words: &[&'static str]) -> Option<&'static str> {
        let mut ahead = *self;
        let word = ahead.take(words).filter(|_| !ahead.rest.starts_with(char::is_alphabetic))?;
        *self = ahead;
        Some(word)
    }

    /// A number too long to read is past every limit.
    fn number(&mut self) -> Option<u32> {
        let rest = self.rest.trim_start();
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        (!digits.is_empty()).then(|| {
            self.rest = after;
            digits.parse().unwrap_or(u32::MAX)
        })
    }

    fn expected(&self, wanted: &'static str) -> RollError {
        match self.rest.trim_start() {
            "" => RollError::Unfinished(wanted),
            rest => RollError::Unreadable(text::clip(rest, 40)),
        }
    }

    fn sum(&mut self) -> Result<Expression, RollError> {
        let mut sum = self.product()?;
        while let Some(sign) = self.take(&["+"]).map(|_| '+').or_else(|| self.take(&MINUS).map(|_| '−')) {
            sum = Expression::Operation(Box::new(sum), sign, Box::new(self.product()?));
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression, RollError> {
        let mut product = self.factor()?;
        while let Some(sign) = self.take(&["*", "×", "/", "÷"]).or_else(|| self.take_letters(&["x"])) {
            let sign = if matches!(sign, "/" | "÷") { '÷' } else { '×' };
            product = Expression::Operation(Box::new(product), sign, Box::new(self.factor()?));
        }
        Ok(product)
    }

    fn factor(&mut self) -> Result<Expression, RollError> {
        if self.take(&["+"]).is_some() {
            return self.factor();
        } else if self.take(&MINUS).is_some() {
            return Ok(Expression::Negated(Box::new(self.factor()?)));
        } else if self.take(&["("]).is_some() {
            let inner = self.sum()?;
            self.take(&[")"]).ok_or_else(|| self.expected("a closing bracket"))?;
            return Ok(Expression::Bracketed(Box::new(inner)));
        }
        let number = self.number();
        if self.take_letters(&["d"]).is_some() {
            return self.handful(number.unwrap_or(1)).map(Expression::Dice);
        }
        match number.ok_or_else(|| self.expected("a number or a die"))? {
            number @ ..=MAX_NUMBER => Ok(Expression::Number(number)),
            _ => Err(RollError::NumberTooLarge),
        }
    }

    fn handful(&mut self, count: u32) -> Result<Handful, RollError> {
        self.dice = self.dice.saturating_add(count);
        if self.dice > MAX_DICE {
            return Err(RollError::TooManyDice);
        } else if count == 0 {
            return Err(RollError::NoDice);
        }
        let sides = self.take(&["%"]).map(|_| 100).or_else(|| self.number());
        let sides = sides.ok_or_else(|| self.expected("the number of sides"))?;
        if !(1..=MAX_SIDES).contains(&sides) {
            return Err(RollError::Sides);
        } else if self.rest.starts_with('!') {
            return Err(RollError::Exploding);
        }
        let Some(rule) = self.take_letters(&["kh", "kl", "dh", "dl", "k"]) else {
            return Ok(Handful { count, sides, kept: count, keeps_highest: true });
        };
        let number = self.number().unwrap_or(1);
        let kept = if rule.starts_with('k') { number } else { count.saturating_sub(number) };
        if !(1..=count).contains(&kept) {
            return Err(RollError::Keep(count));
        }
        Ok(Handful { count, sides, kept, keeps_highest: !matches!(rule, "kl" | "dh") })
    }

    /// What follows the expression. Unless it is marked as a comment, it must look nothing like more dice.
    fn comment(&mut self) -> Result<&'a str, RollError> {
        if self.take(&["#", "!"]).is_some() || self.rest.is_empty() {
            return Ok(self.rest.trim_start());
        }
        let comment = self.rest.strip_prefix(' ').filter(|comment| !looks_like_notation(comment));
        comment.ok_or_else(|| self.expected("a comment"))
    }
}

fn looks_like_notation(comment: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_sign = |c: char| "+-−–*×/÷<>=^".contains(c);
    let is_die = |word: &str| {
        let sides = word.trim_start_matches(is_digit).strip_prefix(['d', 'D']);
        sides.is_some_and(|sides| sides.starts_with(|c| is_digit(c) || c == '%'))
    };
    let is_notation =
        |word: &str| is_die(word) || NOTATION_WORDS.iter().any(|w| w.eq_ignore_ascii_case(word));
    comment.starts_with(|c| is_sign(c) || c == ')')
        || comment.split(' ').next().is_some_and(|first| first.contains(is_digit))
        || comment.split(is_sign).skip(1).any(|after| after.trim_start().starts_with(is_digit))
        || comment.split(|c| is_sign(c) || " (),;".contains(c)).any(is_notation)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn thrown(typed: &str, seed: u64) -> Result<Thrown, RollError> {
        roll(typed, &mut ChaCha8Rng::seed_from_u64(seed))
    }

    #[test]
    fn what_people_type_rolls_as_the_clean_form_does() {
        for (typed, clean) in [
            ("2D6+6", "2d6+6"),
            (" 2 d 6\u{a0}+ 12 ", "2d6+12"),
            ("d20", "1d20"),
            ("D%", "1d100"),
            ("4d6k3", "4d6kh3"),
            ("4d6 DL1", "4d6kh3"),
            ("2d20dh", "2d20kl1"),
            ("2d6 x 100", "2d6*100"),
            ("/roll d6 – 1", "d6-1"),
            ("d6+3 damage to guard 2", "d6+3#damage to guard 2"),
            ("d6 kick", "d6 ! kick"),
        ] {
            assert_eq!(thrown(typed, 1), Ok(thrown(clean, 1).unwrap()), "{typed}");
        }
    }

    #[test]
    fn arithmetic_has_the_usual_order_and_rounds_down() {
        let totals = ["1d1 + -1", "2d1+3*4", "(2d1+3)*4", "9-3d1-2", "7d1/2", "-7d1/2", "7d1/-2"];
        assert_eq!(totals.map(|typed| thrown(typed, 0).unwrap().total), [0, 14, 20, 4, 3, -4, -4]);
    }

    #[test]
    fn the_dice_shown_are_the_dice_counted_and_the_dropped_are_struck() {
        for seed in 0..50 {
            for (typed, drops) in [("4d6kh3", Iterator::min as fn(_) -> _), ("4d6kl3", Iterator::max)] {
                let shown = thrown(typed, seed).unwrap().markdown();
                let dice = shown.split(['(', ')']).nth(1).unwrap();
                let faces: Vec<u32> = dice.chars().filter_map(|c| c.to_digit(10)).collect();
                let dropped = drops(faces.clone().into_iter()).unwrap();
                assert!(dice.contains(&format!("~~{} {dropped}~~", GLYPHS[dropped as usize - 1])), "{shown}");
                assert_eq!((faces.len(), dice.matches("~~").count()), (4, 2));
                assert!(
                    shown.ends_with(&format!("= **{}**", faces.iter().sum::<u32>() - dropped)),
                    "{shown}"
                );
            }
        }
    }

    #[test]
    fn a_die_shows_every_face_and_no_other() {
        let faces: std::collections::BTreeSet<_> =
            (0..99).map(|seed| thrown("d6", seed).unwrap().total).collect();
        assert_eq!(Vec::from_iter(faces), [1, 2, 3, 4, 5, 6]);
    }

    #[test]
    fn a_comment_stays_text() {
        assert_eq!(
            thrown("d1+2 # **@everyone**", 0).unwrap().markdown(),
            "\\*\\*\\@everyone\\*\\*\n1d1 (1) + 2 = **3**"
        );
    }

    #[test]
    fn a_slip_is_never_read_as_a_comment() {
        for typed in [
            "2d6 6",
            "2d6 d8",
            "2d6o",
            "2d6+x",
            "2d6 plus 3",
            "d8 cut + d6 fire",
            "d8 cut + 2",
            "d20 adv",
            "4d6 drop lowest",
            "4d6 r1",
            "2d6 >= 7",
            "1.5d6",
            "2d6*1,000",
            "2d6 )",
            "dd6",
        ] {
            assert!(matches!(thrown(typed, 0), Err(RollError::Unreadable(_))), "{typed}");
        }
    }

    #[test]
    fn refusals_name_their_cause_and_limit() {
        for (typed, says) in [
            ("9999999d999999999", "limit is 100"),
            ("60d6+41d6", "limit is 100"),
            ("d10001", "10,000 sides"),
            ("d0", "10,000 sides"),
            ("d6+99999999999999999999", "1,000,000,000"),
            ("d6*999999999*999999999*999999999", "total is too large"),
            ("d6/0", "zero"),
            ("2d6kh3", "the 2 rolled"),
            ("2d6dl2", "leaves none"),
            ("3d6!", "Exploding"),
            ("2d6+", "a number or a die"),
            ("2d", "number of sides"),
            ("(2d6", "closing bracket"),
            (" ", "no dice"),
            ("0d6", "no dice"),
            ("20", "no dice"),
            (&"(".repeat(201), "200 characters"),
        ] {
            let message = thrown(typed, 0).unwrap_err().to_string();
            assert!(message.contains(says), "{typed}: {message}");
        }
    }

    #[test]
    fn the_longest_results_fit_in_a_message() {
        for typed in [
            format!("100d10000k1#{}", "*".repeat(188)),
            format!("100d10000k1 {}", "🎲".repeat(188)),
            format!("37d10000k1{}", "+d%".repeat(63)),
            format!("100d10000k1{}", "+1".repeat(94)),
        ] {
            assert!(text::width(&thrown(&typed, 0).unwrap().markdown()) < 2000, "{typed}");
        }
    }
}
