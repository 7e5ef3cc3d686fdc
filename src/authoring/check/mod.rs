//! Finds the faults in a book's structure, in time proportional to its size.
//!
//! "Never" is claimed only by `reach`, which errs towards letting the party through. "Can" is claimed
//! only by `stranding`, which has a route to show for it. What lies between is left to playtests.

mod loops;
mod names;
mod outcomes;
mod quotes;
mod reach;
mod regions;
mod stranding;
mod subject;
mod together;
mod world;

use subject::Subject;

use crate::adventure::{Adventure, Finding, Severity, sort_findings};

/// Reads a book, and gives every fault in its writing and structure, in the order of the text.
pub fn check(source: &str) -> (Adventure, Vec<Finding>) {
    let (book, mut findings) = Adventure::read(source);
    let subject = Subject::new(&book, source, &findings);
    let mut found = names::check(&subject);
    outcomes::check(&subject, &mut found);
    quotes::check(source, &mut found);
    together::check(&subject, &mut found);
    let reach = reach::check(&subject, &mut found);
    loops::check(&subject, &reach, &mut found);
    if book.settings.manual {
        found.iter_mut().for_each(|finding| finding.severity = Severity::Warning);
    } else {
        stranding::check(&subject, &mut found);
    }
    findings.append(&mut found);
    sort_findings(&mut findings);
    (book, findings)
}
