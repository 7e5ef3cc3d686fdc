//! Commands and buttons as actions on a campaign.

use std::borrow::Cow;
use std::sync::Arc;

use super::command::{Command, Show};
use super::workers::Lane;
use super::{Answer, Caller, Error, Loaded, Service, now_ms, questions};
use crate::adventure::shelf::Book;
use crate::campaign::{
    Action, Campaign, Context, GmAction, Joining, PlayerId, Refusal, SeatAction, Step, StoryAction,
};
use crate::input::doubt::{Doubt, Topic};
use crate::input::names;
use crate::rules::dice::Seed;
use crate::store::{Change, JournalEntry};
use crate::view::apart::{self, Origin};
use crate::view::{self, Press, Reply, Ticket, outcome, recap};

/// How an action came.
#[derive(Clone, Copy)]
pub enum By {
    Command,
    /// A button on the scene's card. Without a version it is never stale.
    Press {
        drawn_at: Option<u64>,
        message: Option<u64>,
    },
    /// A button on the card of a scene apart.
    PrivatePress {
        drawn_at: u64,
    },
    /// A button of a question about a typed name. It is shown as the command would have been.
    Question {
        asked_at: u64,
    },
    Clock,
}

pub fn journal_entry<'a>(
    caller: &Caller,
    at_ms: i64,
    action: Option<&'a Action>,
    step: &'a Step,
) -> JournalEntry<'a> {
    let notable = step.events.iter().any(recap::is_notable);
    JournalEntry { interaction: caller.interaction, at_ms, player: caller.player.id, action, step, notable }
}

impl Service {
    pub(super) async fn command(
        &self,
        caller: &Caller,
        loaded: &Loaded,
        command: &Command,
    ) -> Result<Answer, Error> {
        let action = match command {
            Command::Act(action) => return self.act(caller, loaded, action, By::Command).await,
            Command::Join(joining) => Action::Seat(SeatAction::Join(joining.clone())),
            Command::ActFor { player, option } => {
                let action = option
                    .as_deref()
                    .map(|label| option_named(caller, loaded, *player, label))
                    .transpose()?;
                Action::Gm(GmAction::ActFor { player: *player, action: action.map(Box::new) })
            }
            _ => return self.show(caller, loaded, command).await,
        };
        self.act(caller, loaded, &action, By::Command).await
    }

    pub(super) async fn press(
        &self,
        caller: &Caller,
        loaded: &Loaded,
        ticket: Ticket,
        press: &Press,
        message: Option<u64>,
    ) -> Result<Answer, Error> {
        let campaign = &loaded.campaign;
        let is_of_this_scene = ticket.is_for(campaign) && ticket.version >= campaign.scene_version;
        match press {
            Press::Look => self.show(caller, loaded, &Command::Show(Show::Look)).await,
            Press::Sheet => self.show(caller, loaded, &Command::Show(Show::Sheet(None))).await,
            Press::Clues => Ok(view::clues::board(
                loaded.view(caller.place),
                campaign.seat(caller.player.id).map(|seat| seat.hero),
            )
            .into()),
            Press::Whispers => {
                let hero = campaign.seat(caller.player.id).ok_or(Refusal::NotJoined)?.hero;
                Ok(view::clues::whispers(loaded.view(caller.place), hero).into())
            }
            Press::OwnScene => {
                let events = self.store.notable_events(campaign, recap::STEPS).await?;
                let mut posts = apart::look(loaded.view(caller.place), caller.player.id, &events);
                if posts.is_empty() {
                    posts.push(apart::nothing_apart());
                }
                Ok(Reply { posts, ..Reply::default() }.into())
            }
            Press::Join => {
                let by = if is_of_this_scene { By::Press { drawn_at: None, message } } else { By::Command };
                self.act(caller, loaded, &Action::Seat(SeatAction::Join(Joining::default())), by).await
            }
            _ if !ticket.is_for(campaign) => Err(Refusal::Stale.into()),
            Press::Log => {
                let own = if ticket.apart {
                    campaign.seen_by(caller.player.id)
                } else {
                    Cow::Borrowed(&**campaign)
                };
                if ticket.version < own.scene_version || ticket.apart != own.focus().is_some() {
                    return Err(Refusal::Stale.into());
                }
                let events = self.store.events_since(campaign, own.scene_version).await?;
                Ok(view::fight::log(&own, &events).into())
            }
            Press::Onward => self.offer_onward(caller, loaded).await,
            Press::Carry(book) => self.carry_on(caller, loaded, book).await,
            Press::Share(only) => {
                self.act(caller, loaded, &Action::Story(StoryAction::Share(*only)), By::Command).await
            }
            Press::Skip if ticket.apart => {
                let own = campaign.seen_by(caller.player.id);
                own.focus().ok_or(Refusal::Stale)?;
                Ok(Reply {
                    update: Some(loaded.view(caller.place).of(&own).live().private()),
                    ..Reply::default()
                }
                .into())
            }
            Press::Act(action) if ticket.apart => {
                self.act(caller, loaded, action, By::PrivatePress { drawn_at: ticket.version }).await
            }
            Press::Skip if is_of_this_scene => {
                Ok(Reply { update: Some(loaded.view(caller.place).live()), ..Reply::default() }.into())
            }
            Press::Act(action) => {
                self.act(caller, loaded, action, By::Press { drawn_at: Some(ticket.version), message }).await
            }
            _ => Err(Refusal::Stale.into()),
        }
    }

    pub(super) async fn act(
        &self,
        caller: &Caller,
        before: &Loaded,
        action: &Action,
        by: By,
    ) -> Result<Answer, Error> {
        let saved = match before.campaign.save_needed(action) {
            Some(key) => self.store.load_snapshot(before.campaign.id, &key).await?,
            None => None,
        };
        let at_ms = now_ms();
        let drawn_at = match by {
            By::Press { drawn_at, .. } => drawn_at,
            By::PrivatePress { drawn_at } | By::Question { asked_at: drawn_at } => Some(drawn_at),
            By::Command | By::Clock => None,
        };
        let drawn_apart = match by {
            By::PrivatePress { .. } => true,
            By::Question { .. } => before.campaign.audience_of(caller.player.id).is_some(),
            By::Press { .. } | By::Command | By::Clock => false,
        };
        let play = {
            let (before, player, action) = (before.clone(), caller.player.clone(), action.clone());
            move || {
                let book = before.book.as_ref().map(|book| &book.adventure);
                let (saved, fresh_seed) = (saved.as_ref(), Seed(rand::random()));
                before.campaign.play(
                    &Context {
                        book,
                        player: &player,
                        now: at_ms / 1000,
                        drawn_at,
                        drawn_apart,
                        flows: true,
                        saved,
                        fresh_seed,
                    },
                    &action,
                )
            }
        };
        let runs_long = action.may_run_long() || before.campaign.has_absent_hands();
        let (next, step) =
            if runs_long { self.workers.run(Lane::Short, caller.place, play).await? } else { play() }?;
        let mut next = self.with_forecast(caller, next).await?;
        if let (By::Press { message, .. }, None) = (by, step.new_scene) {
            next.message = message;
        }
        let mut change = Change::default();
        change.advance(&before.campaign, &mut next, journal_entry(caller, at_ms, Some(action), &step));
        self.store.commit(change).await?;

        let after = self.remember(caller, next, before.book.clone());
        let (was, now) = (before.view(caller.place), after.view(caller.place));
        let origin = match by {
            By::Command | By::Question { .. } => Origin::Command,
            By::Press { .. } | By::Clock => Origin::TablesCard,
            By::PrivatePress { .. } => Origin::PrivateCard,
        };
        let mut reply = apart::reply(was, now, &step, caller.player.id, origin);
        if caller.place.is_terminal() && !reply.frames.is_empty() {
            reply.frames = outcome::every_round(was, &step);
        }
        Ok(Answer { reply, changed: true, card: before.campaign.message, turn: None })
    }

    pub(super) async fn with_forecast(
        &self,
        caller: &Caller,
        mut campaign: Campaign,
    ) -> Result<Campaign, Error> {
        if !campaign.needs_forecast() {
            return Ok(campaign);
        }
        let work = move || {
            campaign.make_forecast();
            campaign
        };
        Ok(self.workers.run(Lane::Short, caller.place, work).await?)
    }

    pub(super) fn remember(&self, caller: &Caller, campaign: Campaign, book: Option<Arc<Book>>) -> Loaded {
        let campaign = Arc::new(campaign);
        self.campaigns.insert(caller.place.channel, campaign.clone());
        Loaded { campaign, book }
    }
}

fn option_named(caller: &Caller, loaded: &Loaded, player: PlayerId, label: &str) -> Result<Action, Error> {
    if !loaded.campaign.is_gm(&caller.player) {
        return Err(Refusal::GmOnly.into());
    }
    loaded.campaign.seat(player).ok_or(Refusal::TheyHaveNotJoined)?;
    let options = view::options(loaded.view(caller.place), player);
    match names::find(label, options, |(label, _)| label).obvious() {
        Ok((_, action)) => Ok(action),
        Err(candidates) if candidates.is_empty() => Err(Refusal::NotAnOption.into()),
        Err(candidates) => {
            let doubt = Doubt::among(
                Topic::Option,
                label,
                candidates.into_iter().map(|(name, action)| (name.into(), action)),
            );
            let act_for = |action| Action::Gm(GmAction::ActFor { player, action: Some(Box::new(action)) });
            Err(questions::ask(doubt.map(act_for), Some(loaded)))
        }
    }
}
