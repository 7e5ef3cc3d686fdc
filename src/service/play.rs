//! Commands and buttons as actions on a campaign.

use std::sync::Arc;

use super::workers::Lane;
use super::{Answer, Caller, Error, Loaded, Service, now_ms};
use crate::adventure::shelf::Book;
use crate::campaign::{Action, Campaign, Context, Step};
use crate::response::{Origin, Played, Response};
use crate::rules::dice::Seed;
use crate::store::{self, Change, JournalEntry};
use crate::view::recap;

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
    pub(super) async fn act(
        &self,
        caller: &Caller,
        before: &Loaded,
        action: &Action,
        by: By,
    ) -> Result<Answer, Error> {
        let played = self.play(caller, before, action, by).await?;
        Ok(Answer { card: before.campaign.message, ..Answer::changed(Response::Played(played)) })
    }

    pub(super) async fn play(
        &self,
        caller: &Caller,
        before: &Loaded,
        action: &Action,
        by: By,
    ) -> Result<Played, Error> {
        let saved = match before.campaign.save_needed(action) {
            Some(key) => match self.store.load_snapshot(before.campaign.id, &key).await {
                Ok(None) | Err(store::Error::Unreadable(_)) => return Err(Error::UnreadableSave),
                saved => saved?,
            },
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
            let before = before.clone();
            let player = caller.player.clone();
            let action = action.clone();
            move || {
                let book = before.book.as_ref().map(|book| &book.adventure);
                before.campaign.play(
                    &Context {
                        book,
                        player: &player,
                        now: at_ms / 1000,
                        drawn_at,
                        drawn_apart,
                        flows: true,
                        saved: saved.as_ref(),
                        fresh_seed: Seed(rand::random()),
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
        let origin = match by {
            By::Command | By::Question { .. } => Origin::Command,
            By::Press { .. } | By::Clock => Origin::TablesCard,
            By::PrivatePress { .. } => Origin::PrivateCard,
        };
        Ok(Played { before: before.clone(), after, step, origin })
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
