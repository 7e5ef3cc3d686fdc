//! What a card says of its choices: who is to choose, the votes and suggestions, and a split's visits.

use super::line::{Line, Span, say, strong};
use super::{Panel, Section, View, controls, words};
use crate::adventure::report::count;
use crate::campaign::{Campaign, OpenChoice, Split};
use crate::text::{self, Name};

/// A phone cuts off a button's label at about this many characters.
const PHONE_LABEL: usize = 44;
const CHOICES_ROOM: usize = 1600;
const VOTE_LABEL: usize = 80;
const VOTERS_NAMED: usize = 6;

pub fn add_to(panel: &mut Panel, view: View) {
    let campaign = view.campaign;
    let choices = campaign.choices(view.book);
    if let Some(split) = campaign.open_split() {
        splitting(panel, campaign, split, &choices);
    }
    let is_voting = campaign.votes_here(view.book)
        && campaign.seats().nth(1).is_some()
        && campaign.has_decision(view.book);
    if !is_voting {
        repeat_long_choices(panel, &choices);
        let suggested = tally(campaign, &choices).into_iter().filter(|(_, voters)| !voters.is_empty());
        panel.section(
            "💬 Suggestions",
            suggested.map(|(label, voters)| say![words::list(voters), ": ", label]),
        );
    } else if campaign.is_secret_vote(view.book) {
        repeat_long_choices(panel, &choices);
        let chosen = say![
            campaign.vote.ballots().len(),
            " of ",
            campaign.attending().count(),
            " have chosen. Nobody sees a choice until all are shown."
        ];
        panel.section("🤫 Secret vote", [chosen, closing(campaign, "when all have chosen")]);
    } else {
        voting(panel, campaign, &choices);
    }
}

/// Says whom the scene has something for, and not what.
pub fn add_whispers(panel: &mut Panel, campaign: &Campaign) {
    let fresh = || campaign.game.story.whispers.iter().filter(|whisper| whisper.fresh);
    let heroes = campaign.game.party.ids().filter(|&hero| fresh().any(|whisper| whisper.to == hero));
    let names: Vec<&Name> = heroes.map(|hero| &campaign.game.party[hero].name).collect();
    if campaign.focus().is_none() && !names.is_empty() {
        panel.paragraph(vec![say!["🔒 There is more here for ", strong(words::list(names)), " alone."]]);
    }
}

fn splitting(panel: &mut Panel, campaign: &Campaign, split: &Split, choices: &[OpenChoice]) {
    let spare = campaign.spare_visits(split);
    if !split.is_private() {
        panel.section("🧭 Where next?", [say!["There is time for ", count(spare, "visit"), "."]]);
    } else if !choices.is_empty() {
        let mut line = say!["Each hero picks a way, and plays it in private."];
        if spare > 0 {
            line.push(say![" Whoever is back can take another: there is time for ", spare, " more."]);
        }
        panel.section("🧭 Split up", [line]);
    }
}

fn repeat_long_choices(panel: &mut Panel, choices: &[OpenChoice]) {
    let mut labels: Vec<String> =
        choices.iter().map(|open| controls::choice_button(open).whole_label()).collect();
    let is_cut = |label: &String| label.chars().count() > PHONE_LABEL;
    if labels.len() > controls::CHOICE_BUTTONS {
        labels.retain(is_cut);
    }
    if labels.iter().any(is_cut) {
        let room = CHOICES_ROOM / labels.len();
        let lines = labels.iter().map(|label| say!["• ", text::clip(label, room)]).collect();
        panel.sections.push(Section { heading: "Choices".into(), lines, repeats_buttons: true });
    }
}

/// Each choice's label, and who is for it.
fn tally<'a>(campaign: &'a Campaign, choices: &[OpenChoice]) -> Vec<(String, Vec<&'a Name>)> {
    let row = |open: &OpenChoice| {
        let voters = campaign.vote.voters_for(open.index).filter_map(|voter| campaign.seat(voter));
        (
            text::clip(&controls::choice_button(open).whole_label(), VOTE_LABEL),
            voters.map(|seat| &seat.name).collect(),
        )
    };
    choices.iter().map(row).collect()
}

fn voting(panel: &mut Panel, campaign: &Campaign, choices: &[OpenChoice]) {
    let mut shown = tally(campaign, choices);
    // Of a long list, only the leaders are shown.
    if shown.len() > controls::CHOICE_BUTTONS {
        shown.retain(|(_, voters)| !voters.is_empty());
        shown.sort_by_key(|(_, voters)| std::cmp::Reverse(voters.len()));
    }
    let unshown: usize = shown.iter().skip(controls::CHOICE_BUTTONS).map(|(_, voters)| voters.len()).sum();
    let is_small = campaign.vote.ballots().len() <= 2 * VOTERS_NAMED;
    let mut lines = Vec::new();
    for (label, voters) in shown.iter().take(controls::CHOICE_BUTTONS) {
        let mut line = say![strong(voters.len()), " · ", label];
        if is_small && (1..=VOTERS_NAMED).contains(&voters.len()) {
            line.push(say![" (", words::list(voters), ")"]);
        }
        lines.push(line);
    }
    if unshown > 0 {
        lines.push(say![count(unshown, "vote"), " for other choices"]);
    }
    lines.push(closing(campaign, "at a majority"));
    panel.section("🗳️ Vote", lines);
}

/// When the vote closes. `early` is what would close it before its deadline.
fn closing(campaign: &Campaign, early: &str) -> Line {
    let early = if campaign.settings.hold_votes { Line::default() } else { say![", or ", early] };
    match campaign.vote.closes() {
        Some(at) => say!["Closes ", Span::Time(at), early, ". You may change your vote."],
        None => say![
            "Closes ",
            words::duration(campaign.settings.deadline()),
            " after the first vote",
            early,
            "."
        ],
    }
}
