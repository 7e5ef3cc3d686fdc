//! A book drawn as SVG.
//!
//! One drawing of hundreds of passages is a tangle, and slow to lay out, so a long book is cut into
//! sheets. A link to another sheet, or back to a hub, is a line of text in its passage's box.

mod figure;
mod layout;
mod routes;
mod sheets;
mod svg;

use rayon::prelude::*;

use crate::adventure::Adventure;

/// The whole map, as one SVG document.
pub fn draw(book: &Adventure) -> String {
    let sheets = figure::sheets(book, &sheets::cut(book));
    let plans: Vec<_> = sheets.into_par_iter().map(layout::arrange).collect();
    svg::document(book, &plans)
}
