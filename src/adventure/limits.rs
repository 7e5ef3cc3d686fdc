//! How large a book may be. Each limit is far above any real book.

pub const MAX_FILE_BYTES: usize = 8 << 20;
pub const MAX_PASSAGES: usize = 20_000;
/// The text of one passage, or of the blurb, in characters.
pub const MAX_PASSAGE_CHARS: usize = 30_000;
pub const MAX_CHOICES: usize = 75;
/// A title, or the name of an item, flag or place, in characters.
pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_DIRECTIVE_CHARS: usize = 500;
/// Directives in one passage.
pub const MAX_DIRECTIVES: usize = 500;
