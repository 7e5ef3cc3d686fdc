//! Reading campaigns, their journals and their saves.

use serde_json::{Value, json};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Error, Place, PlaceKind, Result, Store, change, format};
use crate::campaign::{Campaign, CampaignId, Event, Game, SaveKey};
use crate::rules::HeroId;
use crate::rules::catalogue::CardId;
use crate::rules::possessions::{Holder, Holding};
use crate::rules::sheet::Hero;

/// How far back a recap looks for something worth telling.
const RECAP_STEPS: i64 = 400;
/// How far back the scene's log is looked for.
const LOG_STEPS: u64 = 400;
const LOG_STEPS_AT_ONCE: i64 = 16;

/// What the database has now, to compare with what is held in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    /// The channel's campaign and its version.
    pub campaign: Option<(CampaignId, u64)>,
    /// The interaction is in the journal already.
    pub applied: bool,
}

/// The campaign is picked in a subquery, as SQLite would plan a join on a bound value afresh at every call.
macro_rules! load_where {
    ($condition:literal) => {
        concat!(
            "SELECT CASE WHEN COALESCE(s.hero, 0) = 0 THEN c.state END, \
             (SELECT COUNT(*) FROM possessions WHERE campaign = c.id), s.name, s.skill, s.initial_skill, \
             s.stamina, s.initial_stamina, s.luck, s.initial_luck, s.weapons, s.initial_weapons, s.shields, \
             s.initial_shields, s.pills, s.kopecks, s.missiles, s.details, c.id, c.version, \
             c.format, c.log_length, s.format AS sheet_format \
             FROM campaigns c LEFT JOIN sheets s ON s.campaign = c.id \
             WHERE c.id = (SELECT id FROM campaigns WHERE ",
            $condition,
            ") ORDER BY s.hero"
        )
    };
}

fn unreadable(what: &str) -> Error {
    Error::Unreadable(what.into())
}

fn number(row: &AnyRow, column: usize) -> Result<i32> {
    i32::try_from(row.try_get::<i64, _>(column)?).map_err(|_| unreadable("a number is out of range"))
}

/// The columns are put together as a saved game has them, so that one upgrade serves both.
fn hero(row: &AnyRow) -> Result<Hero> {
    let mut hero = json!({
        "name": row.try_get::<String, _>("name")?,
        "details": serde_json::from_str::<Value>(&row.try_get::<String, _>("details")?)?,
    });
    for score in ["skill", "stamina", "luck", "weapons", "shields"] {
        let now: i64 = row.try_get(score)?;
        let initial: i64 = row.try_get(format!("initial_{score}").as_str())?;
        hero[score] = json!([now, initial]);
    }
    for supply in ["pills", "kopecks", "missiles"] {
        hero[supply] = row.try_get::<i64, _>(supply)?.into();
    }
    format::read_value(row.try_get("sheet_format")?, hero)
}

fn holding(row: &AnyRow) -> Result<Holding> {
    let card =
        CardId::with_id(&row.try_get::<String, _>(0)?).ok_or_else(|| unreadable("a card is unknown"))?;
    let holder = match row.try_get::<Option<i64>, _>(1)?.map(|hero| HeroId(hero as u8)) {
        Some(hero) if number(row, 3)? != 0 => Holder::Offered(hero),
        Some(hero) => Holder::Hero(hero),
        None => Holder::Unit(row.try_get::<String, _>(2)?.into()),
    };
    Ok(Holding {
        card,
        holder,
        wear: number(row, 4)?,
        inoperative: number(row, 5)? != 0,
        front: number(row, 6)? != 0,
    })
}

pub(super) fn place(row: &AnyRow) -> Result<Place> {
    let kind = match row.try_get("parent")? {
        Some(parent) => PlaceKind::Thread { parent },
        None if row.try_get::<i64, _>("terminal")? == 1 => PlaceKind::Terminal,
        None => PlaceKind::Channel,
    };
    Ok(Place { channel: row.try_get("channel")?, guild: row.try_get("guild")?, kind })
}

/// A recap or a log can do without a damaged entry, and `/look` must still bring back the card.
fn oldest_first(latest: &[(i64, String)]) -> Vec<Event> {
    let read =
        |(format, events): &(i64, String)| format::read::<Vec<Event>>(*format, events).unwrap_or_default();
    latest.iter().rev().flat_map(read).collect()
}

impl Store {
    pub async fn load(&self, channel: i64) -> Result<Option<Campaign>> {
        self.load_with(load_where!("channel = $1 AND live = 1"), channel).await
    }

    pub async fn load_by_id(&self, id: CampaignId) -> Result<Option<Campaign>> {
        self.load_with(load_where!("id = $1"), id.0).await
    }

    /// Another process may write between the two queries. The version then fails its next check, so no harm is done.
    async fn load_with(&self, sql: &'static str, key: i64) -> Result<Option<Campaign>> {
        let rows = sqlx::query(sql).bind(key).fetch_all(&self.pool).await?;
        let Some(first) = rows.first() else { return Ok(None) };
        let mut campaign: Campaign = format::read(first.try_get("format")?, &first.try_get::<String, _>(0)?)?;
        if (campaign.id.0, campaign.version as i64) != (first.try_get(17)?, first.try_get(18)?) {
            return Err(unreadable("the state is not that of its row"));
        }
        let game = &mut campaign.game;
        game.party.heroes = rows.iter().map(hero).collect::<Result<_>>()?;
        if game
            .seating
            .all()
            .iter()
            .map(|seat| seat.hero)
            .chain([game.scene.lead()])
            .any(|hero| usize::from(hero.0) >= rows.len())
        {
            return Err(unreadable("a sheet is missing"));
        } else if number(first, 1)? > 0 {
            let sql = "SELECT card, hero, unit, offered, wear, inoperative, front FROM possessions WHERE campaign = $1 ORDER BY turn";
            let rows = sqlx::query(sql).bind(campaign.id.0).fetch_all(&self.pool).await?;
            game.party.holdings = rows.iter().map(holding).collect::<Result<_>>()?;
        }
        if let length @ 1.. = first.try_get::<i64, _>("log_length")? {
            campaign.log = self.log(&campaign, length as usize).await?;
        }
        Ok(Some(campaign))
    }

    /// The last `length` events that stay in view. It does without any that are damaged, or lie too far back.
    async fn log(&self, campaign: &Campaign, length: usize) -> Result<Vec<Event>> {
        let sql = "SELECT format, events FROM journal WHERE campaign = $1 AND step BETWEEN $2 AND $3 ORDER BY step DESC";
        let oldest = campaign.scene_version.max(campaign.version.saturating_sub(LOG_STEPS)) as i64;
        let mut log = Vec::new();
        let mut last = campaign.version as i64;
        while log.len() < length && last >= oldest {
            let first = oldest.max(last + 1 - LOG_STEPS_AT_ONCE);
            let query = sqlx::query_as::<_, (i64, String)>(sql).bind(campaign.id.0).bind(first).bind(last);
            for (format, events) in query.fetch_all(&self.pool).await? {
                if log.len() < length {
                    let events: Vec<Event> = format::read(format, &events).unwrap_or_default();
                    log.extend(events.into_iter().rev().filter(Event::stays_in_view));
                }
            }
            last = first - 1;
        }
        log.truncate(length);
        log.reverse();
        Ok(log)
    }

    pub async fn head(&self, channel: i64, interaction: Option<i64>) -> Result<Head> {
        let sql = "SELECT MAX(id), MAX(version), (SELECT COUNT(*) FROM journal WHERE interaction = $2) \
                   FROM campaigns WHERE channel = $1 AND live = 1";
        let query = sqlx::query_as::<_, (Option<i64>, Option<i64>, i64)>(sql).bind(channel).bind(interaction);
        let (id, version, applied) = query.fetch_all(&self.pool).await?.pop().unwrap_or_default();
        Ok(Head {
            campaign: id.map(CampaignId).zip(version.map(|version| version as u64)),
            applied: applied > 0,
        })
    }

    pub async fn load_snapshot(&self, campaign: CampaignId, key: &SaveKey) -> Result<Option<Game>> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT format, game FROM saves WHERE campaign = $1 AND slot = $2",
        );
        let saved = query.bind(campaign.0).bind(change::slot(key)).fetch_optional(&self.pool).await?;
        saved.map(|(format, game)| format::read(format, &game)).transpose()
    }

    /// The events of the last `steps` steps that are worth a recap, oldest first.
    pub async fn notable_events(&self, campaign: &Campaign, steps: usize) -> Result<Vec<Event>> {
        let sql = "SELECT format, events FROM journal WHERE campaign = $1 AND step > $2 AND notable = 1 ORDER BY step DESC LIMIT $3";
        let query = sqlx::query_as::<_, (i64, String)>(sql)
            .bind(campaign.id.0)
            .bind(campaign.version as i64 - RECAP_STEPS);
        let rows = query.bind(steps as i64).fetch_all(&self.pool).await?;
        Ok(oldest_first(&rows))
    }

    /// The events from the step that made `version` on, or the latest of them, oldest first.
    pub async fn events_since(&self, campaign: &Campaign, version: u64) -> Result<Vec<Event>> {
        let sql = "SELECT format, events FROM journal WHERE campaign = $1 AND step >= $2 ORDER BY step DESC LIMIT 200";
        let query = sqlx::query_as::<_, (i64, String)>(sql).bind(campaign.id.0).bind(version as i64);
        Ok(oldest_first(&query.fetch_all(&self.pool).await?))
    }

    /// Where a vote is due to close, and since when.
    pub async fn overdue(&self, now: i64) -> Result<Vec<(Place, i64)>> {
        let sql = "SELECT channel, guild, parent, terminal, deadline FROM campaigns WHERE deadline <= $1 ORDER BY deadline";
        let rows = sqlx::query(sql).bind(now).fetch_all(&self.pool).await?;
        rows.iter().map(|row| Ok((place(row)?, row.try_get("deadline")?))).collect()
    }

    /// The terminal's games, the latest first.
    pub async fn terminal_games(&self) -> Result<Vec<Place>> {
        let sql = "SELECT channel, guild, parent, terminal FROM campaigns WHERE terminal = 1 AND live = 1 \
                   ORDER BY updated_ms DESC";
        sqlx::query(sql).fetch_all(&self.pool).await?.iter().map(place).collect()
    }
}
