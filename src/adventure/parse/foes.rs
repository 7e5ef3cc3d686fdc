//! A fight's table of foes.

use super::blocks::Inline;
use super::builder::Builder;
use super::condition::and_also;
use super::directive::{Directive, Trait};
use super::words::{Error, Parsed, number, pick, suggest};
use crate::adventure::{Copies, FoeRow};
use crate::input::stat_line;
use crate::rules::combat::{FightKind, Foe};
use crate::rules::sheet::{MAX_SCORE, Stat};

fn column(header: &[Inline], stat: &Stat) -> Option<usize> {
    // A label in full wins over a short one, which may be a column of the author's own.
    let find = |read: fn(&str) -> Option<Stat>| {
        header.iter().position(|cell| read(&cell.plain).as_ref() == Some(stat))
    };
    find(Stat::built_in).or_else(|| find(stat_line::label))
}

pub fn is_foe_table(rows: &[Vec<Inline>]) -> bool {
    let is_attack = |cell: &Inline| matches!(Stat::built_in(&cell.plain), Some(Stat::Skill | Stat::Weapons));
    rows.first().is_some_and(|header| header.iter().any(is_attack))
}

fn from_stock(stock: &[Foe], name: &str) -> Option<Foe> {
    let find = |name: &str| pick(name, stock, |foe| &foe.name).cloned();
    // Identical ships are told apart by a numeral, which nobody means when they name the type.
    let first_of_type =
        || find(&format!("{name} I")).map(|foe| Foe { name: foe.name.trim_end_matches(" I").into(), ..foe });
    find(name).or_else(first_of_type).or_else(|| find(name.trim_end_matches(['s', 'S'])))
}

fn read_foe(kind: FightKind, name: &str, skill: &str, health: &str) -> Parsed<Foe> {
    if skill.is_empty() && health.is_empty() {
        let stock = Foe::stock(kind);
        let repair = || suggest(name, stock.iter().map(|foe| &*foe.name), "give it scores");
        return from_stock(&stock, name)
            .ok_or_else(|| Error(format!("`{name}` is not a stock foe"), repair()));
    }
    let skill = number(skill, 0..=MAX_SCORE)?;
    let health = number(health, 0..=MAX_SCORE)?;
    let name = if name.is_empty() { "Foe" } else { name };
    Foe::new(kind, name, skill, health)
        .ok_or_else(|| Error("this foe is dead already".into(), "give it STAMINA 1 or more".into()))
}

impl Builder {
    pub(super) fn foe_rows(&mut self, kind: FightKind, table: &[Vec<Inline>]) -> Vec<FoeRow> {
        let (stats, wanted) = match kind {
            FightKind::Ship => ([Stat::Weapons, Stat::Shields], "| Foe | WEAPONS | SHIELDS |"),
            FightKind::Blaster | FightKind::Melee => {
                ([Stat::Skill, Stat::Stamina], "| Foe | SKILL | STAMINA |")
            }
        };
        let at = &table[0][0].at;
        let [Some(skill), Some(health)] = stats.map(|stat| column(&table[0], &stat)) else {
            self.error(at, "these columns do not suit the fight", format!("use `{wanted}`"));
            return Vec::new();
        };
        let mut rows = Vec::new();
        for cells in &table[1..] {
            let cell = |index: usize| cells.get(index).map_or("", |cell| &cell.plain);
            let Some(first) = cells.first() else { continue };
            if let Some(foe) = self.report(read_foe(kind, cell(0), cell(skill), cell(health)), &first.at) {
                rows.push(self.foe_row(kind, foe, cells));
            }
        }
        rows
    }

    fn foe_row(&mut self, kind: FightKind, foe: Foe, cells: &[Inline]) -> FoeRow {
        let mut row = FoeRow {
            foe,
            copies: Copies::One,
            skill_per_extra_hero: 0,
            health_per_extra_hero: 0,
            condition: None,
        };
        let ship = kind == FightKind::Ship;
        for (directive, at) in cells.iter().flat_map(|cell| self.directives(cell)).collect::<Vec<_>>() {
            match directive {
                Directive::If(condition) => and_also(&mut row.condition, condition),
                Directive::Trait(Trait::Damage(damage)) => row.foe.damage = Some(damage),
                Directive::Trait(Trait::Missile(damage)) if ship => row.foe.missile_damage = Some(damage),
                Directive::Trait(Trait::Mind) if !ship => row.foe.mind = true,
                Directive::Trait(Trait::Surprise) => row.foe.surprise = true,
                Directive::Trait(Trait::Creature) => row.foe.creature = true,
                Directive::Trait(Trait::Copies(copies)) => row.copies = copies,
                Directive::Trait(Trait::SkillGrowth(by)) => row.skill_per_extra_hero = by,
                Directive::Trait(Trait::HealthGrowth(by)) => row.health_per_extra_hero = by,
                Directive::Trait(_) => {
                    self.error(&at, "this does not apply in this kind of fight", "remove it")
                }
                other => self.misplaced(&other, &at),
            }
        }
        row
    }
}
