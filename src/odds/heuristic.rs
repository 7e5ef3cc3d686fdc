//! Sensible play that costs next to nothing to work out.

use smallvec::SmallVec;

use super::matchup::{Life, Matchup, Stance, hero_life, life_of};
use crate::rules::combat::{Fight, FightKind, FoeId};
use crate::rules::sheet::PILL_STAMINA;
use crate::rules::{HeroId, Move, Party};

/// From this LUCK up, testing a wound that was dealt adds to it on average.
pub(super) const LUCK_TO_PRESS: i32 = 6;
/// From this LUCK up, there is enough to spend on wounds taken as well.
pub(super) const LUCK_TO_PARRY: i32 = 10;
/// Luck and missiles are kept while a fight is likely to cost less than this share of what the heroes have.
const SAFE_FOR_LUCK: f64 = 0.5;
const SAFE_FOR_MISSILES: f64 = 0.35;

/// How the living foes look to one hero.
struct View<'a> {
    party: &'a Party,
    fight: &'a Fight,
    foes: SmallVec<[(FoeId, Life, Matchup); 4]>,
}

impl<'a> View<'a> {
    fn new(party: &'a Party, fight: &'a Fight, hero: HeroId) -> Self {
        let stance = Stance::lasting(party, fight, hero);
        let see = |id| (id, life_of(fight.kind, fight.foe(id).health), stance.against(fight, fight.foe(id)));
        Self { party, fight, foes: fight.living().map(see).collect() }
    }

    /// The share of the heroes' health and pills that finishing the fight is likely to cost.
    fn pressure(&self) -> f64 {
        let Self { party, fight, foes } = self;
        let rounds = |&(_, life, matchup): &(FoeId, Life, Matchup)| matchup.rounds(fight.kind, life);
        let all: f64 = foes.iter().map(rounds).sum();
        // A foe that fights from the start is there for about half of the others' rounds too.
        let stay = |foe| if fight.terms.in_turn { rounds(foe) } else { f64::midpoint(rounds(foe), all) };
        let cost: f64 = foes.iter().map(|foe| foe.2.threat().max(1e-6) * stay(foe)).sum();
        let pills = |hero| if fight.kind == FightKind::Ship { 0.0 } else { f64::from(party[hero].pills) };
        let means =
            |hero| f64::from(hero_life(fight.kind, party, hero)) + pills(hero) * f64::from(PILL_STAMINA);
        cost / fight.standing().count() as f64 / fight.standing().map(means).sum::<f64>()
    }

    /// The first of `among` with the greatest measure.
    fn most(
        &self,
        among: impl Iterator<Item = FoeId> + Clone,
        measure: fn(&Matchup, FightKind, Life) -> f64,
    ) -> Option<(FoeId, f64)> {
        let foes = self.foes.iter().filter(|foe| among.clone().any(|id| id == foe.0));
        let measured = foes.map(|(id, life, matchup)| (*id, measure(matchup, self.fight.kind, *life)));
        measured.min_by(|a, b| b.1.total_cmp(&a.1))
    }

    /// The costliest target, unless the missiles are all needed for worse ships that are still to come.
    fn missile_target(&self, missiles: i32) -> Option<FoeId> {
        let (foe, toll) = self.most(self.fight.targets(), Matchup::toll)?;
        let worse = self.foes.iter().filter(|(_, life, matchup)| matchup.toll(self.fight.kind, *life) > toll);
        ((worse.count() as i32) < missiles && self.pressure() > SAFE_FOR_MISSILES).then_some(foe)
    }
}

/// A legal move for an awaited hero. It never escapes, and uses no card.
pub fn heuristic_move(party: &Party, fight: &Fight, hero: HeroId) -> Move {
    let sheet = &party[hero];
    let view = || View::new(party, fight, hero);
    if let Some(wound) = fight.fighter(hero).and_then(|fighter| fighter.wound) {
        let fatal = wound.dealt_to.is_none() && wound.damage >= sheet.stamina.now;
        let enough = sheet.luck.now >= if wound.dealt_to.is_some() { LUCK_TO_PRESS } else { LUCK_TO_PARRY };
        let fighting = fight.standing().any(|other| other == hero);
        let test = fatal || (enough && fighting && view().pressure() > SAFE_FOR_LUCK);
        return if test { Move::Luck } else { Move::Pass };
    }
    if fight.kind == FightKind::Ship {
        if let Some(foe) = (sheet.missiles > 0).then(|| view().missile_target(sheet.missiles)).flatten() {
            return Move::Missile(foe);
        }
    } else if sheet.pills > 0 && sheet.stamina.now <= pill_threshold(sheet.stamina.initial, danger(fight)) {
        return Move::Pill;
    }
    let targets = fight.targets_of(hero);
    Move::Attack(match targets.clone().nth(1) {
        Some(_) => view().most(targets, Matchup::urgency).map(|(foe, _)| foe),
        None => None,
    })
}

/// The most that the foes can do to one hero in a round.
pub(super) fn danger(fight: &Fight) -> i32 {
    fight.targets().map(|foe| fight.foe(foe).damage_in(fight.kind)).sum()
}

/// The greatest STAMINA at which a pill is taken. Part of one is wasted only on a danger that it would remove.
pub(super) fn pill_threshold(initial: i32, danger: i32) -> i32 {
    if danger < initial { danger } else { (initial - PILL_STAMINA).max(initial / 2) }
}
