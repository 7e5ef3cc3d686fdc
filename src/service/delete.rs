//! `/campaign delete`. A channel's manager deletes all of its campaigns, and anyone else those whose GM they are.

use super::{Answer, Caller, Service};
use crate::campaign::Refusal;
use crate::press::Ticket;
use crate::response::{Deletion, Error, Loaded, Response};
use crate::store::{Change, Summary};

impl Service {
    /// Asks, and at the press deletes. Without `loaded`, the channel has no campaign, or one that cannot be read.
    pub(super) async fn delete(
        &self,
        caller: &Caller,
        confirmed: Option<Ticket>,
        loaded: Option<&Loaded>,
    ) -> Result<Answer, Error> {
        let channel = caller.place.channel;
        let is_callers = |campaign: &Summary| caller.player.manages || campaign.gm == Some(caller.player.id);
        let present = self.store.live_summary(channel).await?;
        let displaced = self.store.displaced_in(channel).await?;
        let stored = present.iter().chain(&displaced).count();
        let present = present.filter(is_callers);
        let displaced: Vec<Summary> = displaced.into_iter().filter(is_callers).collect();
        let doomed = present.iter().chain(&displaced).count();
        if doomed == 0 {
            return Err(if stored == 0 { Error::NoCampaign } else { Refusal::GmOnly.into() });
        }
        let deletion =
            Deletion { present: present.is_some(), earlier: displaced.len(), spared: stored - doomed };

        let campaign = loaded.map(|loaded| &loaded.campaign);
        let Some(ticket) = confirmed else {
            return Ok(Response::ConfirmDelete(campaign.cloned(), deletion).into());
        };
        if ticket != campaign.map(|campaign| Ticket::of_campaign(campaign)).unwrap_or_default() {
            return Err(Refusal::Stale.into());
        }
        let mut change = Change::default();
        match (&present, campaign) {
            (Some(present), Some(seen)) => {
                change.archive(seen);
                change.delete(seen.id, present.book.as_deref());
            }
            (Some(unreadable), None) => change.delete_unchecked(unreadable),
            (None, _) => {}
        }
        for earlier in &displaced {
            change.delete(earlier.id, earlier.book.as_deref());
        }
        self.store.commit(change).await?;
        self.campaigns.remove(&channel);
        self.store.erase_deleted().await;
        let response = Response::Deleted(deletion);
        Ok(Answer { card: campaign.and_then(|campaign| campaign.message), ..Answer::changed(response) })
    }
}
