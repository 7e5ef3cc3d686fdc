//! A typed answer to a book's question, on its own or inside a sentence.

use std::sync::LazyLock;

use regex::Regex;

use crate::text;

/// The words of a sentence around an answer, which could not be guesses themselves.
const FRAME: &str = "i im id ill we were wed well you it its is was are be been has had have do did does done
    that thats this these those they he hes she shes who what there here me us him them must might could
    would will should can may think thought believe guess say says said reckon suspect know bet suppose accuse
    name named called choose pick try enter type dial go going sure surely certain certainly clearly obviously
    definitely probably maybe perhaps really just so then all along course answer code password word number
    combination culprit killer murderer thief solution final got about how like please yes ok okay oh ah um
    hmm hm er mr mrs ms miss dr doctor sir madam";
/// After one of these a sentence may have a word of its own, as in "the poisoner is Tapp".
const LEAD_INS: &str = "the a an my our your his her their of in on at to for from with by because";
const MOST_OWN_WORDS: usize = 2;
/// These make a list or a denial, wherever they stand.
const SPOILERS: &str = "or nor either not no never isnt wasnt cant didnt dont but except";

/// A word or a number. A sign belongs to the number, unless it joins it to what comes before, as in `K-9`.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?:^- ?|\B-|\bminus |\bnegative )?[0-9]+(?:,[0-9]{3}\b)*(?:\.[0-9]+)*|[\pL\pM\pN--0-9]+";
    Regex::new(pattern).expect("a valid pattern")
});

fn tokens(text: &str) -> Vec<String> {
    let plain = text::unadorned(text);
    let tidy = |token: &str| token.replace("minus ", "-").replace("negative ", "-").replace([' ', ','], "");
    TOKEN.find_iter(&plain).map(|token| tidy(token.as_str())).collect()
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// Whether `typed` is the answer and nothing else, however it is spaced or punctuated.
pub fn is_exactly(answer: &str, typed: &str) -> bool {
    let answer = tokens(answer).concat();
    !answer.is_empty() && answer == tokens(typed).concat()
}

/// Whether `typed` is a sentence that gives this answer, and no other guess.
pub fn is_within(answer: &str, typed: &str) -> bool {
    let answer = tokens(answer);
    let sentence = tokens(typed);
    if answer.is_empty() {
        return false;
    }
    let Some(start) = sentence.windows(answer.len()).position(|words| words == answer) else { return false };
    let answer_at = start..start + answer.len();
    let mut own_words = 0;
    for (at, word) in sentence.iter().enumerate() {
        if answer_at.contains(&at) || is_among(FRAME, word) || is_among(LEAD_INS, word) {
            continue;
        }
        let is_led_in = at > 0 && is_among(LEAD_INS, &sentence[at - 1]);
        let is_verb = at == answer_at.end && word.len() > 4 && word.ends_with("ed");
        if is_among(SPOILERS, word) || word.contains(char::is_numeric) || !(is_led_in || is_verb) {
            return false;
        }
        own_words += 1;
    }
    let may_be_list = text::narrow(typed).contains([',', ';', '/', '|', '&', '\n']);
    own_words == 0 || (own_words <= MOST_OWN_WORDS && !may_be_list)
}
