//! What a section asks of its reader.

use super::foes::Foe;

/// A test, or a fight with its foes.
pub struct Challenge {
    pub directives: Vec<String>,
    /// One for each of the passage's branches.
    pub outcomes: Vec<String>,
    pub foes: Option<Vec<Foe>>,
}
