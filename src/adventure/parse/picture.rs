//! A Markdown image, read as one of the book's pictures.

use std::path::Path;

use percent_encoding::percent_decode_str;

use super::blocks::{Image, Inline};
use super::builder::Builder;
use crate::adventure::Picture;
use crate::picture::limits::MAX_ALT_CHARS;
use crate::text;

const MAX_PATH_CHARS: usize = 200;
const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];

/// A link as a path with `/` between its parts, if it stays within the book's folder.
fn path(link: &str) -> Option<String> {
    let link = percent_decode_str(link).decode_utf8_lossy();
    let parts: Vec<&str> = link.split(['/', '\\']).filter(|&part| part != ".").collect();
    let is_plain =
        |part: &&str| !part.is_empty() && *part != ".." && !part.contains(|c| c == ':' || text::is_hidden(c));
    (parts.iter().all(is_plain) && link.chars().count() <= MAX_PATH_CHARS).then(|| parts.join("/"))
}

fn has_known_extension(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

impl Builder {
    /// The pictures of a paragraph.
    pub(super) fn pictures(&mut self, inline: &Inline) -> Vec<Picture> {
        inline.images.iter().map(|image| self.picture(image)).collect()
    }

    fn picture(&mut self, Image { link, alt, at }: &Image) -> Picture {
        let alt = text::tidy(alt);
        if alt.chars().count() > MAX_ALT_CHARS {
            let repair = format!("keep it within {} characters", text::thousands(MAX_ALT_CHARS as i64));
            self.error(at, "this alt text is too long", repair);
        }
        let path = path(link).filter(|path| has_known_extension(path));
        if path.is_none() {
            let (message, repair) = if link.contains("://") || link.starts_with("data:") {
                (
                    "a picture is never fetched from an address",
                    "save it beside the book, and link to the file",
                )
            } else if has_known_extension(link) {
                ("a picture must be in the book's folder", "move it there, and write its path from the book")
            } else {
                ("a picture must be a .png, .jpg, .webp or .svg file", "save it as one of those")
            };
            self.warn(at, format!("{message}, so only its alt text is shown"), repair);
        }
        Picture { path: path.map(Into::into), alt: text::clip(&alt, MAX_ALT_CHARS), at: at.clone() }
    }
}
