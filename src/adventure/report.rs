//! Findings as plain text: where each is, the line at fault, and the repair.

use textwrap::core::display_width;

use super::Finding;
use crate::text;

/// How much of a line is shown before a fault, and from the fault on, in characters.
const BEFORE: usize = 40;
const FROM: usize = 70;
const MAX_MESSAGE_CHARS: usize = 800;

/// A place in the text. It only moves forward, so findings in order cost one pass between them.
#[derive(Default)]
struct Cursor {
    byte: usize,
    line: usize,
    column: usize,
}

impl Cursor {
    fn seek(&mut self, source: &str, byte: usize) {
        if byte < self.byte {
            *self = Self::default();
        }
        for c in source[self.byte..byte].chars() {
            self.column += 1;
            if c == '\n' {
                self.line += 1;
                self.column = 0;
            }
        }
        self.byte = byte;
    }
}

fn visible(piece: &str) -> String {
    text::printable(piece).replace(['\t', '\n'], " ")
}

/// The part of a line round a fault, and the carets to go under it.
fn excerpt(source: &str, cursor: &Cursor, end: usize) -> (String, String) {
    let (head, tail) = source.split_at(cursor.byte);
    let start =
        head.char_indices().rev().take(cursor.column.min(BEFORE)).last().map_or(head.len(), |(at, _)| at);
    let before = format!("{}{}", if cursor.column > BEFORE { "…" } else { "" }, visible(&head[start..]));
    let shown: usize = tail.chars().take_while(|&c| c != '\n').take(FROM).map(char::len_utf8).sum();
    let cut = if tail[shown..].starts_with(|c| c != '\n') { "…" } else { "" };
    let fault = &tail[..tail.floor_char_boundary(end.saturating_sub(cursor.byte).min(shown))];
    let carets = "^".repeat(display_width(&visible(fault)).max(1));
    (format!("{before}{}{cut}", visible(&tail[..shown])), " ".repeat(display_width(&before)) + &carets)
}

/// Each finding as `file:line:column: error: message`, with an excerpt and a repair under it.
pub fn render(file_name: &str, source: &str, findings: &[Finding]) -> String {
    let safe = |words: &str| visible(&text::clip(words, MAX_MESSAGE_CHARS));
    let file_name = safe(file_name);
    let mut cursor = Cursor::default();
    let blocks = findings.iter().map(|finding| {
        cursor.seek(source, source.floor_char_boundary(finding.at.start));
        let line = (cursor.line + 1).to_string();
        let column = cursor.column + 1;
        let severity = if finding.is_error() { "error" } else { "warning" };
        let message = safe(&finding.message);
        let repair = safe(&finding.repair);
        let (shown, carets) = excerpt(source, &cursor, finding.at.end);
        let margin = " ".repeat(line.len());
        format!(
            "{file_name}:{line}:{column}: {severity}: {message}\n {line} | {shown}\n {margin} | {carets}\n \
             {margin} = repair: {repair}\n"
        )
    });
    blocks.collect::<Vec<_>>().join("\n")
}

/// The count of findings, as in `2 errors, 1 warning`.
pub fn tally(findings: &[Finding]) -> String {
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    format!("{}, {}", count(errors, "error"), count(findings.len() - errors, "warning"))
}

/// A number with its noun, as in `4,000 passages`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", text::thousands(number as i64), if number == 1 { "" } else { "s" })
}
