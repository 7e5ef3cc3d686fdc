//! One step of a campaign as rows to write. Sheets and possessions are written only if they changed.

use std::mem::take;

use super::format::{CURRENT, write as json};
use super::library::{ADD_BOOK, DROP_UNUSED_BOOK};
use super::rows::{Row, row};
use super::writer::{Job, Statement};
use super::{Place, Result, Store};
use crate::campaign::{Action, Campaign, Game, PlayerId, SaveKey, Step};
use crate::rules::possessions::{Holder, Holding};
use crate::rules::sheet::Hero;

const UPDATE: Statement = Statement {
    rank: 1,
    sql: "UPDATE campaigns SET version = step.column2, updated_ms = step.column3, deadline = step.column4, \
          state = step.column5, format = step.column6 FROM (VALUES {rows}) AS step \
          WHERE campaigns.id = step.column1 AND campaigns.version = step.column2 - 1 AND campaigns.live = 1",
    guarded: true,
};
const ARCHIVE: Statement = Statement {
    rank: 2,
    sql: "UPDATE campaigns SET live = NULL, deadline = NULL WHERE id = $1 AND version = $2 AND live = 1",
    guarded: true,
};
const CREATE: Statement = Statement {
    rank: 3,
    sql: "INSERT INTO campaigns (id, version, updated_ms, deadline, state, format, channel, guild, live, book) VALUES {rows}",
    guarded: false,
};
const CLEAR_POSSESSIONS: Statement =
    Statement { rank: 4, sql: "DELETE FROM possessions WHERE campaign IN (VALUES {rows})", guarded: false };
const TRIM_SHEETS: Statement =
    Statement { rank: 5, sql: "DELETE FROM sheets WHERE campaign = $1 AND hero >= $2", guarded: false };
const WRITE_SHEET: Statement = Statement {
    rank: 6,
    sql: "INSERT INTO sheets (campaign, hero, name, skill, initial_skill, stamina, initial_stamina, luck, \
          initial_luck, weapons, initial_weapons, shields, initial_shields, pills, kopecks, missiles, details, format) \
          VALUES {rows} ON CONFLICT (campaign, hero) DO UPDATE SET name = excluded.name, \
          skill = excluded.skill, initial_skill = excluded.initial_skill, \
          stamina = excluded.stamina, initial_stamina = excluded.initial_stamina, \
          luck = excluded.luck, initial_luck = excluded.initial_luck, \
          weapons = excluded.weapons, initial_weapons = excluded.initial_weapons, \
          shields = excluded.shields, initial_shields = excluded.initial_shields, \
          pills = excluded.pills, kopecks = excluded.kopecks, missiles = excluded.missiles, details = excluded.details, \
          format = excluded.format",
    guarded: false,
};
const ADD_POSSESSION: Statement = Statement {
    rank: 7,
    sql: "INSERT INTO possessions (campaign, card, turn, hero, unit, offered, wear, inoperative, front) VALUES {rows}",
    guarded: false,
};
const RECORD: Statement = Statement {
    rank: 8,
    sql: "INSERT INTO journal (campaign, step, interaction, at, player, action, events, position, dice, notable, format) \
          VALUES {rows}",
    guarded: false,
};
const SAVE: Statement = Statement {
    rank: 9,
    sql: "INSERT INTO saves (campaign, slot, game, format) VALUES {rows} \
          ON CONFLICT (campaign, slot) DO UPDATE SET game = excluded.game, format = excluded.format",
    guarded: false,
};
const DELETE: Statement =
    Statement { rank: 10, sql: "DELETE FROM campaigns WHERE channel = $1", guarded: false };

/// Who did what, for the journal.
#[derive(Clone, Copy)]
pub struct JournalEntry<'a> {
    pub interaction: Option<i64>,
    pub at_ms: i64,
    pub player: PlayerId,
    pub action: Option<&'a Action>,
    pub step: &'a Step,
    pub notable: bool,
}

/// Everything that one action writes, all or nothing.
#[derive(Default)]
pub struct Change(Job);

pub(super) fn slot(key: &SaveKey) -> String {
    match key {
        SaveKey::Undo(slot) => format!("undo {slot}"),
        SaveKey::LastChoice => "choice".into(),
        SaveKey::Bookmark(name) => format!("bookmark {name}"),
    }
}

/// The campaign's own row. Its sheets and possessions are set aside for a moment, as they have tables.
fn campaign_row(campaign: &mut Campaign, at_ms: i64) -> Row {
    let (heroes, holdings) = (take(&mut campaign.game.party.heroes), take(&mut campaign.game.party.holdings));
    let state = json(campaign);
    (campaign.game.party.heroes, campaign.game.party.holdings) = (heroes, holdings);
    row![campaign.id.0, campaign.version as i64, at_ms, campaign.vote.closes(), state, CURRENT]
}

fn sheet_row(campaign: i64, place: i64, hero: &Hero) -> Row {
    let mut row = row![campaign, place, hero.name.as_str()];
    let scores = [hero.skill, hero.stamina, hero.luck, hero.weapons, hero.shields];
    row.extend(scores.into_iter().flat_map(|score| [score.now.into(), score.initial.into()]));
    row.extend(row![hero.pills, hero.kopecks, hero.missiles, json(&hero.details), CURRENT]);
    row
}

fn possession_row(campaign: i64, turn: i64, holding: &Holding) -> Row {
    let (hero, unit) = match &holding.holder {
        Holder::Hero(hero) | Holder::Offered(hero) => (Some(i64::from(hero.0)), None),
        Holder::Unit(unit) => (None, Some(unit.to_string())),
    };
    let offered = matches!(holding.holder, Holder::Offered(_));
    let Holding { card, wear, inoperative, front, .. } = *holding;
    row![campaign, card.id.as_str(), turn, hero, unit, offered, wear, inoperative, front]
}

impl Change {
    pub fn add_book(&mut self, hash: &str, source: &str) {
        self.0.push((&ADD_BOOK, row![hash, source]));
    }

    /// Makes way for a new campaign in the same channel.
    pub fn archive(&mut self, campaign: &Campaign) {
        self.0.push((&ARCHIVE, row![campaign.id.0, campaign.version as i64]));
    }

    pub fn create(&mut self, place: Place, campaign: &mut Campaign, journal_entry: JournalEntry) {
        let mut row = campaign_row(campaign, journal_entry.at_ms);
        row.extend(row![place.channel, place.guild, 1, campaign.book.as_ref().map(ToString::to_string)]);
        self.0.push((&CREATE, row));
        self.add_step(None, campaign, journal_entry);
    }

    pub fn advance(&mut self, before: &Campaign, after: &mut Campaign, journal_entry: JournalEntry) {
        self.0.push((&UPDATE, campaign_row(after, journal_entry.at_ms)));
        self.add_step(Some(&before.game), after, journal_entry);
    }

    fn add_step(&mut self, before: Option<&Game>, after: &Campaign, journal_entry: JournalEntry) {
        let (id, party) = (after.id.0, &after.game.party);
        let (old_heroes, old_holdings) =
            before.map_or((&[][..], &[][..]), |game| (&game.party.heroes, &game.party.holdings));
        if party.heroes.len() < old_heroes.len() {
            self.0.push((&TRIM_SHEETS, row![id, party.heroes.len() as i64]));
        }
        let changed = party.heroes.iter().enumerate().filter(|&(at, hero)| old_heroes.get(at) != Some(hero));
        self.0.extend(changed.map(|(at, hero)| (&WRITE_SHEET, sheet_row(id, at as i64, hero))));
        if party.holdings != old_holdings {
            self.0.push((&CLEAR_POSSESSIONS, row![id]));
            self.0.extend(
                (0..)
                    .zip(&party.holdings)
                    .map(|(turn, held)| (&ADD_POSSESSION, possession_row(id, turn, held))),
            );
        }
        let JournalEntry { interaction, at_ms, player, action, step, notable } = journal_entry;
        let mut entry =
            row![id, after.version as i64, interaction, at_ms / 1000, player.0 as i64, action.map(json)];
        entry.extend(row![json(&step.events), step.position as i64, json(&step.rolled), notable, CURRENT]);
        self.0.push((&RECORD, entry));
        for key in &step.saves {
            let game = before.filter(|_| !matches!(key, SaveKey::Bookmark(_))).unwrap_or(&after.game);
            // One step can take two choices, and PostgreSQL lets a statement touch a row only once.
            if step.saves.iter().find(|other| *other == key).is_some_and(|first| std::ptr::eq(first, key)) {
                self.0.push((&SAVE, row![id, slot(key), json(game), CURRENT]));
            }
        }
    }
}

impl Store {
    /// Returns once the change is on disk.
    pub async fn commit(&self, change: Change) -> Result<()> {
        self.writer.write(change.0).await
    }

    /// Deletes every campaign of a channel, and any book that only they were keeping. It is a conflict if the
    /// present one is no longer as `seen`.
    pub async fn delete_campaigns(&self, channel: i64, seen: Option<&Campaign>) -> Result<()> {
        let books = sqlx::query_scalar::<_, String>(
            "SELECT DISTINCT book FROM campaigns WHERE channel = $1 AND book IS NOT NULL",
        );
        let books = books.bind(channel).fetch_all(&self.pool).await?;
        let mut change = Change(vec![(&DELETE, row![channel])]);
        if let Some(campaign) = seen {
            change.archive(campaign);
        }
        change.0.extend(books.into_iter().map(|hash| (&DROP_UNUSED_BOOK, row![hash])));
        self.commit(change).await
    }
}
