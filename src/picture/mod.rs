//! Pictures, in the forms that Discord can show.

mod raster;

pub use raster::{SvgError, rasterise};
