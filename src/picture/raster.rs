//! SVG to PNG. This takes tens of milliseconds or more, so it is no work for the async thread.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

pub type SvgError = resvg::usvg::Error;

/// A PNG of the drawing, scaled so that its longer side is `pixels` long.
///
/// Text is not drawn, and no file or address that the drawing refers to is opened.
pub fn rasterise(svg: &str, pixels: u32) -> Result<Vec<u8>, SvgError> {
    // The library's own resolver would read files from the disk.
    let no_images = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers { image_href: no_images })?;
    let size = tree.size();
    let scale = pixels as f32 / size.width().max(size.height());
    let width = (size.width() * scale).round() as u32;
    let height = (size.height() * scale).round() as u32;
    let mut pixmap = Pixmap::new(width, height).ok_or(SvgError::InvalidSize)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap.encode_png().expect("writing to memory cannot fail"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(body: &str) -> Pixmap {
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">{body}</svg>"#);
        Pixmap::decode_png(&rasterise(&svg, 40).unwrap()).unwrap()
    }

    #[test]
    fn a_drawing_is_scaled_to_fit_and_keeps_its_shape() {
        let pixmap = drawn(r#"<rect width="10" height="10" fill="red"/>"#);
        assert_eq!((pixmap.width(), pixmap.height()), (40, 20));
        assert_eq!(pixmap.pixel(19, 19).unwrap().red(), 255);
        assert_eq!(pixmap.pixel(20, 19).unwrap().alpha(), 0);
    }

    #[test]
    fn a_file_that_a_drawing_refers_to_is_not_drawn() {
        let folder = tempfile::tempdir().unwrap();
        let other = folder.path().join("other.svg");
        let black =
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9H0z"/></svg>"#;
        std::fs::write(&other, black).unwrap();
        let pixmap = drawn(&format!(r#"<image href="{}" width="20" height="10"/>"#, other.display()));
        assert!(pixmap.pixels().iter().all(|pixel| pixel.alpha() == 0));
    }
}
