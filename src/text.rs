//! What people type and save, made comparable and safe to show.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// A short piece of text that is cheap to copy: the name of a hero, foe, item or place.
pub type Name = smol_str::SmolStr;

/// Turns a saved file into text with `\n` line ends, whatever its encoding.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Letters and digits only, without case or accents. A book's names are compared so, and stored books rely on it.
pub fn fold(text: &str) -> String {
    folded(text).collect()
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The words, numbers and signs of a name, without its case, accents or punctuation.
pub fn words(name: &str) -> Vec<String> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        let number = r"(?:[-+] ?)?[0-9]+(?:,[0-9]{3}\b)*(?:[./][0-9]+)*";
        Regex::new(&format!(r"{number}|[\pL\pM\pN--0-9]+|- *$|[\pS#%&*@]")).expect("a valid pattern")
    });
    let plain = unadorned(name);
    WORD.find_iter(&plain).map(|word| word.as_str().replace([' ', ','], "")).collect()
}

/// Text in lower case and ordinary characters, without accents or apostrophes.
pub fn unadorned(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    // An accent that is typed for an apostrophe would otherwise become a space.
    for c in tidy(text).replace('´', "").nfkd().flat_map(char::to_lowercase) {
        match c {
            '\u{300}'..='\u{36f}' | '\u{fe0e}' | '\u{fe0f}' | '\'' | '‘' | '’' | 'ʼ' | '`' => {}
            '‐'..='―' | '−' => plain.push('-'),
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ς' => plain.push('σ'),
            _ => plain.push(c),
        }
    }
    plain
}

/// The form in which names are compared. Signs and digits count; case, spacing, accents and punctuation do not.
pub fn key(name: &str) -> String {
    words(name).concat()
}

/// Whether two spellings are of one name.
pub fn same(a: &str, b: &str) -> bool {
    if a == b {
        return true;
    }
    // Most names differ at once, and the rules compare them often.
    let initial =
        |name: &str| name.bytes().next().filter(u8::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
    if initial(a).zip(initial(b)).is_some_and(|(a, b)| a != b) {
        return false;
    }
    // A name made only of punctuation has no key, and must not equal every other such name.
    let key_of_a = key(a);
    !key_of_a.is_empty() && key_of_a == key(b)
}

/// Turns the wide letters, digits and signs of an East Asian keyboard into the usual ones.
pub fn narrow(text: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => c.nfkd().next().unwrap_or(c),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

/// How many slips of the keyboard turn `typed` into `name`, if they are few enough to be likely.
pub fn slips(typed: &str, name: &str) -> Option<usize> {
    const LONGEST: usize = 200;
    let length = typed.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    if length > LONGEST || length.abs_diff(name.chars().count()) > allowed {
        return None;
    }
    let distance = strsim::osa_distance(typed, name);
    if distance <= allowed { Some(distance) } else { None }
}

/// Characters that act on a terminal, reorder their neighbours or cannot be seen.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
        || matches!(
            c,
            '\u{ad}'
                | '\u{61c}'
                | '\u{115f}'
                | '\u{1160}'
                | '\u{180e}'
                | '\u{2800}'
                | '\u{3164}'
                | '\u{ffa0}'
        )
}

/// Text that is safe to send to a terminal, with its lines kept.
pub fn printable(text: &str) -> String {
    text.chars().filter(|&c| c == '\n' || c == '\t' || !is_hidden(c)).collect()
}

/// Whether anything of the text can be seen. Joiners and accents show only on other characters.
pub fn is_visible(text: &str) -> bool {
    static VISIBLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[^\p{Default_Ignorable_Code_Point}\pC\pM\s\x{2800}\x{1d159}]").expect("a valid pattern")
    });
    text.contains(|c: char| c.is_ascii_graphic()) || VISIBLE.is_match(text)
}

/// One line of visible text with single spaces.
pub fn tidy(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| c.is_whitespace() || !is_hidden(c)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Makes text show as typed when it is read as Markdown, by Discord or by anything else.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let special = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '[' | ']' | '<' | '>' | '@' | '#' => true,
            '-' | '+' => at == 0,
            '.' | ')' => at > 0 && at == digits && (rest.is_empty() || rest.starts_with(' ')),
            ':' => rest.starts_with("//"),
            '&' => rest.starts_with(|next: char| next.is_ascii_alphabetic()),
            _ => false,
        };
        if special {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Markdown without its marks, for where they would show.
pub fn plain(markdown: &str) -> String {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
    let mut plain = String::with_capacity(markdown.len());
    for event in Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                plain.push_str(&text)
            }
            Event::Start(Tag::Item) => plain.push_str("• "),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Item | TagEnd::List(_)) => {
                plain.push('\n')
            }
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => plain.push_str("\n\n"),
            _ => {}
        }
    }
    plain.truncate(plain.trim_end().len());
    plain
}

/// Length as Discord may count it: in UTF-16 units, which is never less than in characters.
pub fn width(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// Shortens text to a [`width`], marking the cut.
pub fn clip(text: &str, most: usize) -> String {
    if text.len() <= most || width(text) <= most {
        return text.to_owned();
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.len_utf16();
        used <= most
    });
    kept.chain(['…']).collect()
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(&clip(typed, 80));
    let allowed = (typed.chars().count() / 3).clamp(1, 4);
    known
        .into_iter()
        .map(|name| (name, fold(&clip(name, 80))))
        .filter(|(_, folded)| folded.len().abs_diff(typed.len()) <= allowed)
        .map(|(name, folded)| (strsim::osa_distance(&typed, &folded), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// A number with its thousands marked, as in `5,000`.
pub fn thousands(number: impl Into<i64>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut marked = String::from(if number < 0 { "-" } else { "" });
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            marked.push(',');
        }
        marked.push(digit);
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_whatever_their_case_accents_or_spacing() {
        assert!(same("Café  Pass", "cafe-pass"));
        assert!(
            same("Ｒｉｎｇ\u{a0}－１", "ring - 1")
                && same("Søren’s “Key”.", "sorens key")
                && same("1,000", "1000")
        );
        for (a, b) in [
            ("🎲", "***"),
            ("Ring +1", "Ring -1"),
            ("Ring +1", "Ring 1"),
            ("A-", "A"),
            ("1.5", "15"),
            ("が", "か"),
        ] {
            assert!(!same(a, b), "{a} is not {b}");
        }
    }

    #[test]
    fn markup_and_mentions_are_escaped() {
        assert_eq!(escape("**[x](http://y)"), r"\*\*\[x\](http\://y)");
        assert_eq!(escape("<@&1> @everyone"), r"\<\@&1\> \@everyone");
        assert_eq!(escape("1. Go"), r"1\. Go");
        assert_eq!(escape("12."), r"12\.");
    }

    #[test]
    fn terminal_escapes_and_overrides_are_dropped() {
        assert_eq!(tidy(" a\u{1b}[2J\n\u{202e}b "), "a[2J b");
    }

    #[test]
    fn clipping_counts_as_discord_does() {
        assert_eq!(clip("🎲🎲🎲", 5), "🎲🎲…");
        assert_eq!(clip("abc", 3), "abc");
    }

    #[test]
    fn saved_files_decode_in_any_common_encoding() {
        assert_eq!(decode(b"\xef\xbb\xbfcaf\xc3\xa9"), "café");
        assert_eq!(decode(b"\xff\xfec\0a\0f\0\xe9\0"), "café");
        assert_eq!(decode(b"She pours a caf\xe9 cr\xe8me."), "She pours a café crème.");
    }

    #[test]
    fn thousands_are_marked() {
        assert_eq!([thousands(999), thousands(5000), thousands(-1234567)], ["999", "5,000", "-1,234,567"]);
    }
}
