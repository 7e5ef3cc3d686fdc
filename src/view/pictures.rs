//! Which pictures go on a panel: a book's, and our own of the cards and creatures.

use super::{Panel, View};
use crate::adventure::{self, Paragraph, PassageId};
use crate::campaign::{Event, Excerpt};
use crate::picture::art::Art;
use crate::picture::{Picture, Source};
use crate::rules::Event as Rule;
use crate::rules::catalogue::CardId;

fn of_art(path: &str) -> Option<Picture> {
    Art::find(path).map(|art| Picture::large(Some(Source::Art(art)), art.alt()))
}

pub fn of_card(card: CardId) -> Option<Picture> {
    of_art(&format!("art/cards/{}.svg", card.id))
}

/// A foe has a picture if it has the name of a creature in the bestiary.
pub fn of_creature(name: &str) -> Option<Picture> {
    of_art(&format!("art/bestiary/{}.svg", name.to_lowercase().replace(' ', "-")))
}

fn of_event(event: &Event) -> Option<Picture> {
    match event {
        Event::Rule(Rule::CardTaken { card, from: None, .. }) => of_card(*card),
        Event::Rule(Rule::FightBegan { foes, .. }) => foes.iter().find_map(|foe| of_creature(foe)),
        _ => None,
    }
}

/// Shows the last card that was drawn or creature that was met. It gives way to a book's own picture.
pub fn add_latest<'e>(panel: &mut Panel, events: impl IntoIterator<Item = &'e Event>) {
    if let Some(picture) = events.into_iter().filter_map(of_event).last() {
        panel.pictures.push(Picture { is_small: !panel.pictures.is_empty(), ..picture });
    }
}

impl<'a> View<'a> {
    fn of_book(self, pictures: impl IntoIterator<Item = &'a adventure::Picture>) -> Vec<Picture> {
        let shown = |picture: &adventure::Picture| {
            let place = self.campaign.book.clone().zip(picture.path.clone());
            Picture::large(place.map(|(hash, path)| Source::Book { hash, path }), picture.alt.clone())
        };
        pictures.into_iter().map(shown).collect()
    }

    fn paragraphs(self, passage: PassageId) -> &'a [Paragraph] {
        self.book
            .and_then(|book| book.passages.get(passage.index()))
            .map_or(&[], |passage| &passage.paragraphs)
    }

    pub(super) fn cover(self) -> Vec<Picture> {
        self.of_book(self.book.iter().flat_map(|book| &book.cover))
    }

    /// The pictures of a passage, without those of its hidden paragraphs.
    pub(super) fn pictures(self, passage: PassageId, hidden: &[u32]) -> Vec<Picture> {
        let shown = (0..).zip(self.paragraphs(passage)).filter(|(at, _)| !hidden.contains(at));
        self.of_book(shown.flat_map(|(_, paragraph)| &paragraph.pictures))
    }

    pub(super) fn excerpt_pictures(self, text: Excerpt) -> Vec<Picture> {
        let paragraph = self.paragraphs(text.passage).get(text.paragraph as usize);
        self.of_book(paragraph.into_iter().flat_map(|paragraph| &paragraph.pictures))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::combat::BESTIARY;

    #[test]
    fn every_card_and_creature_has_a_picture() {
        assert!(CardId::all().all(|card| of_card(card).is_some()));
        assert!(BESTIARY.iter().all(|creature| of_creature(&creature.foe.name).is_some()));
    }
}
