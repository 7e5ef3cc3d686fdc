//! Two sides at one table: the way into a side's private scene, and the card of a fight between them.

use super::line::{say, strong};
use super::{Button, Message, Panel, Press, Row, Style, Ticket, Tone, events, words};
use crate::campaign::{Action, Audience, Campaign, Event, SceneAction, SeatAction, Step};
use crate::rules::catalogue::Side;
use crate::rules::combat::{Clash, FoeId, Standing};
use crate::rules::{Event as Rule, Move};

/// For each side that this step has given something to play, a way in for those who have no card of it yet.
pub fn invitations(after: &Campaign, step: &Step, actor: Option<Side>) -> Vec<Message> {
    let mut messages = Vec::new();
    for (audience, own) in &step.apart {
        let (Audience::Side(side), Some(seen)) = (*audience, after.seen_from(*audience)) else { continue };
        let is_for_others = actor != Some(side) || seen.game.party.active().nth(1).is_some();
        if own.new_scene.is_some() && !seen.game.scene.activity().is_idle() && is_for_others {
            let open = Button::new("My scene", Press::OwnScene).emoji("🔒").styled(Style::Main);
            let panel = Panel::new("", say![words::side(side), " have something to settle in private."]);
            messages
                .push(Message { ticket: Ticket::of_campaign(after), ..panel.into() }.with_buttons([open]));
        }
    }
    messages
}

pub fn clash_card(campaign: &Campaign, clash: &Clash) -> Message {
    let party = &campaign.game.party;
    let mut panel = Panel::titled(words::fight(clash.kind)).toned(Tone::Danger);
    let last_round = campaign.log.iter().rposition(|event| matches!(event, Event::Rule(Rule::Round(_))));
    panel.lines = events::lines(campaign, &campaign.log[last_round.unwrap_or(0)..]);
    for side in [Side::Rebel, Side::Imperial] {
        let rivals = clash.rivals.iter().filter(|rival| party[rival.hero].details.side == side);
        let lines = rivals.map(|rival| {
            let state = match rival.standing {
                Standing::Down => " · down",
                Standing::Left => " · has left",
                Standing::In if clash.awaited().any(|hero| hero == rival.hero) => "",
                Standing::In => " · ready",
            };
            say![words::gauge(clash.health(party, rival.hero)), " ", strong(&party[rival.hero].name), state]
        });
        panel.section(words::side(side), lines);
    }
    panel.footer.push("The round is played when everyone has given an order.".into());
    let helpers = vec![
        Button::new("Sheet", Press::Sheet).emoji("📋"),
        Button::new("Nudge", Action::Seat(SeatAction::Nudge)).emoji("⏰"),
        Button::new("Call off", Action::Scene(SceneAction::CallOff)),
    ];
    let rows = vec![Row::Buttons(clash_buttons(campaign, clash)), Row::Buttons(helpers)];
    Message { rows, ticket: Ticket::of_scene(campaign), ..panel.into() }
}

/// Both sides share the buttons, and a press is the order of whoever pressed.
fn clash_buttons(campaign: &Campaign, clash: &Clash) -> Vec<Button> {
    let party = &campaign.game.party;
    let name = |foe: FoeId| &party[clash.rivals[usize::from(foe.0)].hero].name;
    let mut buttons = vec![Button::new("Attack", Move::Attack(None)).emoji("⚔️").styled(Style::Main)];
    for choice in clash.standing().flat_map(|hero| campaign.moves(None, hero)) {
        let (label, emoji) = match choice {
            Move::Attack(Some(foe)) => (format!("Attack {}", name(foe)), "⚔️"),
            Move::Missile(foe) => (format!("Missile at {}", name(foe)), "🚀"),
            Move::Luck => ("Test Luck".into(), "🍀"),
            Move::Pill => ("Pep Pill".into(), "💊"),
            Move::Escape => ("Escape".into(), "🏃"),
            _ => continue,
        };
        if buttons.iter().all(|known| known.press != choice.into()) {
            buttons.push(Button::new(label, choice).emoji(emoji));
        }
    }
    buttons
}
