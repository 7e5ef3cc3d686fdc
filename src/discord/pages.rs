//! Long prose, split over several messages.

use crate::text;

const PAGE: usize = 4000;
/// The last page shares its embed with the dice and the choices.
const LAST_PAGE: usize = 2400;

/// At least one page. Breaks fall between paragraphs, or else lines, sentences or words.
pub fn split(mut prose: &str) -> Vec<&str> {
    let mut pages = Vec::new();
    while prose.len() > LAST_PAGE && text::width(prose) > LAST_PAGE {
        // Bytes are never fewer than the units that Discord counts.
        let most = PAGE.min(prose.len() - LAST_PAGE / 4);
        let head = &prose[..prose.floor_char_boundary(most)];
        let good_break = |mark: &str| head.rfind(mark).map(|at| at + mark.len()).filter(|&at| at > most / 2);
        let unescaped = || head.trim_end_matches('\\').len().max(most / 2);
        let end = ["\n\n", "\n", ". ", " "].into_iter().find_map(good_break).unwrap_or_else(unescaped);
        let (page, rest) = prose.split_at(prose.floor_char_boundary(end));
        pages.extend(Some(page.trim()).filter(|page| !page.is_empty()));
        prose = rest;
    }
    pages.push(prose.trim());
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_arrives_on_a_page_that_fits() {
        for prose in ["A sentence of some length. ".repeat(1000), "🎲".repeat(9000), "word\n\n".repeat(401)]
        {
            let pages = split(&prose);
            assert!(pages.iter().all(|page| (1..=PAGE).contains(&text::width(page))));
            assert!(text::width(pages.last().unwrap()) <= LAST_PAGE);
            let ink = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(ink(&pages.concat()), ink(&prose));
        }
    }
}
