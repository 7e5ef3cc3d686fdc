use std::collections::BTreeSet;

use cygni::input::dice::{self, Error, Missing, Piece, Score, Throw};
use cygni::rules::sheet::Level;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn sheet() -> Vec<Score> {
    let score = |name: &str, now, initial| Score { name: name.into(), level: Level { now, initial } };
    vec![
        score("SKILL", 9, Some(11)),
        score("LUCK", 7, Some(7)),
        score("WEAPONS STRENGTH", 10, Some(10)),
        score("Gold", 5, None),
    ]
}

fn thrown(typed: &str, seed: u64) -> Result<Vec<Throw>, Error> {
    dice::read(typed, &sheet())?.throw(&mut ChaCha8Rng::seed_from_u64(seed))
}

#[track_caller]
fn one(typed: &str, seed: u64) -> Throw {
    let [throw] = thrown(typed, seed).unwrap().try_into().unwrap();
    throw
}

#[track_caller]
fn dice_of(typed: &str, seed: u64) -> (Vec<dice::Die>, i64) {
    let throw = one(typed, seed);
    let [Piece::Dice(_, dice)] = &throw.working[..] else { panic!("{throw:?}") };
    (dice.clone(), throw.total)
}

#[test]
fn what_people_type_is_obeyed() {
    let mut wrong = Vec::new();
    for (typed, notation) in [
        ("4d6 drop 1", "4d6kh3"),
        ("2d6 add 6", "2d6+6"),
        ("3d6 e", "3d6!"),
        ("4d6kh3!", "4d6!kh3"),
        ("2d6 －１", "2d6-1"),
        ("d66", "1d66"),
        ("6x 4d6k3", "6#4d6kh3"),
        ("2d6x100", "2d6*100"),
        ("2d6<=9", "2d6 ≤9"),
        ("3d6!", "3d6!"),
        ("4d6d1", "4d6kh3"),
        ("6#2d6", "6#2d6"),
        ("d6; 2d6+12; d6+6", "1d6;2d6+12;1d6+6"),
        ("2W6", "2d6"),
        ("2d6 + skill", "2d6+9"),
        ("2D6+6", "2d6+6"),
        (" 2 d 6\u{a0}+ 12 ", "2d6+12"),
        ("D%", "1d100"),
        ("4d6 DL1", "4d6kh3"),
        ("2d20dh", "2d20kl1"),
        ("4d6-L", "4d6kh3"),
        ("/roll d6 – 1", "1d6-1"),
        ("d6 —1", "1d6-1"),
        ("2d6 minus two", "2d6-2"),
        ("two dice plus 12", "2d6+12"),
        ("4d6 drop the lowest", "4d6kh3"),
        ("4d6 drop lowest for strength", "4d6kh3"),
        ("4d6 drop highest 2", "4d6kl2"),
        ("4d6 keep 3 lowest", "4d6kl3"),
        ("4d6 best 3", "4d6kh3"),
        ("d20 adv + 5", "2d20kh1+5"),
        ("d20 with disadvantage", "2d20kl1"),
        ("3d6 exploding on 5", "3d6e5"),
        ("3d6 !", "3d6!"),
        ("3d6!>=10", "3d6! ≥10"),
        ("4d6 r1 k3", "4d6r1kh3"),
        ("4d6 reroll 1s", "4d6r1"),
        ("2d6rr<3", "2d6rr2"),
        ("6 4d6", "6#4d6"),
        ("4d6k3 six times", "6#4d6kh3"),
        ("3×2d6", "3#2d6"),
        ("3*2d6", "3*2d6"),
        ("d6+6 skill, 2d6+12 stamina", "1d6+6;2d6+12"),
        ("2d6 ≤ LUCK", "2d6 ≤7"),
        ("2d6+Initial Skill > 2d6+8", "2d6+11 >2d6+8"),
        ("2d6 < weapons strength to hit", "2d6 <10"),
        ("skill + 2d6 - gold", "9+2d6-5"),
    ] {
        let read = dice::read(typed, &sheet()).map(|request| request.notation().replace('−', "-"));
        if read.as_deref() != Ok(notation) {
            wrong.push(format!("{typed}: {read:?}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn words_after_the_dice_are_a_comment() {
    let comment = |typed: &str| thrown(typed, 0).map(|throws| throws[0].comment.clone());
    for words in [
        "damage to guard 2",
        "kick",
        "drop the rope",
        "keep watch",
        "keep low and run",
        "to hit, then run",
        "I'd better be lucky",
        "vs goblin",
        "luck",
        "shooting at @ana2",
        ":luck:",
        "escape",
        "high jump",
        "hp",
    ] {
        assert_eq!(comment(&format!("d6 {words}")).as_deref(), Ok(words));
    }
    for marked in ["d6 # 2 more; d", "d6#2 more; d"] {
        assert_eq!(comment(marked).as_deref(), Ok("2 more; d"));
    }
    assert_eq!([comment("d6 ! kick"), comment("d6 — kick")], [Ok("kick".into()), Ok("kick".into())]);
}

#[test]
fn notation_that_is_not_understood_is_never_a_comment() {
    let slips = [
        "2d6 6",
        "2d6 d8",
        "10d6 d4",
        "2d6o",
        "2d6+x",
        "d8 cut + d6 fire",
        "d8 cut + 2",
        "d8 cut + skill",
        "2d20 adv",
        "d20+5 adv",
        "1.5d6",
        "2d6*1,000",
        "2d6 )",
        "dd6",
        "4dF",
        "2d6 vs 9",
        "2d6 against luck",
        "2d6 under 9",
        "5d10 t8",
        "5d10 t 8",
        "4d6 drop",
        "4d6 min 2",
        "2d6 ± 1",
        "2d6²",
        "2d6 and 6",
        "d6 and d8",
        "2d6+3!",
        "d6 !5",
        "3d6!p",
        "2d6 twice",
        "d20 dc 15",
        "d6; 5",
        "2d6 9+",
        "d66!",
        "4d6+1 drop 1",
        "2d6 with a bonus of 2",
    ];
    let obeyed: Vec<&str> = slips.into_iter().filter(|typed| thrown(typed, 0).is_ok()).collect();
    assert_eq!(obeyed, [""; 0]);
}

#[test]
fn refusals_name_their_cause() {
    for (typed, cause) in [
        ("9999999d999999999", Error::TooManyDice),
        ("60d6+41d6", Error::TooManyDice),
        ("20x 6d6", Error::TooManyDice),
        ("100x2d6", Error::TooManyRolls),
        ("d10001", Error::Sides),
        ("d0", Error::Sides),
        ("d6+99999999999999999999", Error::NumberTooLarge),
        ("d6*999999999*999999999*999999999", Error::TotalTooLarge),
        ("d6/0", Error::DividesByZero),
        ("2d6kh3", Error::Keep(2)),
        ("2d6dl2", Error::Keep(2)),
        ("d1!", Error::Faces),
        ("d6e0", Error::Faces),
        ("d6rr6", Error::Faces),
        ("3d6!>5", Error::ExplodesOrTarget),
        ("2d6+", Error::Unfinished(Missing::Term)),
        ("2d", Error::Unfinished(Missing::Sides)),
        ("(2d6", Error::Unfinished(Missing::Bracket)),
        ("2d6+fear", Error::UnknownScore("fear".into())),
        (" ", Error::NoDice),
        ("0d6", Error::NoDice),
        ("20", Error::NoDice),
        (&"(".repeat(201), Error::TooLong),
    ] {
        assert_eq!(thrown(typed, 0), Err(cause), "{typed}");
    }
}

#[test]
fn arithmetic_has_the_usual_order_and_rounds_down() {
    let totals = ["1d1 + -1", "2d1+3*4", "(2d1+3)*4", "9-3d1-2", "7d1/2", "-7d1/2", "7d1/-2"];
    assert_eq!(totals.map(|typed| one(typed, 0).total), [0, 14, 20, 4, 3, -4, -4]);
}

#[test]
fn a_target_is_met_as_its_sign_says() {
    let is_success =
        |sign| [1, 2, 3].map(|target| one(&format!("2d1{sign}{target}"), 0).outcome.unwrap().is_success);
    assert_eq!([is_success("<="), is_success("<")], [[false, true, true], [false, false, true]]);
    assert_eq!([is_success(">="), is_success(">")], [[true, true, false], [true, false, false]]);
    assert_eq!(is_success("="), [false, true, false]);
}

#[test]
fn a_die_shows_every_face_and_no_other() {
    let faces = |typed| (0..400).map(|seed| one(typed, seed).total).collect::<BTreeSet<_>>();
    assert_eq!(faces("d6"), (1..=6).collect());
    assert_eq!(faces("d66"), (1..=6).flat_map(|tens| (1..=6).map(move |units| 10 * tens + units)).collect());
    assert_eq!(faces("d6rr2"), (3..=6).collect());
}

#[test]
fn dropped_exploded_and_rerolled_dice_count_as_they_should() {
    let mut exploded = 0;
    let mut rerolled = 0;
    for seed in 0..100 {
        let (dice, total) = dice_of("4d6r1!kh3", seed);
        let values = dice.iter().map(dice::Die::value);
        assert_eq!(total, i64::from(values.clone().sum::<u32>() - values.min().unwrap()));
        assert_eq!(dice.iter().filter(|die| die.is_kept).count(), 3);
        for die in dice {
            let (last, earlier) = die.faces.split_last().unwrap();
            assert!(*last < 6 && earlier.iter().all(|&face| face == 6), "{die:?}");
            assert!(die.rerolled == [1] || (die.rerolled.is_empty() && die.faces[0] > 1), "{die:?}");
            exploded += earlier.len();
            rerolled += die.rerolled.len();
        }
        let (dice, total) = dice_of("3d6kl1", seed);
        assert_eq!(Some(total), dice.iter().map(|die| i64::from(die.value())).min());
    }
    assert!(exploded > 40 && rerolled > 40, "{exploded}, {rerolled}");
}

#[test]
fn whatever_is_read_is_read_again_from_its_notation() {
    let pieces = [
        "2d6", "d20", "4d6", "d66", "3", "+", "-", "*", "/", "(", ")", "!", "e5", "k", "r1", "rr", "d1", "x",
        "#", ";", ",", "<=", ">", " ", " ", "skill", "drop", "é", "—", "0",
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut read = 0;
    for _ in 0..20_000 {
        let length = rng.random_range(1..=6);
        let typed: String = (0..length).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        let Ok(request) = dice::read(&typed, &sheet()) else { continue };
        let totals = |typed: &str| {
            thrown(typed, 1).map(|throws| Vec::from_iter(throws.iter().map(|throw| throw.total)))
        };
        assert_eq!(totals(&request.notation()), totals(&typed), "{typed}");
        read += 1;
    }
    assert!(read > 500, "{read}");
}
