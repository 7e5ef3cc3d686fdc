//! The case board, and the paragraphs that were for one hero's eyes only.

use super::line::{emphasis, prose, say};
use super::{Button, Message, Panel, Press, Row, Style, Ticket, Tone, View};
use crate::campaign::{Campaign, Clue, Excerpt};
use crate::rules::HeroId;

/// Past this many, a hero's own clues are picked from a menu.
const SHARE_BUTTONS: usize = 4;
/// How many private paragraphs the board keeps in view.
const WHISPERS_SHOWN: usize = 5;

/// The clues that this hero has yet to share, with their places on the board.
fn unshared(campaign: &Campaign, hero: HeroId) -> impl Iterator<Item = (u16, &Clue)> {
    (0..).zip(&campaign.game.story.clues).filter(move |(_, clue)| clue.private && clue.finder == hero)
}

/// A button that shares all that the hero has found, if there is anything.
pub fn share_button(campaign: &Campaign, hero: HeroId) -> Option<Button> {
    let label = match unshared(campaign, hero).count() {
        0 => return None,
        1 => "Share",
        _ => "Share all",
    };
    campaign.is_running().then(|| Button::new(label, Press::Share(None)).emoji("📌").styled(Style::Main))
}

fn place(view: View<'_>, text: Excerpt) -> &str {
    view.book.and_then(|book| book.passages.get(text.passage.index())).map_or("", |passage| &passage.title)
}

/// The board as this hero may see it.
pub fn board(view: View, reader: Option<HeroId>) -> Message {
    let campaign = view.campaign;
    let story = &campaign.game.story;
    let mut panel = Panel::titled("🔎 The case board").toned(Tone::Story);
    for clue in &story.clues {
        let finder = &campaign.game.party[clue.finder].name;
        if campaign.may_read(clue, reader) {
            let secret = if campaign.may_read(clue, None) { "" } else { " · not shared yet" };
            let source = emphasis(format!("{} · found by {finder}{secret}", place(view, clue.text)));
            panel.section(&clue.name, [prose(view.excerpt(clue.text)), source]);
            panel.pictures.extend(view.excerpt_pictures(clue.text));
        } else {
            panel.section("🔒 Not shared yet", [say![finder, " has found something."]]);
        }
    }
    if story.clues.is_empty() {
        panel.lines.push(say!["No clue has been found yet."]);
    }
    let is_clue = |text: Excerpt| story.clues.iter().any(|clue| clue.text == text);
    let own = story.whispers.iter().filter(|whisper| Some(whisper.to) == reader && !is_clue(whisper.text));
    for whisper in own.rev().take(WHISPERS_SHOWN) {
        panel.section(
            &format!("🔒 Only you know: {}", place(view, whisper.text)),
            [prose(view.excerpt(whisper.text))],
        );
        panel.pictures.extend(view.excerpt_pictures(whisper.text));
    }
    let mut message = Message { ticket: Ticket::of_campaign(campaign), ..panel.into() }.private();
    let Some((hero, share_all)) = reader.and_then(|hero| Some((hero, share_button(campaign, hero)?))) else {
        return message;
    };
    let share =
        |(index, clue): (u16, &Clue)| Button::new(format!("Share {}", clue.name), Press::Share(Some(index)));
    let singly: Vec<Button> = unshared(campaign, hero).map(share).collect();
    match singly.len() {
        1 => {}
        ..=SHARE_BUTTONS => message.rows.push(Row::Buttons(singly)),
        _ => message.rows.push(Row::Menu("Share one…", singly)),
    }
    message.with_buttons([share_all])
}

/// What the present scene holds for this hero alone.
pub fn whispers(view: View, hero: HeroId) -> Message {
    let campaign = view.campaign;
    let fresh = campaign.game.story.whispers.iter().filter(|whisper| whisper.fresh && whisper.to == hero);
    let paragraphs: Vec<&str> = fresh.clone().map(|whisper| view.excerpt(whisper.text)).collect();
    if paragraphs.is_empty() {
        return Message::aside(prose(
            "Nothing here is for you alone. `/clues` has what you were told earlier.",
        ));
    }
    let panel = Panel {
        story: paragraphs.join("\n\n"),
        pictures: fresh.flat_map(|whisper| view.excerpt_pictures(whisper.text)).collect(),
        ..Panel::titled("🔒 For your eyes only").toned(Tone::Story)
    };
    let message = Message { ticket: Ticket::of_campaign(campaign), ..panel.into() };
    message.private().with_buttons(share_button(campaign, hero))
}
