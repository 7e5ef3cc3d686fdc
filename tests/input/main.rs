//! What people type: foes, sheets, dice and names.

mod foes;
