//! What people type, with one grammar for each kind of thing.

pub mod dice;
pub mod foes;
pub mod sheet;
pub mod stat_line;
