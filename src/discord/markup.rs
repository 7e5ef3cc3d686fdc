//! Lines in Discord's Markdown. This is the one place where text is escaped for Discord.

use std::borrow::Cow;
use std::fmt::Write;

use super::emojis::Emojis;
use crate::text::escape;
use crate::view::line::{Line, Size, Span, die_glyph, gauge_glyphs};

/// A message's own text holds 2,000 characters, and a mention takes up to 24.
pub const MAX_MENTIONS: usize = 70;

/// What dice and gauges are drawn with.
#[derive(Clone, Copy)]
pub enum Ink<'a> {
    Emojis(&'a Emojis),
    Unicode,
    /// The plain setting: no pictures of any kind.
    Words,
}

impl Ink<'_> {
    pub fn text(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Emojis(_) | Self::Unicode => escaped(text),
            Self::Words => escape(&without_pictures(text)).into(),
        }
    }
}

/// Most text has nothing in it to escape, and is not copied.
fn escaped(text: &str) -> Cow<'_, str> {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b" ,/=".contains(&byte);
    if text.bytes().all(is_safe) { text.into() } else { escape(text).into() }
}

/// Every emoji of ours has its meaning in words beside it, so nothing is lost.
fn without_pictures(text: &str) -> String {
    let is_picture = |c| matches!(c, '\u{2300}'..='\u{23ff}' | '▶' | '\u{2600}'..='\u{27bf}' | '\u{fe0f}' | '\u{1f000}'..='\u{1faff}');
    let mut kept = String::with_capacity(text.len());
    let mut after_picture = false;
    for c in text.chars() {
        if !(is_picture(c) || (after_picture && c == ' ')) {
            kept.push(c);
        }
        after_picture = is_picture(c);
    }
    kept
}

/// A line of an embed's description, which is the only part that has sizes of text.
pub fn sized(line: &Line, ink: Ink) -> String {
    let mark = match line.size {
        Size::Small => "-# ",
        Size::Normal => "",
        Size::Large => "## ",
    };
    write(mark, line, ink)
}

pub fn line(line: &Line, ink: Ink) -> String {
    write("", line, ink)
}

fn write(start: &str, line: &Line, ink: Ink) -> String {
    let mut out = String::with_capacity(160);
    out.push_str(start);
    let mut mentions = 0;
    for span in line.spans() {
        match span {
            Span::Text(text) => out.push_str(&ink.text(text)),
            Span::Strong(text) => out.extend(["**", &escaped(text), "**"]),
            Span::Emphasis(text) => out.extend(["*", &escape(text), "*"]),
            Span::Struck(text) => out.extend(["~~", &escape(text), "~~"]),
            // Nothing can be escaped inside a code span.
            Span::Code(text) => out.extend(["`", &text.replace('`', "'"), "`"]),
            Span::Prose(markdown) => out.push_str(markdown),
            Span::Die(face, team) => match ink {
                Ink::Emojis(emojis) => out.push_str(emojis.die(*face, *team)),
                Ink::Unicode => out.push(die_glyph(*face)),
                Ink::Words => out.extend(["(", &face.to_string(), ")"]),
            },
            Span::Gauge(score, team) => match ink {
                Ink::Emojis(emojis) => out.extend(emojis.gauge(*score, *team)),
                Ink::Unicode => out.push_str(gauge_glyphs(*score, *team)),
                // Its numbers are beside it.
                Ink::Words => out.truncate(out.trim_end().len()),
            },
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
    if out.starts_with(' ') {
        out.remove(0);
    }
    out
}
