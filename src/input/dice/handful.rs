//! Dice of one size, and how they fall.

use std::fmt::{self, Display, Formatter};

use rand::{Rng, RngExt};

/// At most half of a die's faces roll it again, so fewer than one die in a billion comes to this.
const LONGEST_RUN: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handful {
    pub count: u32,
    pub sides: u32,
    pub keep: Option<Keep>,
    /// A face of this or more adds another roll to its die.
    pub explodes_from: Option<u32>,
    pub reroll: Option<Reroll>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Highest(u32),
    Lowest(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reroll {
    pub up_to: u32,
    /// Whether the second roll stands, whatever it shows.
    pub once: bool,
}

/// One die as it fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Die {
    /// Faces that were rolled again, and count for nothing.
    pub rerolled: Vec<u32>,
    /// More than one if it exploded.
    pub faces: Vec<u32>,
    pub is_kept: bool,
}

impl Die {
    pub fn value(&self) -> u32 {
        self.faces.iter().sum()
    }
}

impl Handful {
    pub(super) fn plain(count: u32, sides: u32) -> Self {
        Self { count, sides, keep: None, explodes_from: None, reroll: None }
    }

    /// For `d66` and `d666`, how many six-sided dice are read as the digits of one number.
    pub fn digits(self) -> Option<u32> {
        match self.sides {
            66 => Some(2),
            666 => Some(3),
            _ => None,
        }
    }

    pub(super) fn roll(self, rng: &mut impl Rng) -> Vec<Die> {
        let mut dice: Vec<Die> = (0..self.count).map(|_| self.roll_one(rng)).collect();
        let mut ranked: Vec<&mut Die> = dice.iter_mut().collect();
        let kept = match self.keep {
            None => return dice,
            Some(Keep::Lowest(kept)) => {
                ranked.sort_by_key(|die| die.value());
                kept
            }
            Some(Keep::Highest(kept)) => {
                ranked.sort_by_key(|die| std::cmp::Reverse(die.value()));
                kept
            }
        };
        for die in ranked.into_iter().skip(kept as usize) {
            die.is_kept = false;
        }
        dice
    }

    fn roll_one(self, rng: &mut impl Rng) -> Die {
        let mut face = self.face(rng);
        let mut rerolled = Vec::new();
        if let Some(Reroll { up_to, once }) = self.reroll {
            let most = if once { 1 } else { LONGEST_RUN };
            while face <= up_to && rerolled.len() < most {
                rerolled.push(face);
                face = self.face(rng);
            }
        }
        let mut faces = vec![face];
        while self.explodes_from.is_some_and(|lowest| face >= lowest) && faces.len() < LONGEST_RUN {
            face = self.face(rng);
            faces.push(face);
        }
        Die { rerolled, faces, is_kept: true }
    }

    fn face(self, rng: &mut impl Rng) -> u32 {
        match self.digits() {
            Some(digits) => (0..digits).fold(0, |number, _| 10 * number + rng.random_range(1..=6)),
            None => rng.random_range(1..=self.sides),
        }
    }
}

/// The usual notation, which reads back as the same dice.
impl Display for Handful {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        if let Some(Reroll { up_to, once }) = self.reroll {
            write!(f, "{}{up_to}", if once { "r" } else { "rr" })?;
        }
        match self.explodes_from {
            Some(lowest) if lowest == self.sides => write!(f, "!")?,
            Some(lowest) => write!(f, "e{lowest}")?,
            None => {}
        }
        match self.keep {
            Some(Keep::Highest(kept)) => write!(f, "kh{kept}"),
            Some(Keep::Lowest(kept)) => write!(f, "kl{kept}"),
            None => Ok(()),
        }
    }
}
