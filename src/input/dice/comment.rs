//! Tells a comment from notation that was not understood.

use crate::input::{numbers, stat_line};

const SIGNS: &str = "+-−–—*×/÷<>=^≤≥≠±%➕➖✖";
/// Notation, wherever they stand.
const NOTATION: &str = "d x plus minus times adv advantage dis disadv disadvantage highest lowest explode
    explodes exploding reroll rerolls rerolling kh kl dh dl";
/// Notation when they come straight after the dice.
const OPENERS: &str = "b c e f h k l m p r s t u w ie ir ro rr cs cf sa sd mi ma tn dc twice thrice double
    doubled halved sort sorted ace aces";
/// Notation when a number or a score follows, or when they are the whole comment.
const BEFORE_NUMBERS: &str = "drop keep take discard add subtract sub less more mod modifier bonus penalty
    best worst high low top bottom min max minimum maximum vs versus against target beat need needs under over
    above below least most than by repeat success successes difficulty tn dc and or with";

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

fn is_die(word: &str) -> bool {
    let sides = word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['d', 'w']);
    sides.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_amount(word: &str) -> bool {
    word.starts_with(char::is_numeric) || numbers::spelt(word).is_some() || stat_line::label(word).is_some()
}

pub fn looks_like_notation(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    let is_sign = |c: char| SIGNS.contains(c);
    let words: Vec<&str> =
        comment.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if comment.starts_with(|c| is_sign(c) || ")!".contains(c)) {
        return true;
    }
    let Some(&first) = words.first() else { return false };
    // The name of a person or an emoji may hold anything.
    let starts_with_name = comment.starts_with(['@', ':']) && !first.starts_with(char::is_numeric);
    let opens_as_notation = first.contains(char::is_numeric) || is_among(OPENERS, first);
    let has_signed_amount =
        comment.split(is_sign).skip(1).any(|after| after.trim_start().starts_with(char::is_numeric))
            || comment
                .split(['+', '<', '>', '='])
                .skip(1)
                .filter_map(|after| after.split_whitespace().next())
                .any(is_amount);
    let meaningful: Vec<&str> = words.iter().copied().filter(|word| !is_among("the a my of", word)).collect();
    let has_instruction = match meaningful[..] {
        [only] => is_among(BEFORE_NUMBERS, only),
        _ => meaningful.windows(2).any(|pair| is_among(BEFORE_NUMBERS, pair[0]) && is_amount(pair[1])),
    };
    // An apostrophe does not end a word here, or "I'd" would hold a `d`.
    let mut whole_words = comment.split(|c: char| is_sign(c) || " (),;|&.:".contains(c));
    (opens_as_notation && !starts_with_name)
        || has_signed_amount
        || has_instruction
        || whole_words.any(|word| is_die(word) || is_among(NOTATION, word))
}
