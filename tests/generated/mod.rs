//! Sound books of any size.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const PROSE: &str = "The corridor bends again. There is a hatch to one side, and a smell of hot wiring from \
                     somewhere ahead. You stop to listen, and hear only the pumps.";

/// A book with fights, tests, tolls, keys and loops, and no fault. Its passages are `Room 1` onwards.
pub fn book(passages: usize) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = format!("# A Book of {passages} Rooms\nIt goes on.\n");
    for room in 1..passages {
        let next = format!("- [Go on](#room-{})", room + 1);
        let aside = format!("- [Turn aside](#room-{})", (room + random.random_range(2..9)).min(passages));
        let back = format!("- [Go back](#room-{})", room.saturating_sub(random.random_range(1..12)).max(1));
        let key = format!("Key {}", room / 8);
        let body = match room % 8 {
            1 => format!("\n\n{next}\n{aside}"),
            2 => format!("`gain {key}`\n\n{next}\n{back}"),
            3 => format!("`test luck`\n\n{next} `lucky`\n{aside} `unlucky` `lose 1 stamina`"),
            4 => format!(
                "`fight melee`\n\n| Foe | SKILL | STAMINA |\n|---|---|---|\n| Rat | 2 | 2 |\n\n\
                 {next} `won`\n{aside} `escape`"
            ),
            5 => format!("\n\n{next} `if has {key}`\n{aside} `if not has {key}`"),
            6 => format!("\n\n{aside} `pay 100`\n{next}"),
            7 => format!("`roll 1d6`\n\n{next} `on 1-4`\n{aside} `on 5-6`"),
            _ => format!("`restore stamina`\n\n{next} `lose 1 stamina`"),
        };
        text += &format!("\n## Room {room}\n{PROSE} {body}\n");
    }
    text + &format!("\n## Room {passages}\nDaylight. `end victory`\n")
}
