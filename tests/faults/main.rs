//! The real binary under every kind of trouble.

mod fake;
#[path = "../support/mod.rs"]
mod support;
