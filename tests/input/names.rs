use cygni::input::names::{Found, find};
use cygni::input::stats::{self, Named};
use cygni::rules::sheet::Stat;
use cygni::text::{self, Name};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn among<'a>(typed: &str, known: &[&'a str]) -> Found<&'a str> {
    find(typed, known.iter().copied(), |name| name)
}

/// Names made of few pieces, so that many differ only in case, spacing, a sign or a digit.
fn similar_names(rng: &mut ChaCha8Rng) -> Vec<String> {
    let pieces = [
        "Key", "key", "Kéy", "Ring", "s", " ", "+", "-", "1", "11", "!", "…", "’", "'", "🎲", "１", "が",
        "か",
    ];
    let name = |rng: &mut ChaCha8Rng| {
        let length = rng.random_range(1..=4);
        (0..length).map(|_| *pieces.choose(rng).unwrap()).collect::<String>()
    };
    (0..rng.random_range(1..=12)).map(|_| name(rng)).collect()
}

#[test]
fn any_name_finds_itself_whatever_else_is_on_the_list() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..1_000 {
        let names = similar_names(&mut rng);
        let mut known: Vec<&str> = names.iter().map(String::as_str).collect();
        known.shuffle(&mut rng);
        for name in &known {
            assert_eq!(among(name, &known), Found::Exact(*name), "{known:?}");
        }
    }
}

#[test]
fn a_name_in_capitals_and_loosely_spaced_never_finds_another() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..300 {
        let names: Vec<String> = similar_names(&mut rng).iter().map(|name| text::tidy(name)).collect();
        let known: Vec<&str> = names.iter().map(String::as_str).collect();
        for name in &known {
            match among(&format!(" {} ", name.to_uppercase()), &known) {
                Found::Exact(found) => assert_eq!(found.to_lowercase(), name.to_lowercase()),
                Found::Short(found) => panic!("{name} found {found}"),
                Found::Unsure(found) => assert!(found.len() > 1, "{name} in {known:?}"),
            }
        }
    }
}

#[test]
fn signs_and_digits_count_and_spelling_habits_do_not() {
    let known = ["Ring +1", "Ring -1", "Key 111", "Bjørn’s Café Pass"];
    assert_eq!(among("ring −1", &known), Found::Exact("Ring -1"));
    assert_eq!(among("ＲＩＮＧ＋１", &known), Found::Exact("Ring +1"));
    assert_eq!(among("“bjorn's cafe-pass.”", &known), Found::Exact("Bjørn’s Café Pass"));
    assert_eq!(among("Key 11", &known), Found::Unsure(vec!["Key 111"]));
    assert_eq!(among("Ring 1", &known), Found::Unsure(vec!["Ring +1", "Ring -1"]));
}

#[test]
fn a_short_form_is_obvious_only_if_it_fits_one_name() {
    let known = ["Ly Mantok", "Sniper Rifle", "Scanner", "Scrambler", "Rare Gems"];
    for (typed, meant) in [("Ly", 0), ("rifle", 1), ("sni rif", 1), ("scanners", 2), ("gem", 4)] {
        assert_eq!(among(typed, &known), Found::Short(known[meant]), "{typed}");
    }
    assert_eq!(among("sc", &known), Found::Unsure(vec!["Scanner", "Scrambler"]));
    assert_eq!(among("ramble", &known), Found::Unsure(vec!["Scrambler"]));
    assert_eq!(among("Scaner", &known), Found::Unsure(vec!["Scanner"]));
    assert_eq!(among("teapot", &known), Found::Unsure(vec![]));
}

#[test]
fn a_long_name_is_found_by_its_clipped_label() {
    let long = "A note that goes on and on. ".repeat(6);
    assert_eq!(among(&text::clip(&long, 100), &["A note", &long]), Found::Exact(long.as_str()));
}

#[test]
fn a_line_of_the_sheet_is_known_new_or_in_doubt() {
    let own: [Name; 3] = ["Provisions".into(), "Gold Key".into(), "Guard 1 SKILL".into()];
    let read = |typed| stats::existing_or_new(typed, &own);
    for (typed, stat) in [
        ("stam", Stat::Stamina),
        ("L", Stat::Luck),
        ("pills", Stat::Pills),
        ("prov", Stat::Own(own[0].clone())),
    ] {
        assert_eq!(read(typed), Ok(Named::Known(stat)), "{typed}");
    }
    for typed in ["Will", "Guard 2 SKILL", "LUCK 2", "Fear"] {
        assert_eq!(read(typed), Ok(Named::New(typed.into())));
    }
    for (typed, near) in
        [("Gold", "Gold Key"), ("stamna", "STAMINA"), ("Strength", "WEAPONS STRENGTH"), ("Lock", "LUCK")]
    {
        let meanings = read(typed).unwrap_err().meanings;
        assert_eq!(Vec::from_iter(meanings.iter().map(|meaning| &meaning.name)), [near, typed]);
        assert_eq!(stats::existing_or_new(&meanings[1].instead, &own), Ok(Named::New(typed.into())));
    }
}
