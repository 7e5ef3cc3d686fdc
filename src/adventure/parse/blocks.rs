//! Markdown reduced to the few shapes that a book uses.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use crate::adventure::limits::MAX_FINDINGS;
use crate::adventure::{Finding, Span};
use crate::text;

#[derive(Debug)]
pub struct Image {
    pub link: String,
    pub alt: String,
    pub at: Span,
}

/// A run of text with its code spans taken out.
#[derive(Debug, Default)]
pub struct Inline {
    /// With emphasis kept and everything else escaped.
    pub markdown: String,
    /// With any alt text, which stands in for a picture where none can be shown.
    pub plain: String,
    pub images: Vec<Image>,
    pub spans: Vec<(String, Span)>,
    pub links: Vec<(String, Span)>,
    pub at: Span,
}

/// A link within the book, as opposed to one out of it, which is only text.
pub fn is_internal(link: &str) -> bool {
    link.starts_with('#') || !link.contains([':', '/', '.'])
}

fn add_space(text: &mut String) {
    if !text.is_empty() && !text.ends_with([' ', '\n']) {
        text.push(' ');
    }
}

impl Inline {
    /// The item with its bullet or number in front, as prose.
    pub fn marked(self, marker: &str) -> Self {
        Self { markdown: format!("{marker} {}", self.markdown), ..self }
    }

    pub fn leads_on(&self) -> bool {
        self.links.iter().any(|(link, _)| is_internal(link))
    }

    fn push_plain(&mut self, piece: &str) {
        for c in piece.chars() {
            if c.is_whitespace() {
                add_space(&mut self.plain);
            } else if !text::is_hidden(c) {
                self.plain.push(c);
            }
        }
    }

    fn push_text(&mut self, piece: &str) {
        self.push_plain(piece);
        if piece.starts_with(char::is_whitespace) {
            add_space(&mut self.markdown);
        }
        self.markdown.push_str(&text::escape(&text::tidy(piece)));
        if piece.ends_with(char::is_whitespace) {
            add_space(&mut self.markdown);
        }
    }

    fn has_no_words(&self) -> bool {
        self.markdown.is_empty() && self.plain.is_empty()
    }

    fn break_line(&mut self) {
        self.push_text(" ");
        self.markdown.truncate(self.markdown.trim_end().len());
        self.markdown.push('\n');
    }

    fn finish(mut self) -> Self {
        self.markdown = self.markdown.trim().to_owned();
        self.plain.truncate(self.plain.trim_end().len());
        self
    }
}

#[derive(Debug)]
pub enum Block {
    Title(Inline),
    Heading(Inline),
    /// Prose, with any quotation mark or bold already in its Markdown.
    Text(Inline),
    /// A list item and its bullet or number.
    Item(Inline, String),
    /// Rows of cells, the header first.
    Table(Vec<Vec<Inline>>),
}

/// A table that lists no foes is shown a row to a line.
pub fn table_as_text(rows: &[Vec<Inline>]) -> String {
    let line = |cells: &Vec<Inline>| cells.iter().map(|cell| &*cell.markdown).collect::<Vec<_>>().join(" · ");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// How much has been read.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub blocks: usize,
    pub directive_bytes: usize,
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    size: Size,
    inline: Inline,
    /// For each open list, the next item's number if it is numbered.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
    /// For each open list item, the place in `blocks` of the choice that it is, or is inside.
    choices: Vec<Option<usize>>,
    findings: Vec<Finding>,
    quotes: usize,
    table: Vec<Vec<Inline>>,
    in_comment: bool,
    in_code: bool,
    /// How many images are open. Alt text may itself hold one.
    image_depth: usize,
}

impl Reader {
    fn take(&mut self) -> Inline {
        std::mem::take(&mut self.inline).finish()
    }

    /// For a heading, a choice or a table's cell, which can show only words.
    fn reduce_images(&mut self, inline: &mut Inline) {
        for Image { at, .. } in std::mem::take(&mut inline.images) {
            let repair = "move it to a paragraph of its own";
            self.findings.push(Finding::warning(&at, "only the alt text of a picture is shown here", repair));
            inline.markdown.clear();
        }
        if inline.markdown.is_empty() {
            inline.markdown = text::escape(&inline.plain);
        }
    }

    fn flush(&mut self) {
        let mut inline = self.take();
        if inline.has_no_words() && inline.spans.is_empty() && inline.links.is_empty() {
            return;
        }
        self.size.blocks += 1;
        if let Some(&Some(choice)) = self.choices.last()
            && !inline.leads_on()
        {
            if inline.has_no_words()
                && let Block::Item(choice, _) = &mut self.blocks[choice]
            {
                return choice.spans.append(&mut inline.spans);
            }
            if let Some((_, at)) = inline.spans.first() {
                let repair = "move it to the choice's own line, or remove the indent";
                self.findings.push(Finding::error(
                    at,
                    "this may belong to the choice above or to the passage",
                    repair,
                ));
            }
        }
        if let Some(choice) = self.choices.last_mut()
            && self.marker.is_some()
            && inline.leads_on()
        {
            *choice = Some(self.blocks.len());
            self.reduce_images(&mut inline);
        }
        if self.quotes > 0 && self.marker.is_none() && !inline.markdown.is_empty() {
            inline.markdown = format!("> {}", inline.markdown.replace('\n', "\n> "));
        }
        self.blocks.push(match self.marker.take() {
            Some(marker) => Block::Item(inline, marker),
            None => Block::Text(inline),
        });
    }

    /// Keeps HTML as plain text, but for comments.
    fn html(&mut self, mut html: &str) {
        while !html.is_empty() {
            let split = html.split_once(if self.in_comment { "-->" } else { "<!--" });
            let (before, after) = split.unwrap_or((html, ""));
            if !self.in_comment {
                self.inline.push_text(before);
            }
            self.in_comment ^= split.is_some();
            html = after;
        }
    }

    /// Reads what is between an image's square brackets.
    fn alt_text(&mut self, event: &Event) {
        let image = self.inline.images.last_mut().expect("an image is open");
        let piece = match event {
            Event::Text(piece) | Event::Code(piece) => piece,
            Event::SoftBreak | Event::HardBreak => " ",
            Event::Start(Tag::Image { .. }) => return self.image_depth += 1,
            Event::End(TagEnd::Image) => {
                self.image_depth -= 1;
                if self.image_depth == 0 && text::tidy(&image.alt).is_empty() {
                    let repair = "say what it shows between the square brackets, for those who cannot see it";
                    self.findings.push(Finding::error(&image.at, "this picture has no alt text", repair));
                }
                return;
            }
            _ => return,
        };
        image.alt.push_str(piece);
        self.inline.push_plain(piece);
    }

    fn start(&mut self, tag: Tag, at: Span) {
        match tag {
            Tag::Emphasis => self.inline.markdown.push('*'),
            Tag::Strong => self.inline.markdown.push_str("**"),
            Tag::Link { dest_url, .. } => self.inline.links.push((dest_url.into_string(), at)),
            Tag::Image { dest_url, .. } => {
                self.size.blocks += 1;
                self.image_depth = 1;
                self.inline.images.push(Image { link: dest_url.into_string(), alt: String::new(), at });
            }
            Tag::TableHead | Tag::TableRow => self.table.push(Vec::new()),
            Tag::TableCell => self.inline.at = at,
            block => {
                self.flush();
                self.inline.at = at;
                match block {
                    Tag::List(first) => self.lists.push(first),
                    Tag::BlockQuote(_) => self.quotes += 1,
                    Tag::CodeBlock(_) => self.in_code = true,
                    Tag::Item => {
                        self.choices.push(self.choices.last().copied().flatten());
                        let number = self.lists.last_mut().and_then(Option::as_mut);
                        let number = number.map(|next| std::mem::replace(next, *next + 1));
                        self.marker =
                            Some(number.map_or_else(|| "•".to_owned(), |number| format!("{number}\\.")));
                    }
                    _ => {}
                }
            }
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis => self.inline.markdown.push('*'),
            TagEnd::Strong => self.inline.markdown.push_str("**"),
            TagEnd::Link | TagEnd::Image | TagEnd::TableHead | TagEnd::TableRow => {}
            TagEnd::Heading(level) => {
                self.size.blocks += 1;
                let mut inline = self.take();
                self.reduce_images(&mut inline);
                self.blocks.push(match level {
                    HeadingLevel::H1 => Block::Title(inline),
                    HeadingLevel::H2 => Block::Heading(inline),
                    _ => {
                        inline.markdown = format!("**{}**", text::escape(&inline.plain));
                        Block::Text(inline)
                    }
                });
            }
            TagEnd::TableCell => {
                self.size.blocks += 1;
                let mut cell = self.take();
                self.reduce_images(&mut cell);
                self.table.last_mut().expect("a cell is in a row").push(cell);
            }
            TagEnd::Table => self.blocks.push(Block::Table(std::mem::take(&mut self.table))),
            block => {
                self.flush();
                match block {
                    TagEnd::List(_) => drop(self.lists.pop()),
                    TagEnd::BlockQuote(_) => self.quotes -= 1,
                    TagEnd::CodeBlock => self.in_code = false,
                    TagEnd::Item => {
                        self.marker = None;
                        self.choices.pop();
                    }
                    _ => {}
                }
            }
        }
    }
}

/// Warns of what was meant as a link or a directive, and that Markdown takes for prose.
fn stray_markup(source: &str, at: &Span) -> Option<Finding> {
    let prose = &source[at.clone()];
    let find = |mark: &str| {
        let mut starts = prose.match_indices(mark).map(|(offset, _)| at.start + offset);
        starts.find(|&start| !source[..start].ends_with('\\')).map(|start| start..start + mark.len())
    };
    if let Some(at) = find("](#").or_else(|| find("] (#")) {
        let repair = "write `- [Label](#the-heading)`, with no indent, and no space before or inside the ( )";
        return Some(Finding::warning(&at, "this is not a link, so players will see it as it is", repair));
    }
    let repair = "close the directive, or write `\\` before a backtick that players should see";
    find("`").map(|at| Finding::warning(&at, "this backtick opens no directive", repair))
}

/// The length of the metadata that some editors put first. Anywhere else, `---` is only a rule.
fn metadata_length(source: &str) -> usize {
    if !source.starts_with("---") {
        return 0;
    }
    match Parser::new_ext(source, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), at)) => at.end,
        _ => 0,
    }
}

/// Stops at the first fault that `limit` finds in the size so far.
pub fn read(
    source: &str,
    findings: &mut Vec<Finding>,
    limit: impl Fn(Size, &Span) -> Result<(), Finding>,
) -> Result<(Vec<Block>, Size), Finding> {
    let mut reader = Reader::default();
    let skipped = metadata_length(source);
    let events = Parser::new_ext(&source[skipped..], Options::ENABLE_TABLES).into_offset_iter();
    for (event, at) in TextMergeWithOffset::new(events) {
        let at = at.start + skipped..at.end + skipped;
        limit(reader.size, &at)?;
        if matches!(event, Event::Text(_)) && findings.len() <= MAX_FINDINGS {
            findings.extend(stray_markup(source, &at));
        }
        match event {
            _ if reader.image_depth > 0 => reader.alt_text(&event),
            Event::Start(tag) => reader.start(tag, at),
            Event::End(tag) => reader.end(tag),
            Event::Text(lines) if reader.in_code => lines.lines().for_each(|line| {
                reader.inline.push_text(line);
                reader.inline.break_line();
            }),
            Event::Text(piece) => reader.inline.push_text(&piece),
            Event::Code(span) => {
                reader.size.directive_bytes += span.len();
                reader.inline.spans.push((span.into_string(), at));
            }
            Event::Html(html) | Event::InlineHtml(html) => reader.html(&html),
            Event::SoftBreak => reader.inline.push_text(" "),
            Event::HardBreak => reader.inline.break_line(),
            _ => {}
        }
    }
    findings.append(&mut reader.findings);
    Ok((reader.blocks, reader.size))
}
