//! A fault in a book, and where it is.

use std::ops::Range;

use super::limits::MAX_FINDINGS;
use crate::text::thousands;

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

/// Puts findings in the order of the text. Of too many, errors are kept first, and the last says so.
pub fn sort_findings(findings: &mut Vec<Finding>) {
    if findings.len() > MAX_FINDINGS {
        findings.sort_by_key(|finding| (finding.severity, finding.at.start));
        findings.truncate(MAX_FINDINGS);
        let last = &mut findings[MAX_FINDINGS - 1];
        last.message = format!("there are more faults than the {} listed", thousands(MAX_FINDINGS as i64));
        last.repair = "repair these, and check again".to_owned();
    }
    findings.sort_by_key(|finding| finding.at.start);
}
