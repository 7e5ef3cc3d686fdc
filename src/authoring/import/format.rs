//! Tells from a file's content what kind of file it is.

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::wording::patterns;
use super::{ImportError, links, markdown};
use crate::text::tidy;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Refuses the formats that books are often kept in, but that cannot be read.
pub fn refuse_by_signature(bytes: &[u8]) -> Result<(), ImportError> {
    const SIGNATURES: [(usize, &[u8], ImportError); 14] = [
        (0, b"%PDF-", ImportError::Pdf),
        (0, b"\x89PNG", ImportError::Image),
        (0, b"\xFF\xD8\xFF", ImportError::Image),
        (0, b"GIF87a", ImportError::Image),
        (0, b"GIF89a", ImportError::Image),
        (0, b"II*\0", ImportError::Image),
        (0, b"MM\0*", ImportError::Image),
        (8, b"WEBPVP8", ImportError::Image),
        (4, b"ftypheic", ImportError::Image),
        (0, b"\xD0\xCF\x11\xE0", ImportError::OldWord),
        (0, b"{\\rtf", ImportError::RichText),
        (0, b"\x1F\x8B", ImportError::Archive),
        (0, b"Rar!\x1A", ImportError::Archive),
        (0, b"7z\xBC\xAF", ImportError::Archive),
    ];
    let found = SIGNATURES
        .into_iter()
        .find(|(offset, signature, _)| bytes.get(*offset..).is_some_and(|rest| rest.starts_with(signature)));
    found.map_or(Ok(()), |(.., error)| Err(error))
}

patterns! {
    WEB_PAGE = r"^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b";
    NUMBER_MARKUP = r"(?m)^ {0,3}#{1,6}[ \t][^0-9\n]{0,12}\d|\*\*§? ?\d+\.?\*\*|\]\(#";
    MARKDOWN_NAME = r"\.(?:md|markdown)$";
    END_DIRECTIVE = r"^\s*end(?:\s+[a-z]+)?\s*$";
}

/// Refuses decoded text that is no book at all.
pub fn refuse_by_text(text: &str) -> Result<(), ImportError> {
    let is_noise = |c: &char| (c.is_control() && !c.is_whitespace()) || *c == char::REPLACEMENT_CHARACTER;
    if text.trim().is_empty() {
        Err(ImportError::Empty)
    } else if text.chars().filter(is_noise).count() * 20 > text.len() {
        Err(ImportError::Binary)
    } else if WEB_PAGE.is_match(text) {
        Err(ImportError::WebPage)
    } else {
        Ok(())
    }
}

/// Text with page breaks came out of a PDF, whatever its name.
pub fn is_markdown(text: &str, file_name: &str) -> bool {
    NUMBER_MARKUP.find_iter(text).nth(1).is_some()
        || (MARKDOWN_NAME.is_match(file_name) && !text.contains('\u{c}'))
}

/// Whether the text is meant as an adventure in our own format, sound or not.
///
/// Numbered headings do not decide it. An adventure leads on by lists of links and has directives,
/// while a numbered book says "turn to" in its prose.
pub fn is_native(text: &str) -> bool {
    let (mut choices, mut numbered_choices, mut spans, mut ends, mut item_depth) = (0, 0, 0, 0, 0);
    let (mut in_passages, mut in_choice) = (false, false);
    let mut prose = String::new();
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => in_passages = true,
            Event::Start(Tag::Item) => item_depth += 1,
            Event::End(TagEnd::Item) => item_depth -= 1,
            Event::Start(Tag::Link { dest_url, .. }) if item_depth > 0 => {
                choices += 1;
                numbered_choices += usize::from(markdown::NUMBERED_ANCHOR.is_match(&dest_url));
                in_choice = true;
            }
            Event::End(TagEnd::Link) => in_choice = false,
            Event::Code(span) if !in_passages && span.trim().eq_ignore_ascii_case("manual") => return true,
            Event::Code(span) => {
                spans += 1;
                ends += usize::from(END_DIRECTIVE.is_match(&span));
            }
            Event::Text(text) if !in_choice => prose.push_str(&text),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => prose.push(' '),
            _ => {}
        }
    }
    let worded_links = links::find(&tidy(&prose)).iter().filter(|link| link.has_verb).count();
    let leads_by_choices = choices * 2 + ends > worded_links;
    leads_by_choices && (spans > 0 || numbered_choices * 2 < choices)
}
