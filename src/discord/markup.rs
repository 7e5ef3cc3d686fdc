//! Lines in Discord's Markdown. This is the one place where text is escaped for Discord.

use std::fmt::Write;

use crate::text::escape;
use crate::view::line::{Line, Span, die_glyph, gauge_glyphs};

/// A message's own text holds 2,000 characters, and a mention takes up to 24.
pub const MAX_MENTIONS: usize = 70;

pub fn line(line: &Line) -> String {
    let mut out = String::with_capacity(128);
    let mut mentions = 0;
    for span in line.spans() {
        match span {
            Span::Text(text) => out.push_str(&escape(text)),
            Span::Strong(text) => out.extend(["**", &escape(text), "**"]),
            Span::Emphasis(text) => out.extend(["*", &escape(text), "*"]),
            Span::Struck(text) => out.extend(["~~", &escape(text), "~~"]),
            // Nothing can be escaped inside a code span.
            Span::Code(text) => out.extend(["`", &text.replace('`', "'"), "`"]),
            Span::Prose(markdown) => out.push_str(markdown),
            Span::Die(face) => out.push(die_glyph(*face)),
            Span::Gauge(score) => out.push_str(gauge_glyphs(*score)),
            Span::Mention(_) if mentions == MAX_MENTIONS => out.truncate(out.trim_end().len()),
            Span::Mention(player) => {
                mentions += 1;
                let _ = write!(out, "<@{}>", player.0);
            }
            Span::Time(at) => {
                let _ = write!(out, "<t:{at}:R>");
            }
        }
    }
    out
}
