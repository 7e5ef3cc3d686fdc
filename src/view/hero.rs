//! The dice of a new hero.

use super::{Card, Tone, words};
use crate::rules::dice::total;
use crate::rules::mission::MissionKind;
use crate::rules::sheet::{Rolled, Stat};
use crate::text::escape;

fn working(Rolled { stat, faces, value }: &Rolled) -> String {
    let (name, plus) = (escape(words::stat(stat)), value - total(faces));
    let rolled = match stat {
        // Ratings are rolled on three-sided dice, which have no glyphs.
        Stat::Rating(_) => format!("d3: {}", total(faces)),
        _ => words::dice(faces),
    };
    match plus {
        _ if faces.is_empty() => format!("{name} **{value}**"),
        0 => format!("{name} **{value}** ({rolled})"),
        _ => format!("{name} **{value}** ({rolled} + {plus})"),
    }
}

/// The hero's scores, then the ship's, then the ratings.
pub fn rolls(rolls: &[Rolled], talent: MissionKind) -> Vec<String> {
    let mut rolls: Vec<&Rolled> = rolls.iter().collect();
    rolls.sort_by_key(|rolled| match rolled.stat {
        Stat::Weapons | Stat::Shields => 1,
        Stat::Rating(_) => 2,
        _ => 0,
    });
    let rated = rolls.iter().any(|rolled| matches!(rolled.stat, Stat::Rating(_)));
    let talent = rated.then(|| format!("Talent: {} missions", talent.rules().name));
    rolls.into_iter().map(working).chain(talent).collect()
}

pub fn add_to(card: &mut Card, hero: &str, rolled: &[Rolled], talent: MissionKind) {
    card.tone = Tone::Good;
    card.field(&format!("🎲 {}", escape(hero)), rolls(rolled, talent));
}
