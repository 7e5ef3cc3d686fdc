//! Our own drawings, compiled in.

/// Each SVG under `content/`, by its path from there, in order.
static DRAWINGS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/art.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Art(usize);

impl Art {
    /// As in `art/cards/scanner.svg`.
    pub fn find(path: &str) -> Option<Self> {
        DRAWINGS.binary_search_by_key(&path, |&(path, _)| path).ok().map(Self)
    }

    pub fn svg(self) -> &'static str {
        DRAWINGS[self.0].1
    }

    /// The drawing's `<title>`.
    pub fn alt(self) -> String {
        let title = self.svg().split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
        let title = title.map_or("", |(title, _)| title);
        quick_xml::escape::unescape(title).unwrap_or_default().into_owned()
    }
}

#[cfg(test)]
mod tests {
    use resvg::usvg::Tree;

    use super::*;

    #[test]
    fn every_drawing_is_sound_svg_with_alt_text_and_nothing_that_would_not_be_drawn() {
        assert!(DRAWINGS.len() > 70);
        for (path, svg) in DRAWINGS {
            let tree = Tree::from_str(svg, &Default::default(), &Default::default()).expect(path);
            assert!(tree.root().has_children(), "{path}");
            assert!(Art::find(path).unwrap().alt().len() > 10, "{path}");
            assert!(!svg.contains("<text") && !svg.contains("<image"), "{path}");
        }
    }
}
