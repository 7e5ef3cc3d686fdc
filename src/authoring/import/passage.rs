//! Converts one numbered section.

use rustc_hash::{FxHashMap, FxHashSet};

use super::book::Book;
use super::challenge::Challenge;
use super::foes;
use super::labels::{self, Branch};
use super::report::quote;
use super::sentences::{self, Sentence};
use super::wording::{is_conditional, patterns};
use super::{Concern, effects, endings, fights, links, trials};
use crate::adventure::limits;

pub struct Passage<'a> {
    pub number: u32,
    pub prose: &'a [String],
    pub effects: Vec<String>,
    pub challenge: Option<Challenge>,
    pub choices: Vec<Choice>,
    pub ending: Option<&'static str>,
    pub concerns: Vec<Concern>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Choice {
    pub label: String,
    pub target: u32,
    pub outcome: Option<String>,
}

patterns! {
    OFFER = r"\b(?:will you|do you|you (?:may|can|could)|or)\b|^to\b|\?";
    STRAY_SCORE = r"\b(?:skill|stamina) ?:? ?\d|\bskill stamina\b|\bstamina\b.*\d+ \d+";
    FIGHT_WORD = r"\b(?:fight|combat|battle)\b";
}

/// Converts sections with what is known of the whole book.
pub struct Converter<'a> {
    book: &'a Book,
    /// The book often gives a link as a number in brackets.
    bare_links: bool,
    blasters: bool,
}

impl<'a> Converter<'a> {
    pub fn new(book: &'a Book) -> Self {
        let found = book.sections.values().flatten().flat_map(|paragraph| links::find(paragraph));
        let (bare, all) = found.fold((0, 0), |(bare, all), link| (bare + usize::from(link.bare), all + 1));
        let blasters = book.front_matter.iter().any(|paragraph| fights::BLASTER_RULES.is_match(paragraph));
        Self { book, bare_links: bare * 3 > all, blasters }
    }

    pub fn convert(&self, number: u32) -> Passage<'a> {
        let prose = &self.book.sections[&number];
        let mut concerns = Vec::new();
        let mut sentences = sentences::read(prose);
        self.drop_doubtful_links(&mut sentences, &mut concerns);
        let branches = labels::branches(&sentences);
        let effects = effects::convert(&sentences, &mut concerns);
        let challenge = self.challenge(&sentences, &branches, &mut concerns);

        let mut jumps = false;
        for text in sentences.iter().map(|sentence| sentence.text) {
            if links::is_computed(text) {
                jumps = true;
                concerns.push(Concern::ComputedJump(quote(text)));
            } else if trials::MENTION.is_match(text) && challenge.as_ref().is_none_or(|c| c.foes.is_some()) {
                concerns.push(Concern::Test(quote(text)));
            } else if trials::ROLL.is_match(text) {
                concerns.push(Concern::Roll(quote(text)));
            }
        }
        let choices = self.choices(&sentences, &branches, challenge.as_ref(), jumps, &mut concerns);
        let stops = choices.is_empty() && !jumps;
        let fights = sentences.iter().any(|sentence| foes::has_scores(sentence.text));
        let ending = (stops && !fights).then(|| endings::directive(&sentences)).flatten();
        if ending.is_none() {
            match sentences.iter().find(|sentence| endings::ANY.is_match(sentence.text)) {
                Some(sentence) => concerns.push(Concern::Ending(quote(sentence.text))),
                None => concerns.extend(stops.then_some(Concern::DeadEnd)),
            }
        }
        Passage { number, prose, effects, challenge, choices, ending, concerns }
    }

    /// A number in brackets is a link if that is the book's way, if it is offered, or if nothing else leads on.
    fn drop_doubtful_links(&self, sentences: &mut [Sentence], concerns: &mut Vec<Concern>) {
        let leads_on =
            sentences.iter().any(|s| s.links.iter().any(|link| !link.bare) || endings::ANY.is_match(s.text));
        let highest = self.book.sections.keys().next_back().copied().unwrap_or_default();
        for Sentence { text, links, .. } in
            sentences.iter_mut().filter(|s| s.links.iter().any(|link| link.bare))
        {
            let has_worded = links.iter().any(|link| !link.bare);
            let offered = is_conditional(text) || OFFER.is_match(text);
            let trusted = !leads_on || (self.bare_links && offered) || (!has_worded && offered);
            links.retain(|link| {
                // "(1) Open the door" numbers an option.
                let kept = !link.bare
                    || (trusted
                        && (link.span.start > 0 || link.span.end + 1 >= text.len())
                        && link.target <= highest.saturating_mul(2));
                concerns.extend((!kept).then(|| Concern::DoubtfulLink(text[link.span.clone()].to_owned())));
                kept
            });
        }
    }

    fn challenge(
        &self,
        sentences: &[Sentence],
        branches: &[Branch],
        concerns: &mut Vec<Concern>,
    ) -> Option<Challenge> {
        if branches.len() > limits::MAX_CHOICES {
            return None;
        }
        let says = |pattern: &regex::Regex| sentences.iter().any(|sentence| pattern.is_match(sentence.text));
        let has_fight = sentences.iter().any(|sentence| foes::has_scores(sentence.text))
            || (says(&fights::WON) && (says(&STRAY_SCORE) || says(&FIGHT_WORD)));
        if !has_fight {
            return trials::convert(sentences, branches);
        }
        let fight = fights::convert(foes::find(sentences), sentences, branches, self.blasters, concerns);
        fight.map_err(|reason| concerns.push(Concern::Fight(reason))).ok()
    }

    fn choices(
        &self,
        sentences: &[Sentence],
        branches: &[Branch],
        challenge: Option<&Challenge>,
        jumps: bool,
        concerns: &mut Vec<Concern>,
    ) -> Vec<Choice> {
        let alone = branches.len() == 1 && !jumps;
        let mut choices: Vec<Choice> = Vec::new();
        let mut seen = FxHashSet::default();
        for (index, branch) in branches.iter().enumerate().take(limits::MAX_CHOICES) {
            let outcome = challenge.map(|challenge| challenge.outcomes[index].clone());
            let choice =
                Choice { label: labels::label(branch, sentences, alone), target: branch.target, outcome };
            choices.extend(seen.insert(choice.clone()).then_some(choice));
        }
        if branches.len() > limits::MAX_CHOICES {
            concerns.push(Concern::TooManyChoices(branches.len() - limits::MAX_CHOICES));
        }
        let mut uses = FxHashMap::<String, usize>::default();
        choices.iter().for_each(|choice| *uses.entry(choice.label.clone()).or_default() += 1);
        let mut missing = FxHashSet::default();
        for choice in &mut choices {
            if uses[&choice.label] > 1 {
                choice.label = format!("{} ({})", choice.label, choice.target);
            }
            if !self.book.sections.contains_key(&choice.target) && missing.insert(choice.target) {
                concerns.push(Concern::MissingPassage(choice.target));
            }
        }
        choices
    }
}
