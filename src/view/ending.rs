//! How a campaign ended, and its figures.

use super::line::say;
use super::{Panel, Tone};
use crate::adventure::Ending;
use crate::adventure::report::count;
use crate::campaign::{Campaign, Tally};

pub fn name(ending: Ending) -> &'static str {
    match ending {
        Ending::Victory => "🏆 Victory",
        Ending::Partial => "🥈 Partial victory",
        Ending::Defeat => "💀 Defeat",
        Ending::Plain => "The end",
    }
}

pub fn figures(tally: &Tally) -> Vec<String> {
    let number = |count: u32| count as usize;
    let mut lines = Vec::new();
    if tally.passages > 0 {
        lines.push(format!("{} read", count(number(tally.passages), "passage")));
    }
    lines.push(format!(
        "{} fought, {} won",
        count(number(tally.rounds), "round"),
        count(number(tally.fights_won), "fight")
    ));
    lines.push(format!("{} LUCK spent, lucky {}", tally.luck_tests, count(number(tally.lucky), "time")));
    if tally.rolls > 0 {
        let (good, expected) = (tally.good_rolls, tally.expected as f64 / 1000.0);
        lines.push(format!(
            "{good} of {} went your way; the odds said {expected:.1}",
            count(number(tally.rolls), "roll")
        ));
    }
    lines
}

pub fn add_to(panel: &mut Panel, campaign: &Campaign) {
    panel.tone = match campaign.ending() {
        Some(Ending::Victory | Ending::Partial) => Tone::Good,
        Some(Ending::Defeat) => Tone::Bad,
        _ => Tone::Plain,
    };
    let mut lines = vec![say![campaign.ending().map_or("The campaign is closed", name)].large()];
    lines.extend(figures(&campaign.tally).into_iter().map(|figure| say![figure].small()));
    panel.paragraph(lines);
    if campaign.closed {
        panel.footer.push("/play or /join starts a new campaign. /gm undo reopens this one.".into());
    }
}
