//! What people type: foes, sheets, dice and names.

mod answers;
mod foes;
mod names;
