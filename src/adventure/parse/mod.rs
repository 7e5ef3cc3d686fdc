//! Builds an [`Adventure`] from Markdown, finding every fault in the writing in one pass.

mod blocks;
mod condition;
mod directive;
mod foes;
mod passage;
mod words;

use blocks::{Block, Inline};
use directive::{Directive, Setting};
use words::{Lexicon, Parsed, Slip};

use super::limits::{MAX_FILE_BYTES, MAX_NAME_CHARS, MAX_PASSAGE_CHARS, MAX_PASSAGES};
use super::{Adventure, Finding, Passage, PassageId, Span};
use crate::rules::sheet::{MAX_OWN_STATS, MAX_SCORE};
use crate::text;

#[derive(Default)]
struct Builder {
    lexicon: Lexicon,
    findings: Vec<Finding>,
}

pub fn read(source: &str) -> (Adventure, Vec<Finding>) {
    let mut builder = Builder::default();
    builder.build(source);
    builder.findings.sort_by_key(|finding| finding.at.start);
    (builder.lexicon.book, builder.findings)
}

/// The anchor that Markdown viewers give a heading.
fn anchor(heading: &str) -> String {
    heading
        .to_lowercase()
        .chars()
        .filter(|&c| c.is_alphanumeric() || "-_ ".contains(c))
        .collect::<String>()
        .replace(' ', "-")
}

/// A table that lists no foes is shown a row to a line.
fn table_as_text(rows: &[Vec<Inline>]) -> String {
    let line = |cells: &Vec<Inline>| cells.iter().map(|cell| &*cell.markdown).collect::<Vec<_>>().join(" · ");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

impl Builder {
    fn error(&mut self, at: &Span, message: impl Into<String>, repair: impl Into<String>) {
        self.findings.push(Finding::error(at, message, repair));
    }

    fn report<T>(&mut self, parsed: Parsed<T>, at: &Span) -> Option<T> {
        parsed.map_err(|Slip(message, repair)| self.error(at, message, repair)).ok()
    }

    fn misplaced(&mut self, directive: &Directive, at: &Span) {
        self.error(at, "this directive does nothing here", format!("it belongs {}", directive.home()));
    }

    fn directives(&mut self, inline: &Inline) -> Vec<(Directive, Span)> {
        let mut found = Vec::new();
        for (span, at) in &inline.spans {
            let parsed = directive::read(&mut self.lexicon, span, at);
            found.extend(self.report(parsed, at).map(|directive| (directive, at.clone())));
        }
        found
    }

    fn build(&mut self, source: &str) {
        let start = 0..0;
        if source.len() > MAX_FILE_BYTES {
            return self.error(
                &start,
                format!("the book is over {} MiB", MAX_FILE_BYTES >> 20),
                "split it in two",
            );
        } else if let Some(at) = source.find('\0') {
            return self.error(&(at..at + 1), "this is not a text file", "save it as plain text or Markdown");
        }
        let mut front = Vec::new();
        let mut bodies: Vec<(Inline, Vec<Block>)> = Vec::new();
        for block in blocks::read(source, &mut self.findings) {
            match (block, bodies.last_mut()) {
                (Block::Heading(heading), _) => bodies.push((heading, Vec::new())),
                (block, Some((_, body))) => body.push(block),
                (block, None) => front.push(block),
            }
        }
        if bodies.len() > MAX_PASSAGES {
            let message = format!("the book has over {} passages", text::thousands(MAX_PASSAGES as i64));
            return self.error(&bodies[MAX_PASSAGES].0.at, message, "split it in two");
        } else if bodies.is_empty() {
            self.error(&start, "the book has no passages", "begin each with a heading, as in `## Gate`");
        }
        self.front_matter(front);
        bodies.iter().for_each(|(heading, _)| self.declare(heading));
        for (index, passage) in self.lexicon.book.passages.iter().enumerate() {
            self.lexicon.book.anchors.entry(text::fold(&passage.title)).or_insert(PassageId(index as u32));
        }
        for (index, (_, body)) in bodies.into_iter().enumerate() {
            self.passage(index, body);
        }
    }

    fn heading_text(&mut self, heading: &Inline) -> text::Name {
        if heading.plain.is_empty() {
            self.error(&heading.at, "this heading is empty", "give it a name");
        }
        for (_, at) in &heading.spans {
            self.error(at, "a heading cannot hold a directive", "move it to the line below");
        }
        text::clip(&heading.plain, MAX_NAME_CHARS).into()
    }

    fn declare(&mut self, heading: &Inline) {
        let (title, anchor) = (self.heading_text(heading), anchor(&heading.plain));
        let book = &mut self.lexicon.book;
        let id = PassageId(book.passages.len() as u32);
        let first = *book.anchors.entry(anchor.clone()).or_insert(id);
        book.passages.push(Passage {
            title: title.clone(),
            anchor,
            at: heading.at.clone(),
            ..Passage::default()
        });
        if first != id {
            self.error(
                &heading.at,
                format!("there is already a passage `{title}`"),
                "give each its own heading",
            );
        }
    }

    fn front_matter(&mut self, blocks: Vec<Block>) {
        let mut titled = false;
        let mut blurb = Vec::new();
        for block in blocks {
            let inline = match block {
                Block::Title(heading) if !titled => {
                    titled = true;
                    self.lexicon.book.title = self.heading_text(&heading);
                    continue;
                }
                Block::Table(rows) => Inline { markdown: table_as_text(&rows), ..Inline::default() },
                Block::Item(item, marker) => {
                    Inline { markdown: format!("{marker} {}", item.markdown), ..item }
                }
                Block::Title(inline) | Block::Heading(inline) | Block::Text(inline) => inline,
            };
            for (directive, at) in self.directives(&inline) {
                match directive {
                    Directive::Setting(setting) => self.apply_setting(setting, &at),
                    other => self.misplaced(&other, &at),
                }
            }
            blurb.extend(Some(inline.markdown).filter(|text| !text.is_empty()));
        }
        self.lexicon.book.blurb = blurb.join("\n\n");
        self.limit_length(self.lexicon.book.blurb.chars().count(), &(0..0));
        if !titled {
            self.error(&(0..0), "the book has no title", "start the file with one, as in `# Dock Nine`");
        }
    }

    fn limit_length(&mut self, chars: usize, at: &Span) {
        if chars > MAX_PASSAGE_CHARS {
            let message =
                format!("this text is over {} characters", text::thousands(MAX_PASSAGE_CHARS as i64));
            self.error(at, message, "split it into passages");
        }
    }

    fn apply_setting(&mut self, setting: Setting, at: &Span) {
        if let Setting::Own(own) = &setting {
            if self.lexicon.find_stat(&[&own.name]).is_some() {
                return self.error(
                    at,
                    format!("`{}` is on the sheet already", own.name),
                    "choose another name",
                );
            } else if self.lexicon.book.settings.own.len() == MAX_OWN_STATS {
                return self.error(at, "too many scores and supplies", format!("keep it to {MAX_OWN_STATS}"));
            } else if own.capped && own.start.plus > MAX_SCORE {
                return self.error(
                    at,
                    "this score is too large",
                    format!("keep it to {MAX_SCORE}, or use `supply`"),
                );
            }
        }
        let settings = &mut self.lexicon.book.settings;
        match setting {
            Setting::Party(sizes) => settings.party = sizes,
            Setting::Minutes(minutes) => settings.minutes = Some(minutes),
            Setting::Manual => settings.manual = true,
            Setting::NoShip => settings.omitted.ship = true,
            Setting::NoKopecks => settings.omitted.kopecks = true,
            Setting::NoPills => settings.omitted.pills = true,
            Setting::NoRatings => settings.omitted.ratings = true,
            Setting::Own(own) => settings.own.push(own),
        }
    }
}
