//! Decides which numbered lines begin passages.
//!
//! Rules lists, dice tables, page numbers and wrapped links all begin with numbers too. Each
//! candidate is weighed by how much it reads like a passage, and the heaviest rising run wins.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::Line;
use super::wording::ends_sentence;
use super::{endings, headings, links, pages};

/// The way a heading is written. Most of a book's are written one way.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Style {
    marks: String,
    alone: bool,
    inset: bool,
}

struct Candidate {
    line: usize,
    number: u32,
    style: Style,
    after_blank: bool,
    /// The line before it ends a sentence or holds a way on.
    after_close: bool,
    after_way_on: bool,
    /// An item of a list that a colon introduces.
    listed: bool,
    /// There is a link or an ending before the next candidate in its style.
    leads_on: bool,
    linked_to: bool,
}

impl Candidate {
    fn weight(&self) -> u64 {
        let signs = [self.after_blank, self.after_close, self.after_way_on, self.linked_to];
        let weight = 1 + signs.into_iter().map(u64::from).sum::<u64>();
        match (self.listed, self.leads_on) {
            (true, _) => 1,
            (false, false) => weight,
            (false, true) => weight * 8,
        }
    }

    /// Nothing but a space parts the number from the text, as in `12 guards`.
    fn is_unmarked(&self) -> bool {
        !self.style.alone && self.style.marks == "0"
    }

    fn reads_as_passage(&self) -> bool {
        self.leads_on && !self.listed && (self.after_close || self.number == 1)
    }
}

/// Lines are given by their index, in order.
#[derive(Default)]
pub struct Outline {
    /// Each passage's first line and number.
    pub starts: Vec<(usize, u32)>,
    /// Lines that read as headings, but whose number is taken.
    pub repeats: Vec<(usize, u32)>,
    /// Lines that count pages, in text without page breaks.
    pub page_numbers: Vec<usize>,
}

pub fn find(lines: &[Line]) -> Outline {
    let ways = Ways::find(lines);
    let all = candidates(lines, &ways);
    let Some(usual) = usual_style(&all) else { return Outline::default() };
    let plausible = all.iter().filter(|c| c.style == *usual || (c.reads_as_passage() && !c.is_unmarked()));
    let run =
        heaviest_rising_run(plausible.collect(), |c| c.weight() * if c.style == *usual { 4 } else { 1 });

    let mut starts = BTreeMap::new();
    for (place, candidate) in run.iter().enumerate() {
        let before = place.checked_sub(1).map(|place| candidate.number - run[place].number);
        let after = run.get(place + 1).map(|next| next.number - candidate.number);
        // A passage that only a puzzle leads to may stand apart, but a date or a door code is no passage.
        let hidden = candidate.style == *usual && candidate.leads_on && candidate.after_way_on;
        if candidate.linked_to || before == Some(1) || after == Some(1) || hidden {
            starts.insert(candidate.line, candidate.number);
        }
    }

    // Some books are not in order.
    let mut taken: FxHashSet<u32> = starts.values().copied().collect();
    let mut repeats = Vec::new();
    for candidate in all.iter().filter(|c| c.style == *usual && c.reads_as_passage()) {
        let set_apart =
            (candidate.after_blank || usual.alone) && (candidate.after_way_on || candidate.linked_to);
        if !set_apart || starts.contains_key(&candidate.line) {
            continue;
        }
        if taken.insert(candidate.number) {
            starts.insert(candidate.line, candidate.number);
        } else if candidate.after_way_on {
            repeats.push((candidate.line, candidate.number));
        }
    }
    let page_numbers = page_numbers(lines, &ways, &starts, usual);
    Outline { starts: starts.into_iter().collect(), repeats, page_numbers }
}

/// Where the book's links and endings are.
struct Ways {
    /// For each line and the end of the book, how many lines before it hold a link or an ending.
    before: Vec<usize>,
    targets: FxHashSet<u32>,
    /// Lines that begin with the end of a link.
    wrapped: FxHashSet<usize>,
}

impl Ways {
    fn find(lines: &[Line]) -> Self {
        let mut text = String::new();
        let mut offsets = Vec::with_capacity(lines.len());
        for line in lines {
            offsets.push(text.len());
            text.extend([&line.text, " "]);
        }
        let line_at = |offset: usize| offsets.partition_point(|&start| start <= offset) - 1;
        let mut holds: Vec<bool> = lines
            .iter()
            .map(|line| endings::ANY.is_match(&line.text) || links::is_computed(&line.text))
            .collect();
        let (mut targets, mut wrapped) = (FxHashSet::from_iter([1]), FxHashSet::default());
        for link in links::find(&text) {
            let (first, last) = (line_at(link.span.start), line_at(link.span.end - 1));
            let is_heading = first == last && offsets[first] == link.span.start && !link.has_verb;
            if !is_heading {
                holds[last] = true;
                targets.insert(link.target);
                wrapped.extend((first != last).then_some(last));
            }
        }
        let mut before = vec![0];
        for (line, holds) in holds.into_iter().enumerate() {
            before.push(before[line] + usize::from(holds));
        }
        Self { before, targets, wrapped }
    }

    fn any_in(&self, start: usize, end: usize) -> bool {
        self.before[end] > self.before[start]
    }

    fn just_before(&self, line: usize) -> bool {
        self.any_in(line.saturating_sub(1), line)
    }
}

fn style_of(heading: headings::Heading, line: &Line) -> Style {
    let alone = heading.rest.is_empty();
    Style { marks: heading.marks, alone, inset: alone && line.inset }
}

fn candidates(lines: &[Line], ways: &Ways) -> Vec<Candidate> {
    let mut found: Vec<Candidate> = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(index, _)| !ways.wrapped.contains(index)) {
        let Some(heading) = headings::parse(&line.text) else { continue };
        let previous = index.checked_sub(1).map_or(".", |index| &lines[index].text);
        let (number, after_way_on) = (heading.number, ways.just_before(index));
        let style = style_of(heading, line);
        let continues_list = found.last().is_some_and(|last| {
            last.listed && last.number + 1 == number && last.style == style && {
                last.line + 1 == index && (!line.after_blank || last.after_blank)
            }
        });
        let candidate = Candidate {
            line: index,
            number,
            listed: !style.alone && (previous.ends_with(':') || continues_list),
            style,
            after_blank: line.after_blank,
            after_close: after_way_on || ends_sentence(previous),
            after_way_on,
            leads_on: false,
            linked_to: ways.targets.contains(&number),
        };
        if !candidate.is_unmarked() || candidate.after_close || line.after_blank {
            found.push(candidate);
        }
    }
    let mut next_in_style = FxHashMap::default();
    for candidate in found.iter_mut().rev() {
        let end = next_in_style.insert(candidate.style.clone(), candidate.line).unwrap_or(lines.len());
        candidate.leads_on = ways.any_in(candidate.line, end);
    }
    found
}

/// The style that would make the best book by itself.
fn usual_style(candidates: &[Candidate]) -> Option<&Style> {
    let mut by_style = BTreeMap::<&Style, Vec<&Candidate>>::new();
    for candidate in candidates {
        by_style.entry(&candidate.style).or_default().push(candidate);
    }
    let weighed = by_style.into_iter().map(|(style, alike)| {
        (heaviest_rising_run(alike, Candidate::weight).into_iter().map(Candidate::weight).sum::<u64>(), style)
    });
    weighed.max().map(|(_, style)| style)
}

/// The candidates, in order and with rising numbers, that weigh most together. Later ones win ties.
fn heaviest_rising_run(candidates: Vec<&Candidate>, weight: impl Fn(&Candidate) -> u64) -> Vec<&Candidate> {
    // By last number, the weight and last member of each run that no run to a lower number outweighs.
    let mut best = BTreeMap::<u32, (u64, usize)>::new();
    let mut previous = Vec::with_capacity(candidates.len());
    for (index, candidate) in candidates.iter().enumerate() {
        let below = best.range(..candidate.number).next_back().map(|(_, run)| *run);
        let total = below.map_or(0, |(total, _)| total) + weight(candidate);
        previous.push(below.map(|(_, index)| index));
        if best.get(&candidate.number).is_some_and(|&(rival, _)| rival > total) {
            continue;
        }
        while let Some((&number, _)) = best.range(candidate.number..).next().filter(|(_, run)| run.0 <= total)
        {
            best.remove(&number);
        }
        best.insert(candidate.number, (total, index));
    }
    let last = best.last_key_value().map(|(_, run)| run.1);
    let mut run: Vec<_> =
        std::iter::successors(last, |&index| previous[index]).map(|i| candidates[i]).collect();
    run.reverse();
    run
}

/// The longest run of spare numbers that count upwards, some lines apart.
fn page_numbers(lines: &[Line], ways: &Ways, starts: &BTreeMap<usize, u32>, usual: &Style) -> Vec<usize> {
    const SHORTEST_PAGE: usize = 4;
    const FEWEST_PAGES: usize = 3;
    let mut runs = BTreeMap::<u32, Vec<usize>>::new();
    for (index, line) in lines.iter().enumerate().filter(|(index, _)| !starts.contains_key(index)) {
        let Some(number) = pages::page_number(&line.text) else { continue };
        let link_goes_on = lines.get(index + 1).is_some_and(|next| next.text.starts_with(char::is_numeric));
        if ways.wrapped.contains(&index) && !(line.after_blank && link_goes_on) {
            continue;
        }
        let fits = |run: &Vec<usize>| run.last().is_some_and(|last| last + SHORTEST_PAGE <= index);
        let earlier = number.checked_sub(1).filter(|earlier| runs.get(earlier).is_some_and(fits));
        let mut run = earlier.and_then(|earlier| runs.remove(&earlier)).unwrap_or_default();
        run.push(index);
        if runs.get(&number).is_none_or(|rival| rival.len() < run.len()) {
            runs.insert(number, run);
        }
    }
    let run = runs.into_values().max_by_key(Vec::len).unwrap_or_default();
    // A second book in the same file counts upwards too.
    let heads_passage = |&&index: &&usize| {
        let line = &lines[index];
        ways.just_before(index)
            && !starts.contains_key(&(index + 1))
            && headings::parse(&line.text).is_some_and(|heading| style_of(heading, line) == *usual)
    };
    let is_book = run.iter().filter(heads_passage).count() * 2 > run.len();
    if run.len() < FEWEST_PAGES || is_book { Vec::new() } else { run }
}
