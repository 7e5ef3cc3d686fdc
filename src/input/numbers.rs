//! Small numbers that people spell out.

pub const WORDS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// Reads `one` to `twenty`, in any case.
pub fn spelt(word: &str) -> Option<u32> {
    (1..).zip(WORDS).find(|(_, known)| known.eq_ignore_ascii_case(word)).map(|(number, _)| number)
}
