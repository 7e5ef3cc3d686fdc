//! Campaigns that others have displaced: how many are kept, and bringing one back.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::play::By;
use super::start::require_right_to_replace;
use super::{Answer, Caller, Service};
use crate::campaign::{Action, Campaign, CampaignId, GmAction};
use crate::response::{Error, Loaded, Response};
use crate::store::{Change, PlaceKind, Summary};

/// The displaced campaigns that a channel keeps for each GM, so that nobody's new ones push out another's.
const KEPT_FOR_A_GM: usize = 5;
const KEPT_IN_A_CHANNEL: usize = 100;
const MAX_CAMPAIGNS_OF_A_SERVER: i64 = 20_000;
const MAX_CAMPAIGNS_OF_A_PLAYER: i64 = 2_000;
/// As many as a menu holds.
const LISTED: usize = 25;

impl Service {
    /// Deletes the channel's oldest campaigns, past those that it keeps once `displaced` has joined them.
    pub(super) async fn prune(
        &self,
        caller: &Caller,
        displaced: &Campaign,
        restored: Option<CampaignId>,
        change: &mut Change,
    ) -> Result<(), Error> {
        let mut kept_for = FxHashMap::from_iter([(displaced.gm, 1)]);
        let mut kept = 1;
        for earlier in self.store.displaced_in(caller.place.channel).await? {
            // One that cannot be read is kept for the host to repair.
            let Some(gm) = earlier.gm else { continue };
            if Some(earlier.id) == restored {
                continue;
            }
            let theirs = kept_for.entry(gm).or_default();
            if *theirs < KEPT_FOR_A_GM && kept < KEPT_IN_A_CHANNEL {
                *theirs += 1;
                kept += 1;
            } else {
                change.delete(earlier.id, earlier.book.as_deref());
            }
        }
        Ok(())
    }

    pub(super) async fn require_room_for_a_campaign(&self, caller: &Caller) -> Result<(), Error> {
        if caller.place.kind == PlaceKind::Terminal {
            return Ok(());
        }
        let (of_server, of_player) = self.store.campaign_counts(caller.place.guild, caller.player.id).await?;
        if of_player >= MAX_CAMPAIGNS_OF_A_PLAYER {
            Err(Error::PlayerHasTooMany { most: MAX_CAMPAIGNS_OF_A_PLAYER })
        } else if of_server >= MAX_CAMPAIGNS_OF_A_SERVER {
            Err(Error::ServerHasTooMany { most: MAX_CAMPAIGNS_OF_A_SERVER })
        } else {
            Ok(())
        }
    }

    /// What the caller may bring back or export: their own from anywhere in the server, and a manager the channel's.
    pub(super) async fn restorable(&self, caller: &Caller) -> Result<Vec<Summary>, Error> {
        let channel = caller.place.channel;
        let mut campaigns = self.store.displaced_with(caller.player.id, caller.place).await?;
        campaigns.retain(|campaign| campaign.channel != channel && campaign.gm == Some(caller.player.id));
        let mut here = self.store.displaced_in(channel).await?;
        here.retain(|campaign| campaign.gm.is_some_and(|gm| gm == caller.player.id || caller.player.manages));
        here.append(&mut campaigns);
        Ok(here)
    }

    pub(super) async fn list_earlier(&self, caller: &Caller) -> Result<Answer, Error> {
        let mut campaigns = self.restorable(caller).await?;
        campaigns.truncate(LISTED);
        Ok(Response::Earlier { campaigns, shelf: self.shelf(caller).await?, kept: KEPT_FOR_A_GM }.into())
    }

    pub(super) async fn load_earlier(&self, caller: &Caller, id: CampaignId) -> Result<Loaded, Error> {
        let campaign = self.store.load_by_id(id).await?.ok_or(Error::NoSuchEarlier)?;
        self.with_book(caller.place, Arc::new(campaign)).await
    }

    pub(super) async fn load_restorable(&self, caller: &Caller, id: CampaignId) -> Result<Loaded, Error> {
        if self.restorable(caller).await?.iter().all(|campaign| campaign.id != id) {
            return Err(Error::NoSuchEarlier);
        }
        self.load_earlier(caller, id).await
    }

    /// Makes an earlier campaign this channel's, and reopens it.
    pub(super) async fn restore(
        &self,
        caller: &Caller,
        present: Option<&Loaded>,
        id: CampaignId,
    ) -> Result<Answer, Error> {
        let mut loaded = self.load_restorable(caller, id).await?;
        let mut change = Change::default();
        let mut displaced = None;
        if let Some(present) = present {
            require_right_to_replace(caller, &present.campaign).map_err(|_| Error::RestoreElsewhere)?;
            displaced = Some(Self::displace(caller, present, &mut change)?);
            self.prune(caller, &present.campaign, Some(id), &mut change).await?;
        }
        change.restore(&loaded.campaign, caller.place);
        self.store.commit(change).await?;
        self.campaigns.remove(&caller.place.channel);

        let mut reopening = None;
        if loaded.campaign.closed {
            let played = self.play(caller, &loaded, &Action::Gm(GmAction::Undo(1)), By::Command).await?;
            loaded = played.after.clone();
            reopening = Some(Box::new(played));
        }
        let response = Response::Restored { loaded, displaced, reopening };
        Ok(Answer { card: present.and_then(|present| present.campaign.message), ..Answer::changed(response) })
    }
}
