//! Why a file cannot be read, and what its owner can do about it.

use super::MAX_UNPACKED_BYTES;
use crate::adventure::limits;
use crate::text::thousands;

/// A file that is neither an adventure nor a numbered book that can be converted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("The file is empty. Save the book's text in it and try again.")]
    Empty,
    #[error("The file is a PDF. Export its text as .txt (`pdftotext -layout` does it well) and use that.")]
    Pdf,
    #[error("The file is an image. Use text recognition (OCR) to get the book as .txt, and use that.")]
    Image,
    #[error(
        "The file is an old Word document (.doc), or one with a password. \
         Save it as .docx or .txt, with no password, and use that."
    )]
    OldWord,
    #[error("The file is in Rich Text Format (RTF). Save it as .docx or .txt and use that.")]
    RichText,
    #[error("The file is a web page (HTML). Save it as .txt and use that.")]
    WebPage,
    #[error(
        "The file is an archive (such as .zip, .odt or .epub) with no Word document's text in it. \
         Save the book as .docx or .txt and use that."
    )]
    Archive,
    #[error("The file is not text. Save the book as .txt, .docx or Markdown and use that.")]
    Binary,
    #[error("The Word document is damaged. Open it, save it again as .docx or .txt, and use that.")]
    DamagedWord,
    #[error(
        "No numbered paragraphs were found. Start each one with its number, best on a line of its own; \
         or write an adventure, with a `## heading` for each passage and a list of links for its choices."
    )]
    NoPassages,
    #[error(
        "The paragraphs are numbered, but none leads to another. \
         Write each way on in English, with digits, as in \"turn to 12\"."
    )]
    NoLinks,
    #[error(
        "The file is larger than the limit of {} MiB. Remove its pictures, or split the book.",
        limits::MAX_FILE_BYTES >> 20
    )]
    FileTooLarge,
    #[error(
        "The Word document unpacks to more than the limit of {} MiB. Save it as .txt and use that.",
        MAX_UNPACKED_BYTES >> 20
    )]
    UnpackedTooLarge,
    #[error("The book's text comes to more than the limit of {} MiB. Split the book.", limits::MAX_FILE_BYTES >> 20)]
    BookTooLarge,
    #[error(
        "The book has more than the limit of {} lines and marks of Markdown. Split the book.",
        thousands(limits::MAX_MARKS as i64)
    )]
    TooManyMarks,
    #[error(
        "The book has more than the limit of {} passages. Split the book.",
        thousands(limits::MAX_PASSAGES as i64)
    )]
    TooManyPassages,
    #[error(
        "Passage {0} is longer than the limit of {most} characters. \
         Split it, and check that the passages after it have their numbers.",
        most = thousands(limits::MAX_PASSAGE_CHARS as i64)
    )]
    PassageTooLong(u32),
    #[error("The text before the first passage is longer than the limit of {} characters. \
         Shorten it, or move the rules to another file.", thousands(limits::MAX_PASSAGE_CHARS as i64))]
    FrontMatterTooLong,
}
