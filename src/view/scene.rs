//! The card of the present scene: its prose, what has lately happened in it, and what can be done.

use super::line::Line;
use super::{Button, Message, Panel, Press, Ticket, Tone, View, controls, ending, events, prompt, words};
use crate::campaign::{Campaign, Event, Mode};
use crate::rules::sheet::{Stat, Status};
use crate::rules::{self, Activity, HeroId};

/// How many awaited players the footer names.
const NAMED_IN_FOOTER: usize = 6;

impl View<'_> {
    fn title(self) -> String {
        let Campaign { game, log, .. } = self.campaign;
        if let Some((_, passage)) = self.campaign.passage(self.book) {
            return passage.title.to_string();
        }
        let past = log.iter().rev().find_map(|event| match event {
            Event::Rule(rules::Event::FightEnded(_)) => Some("Fight"),
            Event::Rule(rules::Event::MissionEnded { .. }) => Some("Mission"),
            Event::Rule(rules::Event::RestEnded) => Some("Rest"),
            _ => None,
        });
        match game.scene.activity() {
            Activity::Fight(fight) => words::fight(fight.kind),
            Activity::Mission(_) => "Mission",
            Activity::Rest(_) => "Rest",
            Activity::Trial(_) => "Test",
            Activity::Idle { .. } => past.unwrap_or("Open table"),
        }
        .into()
    }

    fn opening(self, with_story: bool) -> Panel {
        let tone = if self.campaign.game.scene.is_aside() { Tone::Plain } else { Tone::Story };
        let mut panel = Panel::titled(self.title()).toned(tone);
        if with_story && let Some(visit) = self.campaign.game.scene.visit() {
            panel.story = self.prose(visit.at, &visit.hidden);
        }
        panel
    }

    fn finish(self, mut panel: Panel) -> Message {
        let campaign = self.campaign;
        panel.lines = events::lines(campaign, &campaign.log);
        if campaign.is_running() {
            prompt::add_to(&mut panel, self);
            panel.footer = self.footer();
        } else {
            ending::add_to(&mut panel, campaign);
        }
        Message { rows: controls::rows(self), ticket: Ticket::of_scene(campaign), ..panel.into() }
    }

    /// The scene with its buttons, for a channel that has seen its story.
    pub fn live(self) -> Message {
        Message { is_retold: true, ..self.scene() }
    }

    /// The whole scene, with its buttons.
    pub fn scene(self) -> Message {
        self.finish(self.opening(!self.campaign.game.scene.is_aside()))
    }

    /// The scene for someone who is catching up.
    pub fn look(self, recap: Vec<Line>) -> Message {
        let game = &self.campaign.game;
        let mut panel = self.opening(!game.scene.is_aside() || game.scene.activity().is_idle());
        panel.section("The story so far", recap);
        self.finish(panel)
    }

    /// The scene as it stays in the channel, with its last events and no buttons.
    pub fn past(self, last: &[Event]) -> Message {
        let mut panel = self.opening(!self.campaign.game.scene.is_aside());
        let last = last.iter().filter(|event| event.stays_in_view());
        panel.lines = events::lines(self.campaign, self.campaign.log.iter().chain(last));
        Message { is_retold: true, ..panel.into() }
    }

    /// A moment of a fight whose outcome is already saved.
    pub fn frame(self, shown: &[Event]) -> Message {
        let mut panel = Panel::titled(self.title()).toned(Tone::Danger);
        panel.lines = events::lines(self.campaign, shown.iter().filter(|event| event.stays_in_view()));
        let skip = Button::new("Skip", Press::Skip).emoji("⏭️");
        Message { ticket: Ticket::of_scene(self.campaign), ..panel.into() }.with_buttons([skip])
    }

    fn status(self, hero: HeroId) -> String {
        let (sheet, omitted) = (&self.campaign.game.party[hero], self.campaign.settings.omitted);
        let state = match sheet.details.status {
            Status::Dead => return format!("{}: dead", sheet.name),
            Status::Captured => " (captive)",
            Status::Free if self.campaign.is_unattended(hero) => " (away)",
            Status::Free => "",
        };
        let role =
            self.campaign.game.story.role_of(hero).map(|role| format!(" the {role}")).unwrap_or_default();
        let mut status = format!(
            "{}{role}{state}: SKILL {} · STAMINA {}/{} · LUCK {}",
            sheet.name, sheet.skill.now, sheet.stamina.now, sheet.stamina.initial, sheet.luck.now
        );
        if !omitted.kopecks {
            status.extend([" · ", &words::amount(sheet.kopecks, &Stat::Kopecks)]);
        }
        status
    }

    fn waiting_for(self) -> Option<String> {
        let awaited = self.campaign.awaited(self.book);
        let seats = awaited.iter().filter_map(|&player| self.campaign.seat(player));
        let mut names: Vec<String> = seats.take(NAMED_IN_FOOTER).map(|seat| seat.name.to_string()).collect();
        if awaited.len() > names.len() {
            names.push(format!("{} more", awaited.len() - names.len()));
        }
        (!names.is_empty()).then(|| format!("Waiting for {}", words::list(names)))
    }

    fn footer(self) -> Vec<String> {
        let campaign = self.campaign;
        let mut lines = Vec::new();
        if campaign.game.scene.activity().fight().is_none() {
            lines.extend(self.heroes().map(|hero| self.status(hero)));
        }
        lines.extend(campaign.game.paragraph.as_ref().map(|at| format!("Paragraph {at}")));
        if campaign.seats().nth(1).is_some() {
            lines.extend(self.waiting_for());
            if campaign.mode == Mode::Shared
                && let Some(driver) = campaign.seat(campaign.game.seating.driver())
            {
                lines.push(format!("{} is driving", driver.name));
            }
        }
        lines
    }
}
