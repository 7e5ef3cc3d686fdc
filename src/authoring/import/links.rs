//! Finds "turn to 12" in its many wordings, and jumps that the reader has to work out.

use std::ops::Range;

use super::wording::{patterns, tail};

#[derive(Debug, Clone)]
pub struct Link {
    pub span: Range<usize>,
    pub target: u32,
    pub has_verb: bool,
    /// Only a number in brackets, which may mean something else.
    pub bare: bool,
}

const VERB: &str = r"\b(?:(?:turn|go|return|proceed|continu|head|mov|jump|skip|skipp|flip|flipp|refer|
        advanc)(?:e|ing)?(?: (?:back|now|on|straight|immediately|instead|directly|at once|ahead|over|
        forward|quickly|then))*[ ]?(?:to|onto)|(?:continu(?:e|ing)|read on|resume|carry on)
        (?: reading)? (?:at|with|from))";
const NOUN: &str = r"(?:paragraph|section|page|entry|reference|passage|number|chapter|location)";
const SHORT_NOUN: &str = r"(?:(?:para|sect?|ref|no|pg|p)\.?|§|#)";

patterns! {
    LINK = format!(
        r#"(?:(?<verb>{VERB}):? ?(?<noun>(?:the )?{NOUN} ?)?(?:number |{SHORT_NOUN} ?)?|
        (?:\b(?:see|read) (?:{NOUN} |{SHORT_NOUN} ?)|\(see |\.{{4,}} ?|
        (?<mark>→|⇒|➔|►|-+>|=+>) ?(?:{NOUN} |§ ?)?|§ ?|\((?:{NOUN} |{SHORT_NOUN} ?))|
        (?<elided>(?:,|\bor|\botherwise) to ))[*_\[("“]{{0,2}}(?<number>\d+)|[(\[](?<bare>\d+)[)\]]"#
    );
    /// A line that breaks off in the middle of a link.
    pub DANGLING = format!(r"(?:{VERB}(?: {NOUN}| {SHORT_NOUN})?|\b(?:turn|turning|return|go|to))$");
    /// After these, the number was a quantity or the start of a sum.
    QUANTITY = r"^(?:[a-z%°]|[.,:]\d|-[a-z]| ?[+×]| (?:plus|minus|times|multiplied|o'clock|degrees?|
        percent|points?|stamina|skill|luck|shields|met(?:re|er)s?|feet|km|kopecks)\b)";
    /// What may follow a link whose verb has everyday uses too, as "go to 3 shops" has.
    LINK_FOLLOWER = r"^(?:$|[^ ]| (?:[^a-z]|(?-i:[A-Z][a-z]|[AI] )|(?:if|or|and|to|but|otherwise|now|
        instead|for|when|unless|where|at|immediately|then|with|after|as|in|on|should|straight|right|once|
        without|while|else|you)\b))";
    SCORE_BEFORE = r"\b(?:skill|stamina|luck|shields|strength|score)(?: (?:score|will|shall|must|now|may|
        can|to))* $";
    COUNT_BEFORE = r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|skill|stamina|
        luck|shields|strength|provisions|pills) ?$";
    ALTERNATIVE = r"^(,? or |, )(\d{1,5})\b";
    COMPUTED = format!(
        r"{VERB} (?:(?:the|that|this|whichever|whatever|a|your) (?:[a-z]+ ){{0,2}}?
        (?:{NOUN}|total|result|answer|sum)(?:$|[^ a-z]| [^0-9])|
        \d+ ?(?:[+×]|(?:plus|minus|times|multiplied)\b)|(?:(?:one|two|three|four|five|six|seven|eight|nine|
        ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred(?: and)?)[- ]?)+
        (?:$|[.,;)])|wherever you|where you (?:were|came|left))|
        \b(?:add|subtract|deduct|take|double|multiply)(?:ing)?\b[^.]{{0,40}}\b
        (?:paragraph|section|reference|page|entry)(?: number| you are| you're|'s number)|
        \b(?:add|subtract|deduct)(?:ing)? \d+ (?:to|from) (?:this|the current|
        the number of (?:this|the)) {NOUN}|\b(?:note|remember|write down|record)
        (?: down| of)? (?:this {NOUN}(?: number)?|the number of this)\b|
        \b(?:number|total|result)\b[^.]{{0,60}}\b(?:turn|return|go) (?:to it|there)\b"
    );
    /// "Return to the passage" is as likely to be about a corridor.
    PLACE_IN_STORY = r"\b(?:the|a|that|this) (?:(?:main|dark|narrow|left|right|other|first|same) )?
        (?:passage|entry|location|section)(?: of\b|,? and\b|[.,]| \()";
}

pub fn find(text: &str) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for found in LINK.captures_iter(text) {
        let mut span = found.get_match().range();
        let (before, after) = (tail(&text[..span.start], 40), &text[span.end..]);
        let bare = found.name("bare");
        let Some(digits) = bare.or(found.name("number")).filter(|digits| digits.len() <= 5) else { continue };
        let verb = found.name("verb").map(|verb| verb.as_str());
        let plainly_a_link = found.name("noun").is_some()
            || found.name("mark").is_some()
            || verb.and_then(|verb| verb.get(..4)).is_some_and(|verb| verb.eq_ignore_ascii_case("turn"));
        let accepted = if bare.is_some() {
            !COUNT_BEFORE.is_match(before)
        } else if found.name("elided").is_some() {
            // "If you fight, turn to 5; if not, to 9."
            span.start += found[0].to_ascii_lowercase().rfind("to ").unwrap_or(0);
            links.last().is_some_and(|last| last.has_verb && span.start - last.span.end < 120)
                && !QUANTITY.is_match(after)
                && LINK_FOLLOWER.is_match(after)
        } else {
            !QUANTITY.is_match(after)
                && (plainly_a_link || (LINK_FOLLOWER.is_match(after) && !SCORE_BEFORE.is_match(before)))
        };
        if let (true, Ok(target)) = (accepted, digits.as_str().parse()) {
            let has_verb = verb.is_some();
            links.push(Link { span: span.clone(), target, has_verb, bare: bare.is_some() });
            if has_verb {
                links.extend(alternatives(text, span.end));
            }
        }
    }
    links
}

/// The further numbers in "turn to 4, 9 or 12".
fn alternatives(text: &str, mut end: usize) -> Vec<Link> {
    let mut links = Vec::new();
    while let Some(found) = ALTERNATIVE.captures(&text[end..]) {
        let start = end + found[1].len();
        end += found[0].len();
        let (Ok(target), false) = (found[2].parse(), QUANTITY.is_match(&text[end..])) else { break };
        links.push(Link { span: start..end, target, has_verb: false, bare: false });
        if found[1].contains("or") {
            return if LINK_FOLLOWER.is_match(&text[end..]) { links } else { Vec::new() };
        }
    }
    Vec::new()
}

pub fn is_computed(sentence: &str) -> bool {
    COMPUTED.is_match(sentence) && !PLACE_IN_STORY.is_match(sentence)
}
