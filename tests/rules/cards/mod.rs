//! Every power of every card, and when it must not apply.

mod advisor_android;
mod antimatter_bomb;
mod body_shield;
mod cervac;
mod charsot;
mod energy_sword;
mod helian_drug;
mod medikit;
mod norrocks;
mod one_use_weapons;
mod rare_gems;
mod s_xiii;
mod scanner;
mod scrambler;
mod ships;
mod sniper_rifle;
mod thermal_detonator;

use strum::VariantArray;

use crate::table::*;

/// The missions led by Ann on which `owner` can use a card, as their letters with the dice that it adds.
fn uses(owner: HeroId, name: &str) -> String {
    let table = Table::of(2).and(owner, &[name]);
    let dice = |&kind: &MissionKind| {
        table.dice_for_using(owner, name, kind).map(|dice| format!("{}{dice}", kind.rules().letter))
    };
    MissionKind::VARIANTS.iter().filter_map(dice).collect::<Vec<_>>().join(" ")
}
