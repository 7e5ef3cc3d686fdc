//! The stored format: JSON, with its version in the `format` column of the same row.
//!
//! A row of an earlier format is upgraded as it is read, and is left as it is until it is next written. To change how
//! anything is stored, add a step to `from_1`, and add a sample of each new variant to `tests/format/samples.rs`.

mod from_1;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Error, Result};
use crate::campaign::{Campaign, Event, Game};
use crate::rules::sheet::Hero;

/// Release 0.1.0 wrote format 1.
pub const CURRENT: i64 = 2;

/// Something that a row holds.
pub trait Stored: Serialize + DeserializeOwned {
    fn upgrade_from_1(value: &mut Value);
}

impl Stored for Campaign {
    fn upgrade_from_1(value: &mut Value) {
        from_1::campaign(value);
    }
}

impl Stored for Game {
    fn upgrade_from_1(value: &mut Value) {
        from_1::game(value);
    }
}

impl Stored for Hero {
    fn upgrade_from_1(value: &mut Value) {
        from_1::sheet(value);
    }
}

impl Stored for Vec<Event> {
    fn upgrade_from_1(value: &mut Value) {
        from_1::events(value);
    }
}

/// Brings JSON of any known format up to the current one.
pub fn upgrade<T: Stored>(format: i64, mut value: Value) -> Result<Value> {
    match format {
        1 => T::upgrade_from_1(&mut value),
        CURRENT => {}
        ..1 => return Err(Error::Unreadable(format!("there is no format {format}"))),
        _ => return Err(Error::Newer(format)),
    }
    Ok(value)
}

pub fn read<T: Stored>(format: i64, json: &str) -> Result<T> {
    if format == CURRENT {
        return Ok(serde_json::from_str(json)?);
    }
    read_value(format, serde_json::from_str(json)?)
}

pub fn read_value<T: Stored>(format: i64, value: Value) -> Result<T> {
    Ok(serde_json::from_value(upgrade::<T>(format, value)?)?)
}

/// JSON in the current format.
pub fn write(value: &impl Serialize) -> String {
    // Growing the buffer would cost as much as filling it.
    let mut bytes = Vec::with_capacity(1024);
    serde_json::to_writer(&mut bytes, value).expect("saved state is plain data");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}
