//! The importer, from files to adventures.

mod books;
mod command;
mod files;
mod layouts;
mod properties;
mod support;
mod wordings;
