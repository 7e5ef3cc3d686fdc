//! The upgrade from format 1, which release 0.1.0 wrote.
//!
//! These steps know only JSON, so that they stay right however the types change. The JSON may be damaged: a step
//! leaves alone what it does not expect, and the decoding that follows reports it.

use serde_json::{Value, json};

/// A campaign's state. Its party has no `heroes` or `holdings`, which are in tables of their own.
pub fn campaign(campaign: &mut Value) {
    at(campaign, "/game", game);
    at(campaign, "/log", events);
    gather(campaign, "history", &["undo_slot", "undo_depth", "checkpoint", "bookmarks"]);
    if let Some(version) = take(campaign, "/scene") {
        campaign["scene_version"] = version;
    }
    if let Some(ballots) = take(campaign, "/wait/ballots") {
        campaign["vote"] = json!({ "ballots": ballots, "closes": take(campaign, "/wait/vote_closes") });
    }
}

/// The game of a campaign, or a saved game.
pub fn game(game: &mut Value) {
    each(game, "/party/heroes", sheet);
    each(game, "/party/holdings", card_fields);
    each(game, "/party/strayed", name_to_id);
    each(game, "/named_heroes", name_to_id);
    at(game, "/activity", activity);
    at(game, "/story", |story| {
        gather(story, "visit", &["at", "stage", "hidden", "stragglers", "fled_after"])
    });
    if let Some(visit) = take(game, "/story/visit") {
        game["visit"] = visit;
    }
    gather(game, "scene", &["lead", "visit", "activity", "aside", "rested"]);
    gather(game, "seating", &["seats", "driver"]);
}

/// The activity of a game, or the one that interrupts a mission.
fn activity(current: &mut Value) {
    each(current, "/fight/fighters", |fighter| at(fighter, "/burst/0", name_to_id));
    for cards in ["/trial/declared", "/mission/declared", "/rest/used", "/rest/repaired"] {
        each(current, cards, name_to_id);
    }
    at(current, "/mission/progress/interruption", activity);
}

/// A hero, from a saved game or put together from a row of `sheets`.
pub fn sheet(hero: &mut Value) {
    for name in ["/details/named", "/details/flying", "/details/dosed"] {
        at(hero, name, name_to_id);
    }
    // Format 1 flew a ship card only by the player's choice.
    if let Some(Value::Object(details)) = hero.get_mut("details")
        && details.contains_key("flying")
    {
        details.insert("chose_ship".into(), true.into());
    }
}

/// The events of one step.
pub fn events(events: &mut Value) {
    each(events, "", event);
}

fn event(event: &mut Value) {
    card_fields(event);
    at(event, "/companion_healed/by", name_to_id);
}

/// Changes what is at a JSON pointer, if anything is.
fn at(value: &mut Value, pointer: &str, change: impl FnOnce(&mut Value)) {
    if let Some(found) = value.pointer_mut(pointer) {
        change(found);
    }
}

/// Changes each item of the array at a JSON pointer, if there is one.
fn each(value: &mut Value, pointer: &str, change: impl FnMut(&mut Value)) {
    if let Some(Value::Array(items)) = value.pointer_mut(pointer) {
        items.iter_mut().for_each(change);
    }
}

/// Removes the field at a JSON pointer, and gives it.
fn take(value: &mut Value, pointer: &str) -> Option<Value> {
    let (parent, field) = pointer.rsplit_once('/')?;
    value.pointer_mut(parent)?.as_object_mut()?.remove(field)
}

/// Moves some of an object's fields into a new object within it.
fn gather(value: &mut Value, name: &str, fields: &[&str]) {
    if let Value::Object(object) = value {
        let gathered = fields.iter().filter_map(|&field| object.remove_entry(field)).collect();
        object.insert(name.into(), Value::Object(gathered));
    }
}

/// Gives an id to every field called `card`, however deep it lies.
fn card_fields(value: &mut Value) {
    at(value, "/card", name_to_id);
    match value {
        Value::Array(items) => items.iter_mut().for_each(card_fields),
        Value::Object(fields) => fields.values_mut().for_each(card_fields),
        _ => {}
    }
}

/// Format 1 knew cards and named heroes by name. The second migration does the same to `possessions`.
fn name_to_id(value: &mut Value) {
    if let Value::String(name) = value {
        *name = name.to_lowercase().replace('\'', "").replace([' ', '-'], "_");
    }
}
