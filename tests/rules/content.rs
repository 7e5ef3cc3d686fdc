//! The bundled content has the published counts and numbers, and the rules know none of it by name.

use std::path::Path;

use cygni::rules::catalogue::{HEROES, NamedHero};
use cygni::rules::combat::BESTIARY;
use cygni::rules::mission::MISSIONS;
use cygni::rules::possessions::Effect;
use strum::VariantArray;

use crate::table::*;

#[test]
fn the_rebels_have_twenty_four_different_cards_and_the_imperials_four_ships() {
    let counts = |side| {
        [Class::Ship, Class::Weapon, Class::Companion, Class::Object]
            .map(|class| CardId::all().filter(|card| card.side == side && card.class() == class).count())
    };
    assert_eq!((counts(Side::Rebel), counts(Side::Imperial)), ([8, 4, 4, 8], [4, 0, 0, 0]));
    assert!(CardId::all().all(|listed| card(&listed.name) == listed));
}

#[test]
fn no_two_cards_or_named_heroes_share_an_id() {
    assert!(CardId::all().all(|card| CardId::with_id(&card.id) == Some(card)));
    assert!(HEROES.iter().all(|hero| NamedHero::with_id(&hero.id).unwrap().name == hero.name));
}

#[test]
fn companions_have_their_stated_scores() {
    for (name, scores) in [("Norrocks", (8, 8)), ("Cervac", (4, 4)), ("Advisor", (4, 4)), ("Charsot", (4, 4))]
    {
        assert_eq!(card(name).body().map(|body| (body.skill, body.stamina)), Some(scores), "{name}");
    }
}

#[test]
fn the_named_heroes_have_their_stated_scores_and_ships() {
    let heroes = HEROES.iter().map(|hero| {
        let scores = [hero.skill, hero.stamina, hero.intelligence, hero.diplomacy, hero.navigation];
        (hero.name.as_str(), scores, hero.ship, hero.master_mechanic)
    });
    assert_eq!(
        heroes.collect::<Vec<_>>(),
        [
            ("Rayner Derban", [11, 22, 4, 3, 4], None, false),
            ("Yarro Latac", [8, 18, 3, 0, 4], None, true),
            ("Ly Mantok", [11, 20, 4, 1, 5], Some(card("Explorer")), false),
            ("Boccanegra", [11, 22, 2, 0, 4], Some(card("Planetary Privateer")), false),
            ("Tourag", [9, 18, 2, 2, 4], Some(card("Solar Merchant")), false),
        ]
    );
}

#[test]
fn an_effect_reserved_for_a_hero_names_a_real_one() {
    for effect in CardId::all().flat_map(|card| &card.face().effects) {
        if let Effect::Attack { only: Some(name), .. } | Effect::Guard { only: Some(name), .. } = effect {
            assert!(HEROES.iter().any(|hero| hero.name == *name), "{name}");
        }
    }
}

#[test]
fn every_mission_type_is_found_by_its_letter_or_name() {
    assert_eq!(MISSIONS.len(), MissionKind::VARIANTS.len());
    for (&kind, letter) in MissionKind::VARIANTS.iter().zip("aihdfpjsr".chars()) {
        assert_eq!(cygni::input::catalogue::mission(&letter.to_string()).exact().unwrap().kind, kind);
        assert_eq!(cygni::input::catalogue::mission(&kind.rules().name).exact().unwrap().kind, kind);
    }
}

fn assert_nameless(path: &Path, names: &[&str]) -> usize {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| assert_nameless(&entry.unwrap().path(), names)).sum();
    } else if path.iter().rev().take(2).any(|part| part == "tests" || part == "tests.rs") {
        return 0;
    }
    let source = std::fs::read_to_string(path).unwrap();
    let rules = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    assert_eq!(names.iter().find(|&name| rules.contains(name)), None, "in {}", path.display());
    1
}

#[test]
fn no_rule_mentions_a_card_a_hero_or_a_creature_by_name() {
    let cards = CardId::all().map(|card| &card.face().name);
    let others =
        HEROES.iter().map(|hero| &hero.name).chain(BESTIARY.iter().map(|creature| &creature.foe.name));
    let names: Vec<&str> = cards.chain(others).map(|name| name.as_str()).collect();
    let files = assert_nameless(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules"), &names);
    assert!(files > 10);
}
