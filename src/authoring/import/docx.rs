//! The text of a Word document: a blank line after each paragraph, and a line for each table row.

use std::io::{Cursor, Read};

use quick_xml::events::BytesStart;
use zip::ZipArchive;
use zip::result::ZipError;

use super::docx_lists::{ListPlace, Lists};
use super::xml::{Node, attribute, walk};
use super::{Concern, ImportError, MAX_UNPACKED_BYTES, Report};

pub fn text(bytes: &[u8], report: &mut Report) -> Result<String, ImportError> {
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ImportError::DamagedWord)?;
    let mut package = Package { archive, allowance: MAX_UNPACKED_BYTES as u64 };
    // Word on the web gives the main part the second name.
    let document = match package.part("word/document.xml")? {
        Some(document) => document,
        None => package.part("word/document2.xml")?.ok_or(ImportError::Archive)?,
    };
    let numbering = package.part("word/numbering.xml")?.unwrap_or_default();
    let styles = package.part("word/styles.xml")?.unwrap_or_default();
    let mut body = Body { lists: Lists::read(&numbering, &styles)?, ..Body::default() };
    walk(&document, |node| body.visit(node))?;
    if body.pictures > 0 {
        report.note(None, Concern::Pictures(body.pictures));
    }
    if body.has_notes {
        report.note(None, Concern::Footnotes);
    }
    Ok(body.text)
}

struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked.
    allowance: u64,
}

impl Package<'_> {
    fn part(&mut self, name: &str) -> Result<Option<String>, ImportError> {
        let file = match self.archive.by_name(name) {
            Ok(file) => file,
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(_) => return Err(ImportError::DamagedWord),
        };
        if file.size() > self.allowance {
            return Err(ImportError::UnpackedTooLarge);
        }
        // The declared size may be false, so the reading is limited too.
        let mut bytes = Vec::new();
        file.take(self.allowance + 1).read_to_end(&mut bytes).map_err(|_| ImportError::DamagedWord)?;
        self.allowance =
            self.allowance.checked_sub(bytes.len() as u64).ok_or(ImportError::UnpackedTooLarge)?;
        // The format allows only UTF-8, and UTF-16 with a byte-order mark.
        Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }
}

/// Elements that hold an earlier revision, or a second copy of their neighbour.
const SUPERSEDED: [&str; 4] = ["del", "moveFrom", "pPrChange", "Fallback"];

#[derive(Default)]
struct Body {
    text: String,
    lists: Lists,
    place: ListPlace,
    superseded_depth: usize,
    in_text: bool,
    /// What ends the last paragraph. A cell's last paragraph is followed by a tab instead.
    pending: &'static str,
    pictures: usize,
    has_notes: bool,
}

impl Body {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open(name, _) if SUPERSEDED.contains(&name) => self.superseded_depth += 1,
            Node::Close(name) if SUPERSEDED.contains(&name) => self.superseded_depth -= 1,
            _ if self.superseded_depth > 0 => {}
            Node::Open(name, tag) => self.open(name, tag),
            Node::Close(name) => self.close(name),
            Node::Text(text) if self.in_text => self.push(text),
            Node::Text(_) => {}
        }
    }

    fn open(&mut self, name: &str, tag: &BytesStart) {
        match name {
            "t" => self.in_text = true,
            // A tab with a position defines a tab stop, and is not text.
            "tab" if attribute(tag, "pos").is_none() => self.push("\t"),
            "br" | "cr" => self.push("\n"),
            "noBreakHyphen" => self.push("-"),
            "blip" | "imagedata" => self.pictures += 1,
            "footnoteReference" | "endnoteReference" => self.has_notes = true,
            _ => self.place.read(name, tag),
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "t" => self.in_text = false,
            "pPr" => {
                let marker = self.lists.next_marker(std::mem::take(&mut self.place));
                self.push(&marker);
            }
            "p" | "tr" => self.pending = "\n\n",
            "tc" => self.pending = "\t",
            _ => {}
        }
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(std::mem::take(&mut self.pending));
        self.text.push_str(text);
    }
}
