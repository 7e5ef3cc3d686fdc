//! `/forget`: a player's own campaigns are deleted, and in those that they shared they become "Someone".

use std::sync::Arc;

use super::workers::Lane;
use super::{Answer, Caller, Service, now_ms};
use crate::campaign::{Action, Campaign, CampaignId, Context, Player, PlayerId, SeatAction, Step};
use crate::response::{Error, Forgotten, Loaded, Response};
use crate::store::{self, Change, JournalEntry, Place, Redaction};

impl Service {
    pub(super) async fn offer_to_forget(&self, caller: &Caller) -> Result<Answer, Error> {
        let campaigns = self.store.campaigns_with(caller.player.id).await?.len();
        Ok(Response::ConfirmForget { campaigns }.into())
    }

    /// A campaign that fails is left for another try, and does not keep the player in the rest.
    pub(super) async fn forget(&self, caller: &Caller) -> Result<Answer, Error> {
        let mut forgotten = Forgotten::default();
        for (id, place) in self.store.campaigns_with(caller.player.id).await? {
            match self.forget_in(caller, id, place).await {
                Ok(Fate::Deleted) => forgotten.deleted += 1,
                Ok(Fate::Redacted) => forgotten.redacted += 1,
                Err(error) => {
                    tracing::error!(channel = place.channel, ?error, "cannot forget a player");
                    forgotten.failed += 1;
                }
            }
        }
        self.store.erase_deleted().await;
        Ok(Answer::changed(Response::Forgotten(forgotten)))
    }

    async fn forget_in(&self, caller: &Caller, id: CampaignId, place: Place) -> Result<Fate, Error> {
        let player = caller.player.id;
        let _guard = self.locks.take(place.channel).await.ok_or(Error::Busy)?;
        let Some(summary) = self.store.summary(id).await? else { return Ok(Fate::Deleted) };
        let is_theirs = summary.gm == Some(player) && summary.seats.iter().all(|seat| seat.player == player);
        let fate = if is_theirs || !self.store.has_other_players(id, player).await? {
            let mut change = Change::default();
            change.delete_unchecked(&summary);
            self.store.commit(change).await?;
            Fate::Deleted
        } else {
            let campaign = self.store.load_by_id(id).await?.ok_or(Error::NoCampaign)?;
            self.redact(caller, self.with_book(caller.place, Arc::new(campaign)).await?).await?;
            Fate::Redacted
        };
        self.campaigns.remove(&place.channel);
        Ok(fate)
    }

    /// The campaign's state is rewritten last, so that a second try can still learn the player's names from it.
    async fn redact(&self, caller: &Caller, loaded: Loaded) -> Result<(), Error> {
        let id = loaded.campaign.id;
        let redaction = Arc::new(self.study(caller, &loaded.campaign).await?);
        let mut after = 0;
        while let steps = self.store.steps(id, after).await?
            && let Some(last) = steps.last_step()
        {
            after = last;
            let redaction = redaction.clone();
            let change =
                self.workers.run(Lane::Short, caller.place, move || steps.redact(&redaction)).await?;
            self.store.commit(change).await?;
        }
        let saves = self.store.saves(id).await?;
        let changes = move || [saves.redact(&redaction), last_step(&loaded, &redaction)];
        for change in self.workers.run(Lane::Short, caller.place, changes).await? {
            self.store.commit(change).await?;
        }
        Ok(())
    }

    /// Learns every name that the player has had in the campaign, and all that they typed.
    async fn study(&self, caller: &Caller, campaign: &Campaign) -> Result<Redaction, Error> {
        let mut redaction = Redaction::new(caller.player.id);
        redaction.study_game(&campaign.game, campaign.mode);
        self.store.saves(campaign.id).await?.study(&mut redaction, campaign.mode);
        let mut after = 0;
        while let steps = self.store.steps(campaign.id, after).await?
            && let Some(last) = steps.last_step()
        {
            after = last;
            let study = move || {
                steps.study(&mut redaction);
                redaction
            };
            redaction = self.workers.run(Lane::Short, caller.place, study).await?;
        }
        Ok(redaction)
    }
}

enum Fate {
    Deleted,
    Redacted,
}

/// The player leaves, so that nobody waits for them, and the campaign is saved without them.
fn last_step(Loaded { campaign: before, book }: &Loaded, redaction: &Redaction) -> Change {
    let at_ms = now_ms();
    let player = Player { id: redaction.player, name: store::SOMEONE.into(), manages: false };
    let book = book.as_ref().map(|book| &book.adventure);
    let context = Context { now: at_ms / 1000, ..Context::plain(book, &player) };
    let (mut after, mut step) =
        before.play(&context, &Action::Seat(SeatAction::Leave)).unwrap_or_else(|_| {
            let mut after = Campaign::clone(before);
            after.version += 1;
            (after, Step { position: before.dice.position, ..Step::default() })
        });
    after.release(player.id);

    let mut after = redaction.apply(&after).unwrap_or(after);
    step.events = redaction.apply(&step.events).unwrap_or(step.events);
    let earlier = redaction.apply(&before.game).unwrap_or_else(|| before.game.clone());
    let entry = JournalEntry {
        interaction: None,
        at_ms,
        player: PlayerId::default(),
        action: None,
        step: &step,
        notable: false,
    };
    let mut change = Change::default();
    change.rewrite(before, &earlier, &mut after, entry);
    change.disown(before.id, redaction);
    change
}
