//! Deleting campaigns, bringing them back, and forgetting a player.

use super::line::{Span, code, prose, say, strong};
use super::{Button, Message, Panel, Press, Row, Style, words};
use crate::adventure::report::count;
use crate::adventure::shelf::Listing;
use crate::response::{Deletion, Forgotten};
use crate::store::Summary;
use crate::text;

fn confirmation(question: Message, label: &str, press: Press) -> Message {
    question
        .with_buttons([Button::new(label, press).styled(Style::Danger), Button::new("Cancel", Press::Cancel)])
}

pub fn confirm_delete(Deletion { present, earlier, spared }: Deletion) -> Message {
    let what = match (present, earlier) {
        (true, 0) => "this channel's campaign".to_owned(),
        (true, _) => format!("this channel's campaign and {}", count(earlier, "earlier one")),
        (false, _) => format!("{} of this channel", count(earlier, "earlier campaign")),
    };
    let mut question = say!["Delete ", what, ", with every sheet and roll? This cannot be undone. "];
    question.push(say![code("/campaign export"), " saves a copy first."]);
    if spared > 0 {
        question.push(" The campaigns of other GMs stay.");
    }
    confirmation(Message::aside(question), "Delete for good", Press::Delete)
}

pub fn deleted(by: &str) -> Message {
    Panel::new("", say![by, " has deleted this channel's campaign. Nothing of it is stored now."]).into()
}

fn title<'a>(campaign: &Summary, shelf: &'a [Listing]) -> &'a str {
    let Some(hash) = &campaign.book else { return "Open table" };
    let listing = shelf.iter().find(|listing| listing.hash == *hash);
    listing.map_or("A book that is off the shelf", |listing| &listing.title)
}

pub fn earlier(campaigns: &[Summary], shelf: &[Listing], kept: usize) -> Message {
    let rule = format!("A channel keeps the last {kept} that were displaced for each GM.");
    if campaigns.is_empty() {
        return Message::aside(say!["You are the GM of no earlier campaign here. ", rule]);
    }
    let mut panel = Panel { footer: vec![rule], ..Panel::titled("Earlier campaigns") };
    let mut restore = Vec::new();
    let mut export = Vec::new();
    for (number, campaign) in (1..).zip(campaigns) {
        let label = format!("{number}. {}", text::clip(title(campaign, shelf), 50));
        let players = words::list(campaign.seats.iter().take(3).map(|seat| seat.name.to_string()));
        panel.lines.push(say![strong(&label), " · ", players, " · ", Span::Time(campaign.last_played)]);
        restore.push(Button::new(&label, Press::Restore(campaign.id)));
        export.push(Button::new(&label, Press::ExportEarlier(campaign.id)));
    }
    let rows = vec![Row::Menu("Bring back here…", restore), Row::Menu("Export…", export)];
    Message { rows, ..panel.into() }.private()
}

pub fn confirm_forget(campaigns: usize) -> Message {
    if campaigns == 0 {
        return Message::aside("You are in no campaign, so nothing of yours is stored.");
    }
    let question = format!(
        "Forget you in {}, on every server and in every DM? This cannot be undone.\n\n\
         Those that you played alone are deleted. You leave the others, which go on without you: your id, your names \
         and your notes are erased from them, and if you are the GM the next player takes over. \
         `/help topic:privacy` has the details.",
        count(campaigns, "campaign")
    );
    confirmation(Message::aside(prose(question)), "Forget me", Press::Forget)
}

pub fn forgotten(Forgotten { deleted, redacted, failed }: Forgotten) -> Message {
    let mut words = say![
        "Deleted ",
        count(deleted, "campaign"),
        ", and erased you from ",
        count(redacted, "other"),
        ". Messages that are already in Discord stay there."
    ];
    if failed > 0 {
        words.push(say![
            " You are still in ",
            count(failed, "campaign"),
            " that could not be changed just now. Try "
        ]);
        words.push(say![code("/forget"), " again, and if that fails, tell the bot's host."]);
    }
    Message::aside(words)
}
