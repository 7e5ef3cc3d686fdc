//! Turns foes into a fight, when every reader must fight them and every way on follows from the result.

use super::challenge::Challenge;
use super::foes::{self, Foe};
use super::labels::{self, Branch};
use super::report::quote;
use super::sentences::Sentence;
use super::wording::{NUMBER, is_conditional, number, patterns};
use super::{Concern, endings, trials};
use crate::input::stat_line::LABELLED;
use crate::rules::combat::MAX_FOES;

const LARGEST_SCORE: i32 = 99;
const LATEST_ESCAPE: u32 = 20;

patterns! {
    pub WON = r"\b(?:(?:if|when|once|should|after|assuming) you(?: have|
        've| manage to| do| finally)? (?:win|won|defeat(?:ed)?|kill(?:ed)?|beat(?:en)?|destroy(?:ed)?|
        overc[oa]me|survive[d]?|slay|slain|triumph|prevail|vanquish(?:ed)?|dispatch(?:ed)?|
        (?:are|emerge) (?:victorious|the (?:winner|victor)|still alive))|if victorious|
        (?:if|when|once) (?:he|she|it|they|both|all|the [a-z]+) (?:is|are) (?:dead|defeated|destroyed|
        beaten)|(?:after|when|once) the (?:fight|battle|combat)(?: is (?:over|won))?)\b|^(?:win|victory)\b";
    LOST = r"\b(?:if|should|when) (?:you (?:lose(?: the (?:fight|battle|combat))?|
        are (?:defeated|beaten|killed|destroyed))|(?:he|she|it|they) (?:wins?|
        (?:defeats?|beats?|kills?) you))(?:$|[,.;:]| (?:then|turn|go)\b)|^(?:lose|defeat)$";
    ESCAPE = r"\b(?:escap(?:e|ing)|flee(?:ing)?|run(?:ning)? (?:away|for it)|retreat|break off)\b";
    NO_ESCAPE = r"\b(?:no|not|cannot|never|impossible)\b|n't\b";
    ESCAPE_ROUND = format!(r"\bafter (?:the )?({NUMBER}|first|second|third|fourth|fifth|sixth)(?: full)?
        (?: attack| combat)? rounds?\b");
    /// A way on that opens in the middle of the fight, or depends on how it went.
    MID_FIGHT = r"\b(?:rounds?|within|without|stamina|shields|twice|first|wounds?|wounded|hits?|before|
        instead|rather)\b";
    FURTHER_CONDITION = r"\b(?:one of|either|two of|any of|an attack)\b";
    ANY_ROUND = r"\b(?:any|each|every) (?:attack |combat )?round\b|\b(?:instead|rather)\b";
    OFFER = r"\b(?:you (?:may|can|could)|will you|do you|either)\b";
    ALLY = r"\b(?:ally|allies|(?:your|new) (?:companion|friend|partner)|
        (?:joins?|follows?|accompan(?:y|ies)) you|on your side|alongside you|for you|
        your (?:own |new )?(?:scores|stats|statistics)|you (?:now )?(?:have|start with|begin with)
        (?: an?)? (?:skill|weapons))\b";
    HOSTILE = r"\b(?:fight|attack|combat|battle|defend|lunges|charges|(?:swings|leaps|rushes) at you|
        opens? fire)";
    SEVERAL = r"\b(?:each|both|all|every) (?:of (?:them|which|whom) |one |[a-z]+ )?(?:has|have|with)\b|
        \b(?:each|apiece)[:,( ]+(?:skill|weapons)|\d\)? (?:each|apiece)\b|\b(?:x ?\d|\d ?x)\b|× ?\d|\d ?×|
        \bidentical\b";
    PLURAL = r"\b(?:both|all (?:two|three|four|five|six|\d)|(?:two|three|four|five|six) of them|them all)\b";
    TIMED = format!(r"\b(?:for|survive|last|only|just) {NUMBER} (?:attack |combat )?rounds?\b");
    COUNTED = r"^(?:\d+|two|three|four|five|six) ";
    IN_TURN = r"\b(?:one at a time|in turn|one after (?:the other|another)|one by one|separately|in order)\b";
    SPECIAL_RULE = r"\b(?:attack strength|(?:each|every|per|first|any) (?:attack |combat )?
        (?:round|time|hit|wound)|damage|(?:this|the) (?:fight|combat|battle)\b.*\d|
        \d.*\b(?:this|the) (?:fight|combat|battle)|instead of|the usual|armou?r \d|attacks \d|
        only (?:fight|the first))\b";
    pub BLASTER_RULES = r"\b(?:blaster (?:combat|fights?|battle|rules)|gun ?fight rules)\b";
    GUNFIRE = r"\b(?:(?:draws?|raises?|levels?|fires?|aims?|firing) (?:[a-z]+ ){1,2}blasters?|
        blaster (?:fire|bolts?))\b";
    SHOOTING = r"\b(?:blasters?|fires?|firing|shoots?|shots?|guns?|pistols?|rifles?|lasers?)\b";
    CLOSE_QUARTERS = r"\b(?:hand[- ]to[- ]hand|unarmed|bare[- ]?hand(?:s|ed)|fists|melee|close combat)\b";
}

/// The fight, or why it is left to the players. `blaster_book` says that the book has rules for blasters.
pub fn convert(
    foes: Vec<Foe>,
    sentences: &[Sentence],
    branches: &[Branch],
    blaster_book: bool,
    concerns: &mut Vec<Concern>,
) -> Result<Challenge, &'static str> {
    let says = |pattern: &regex::Regex| sentences.iter().any(|sentence| pattern.is_match(sentence.text));
    let (Some(first), Some(last)) = (foes.first(), foes.last()) else {
        return Err("its scores could not be read");
    };
    let heads = sentences[..first.sentence]
        .iter()
        .rev()
        .take_while(|s| foes::is_table_head(s.text) || foes::is_table_row(s.text));
    let line_up = &sentences[(first.sentence - heads.count()).saturating_sub(1)..=last.sentence];
    // What follows the last scores in their sentence is about the result.
    let introductions = line_up
        .iter()
        .map(|s| &s.text[..LABELLED.find_iter(s.text).last().map_or(s.text.len(), |m| m.end())]);
    let in_range = |foe: &Foe| {
        (1..=LARGEST_SCORE).contains(&foe.scores.skill)
            && (i32::from(!foe.scores.is_ship)..=LARGEST_SCORE).contains(&foe.scores.health)
    };
    if introductions.clone().any(is_conditional)
        || branches.first().is_some_and(|b| b.sentence < last.sentence)
    {
        return Err("not every reader has to fight it, or not every foe");
    } else if introductions.clone().any(|text| ALLY.is_match(text)) || !(says(&WON) || says(&HOSTILE)) {
        return Err("the scores may not be a foe's");
    } else if says(&TIMED) {
        return Err("it lasts a set number of rounds");
    } else if line_up.iter().any(|s| SEVERAL.is_match(s.text))
        || (foes.len() == 1 && sentences.iter().any(|s| WON.is_match(s.text) && PLURAL.is_match(s.text)))
        || foes.iter().flat_map(|foe| &foe.name).any(|n| COUNTED.is_match(n))
    {
        return Err("one line of scores stands for several foes");
    } else if foes.len() > MAX_FOES
        || !foes.iter().all(|foe| in_range(foe) && foe.scores.is_ship == first.scores.is_ship)
    {
        return Err("its foes do not fit in one fight");
    } else if sentences[..last.sentence]
        .iter()
        .any(|s| [&trials::MENTION, &WON, &endings::ANY].iter().any(|pattern| pattern.is_match(s.text)))
    {
        return Err("a test, another fight or an ending comes first");
    }
    let outcomes = outcomes(sentences, branches, last.sentence)
        .ok_or("a way on does not follow from winning, losing or escaping")?;

    let kind = if first.scores.is_ship {
        "ship"
    } else if says(&CLOSE_QUARTERS) || !(blaster_book || says(&GUNFIRE)) {
        "melee"
    } else {
        let is_stated = says(&BLASTER_RULES) || (blaster_book && says(&SHOOTING));
        concerns.extend((!is_stated).then_some(Concern::GuessedBlasters));
        "blaster"
    };
    let mut directives = vec![format!("fight {kind}")];
    if foes.len() > 1 && says(&IN_TURN) {
        directives.push("in turn".to_owned());
    }
    if outcomes.iter().any(|outcome| outcome == "lost") {
        directives.push("nonlethal".to_owned());
        concerns.push(Concern::Nonlethal);
    }
    concerns.extend(foes.iter().any(|foe| foe.name.is_none()).then_some(Concern::NamelessFoe));
    for text in sentences.iter().map(|sentence| sentence.text) {
        let offers_escape = ESCAPE.is_match(text)
            && is_conditional(text)
            && !outcomes.iter().any(|o| o.starts_with("escape"));
        if (SPECIAL_RULE.is_match(text) || offers_escape) && !trials::ROLL.is_match(text) {
            concerns.push(Concern::FightRule(quote(text)));
        }
    }
    Ok(Challenge { directives, outcomes, foes: Some(foes) })
}

/// Each branch's outcome, or `None` if one of them has none.
fn outcomes(sentences: &[Sentence], branches: &[Branch], last_foe: usize) -> Option<Vec<String>> {
    let mut outcomes: Vec<String> = Vec::new();
    let mut read_to = last_foe;
    // "If you win, you search the room." leaves every later choice to the winner.
    let (mut after_victory, mut offers_choice) = (false, false);
    for branch in branches {
        let between = sentences.get(read_to + 1..branch.sentence).unwrap_or_default();
        let carried = between.iter().rev().find_map(|sentence| outcome(sentence.text));
        after_victory = carried.as_ref().map_or(after_victory, |carried| carried.as_deref() == Some("won"));
        let clause = labels::trim(branch.clause);
        let previous = outcomes.last().map(String::as_str);
        after_victory |=
            read_to == branch.sentence && previous == Some("won") && !is_conditional(clause) && offers_choice;
        let found = match outcome(clause) {
            Some(stated)
                if after_victory && stated.as_deref() != Some("lost") && !MID_FIGHT.is_match(clause) =>
            {
                "won".to_owned()
            }
            // The round may be named in the sentence before the link, or after the link.
            Some(Some(stated)) if stated == "escape" => match carried {
                Some(carried) if carried.as_ref().is_none_or(|carried| carried.starts_with("escape")) => {
                    carried?
                }
                _ if sentences[branch.sentence].links.len() == 1 => escape(sentences[branch.sentence].text)?,
                _ => stated,
            },
            Some(stated) => stated?,
            None if MID_FIGHT.is_match(clause) => return None,
            None if after_victory => "won".to_owned(),
            None if labels::is_otherwise(clause) && previous == Some("won") && branches.len() == 2 => {
                "lost".to_owned()
            }
            None if is_conditional(clause) && !labels::AGREES.is_match(clause) => return None,
            None if read_to == branch.sentence && previous == Some("won") => "won".to_owned(),
            None if branches.len() == 1 && carried.is_none() => "won".to_owned(),
            None => carried??,
        };
        offers_choice |= found == "won" && OFFER.is_match(clause);
        outcomes.push(found);
        read_to = branch.sentence;
    }
    Some(outcomes)
}

/// `None` if the words speak of no outcome, and `Some(None)` if of one that a fight cannot judge.
fn outcome(text: &str) -> Option<Option<String>> {
    if let Some(won) = WON.find(text) {
        let condition = text[won.start()..].split([',', ';', ':']).next().unwrap_or_default();
        let is_plain = !MID_FIGHT.is_match(condition) && !FURTHER_CONDITION.is_match(condition);
        Some(is_plain.then(|| "won".to_owned()))
    } else if LOST.is_match(text) {
        Some(Some("lost".to_owned()))
    } else {
        (ESCAPE.is_match(text) && !NO_ESCAPE.is_match(text)).then(|| escape(text))
    }
}

fn escape(text: &str) -> Option<String> {
    match ESCAPE_ROUND.captures(text) {
        Some(round) => number(&round[1])
            .filter(|round| (1..=LATEST_ESCAPE).contains(round))
            .map(|round| format!("escape after {round}")),
        None => (!MID_FIGHT.is_match(&ANY_ROUND.replace(text, ""))).then(|| "escape".to_owned()),
    }
}
