//! Solved tables, kept so that a fight's later rounds, and other campaigns' fights like it, need only read one.

use std::sync::{Arc, LazyLock};

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};
use rustc_hash::FxBuildHasher;

use super::duel::Duel;
use super::table::Table;

/// For the whole process, however many campaigns there are.
const CAPACITY_BYTES: u64 = 8 << 20;
const USUAL_TABLES: usize = 256;
/// What a table costs besides its values: itself, its key and its entry.
const OVERHEAD_BYTES: usize = 4 << 10;

#[derive(Clone)]
struct Bytes;

impl Weighter<Duel, Arc<Table>> for Bytes {
    fn weight(&self, _: &Duel, table: &Arc<Table>) -> u64 {
        (table.bytes() + OVERHEAD_BYTES) as u64
    }
}

static TABLES: LazyLock<Cache<Duel, Arc<Table>, Bytes, FxBuildHasher>> = LazyLock::new(|| {
    // A table must fit in a shard, so the room is not divided.
    let options = OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(USUAL_TABLES)
        .weight_capacity(CAPACITY_BYTES)
        .build()
        .expect("both capacities are given");
    Cache::with_options(options, Bytes, FxBuildHasher, DefaultLifecycle::default())
});

/// Nobody waits for another's solving: two who miss at once both solve, and get the same table.
pub(super) fn table(duel: Duel, solve: impl FnOnce(&Duel) -> Option<Arc<Table>>) -> Option<Arc<Table>> {
    TABLES.get(&duel).or_else(|| solve(&duel).inspect(|table| TABLES.insert(duel, Arc::clone(table))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds;
    use crate::rules::combat::{Fight, FightKind, Terms, parse_foes};
    use crate::rules::dice::Seed;
    use crate::rules::sheet::{Hero, Score};
    use crate::rules::{Dice, HeroId, Party};

    #[test]
    fn a_fight_is_solved_once_and_memory_stays_bounded() {
        let mut hero = Hero::roll("Vex".into(), "Kite".into(), None, &mut Dice::seeded(&Seed([0; 32]), 0)).0;
        (hero.stamina, hero.luck) = (Score::full(20), Score::full(12));
        let mut party = Party { heroes: vec![hero], ..Party::default() };
        let fight_with = |foes: &str| {
            let foes = parse_foes(FightKind::Melee, foes).unwrap();
            Fight::new(FightKind::Melee, Terms::default(), foes, [HeroId(0)])
        };
        let solved = |party: &Party, fight: &Fight| {
            Table::best_within(party, fight, odds::Effort::Card.budget()).expect("a small fight")
        };
        let mut fight = fight_with("9/8, 8/8");
        let first = solved(&party, &fight);
        (party[HeroId(0)].stamina.now, party[HeroId(0)].luck.now, fight.foes[1].health.now) = (9, 10, 3);
        assert!(Arc::ptr_eq(&first, &solved(&party, &fight)));

        let mut bytes = 0;
        for stamina in 60..130 {
            bytes += solved(&party, &fight_with(&format!("9/{stamina}"))).bytes() as u64;
        }
        let kept: usize = TABLES.iter().map(|(_, table)| table.bytes()).sum();
        assert!(bytes > CAPACITY_BYTES && kept as u64 <= CAPACITY_BYTES, "{kept} kept of {bytes}");
    }
}
