//! A fault in a book, and where it is.

use std::ops::Range;

/// Bytes of the book's text.
pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub at: Span,
    pub message: String,
    /// What the author could do about it.
    pub repair: String,
}

impl Finding {
    pub fn error(at: &Span, message: impl Into<String>, repair: impl Into<String>) -> Self {
        Self { severity: Severity::Error, at: at.clone(), message: message.into(), repair: repair.into() }
    }

    pub fn warning(at: &Span, message: impl Into<String>, repair: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(at, message, repair) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
