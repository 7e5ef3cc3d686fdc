//! Solved tables, kept so that a fight's later rounds, and other campaigns' fights like it, need only read one.

use std::sync::{Arc, LazyLock};

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};
use rustc_hash::FxBuildHasher;

use super::duel::Duel;
use super::effort::Budget;
use super::table::Table;
use crate::rules::Party;
use crate::rules::combat::Fight;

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

/// The exact table or, failing that, one in which the foes are fought in a fixed order.
pub(super) fn best_table(party: &Party, fight: &Fight, budget: Budget) -> Option<Arc<Table>> {
    let mut duel = Duel::new(party, fight)?;
    let exact = covering(&duel, fight, budget);
    // Missiles are for the foes that a fixed order would leave until last.
    if exact.is_some() || duel.ordered || (duel.rules.is_aboard() && duel.supply > 0) {
        return exact;
    }
    duel.fix_order(fight.fighter(duel.hero)?.wound.and_then(|wound| wound.dealt_to));
    covering(&duel, fight, budget)
}

/// A kept table for the whole fight, or else one for what is left of it. Which it is depends on the fight
/// alone, never on what happens to be kept, so that Auto can be replayed.
fn covering(duel: &Duel, fight: &Fight, budget: Budget) -> Option<Arc<Table>> {
    if budget.kept_work > 0.0 {
        let whole = duel.widened(fight);
        if let Some(table) = TABLES.get(&whole) {
            return Some(table);
        }
        // Nobody waits for another's solving: two who miss at once both solve, and get the same table.
        if let Some(table) = Table::within(&whole, Budget { work: budget.kept_work, ..budget }) {
            TABLES.insert(whole, Arc::clone(&table));
            return Some(table);
        }
    }
    Table::within(duel, budget)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input;
    use crate::odds;
    use crate::rules::combat::{FightKind, Terms};
    use crate::rules::dice::Seed;
    use crate::rules::sheet::{Hero, Score};
    use crate::rules::{Dice, HeroId};

    #[test]
    fn a_fight_is_solved_once_and_memory_stays_bounded() {
        let mut hero = Hero::roll("Vex".into(), "Kite".into(), None, &mut Dice::seeded(&Seed([0; 32]), 0)).0;
        (hero.stamina, hero.luck) = (Score::full(20), Score::full(12));
        let mut party = Party { heroes: vec![hero], ..Party::default() };
        let fight_with = |foes: &str| {
            let foes = input::foes::read(FightKind::Melee, foes).unwrap();
            Fight::new(FightKind::Melee, Terms::default(), foes, [HeroId(0)])
        };
        let solved = |party: &Party, fight: &Fight| {
            best_table(party, fight, odds::Effort::Card.budget()).expect("a small fight")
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
