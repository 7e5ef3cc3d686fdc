//! Lines in a terminal's colours. Text is made printable here, so that the only escapes are ours.

use anstyle::{AnsiColor, Style};

use crate::text;
use crate::view::Tone;
use crate::view::line::{Line, Size, Span, Team, die_glyph, gauge_glyphs};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const TYPED: Style = AnsiColor::Cyan.on_default();

pub fn styled(words: &str, style: Style) -> String {
    format!("{style}{}{style:#}", text::printable(words))
}

pub fn title(words: &str, tone: Tone) -> String {
    let colour = match tone {
        Tone::Plain => PLAIN,
        Tone::Story => AnsiColor::Blue.on_default(),
        Tone::Danger => AnsiColor::Yellow.on_default(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
    };
    styled(&format!("══ {words} ══"), colour.bold())
}

pub fn line(line: &Line) -> String {
    let base = match line.size {
        Size::Small => FAINT,
        Size::Normal => PLAIN,
        Size::Large => STRONG,
    };
    let colour = |team: &Team| match team {
        Team::Heroes => AnsiColor::Green.on_default(),
        Team::Foes => AnsiColor::Red.on_default(),
    };
    let paint = |span: &Span| match span {
        Span::Text(words) => styled(words, base),
        Span::Strong(words) => styled(words, STRONG),
        Span::Emphasis(words) => styled(words, base.italic()),
        Span::Struck(words) => styled(words, base.strikethrough()),
        Span::Code(words) => styled(words, TYPED),
        Span::Prose(markdown) => styled(&text::plain(markdown), base),
        Span::Die(face, team) => styled(&die_glyph(*face).to_string(), colour(team)),
        Span::Gauge(score, team) => styled(gauge_glyphs(*score, *team), colour(team)),
        // A terminal has one player, who is never called or timed.
        Span::Mention(_) | Span::Time(_) => String::new(),
    };
    line.spans().iter().map(paint).collect()
}
