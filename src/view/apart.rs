//! What one player sees of a step: the table's part, and in private that of their own scene apart.

use super::line::{prose, say};
use super::{Message, Panel, Reply, Ticket, View, clues, events, interlude, outcome, sides};
use crate::campaign::{Audience, Campaign, Event, PlayerId, Step};
use crate::response::Origin;
use crate::rules::HeroId;

/// Everything that is shown in answer to a player's action.
pub fn reply(before: View, after: View, step: &Step, player: PlayerId, origin: Origin) -> Reply {
    let own = own_part(before, after, step, player, origin);
    let mut tables = match origin {
        Origin::TablesCard => outcome::of_press(before, after, step),
        Origin::Command | Origin::PrivateCard => outcome::of_command(before, after, step),
    };
    let actors_side =
        after.campaign.seat(player).map(|seat| after.campaign.game.party[seat.hero].details.side);
    tables.posts.extend(sides::invitations(after.campaign, step, actors_side));
    match own {
        Some(mut own) if origin == Origin::PrivateCard => {
            own.posts.append(&mut tables.posts);
            Reply { retires: tables.retires, ..own }
        }
        Some(mut own) => {
            tables.posts.append(&mut own.posts);
            tables
        }
        None if tables.update.is_none() && tables.posts.is_empty() => after.live().into(),
        None => tables,
    }
}

fn own_part(before: View, after: View, step: &Step, player: PlayerId, origin: Origin) -> Option<Reply> {
    let hero = after.campaign.seat(player)?.hero;
    let (audience, step) =
        step.apart.iter().find(|(audience, _)| audience.includes(&after.campaign.game.party, hero))?;
    // What the whole table is told in full need not be told again.
    let is_all_open = matches!(audience, Audience::Side(_))
        && step.new_scene.is_none()
        && step.events.iter().all(events::is_open);
    if is_all_open && origin != Origin::PrivateCard {
        return None;
    }
    let was = before.campaign.seen_from(*audience);
    let now = after.campaign.seen_from(*audience);
    let mut reply = match (was.as_ref().map(|was| before.of(was)), now.as_ref().map(|now| after.of(now))) {
        (Some(was), Some(now)) if origin == Origin::PrivateCard => outcome::of_press(was, now, step),
        (Some(was), Some(now)) => outcome::of_command(was, now, step),
        (None, Some(now)) => Reply { posts: outcome::new_scene(now, step), ..Reply::default() },
        (Some(was), None) if origin == Origin::PrivateCard => {
            let (old, rest) = step.events.split_at(step.old_scene_end.unwrap_or(step.events.len()));
            Reply { posts: homecoming(after, hero, rest), ..outcome::leaving(was, old) }
        }
        (_, None) => Reply { posts: homecoming(after, hero, &step.events), ..Reply::default() },
    };
    for message in reply.frames.iter_mut().chain(&mut reply.update).chain(&mut reply.posts) {
        message.private = true;
    }
    Some(reply)
}

/// The end of a hero's branch, with the offer to share what they found.
fn homecoming(view: View, hero: HeroId, told: &[Event]) -> Vec<Message> {
    let mut messages = interlude::messages(view, told);
    if let Some(share) = clues::share_button(view.campaign, hero) {
        let last =
            messages.pop().unwrap_or_else(|| Panel::new("", "You have something to tell the others.").into());
        messages.push(Message { ticket: Ticket::of_campaign(view.campaign), ..last }.with_buttons([share]));
    }
    messages
}

/// A player's own scene again or, if their branch is over, what `recent` events tell of it.
pub fn look(view: View, player: PlayerId, recent: &[Event]) -> Vec<Message> {
    let campaign = view.campaign;
    let Some(seat) = campaign.seat(player) else { return Vec::new() };
    let own = campaign.seen_by(player);
    let is_quiet_side = matches!(own.focus(), Some(Audience::Side(_)))
        && own.log.is_empty()
        && own.game.scene.activity().is_idle();
    let messages = if is_quiet_side {
        Vec::new()
    } else if own.focus().is_some() {
        vec![view.of(&own).look(Vec::new())]
    } else {
        let told = last_branch(campaign, seat.hero, recent);
        if told.is_empty() { Vec::new() } else { homecoming(view, seat.hero, &told) }
    };
    messages.into_iter().map(Message::private).collect()
}

/// The hero's own events since they last set out, unless the party has since moved on together.
fn last_branch(campaign: &Campaign, hero: HeroId, recent: &[Event]) -> Vec<Event> {
    let mut told = Vec::new();
    for event in recent {
        match event {
            Event::Private { to, events }
                if *to == Audience::Hero(hero)
                    && events.iter().any(|event| matches!(event, Event::Entered { .. })) =>
            {
                told.extend(events.iter().cloned());
            }
            Event::WentApart { hero: name, .. } if *name == campaign.game.party[hero].name => told.clear(),
            Event::Chose { .. } | Event::VoteClosed { .. } | Event::Undone { .. } | Event::Rewound { .. } => {
                told.clear()
            }
            _ => {}
        }
    }
    told
}

pub fn nothing_apart() -> Message {
    Message::aside(say!["You have no scene of your own just now. ", prose("`/look` shows the table's.")])
}
