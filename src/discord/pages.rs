//! Long prose, split over several messages.

use crate::text;

/// At least one page. Breaks fall between paragraphs, or else lines, sentences or words.
pub fn split(mut prose: &str, page_size: usize, last_size: usize) -> Vec<&str> {
    let mut pages = Vec::new();
    while prose.len() > last_size && text::width(prose) > last_size {
        // Bytes are never fewer than the units that Discord counts.
        let most = page_size.min(prose.len() - last_size / 4);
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

/// As many of the last lines as fit in `room`.
pub fn latest(lines: &[String], room: usize) -> String {
    const CUT: &str = "…\n";
    if room <= CUT.len() {
        return String::new();
    }
    let mut used = CUT.len();
    let fitting = lines.iter().rev().take_while(|line| {
        used += text::width(line) + 1;
        used <= room
    });
    let from = lines.len().saturating_sub(fitting.count().max(1));
    let cut = if from > 0 { CUT } else { "" };
    text::clip(&(cut.to_owned() + &lines[from..].join("\n")), room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_arrives_on_a_page_that_fits() {
        for prose in ["A sentence of some length. ".repeat(1000), "🎲".repeat(9000), "word\n\n".repeat(401)]
        {
            let pages = split(&prose, 4000, 2400);
            assert!(pages.iter().all(|page| (1..=4000).contains(&text::width(page))));
            assert!(text::width(pages.last().unwrap()) <= 2400);
            let ink = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(ink(&pages.concat()), ink(&prose));
        }
    }
}
