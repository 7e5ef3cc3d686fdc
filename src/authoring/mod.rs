//! Tools for those who write or convert books.

pub mod check;
pub mod folder;
pub mod import;
pub mod map;
pub mod pictures;
pub mod playtest;
