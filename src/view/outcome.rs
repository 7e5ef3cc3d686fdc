//! What the channel sees of one step: which message changes, and which are new.

use super::{Card, Message, Reply, Tone, View, controls, ending, hero, lines, pages};
use crate::campaign::{Event, Mode, Pace, PlayerId, Step};
use crate::rules::Event as Rule;
use crate::text::{self, escape};

/// The edits that show an Auto fight before its result, and the rounds on each.
const MAX_FRAMES: usize = 3;
const FRAME_ROUNDS: usize = 3;
/// A message's own text holds 2,000 characters, and a mention takes up to 24.
const MAX_PINGS: usize = 70;

/// A card of events that are not on the scene's card, if there are any.
fn notice<'e>(view: View, mut card: Card, events: impl IntoIterator<Item = &'e Event>) -> Option<Card> {
    let mut told = Vec::new();
    for event in events {
        match event {
            Event::Rule(Rule::HeroRolled { hero, rolls, talent }) => {
                hero::add_to(&mut card, hero, rolls, *talent)
            }
            // The tally shows a vote, and the ping a nudge.
            Event::Voted { .. } | Event::Nudged { .. } => {}
            _ => told.push(event),
        }
    }
    card.paragraph(&lines::latest(&lines::lines(view.campaign, told), card.room().saturating_sub(2)));
    (card.width() > 0).then_some(card)
}

fn ping(players: &[PlayerId], words: &str) -> Message {
    let pings: Vec<PlayerId> = players.iter().copied().take(MAX_PINGS).collect();
    let mentions: String = pings.iter().map(|player| format!("<@{}> ", player.0)).collect();
    Message { text: mentions + words, pings, ..Message::default() }
}

/// An edit notifies nobody, so a ping rides on a new card or comes by itself.
fn add_pings(reply: &mut Reply, step: &Step) {
    for event in &step.events {
        if let Event::Nudged { by, players, default_at } = event {
            let words = format!(
                "{} is waiting for you. The game can go on without you <t:{default_at}:R>.",
                escape(by)
            );
            reply.posts.push(ping(players, &words));
        }
    }
    if !step.summoned.is_empty() {
        let summons = ping(&step.summoned, "It is your turn.");
        match reply.posts.last_mut().filter(|post| post.is_live()) {
            Some(card) => (card.text, card.pings) = (summons.text, summons.pings),
            None => reply.posts.push(summons),
        }
    }
}

/// The first messages of a campaign: the book's cover with the new heroes, and then its first scene.
pub fn opening(view: View, step: &Step) -> Vec<Message> {
    let mut cover = Card::new("Open table", "").toned(Tone::Story);
    let mut posts = Vec::new();
    if let Some(book) = view.book {
        let mut blurb = pages::split(&book.blurb);
        (cover.title, cover.text) = (escape(&book.title), blurb.pop().unwrap_or_default().into());
        posts
            .extend(blurb.into_iter().map(|page| Message::from(Card { text: page.into(), ..cover.clone() })));
    }
    if view.campaign.mode == Mode::Shared {
        cover.paragraph("The channel plays one hero. Press **Join** to get a vote.");
    }
    let told = step.events[..step.new_scene.unwrap_or(0)].iter().filter(|event| match event {
        Event::Sealed { commitment } => {
            cover.footer =
                text::printable(&format!("The dice are sealed. Hash of the secret seed: {commitment}"));
            false
        }
        Event::Opened { .. } => !view.alone,
        // The hero's dice say as much.
        Event::Joined { player, hero, .. } => player != hero || view.campaign.mode == Mode::Shared,
        _ => true,
    });
    let told: Vec<&Event> = told.collect();
    posts.extend(notice(view, cover, told).map(Message::from));
    posts.extend(view.scene());
    posts
}

/// What is said of a campaign that a new one replaces.
pub fn farewell(view: View, step: &Step) -> Option<Message> {
    let mut card = notice(view, Card::default(), &step.events)?;
    card.paragraph("`/campaign export previous:True` still gives its write-up.");
    Some(card.into())
}

/// A frame for each round of a long Auto, for a front end that prints them and so need not pace them.
pub fn every_round(before: View, step: &Step) -> Vec<Message> {
    frames(before, step, |rounds| if rounds < FRAME_ROUNDS { 0 } else { rounds - 1 })
}

/// `count` gives the number of frames for a number of rounds.
fn frames(before: View, step: &Step, count: fn(usize) -> usize) -> Vec<Message> {
    let events = &step.events;
    let starts = events.iter().enumerate().filter(|(_, event)| matches!(event, Event::Rule(Rule::Round(_))));
    let starts: Vec<usize> = starts.map(|(at, _)| at).collect();
    let count = count(starts.len());
    let frame = |number: usize| {
        let until = starts.len() * number / (count + 1);
        let from =
            until.checked_sub(FRAME_ROUNDS).filter(|&round| round > 0).map_or(0, |round| starts[round]);
        before.frame(&events[from..starts[until]])
    };
    (1..=count).map(frame).collect()
}

/// The answer to a press on the scene's own card.
pub fn of_press(before: View, after: View, step: &Step) -> Reply {
    let unseen = step.events.iter().filter(|event| !event.stays_in_view());
    let mut reply = Reply::default();
    reply.posts.extend(notice(after, Card::default(), unseen).map(Message::from));
    let round = |view: View| view.campaign.game.activity.fight().map(|fight| fight.round);
    if let Some(old_events) = step.new_scene {
        let mut past = before.past(&step.events[..old_events]);
        if let Some((card, ending)) = past.card.as_mut().zip(before.campaign.ending()) {
            card.footer = ending::name(ending).into();
        }
        reply.update = Some(past);
        reply.posts.extend(after.scene());
    } else if after.campaign.settings.pace == Pace::Slow && round(before) != round(after) {
        reply.update = Some(before.past(&[]));
        reply.posts.push(after.live());
    } else {
        reply.frames = frames(before, step, |rounds| (rounds.saturating_sub(1) / 2).min(MAX_FRAMES));
        reply.update = Some(after.live());
    }
    add_pings(&mut reply, step);
    reply
}

/// The answer to a command. The scene's card is posted only if the one in the channel will no longer do.
pub fn of_command(before: View, after: View, step: &Step) -> Reply {
    let (was, now) = (before.campaign, after.campaign);
    let is_outdated = was.game.activity != now.game.activity
        || was.wait.ballots != now.wait.ballots
        || was.is_running() != now.is_running()
        || controls::decisions(before) != controls::decisions(after);
    let card = match step.new_scene {
        // The seed is news enough: an ending that is already in the channel need not be told again.
        Some(_) if now.closed && !was.is_running() => Vec::new(),
        Some(_) if now.closed => vec![after.live()],
        Some(_) => after.scene(),
        None if is_outdated => vec![after.live()],
        None => Vec::new(),
    };
    let on_card = |at: usize, event: &Event| {
        !card.is_empty() && at >= step.new_scene.unwrap_or(0) && event.stays_in_view()
    };
    let told =
        step.events.iter().enumerate().filter(|&(at, event)| !on_card(at, event)).map(|(_, event)| event);
    let mut reply = Reply { retires: step.new_scene.is_some() && !card.is_empty(), ..Reply::default() };
    reply.posts.extend(notice(after, Card::default(), told).map(Message::from));
    reply.posts.extend(card);
    add_pings(&mut reply, step);
    if reply.posts.is_empty() {
        reply.posts.push(after.live());
    }
    reply
}
