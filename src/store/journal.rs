//! Reading a campaign's whole journal, without holding it all in memory.

use super::{Error, Result, Store, format};
use crate::campaign::{Campaign, Entry};

const PAGE_STEPS: i64 = 32;

/// Step, time, events, position, dice and format.
type Row = (i64, i64, String, i64, String, i64);

/// Some steps of a journal, as they are stored. Decoding them is work for another thread.
pub struct JournalPage(Vec<Row>);

impl JournalPage {
    pub fn last_step(&self) -> Option<u64> {
        self.0.last().map(|(step, ..)| *step as u64)
    }

    /// A damaged row gives what can be read of it, so that it does not cost the rest of the story.
    pub fn entries(self) -> impl Iterator<Item = Result<Entry>> {
        self.0.into_iter().map(|(step, at, events, position, dice, format)| {
            let events = match format::read(format, &events) {
                Err(newer @ Error::Newer(_)) => return Err(newer),
                events => events.ok(),
            };
            let rolled = serde_json::from_str(&dice).ok();
            Ok(Entry {
                step: step as u64,
                at,
                is_damaged: events.is_none() || rolled.is_none(),
                events: events.unwrap_or_default(),
                position: position as u64,
                rolled: rolled.unwrap_or_default(),
            })
        })
    }
}

impl Store {
    /// The steps that follow `after`, up to the campaign's version. The page is empty at the end.
    pub async fn journal(&self, campaign: &Campaign, after: u64) -> Result<JournalPage> {
        let sql = "SELECT step, at, events, position, dice, format FROM journal \
                   WHERE campaign = $1 AND step > $2 AND step <= $3 ORDER BY step LIMIT $4";
        let query = sqlx::query_as(sql).bind(campaign.id.0).bind(after as i64).bind(campaign.version as i64);
        Ok(JournalPage(query.bind(PAGE_STEPS).fetch_all(&self.pool).await?))
    }
}
