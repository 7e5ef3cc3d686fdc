//! The JSON export of a campaign, and the check of its dice. Nothing here knows the rules.

use serde::{Deserialize, Serialize};

use crate::rules::Dice;
use crate::rules::dice::Seed;

pub const FORMAT: u32 = 1;

/// A released field must stay readable.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub title: String,
    /// One for the start, and one more for each time that play went on after a reveal.
    pub seeds: Vec<Sealed>,
    pub journal: Vec<RecordedStep>,
    /// The sheets and cards as they stand.
    #[serde(default)]
    pub party: serde_json::Value,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Sealed {
    pub commitment: String,
    /// Once revealed: the seed, and how many dice it gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RecordedStep {
    pub step: u64,
    /// Unix seconds.
    pub at: i64,
    pub text: Vec<String>,
    pub rolls: Vec<Roll>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Roll {
    /// A place in [`Record::seeds`].
    pub seed: usize,
    pub position: u64,
    pub sides: u8,
    pub face: u8,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("it is in format {0}, which is newer than this version of Cygni")]
    Newer(u32),
    #[error("it has no seed")]
    NoSeed,
    #[error("seed {0} is still secret; export the campaign again after /campaign end")]
    Secret(usize),
    #[error("seed {0} does not have the hash that was posted")]
    WrongSeed(usize),
    #[error("step {step} has a die at position {position} of seed {seed}, where position {expected} is due")]
    Skipped { step: u64, seed: usize, position: u64, expected: u64 },
    #[error(
        "step {step}, position {position}: the export has {face} on a d{sides}, but the seed gives {due}"
    )]
    Differs { step: u64, position: u64, sides: u8, face: u8, due: u8 },
    #[error("step {0} has a die with no sides, or of a seed that is not listed")]
    Impossible(u64),
    #[error("seed {seed} gave {gave} dice, but the export has {has}")]
    Miscounted { seed: usize, gave: u64, has: u64 },
}

impl Record {
    /// Confirms every die against its seed, with none skipped, and gives their number.
    pub fn verify(&self) -> Result<u64, Mismatch> {
        if self.format > FORMAT {
            return Err(Mismatch::Newer(self.format));
        }
        self.seeds.first().ok_or(Mismatch::NoSeed)?;
        let mut streams = Vec::new();
        for (index, sealed) in self.seeds.iter().enumerate() {
            let seed = sealed.seed.ok_or(Mismatch::Secret(index))?;
            if !seed.commitment().eq_ignore_ascii_case(&sealed.commitment) {
                return Err(Mismatch::WrongSeed(index));
            }
            streams.push((Dice::seeded(&seed, 0), 0));
        }
        for RecordedStep { step, rolls, .. } in &self.journal {
            for &Roll { seed, position, sides, face } in rolls {
                let step = *step;
                let (dice, next) =
                    streams.get_mut(seed).filter(|_| sides > 0).ok_or(Mismatch::Impossible(step))?;
                if position != *next {
                    return Err(Mismatch::Skipped { step, seed, position, expected: *next });
                }
                let due = dice.die(sides);
                if due != face {
                    return Err(Mismatch::Differs { step, position, sides, face, due });
                }
                *next += 1;
            }
        }
        for (seed, (sealed, &(_, has))) in self.seeds.iter().zip(&streams).enumerate() {
            if sealed.dice != Some(has) {
                return Err(Mismatch::Miscounted { seed, gave: sealed.dice.unwrap_or(0), has });
            }
        }
        Ok(streams.iter().map(|(_, count)| count).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn honest() -> Record {
        let seed = Seed::from_number(3);
        let rolls = (0..).zip(Dice::seeded(&seed, 0).roll(5)).map(|(position, face)| Roll {
            seed: 0,
            position,
            sides: 6,
            face,
        });
        Record {
            format: FORMAT,
            title: String::new(),
            seeds: vec![Sealed { commitment: seed.commitment(), seed: Some(seed), dice: Some(5) }],
            journal: vec![RecordedStep { step: 1, at: 0, text: Vec::new(), rolls: rolls.collect() }],
            party: serde_json::Value::Null,
        }
    }

    fn after(tamper: impl Fn(&mut Record)) -> Result<u64, Mismatch> {
        let mut record = honest();
        tamper(&mut record);
        record.verify()
    }

    #[test]
    fn an_altered_skipped_or_dropped_die_is_found_and_so_is_another_seed() {
        assert_eq!(honest().verify(), Ok(5));
        let alter =
            |record: &mut Record| record.journal[0].rolls[2].face = record.journal[0].rolls[2].face % 6 + 1;
        assert!(matches!(after(alter), Err(Mismatch::Differs { position: 2, .. })));
        assert!(matches!(
            after(|record| _ = record.journal[0].rolls.remove(1)),
            Err(Mismatch::Skipped { expected: 1, .. })
        ));
        assert!(matches!(
            after(|record| record.journal[0].rolls.truncate(4)),
            Err(Mismatch::Miscounted { has: 4, .. })
        ));
        assert_eq!(
            after(|record| record.seeds[0].seed = Some(Seed::from_number(4))),
            Err(Mismatch::WrongSeed(0))
        );
        assert_eq!(after(|record| record.seeds[0].seed = None), Err(Mismatch::Secret(0)));
    }
}
