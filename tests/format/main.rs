//! Whatever a release has stored is read back whole, and every stored variant has a sample that pins its JSON.

mod samples;
mod variants;

use std::collections::BTreeSet;

use cygni::campaign::{Campaign, Event, Game};
use cygni::store::Error;
use cygni::store::format::{self, CURRENT, Stored};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};
use variants::Variant;

/// Random games, played and stored by release 0.1.0, and chosen so that they hold all that it could store.
const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/variants/0.1.0.sqlite");

/// Fails if something that was stored is missing or different. A default value may be left out.
fn assert_kept(stored: &Value, written: &Value, path: &str) {
    match stored {
        Value::Object(fields) => {
            for (name, field) in fields {
                assert_kept(field, &written[name], &format!("{path}/{name}"));
            }
        }
        Value::Array(items) => {
            for (at, item) in items.iter().enumerate() {
                assert_kept(item, &written[at], &format!("{path}/{at}"));
            }
        }
        _ if written.is_null() && [json!(false), json!(0)].contains(stored) => {}
        _ => assert_eq!(stored, written, "{path} is lost on reading: give it a step in the upgrade"),
    }
}

/// Reads JSON of the current format, checks that none of it is lost, and gives the variants in it.
fn read<T: Serialize + DeserializeOwned>(stored: &Value) -> Vec<Variant> {
    let value = T::deserialize(stored).unwrap_or_else(|error| panic!("{error} in {stored}"));
    assert_kept(stored, &serde_json::to_value(&value).unwrap(), std::any::type_name::<T>());
    variants::within(&value)
}

async fn read_released<T: Stored>(games: &mut SqliteConnection, sql: &'static str) -> Vec<Variant> {
    let rows: Vec<String> = sqlx::query_scalar(sql).fetch_all(games).await.unwrap();
    let upgrade = |json: &String| format::upgrade::<T>(1, serde_json::from_str(json).unwrap()).unwrap();
    rows.iter().flat_map(|json| read::<T>(&upgrade(json))).collect()
}

#[tokio::test]
async fn every_stored_variant_has_a_sample_that_is_read_back_whole() {
    let options = SqliteConnectOptions::new().filename(GAMES).read_only(true).immutable(true);
    let mut games = options.connect().await.unwrap();
    let mut sampled = BTreeSet::from_iter(samples::unreleased().concat());
    sampled.extend(read_released::<Campaign>(&mut games, "SELECT state FROM campaigns").await);
    sampled.extend(read_released::<Game>(&mut games, "SELECT game FROM saves").await);
    sampled.extend(read_released::<Vec<Event>>(&mut games, "SELECT events FROM journal").await);

    let stored = variants::reachable_from(&["Campaign", "Game", "Event"]);
    assert!(stored.len() > 150, "only {} variants were found in the source", stored.len());
    let missing = Vec::from_iter(stored.difference(&sampled));
    assert!(missing.is_empty(), "add a line to tests/format/samples.rs for each of {missing:?}");
}

#[test]
fn a_newer_format_is_refused() {
    assert!(format::read::<Vec<Event>>(CURRENT, "[]").is_ok());
    assert!(matches!(format::read::<Vec<Event>>(CURRENT + 1, "[]"), Err(Error::Newer(_))));
}

#[test]
fn damaged_json_of_an_earlier_format_is_unreadable() {
    for json in ["", "3", "[]", r#"{"game":7,"log":{}}"#, r#"{"game":{"party":[],"activity":"x"}}"#] {
        assert!(matches!(format::read::<Campaign>(1, json), Err(Error::Unreadable(_))), "{json}");
    }
}

#[test]
fn text_that_looks_like_a_cards_name_is_not_given_an_id() {
    let noted = json!([{ "noted": { "by": "Scanner", "hero": "Tourag", "note": "card", "added": true } }]);
    assert_eq!(format::upgrade::<Vec<Event>>(1, noted.clone()).unwrap(), noted);
}
