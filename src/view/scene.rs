//! The card of the present scene: its prose, what has lately happened in it, and what can be done.

use super::{Button, Card, Message, Press, Ticket, Tone, controls, ending, lines, pages, prompt, words};
use crate::adventure::{Adventure, Passage};
use crate::campaign::{Campaign, Event, Mode};
use crate::rules::sheet::{Stat, Status};
use crate::rules::{self, Activity, HeroId};
use crate::text::{self, escape};

/// How many awaited players the footer names.
const NAMED_IN_FOOTER: usize = 6;

/// A campaign as one channel sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub campaign: &'a Campaign,
    pub book: Option<&'a Adventure>,
    /// Nobody else could join: this is a DM or a terminal.
    pub alone: bool,
}

/// The text of a passage without its hidden paragraphs.
pub(super) fn prose(passage: &Passage, hidden: &[u32]) -> String {
    let shown =
        (0..).zip(&passage.paragraphs).filter(|(at, shown)| !hidden.contains(at) && !shown.text.is_empty());
    shown.map(|(_, paragraph)| paragraph.text.as_str()).collect::<Vec<_>>().join("\n\n")
}

impl View<'_> {
    fn title(self) -> String {
        let Campaign { game, log, .. } = self.campaign;
        if let Some((_, passage)) = self.campaign.passage(self.book) {
            return escape(&passage.title);
        }
        let past = log.iter().rev().find_map(|event| match event {
            Event::Rule(rules::Event::FightEnded(_)) => Some("Fight"),
            Event::Rule(rules::Event::MissionEnded { .. }) => Some("Mission"),
            Event::Rule(rules::Event::RestEnded) => Some("Rest"),
            _ => None,
        });
        match &game.activity {
            Activity::Fight(fight) => words::fight(fight.kind),
            Activity::Mission(_) => "Mission",
            Activity::Rest(_) => "Rest",
            Activity::Trial(_) => "Test",
            Activity::Idle { .. } => past.unwrap_or("Open table"),
        }
        .into()
    }

    /// The pages of prose that come before the card, and the card with the last of them.
    fn opening(self, with_prose: bool) -> (Vec<Message>, Card) {
        let passage = self.campaign.passage(self.book).filter(|_| with_prose);
        let prose = passage.map(|(story, passage)| prose(passage, &story.hidden)).unwrap_or_default();
        let (title, pages) = (self.title(), pages::split(&prose));
        let numbered = |at: usize| match pages.len() {
            1 => title.clone(),
            count => format!("{title} ({}/{count})", at + 1),
        };
        let tone = if self.campaign.game.aside { Tone::Plain } else { Tone::Story };
        let mut cards = pages.iter().enumerate().map(|(at, &page)| Card::new(numbered(at), page).toned(tone));
        let last = cards.next_back().expect("there is always a page");
        (cards.map(Message::from).collect(), last)
    }

    fn add_log<'e>(self, card: &mut Card, events: impl IntoIterator<Item = &'e Event>) {
        let mut lines = lines::lines(self.campaign, events);
        // A blank line before each round makes the last one easy to find.
        lines
            .iter_mut()
            .skip(1)
            .filter(|line| line.starts_with("**Round "))
            .for_each(|line| line.insert(0, '\n'));
        card.paragraph(&lines::latest(&lines, card.room().saturating_sub(2)));
    }

    fn finish(self, mut card: Card, welcoming: bool) -> Message {
        let campaign = self.campaign;
        if campaign.is_running() {
            prompt::add_to(&mut card, self);
            card.footer = self.footer();
        } else {
            ending::add_to(&mut card, campaign);
        }
        self.add_log(&mut card, &campaign.log);
        Message { rows: controls::rows(self, welcoming), ticket: Ticket::of_scene(campaign), ..card.into() }
    }

    /// The card with its buttons, for a message whose earlier pages are already in the channel.
    pub fn live(self) -> Message {
        self.finish(self.opening(!self.campaign.game.aside).1, false)
    }

    /// Every page of the scene. The last has the buttons.
    pub fn scene(self) -> Vec<Message> {
        let (mut pages, card) = self.opening(!self.campaign.game.aside);
        pages.push(self.finish(card, false));
        pages
    }

    /// The scene for someone who is catching up.
    pub fn look(self, recap: Vec<String>) -> Vec<Message> {
        let game = &self.campaign.game;
        let (mut pages, mut card) = self.opening(!game.aside || game.activity.is_idle());
        card.field("The story so far", recap);
        pages.push(self.finish(card, true));
        pages
    }

    /// The card as it stays in the channel, with its last events and no buttons.
    pub fn past(self, last: &[Event]) -> Message {
        let mut card = self.opening(!self.campaign.game.aside).1;
        self.add_log(
            &mut card,
            self.campaign.log.iter().chain(last.iter().filter(|event| event.stays_in_view())),
        );
        card.into()
    }

    /// A moment of a fight whose outcome is already saved.
    pub fn frame(self, events: &[Event]) -> Message {
        let mut card = Card::new(self.title(), "").toned(Tone::Danger);
        self.add_log(&mut card, events.iter().filter(|event| event.stays_in_view()));
        let skip = Button::new("Skip", Press::Skip).emoji("⏭️");
        Message { ticket: Ticket::of_scene(self.campaign), ..card.into() }.with_buttons([skip])
    }

    /// The heroes whose players are at the table, dead or alive.
    pub(super) fn heroes(self) -> impl Iterator<Item = HeroId> {
        let party = &self.campaign.game.party;
        party.ids().filter(|&hero| !party[hero].details.gone)
    }

    fn status(self, hero: HeroId) -> String {
        let (sheet, omitted) = (&self.campaign.game.party[hero], self.campaign.settings.omitted);
        let state = match sheet.details.status {
            Status::Dead => return format!("{}: dead", sheet.name),
            Status::Captured => " (captive)",
            Status::Free if self.campaign.is_unattended(hero) => " (away)",
            Status::Free => "",
        };
        let mut status = format!(
            "{}{state}: SKILL {} · STAMINA {}/{} · LUCK {}",
            sheet.name, sheet.skill.now, sheet.stamina.now, sheet.stamina.initial, sheet.luck.now
        );
        if !omitted.kopecks {
            status.extend([" · ", &words::amount(sheet.kopecks, &Stat::Kopecks)]);
        }
        status
    }

    fn footer(self) -> String {
        let campaign = self.campaign;
        let fighting = campaign.game.activity.fight().is_some();
        let mut lines: Vec<String> =
            self.heroes().filter(|_| !fighting).map(|hero| self.status(hero)).collect();
        lines.extend(campaign.game.paragraph.as_ref().map(|at| format!("Paragraph {at}")));
        if campaign.seats().nth(1).is_some() {
            let awaited = campaign.awaited(self.book);
            let seats = awaited.iter().filter_map(|&player| campaign.seat(player));
            let mut names: Vec<String> =
                seats.take(NAMED_IN_FOOTER).map(|seat| seat.name.to_string()).collect();
            let more = awaited.len().saturating_sub(names.len());
            names.extend((more > 0).then(|| format!("{more} more")));
            lines.extend((!names.is_empty()).then(|| format!("Waiting for {}", words::list(names))));
            let driver = campaign.seat(campaign.game.driver).filter(|_| campaign.mode == Mode::Shared);
            lines.extend(driver.map(|seat| format!("{} is driving", seat.name)));
        }
        text::printable(&lines.join("\n"))
    }
}
