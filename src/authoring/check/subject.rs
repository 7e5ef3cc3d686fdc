//! The book that is being checked.

use rustc_hash::FxHashSet;

use crate::adventure::{Adventure, Finding, PassageId, Span};

/// A book, and what the parser could not read of it.
pub struct Subject<'a> {
    pub book: &'a Adventure,
    /// The passages that hold an error other than a broken link. They may have been meant to do anything.
    pub garbled: FxHashSet<PassageId>,
    /// The directives at fault.
    pub unread: Vec<&'a str>,
}

impl<'a> Subject<'a> {
    pub fn new(book: &'a Adventure, source: &'a str, findings: &[Finding]) -> Self {
        let mut subject = Self { book, garbled: FxHashSet::default(), unread: Vec::new() };
        let links: FxHashSet<&Span> =
            book.passages.iter().flat_map(|passage| &passage.choices).map(|choice| &choice.at).collect();
        for Finding { at, .. } in findings.iter().filter(|it| it.is_error() && !links.contains(&it.at)) {
            let after = book.passages.partition_point(|passage| passage.at.start <= at.start);
            if after > 0 && !at.is_empty() {
                subject.garbled.insert(PassageId::at(after - 1));
            }
            subject.unread.extend(source.get(at.clone()).filter(|text| text.starts_with('`')));
        }
        subject
    }

    pub fn is_garbled(&self, id: PassageId) -> bool {
        self.garbled.contains(&id)
    }
}
