//! Odds by playing a fight out many times, for parties and for fights too large to solve.
//!
//! The engine takes too long over its dice and events to play hundreds of fights for one card, so these
//! are played on a [`Sketch`], by the rule of thumb with nothing held back.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Budget;
use super::duel::{Foes, members};
use super::heuristic::{LUCK_TO_PARRY, LUCK_TO_PRESS, pill_threshold};
use super::sketch::{Ally, Attack, CERTAIN, ROLL_BITS, Sketch, State, odds};
use crate::rules::Party;
use crate::rules::combat::numbers::{dealt_with_luck, taken_with_luck};
use crate::rules::combat::{Fight, FightKind};
use crate::rules::sheet::PILL_STAMINA;
use crate::rules::trial::Test;

/// What one attack costs, in the units of [`Budget::sampling`].
const WORK_PER_SHOT: f64 = 8.0;
const WORK_PER_EXCHANGE: f64 = 12.0;
/// A fight too long to be played this many times is played in fewer, heavier rounds, which is rougher.
const FEWEST_FIGHTS: f64 = 20.0;

pub(super) fn sample(party: &Party, fight: &Fight, budget: Budget) -> f64 {
    let attacks =
        budget.sampling / if fight.kind == FightKind::Melee { WORK_PER_EXCHANGE } else { WORK_PER_SHOT };
    let (sketch, state, allies) = Sketch::new(party, fight, (attacks / FEWEST_FIGHTS).max(200.0));
    let mut game = Game {
        sketch: &sketch,
        state: state.clone(),
        allies: Vec::new(),
        random: Xoshiro256PlusPlus::seed_from_u64(0),
        lucky: std::array::from_fn(|luck| odds(Test::Luck.chance(luck as i32))),
        attacks_left: attacks as i64,
    };
    let (mut won, mut played) = (0, 0);
    // More fights would not move a figure on which this many agree.
    let unanimous = (attacks / 80.0).max(FEWEST_FIGHTS) as u32;
    while played != unanimous || (won > 0 && won < played) {
        game.state = state.clone();
        game.allies.clone_from(&allies);
        let Some(victory) = game.play() else { break };
        (won, played) = (won + u32::from(victory), played + 1);
    }
    // A fight that nobody can bring to an end is not won.
    f64::from(won) / f64::from(played.max(1))
}

struct Game<'a> {
    sketch: &'a Sketch,
    state: State,
    /// Those still fighting, heroes first. The fallen are cleared between attacks.
    allies: Vec<Ally>,
    random: Xoshiro256PlusPlus,
    lucky: [u32; 13],
    attacks_left: i64,
}

impl Game<'_> {
    /// Whether the heroes win; `None` if the budget runs out first.
    fn play(&mut self) -> Option<bool> {
        self.attacks_left -= 2 + self.allies.len() as i64;
        self.settle_wounds();
        while self.state.heroes > 0 && self.state.living != 0 {
            if self.attacks_left < 0 {
                return None;
            }
            self.attacks_left -= 1;
            self.allies_attack();
            self.foes_attack();
            (self.state.waiting, self.state.struck) = (self.targets(), 0);
        }
        (self.attacks_left >= 0).then_some(self.state.heroes > 0)
    }

    fn targets(&self) -> Foes {
        let living = self.state.living;
        if self.sketch.in_turn { living & living.wrapping_neg() } else { living }
    }

    #[inline(always)]
    fn rolls(&mut self) -> [u32; 3] {
        self.attacks_left -= 1;
        let bits = self.random.next_u64();
        let roll = |index: u32| (bits >> (index * ROLL_BITS)) as u32 % CERTAIN;
        [roll(0), roll(1), roll(2)]
    }

    fn settle_wounds(&mut self) {
        for ally in (0..self.allies.len()).rev() {
            let Some((foe, damage)) = self.allies[ally].wound else { continue };
            let with_luck = if foe.is_some() { dealt_with_luck } else { taken_with_luck };
            let (attack, [roll, ..]) = (Attack::new(1.0, damage, Some(with_luck), 1.0), self.rolls());
            match foe {
                Some(foe) => self.deal(ally, foe, &attack, true, roll),
                None => _ = self.take(ally, &attack, true, roll),
            }
        }
    }

    fn allies_attack(&mut self) {
        let (sketch, mut index) = (self.sketch, 0);
        while index < self.allies.len() && self.state.heroes > 0 {
            let ally = index;
            index += 1;
            let missiled = std::mem::take(&mut self.allies[ally].missiled);
            if std::mem::take(&mut self.allies[ally].acted) || !self.allies[ally].fights {
                continue;
            }
            let missiled = missiled | if self.allies[ally].supply > 0 { self.use_supplies(ally) } else { 0 };
            let Some(foe) = members(self.targets() & !missiled).next() else { continue };
            let ([ours, theirs], [roll, luck, _]) =
                (&sketch.attacks[self.allies[ally].attacks + foe], self.rolls());
            self.deal(ally, foe, ours, roll < ours.odds, luck);
            if sketch.counters >> foe & 1 == 1 {
                let struck = (CERTAIN - roll <= theirs.odds) & (self.state.struck >> foe & 1 == 0);
                self.state.waiting &= !(1 << foe);
                self.state.struck |= Foes::from(struck) << foe;
                index -= usize::from(self.take(ally, theirs, struck, luck));
            }
        }
    }

    /// Takes the pills that are needed, or fires missiles and gives their targets.
    #[inline]
    fn use_supplies(&mut self, ally: usize) -> Foes {
        let (sketch, mut missiled) = (self.sketch, 0);
        if sketch.kind != FightKind::Ship {
            let ally = &mut self.allies[ally];
            let most = pill_threshold(ally.initial, self.state.danger);
            if ally.life as i32 <= most {
                let pills = ally.supply.min((most - ally.life as i32) / PILL_STAMINA + 1);
                ally.supply -= pills;
                ally.life = (ally.life as i32 + pills * PILL_STAMINA).min(ally.initial) as f32;
            }
            return 0;
        }
        while self.allies[ally].supply > 0 {
            let rank = |&foe: &usize| (sketch.worse[foe] & self.state.living).count_ones() as i32;
            let missiles = self.allies[ally].supply;
            let Some(foe) = members(self.targets()).min_by_key(rank).filter(|foe| rank(foe) < missiles)
            else {
                break;
            };
            let life = self.state.lives[foe];
            let (fired, damage) = sketch.missile_damage[foe].map_or((1, life), |damage| {
                let fired = (((life - 1.0) / damage).ceil() as i32).clamp(1, missiles);
                (fired, fired as f32 * damage)
            });
            self.attacks_left -= 1 + i64::from(self.targets().count_ones()) / 4;
            self.allies[ally].supply -= fired;
            missiled |= 1 << foe;
            self.set_life(
                foe,
                if sketch.missile_damage[foe].is_some() { self.hurt(life, damage) } else { 0.0 },
            );
        }
        missiled
    }

    fn foes_attack(&mut self) {
        let sketch = self.sketch;
        for foe in members(self.state.waiting & self.state.living) {
            if self.state.heroes == 0 {
                return;
            }
            let [roll, luck, pick] = self.rolls();
            let among = if sketch.minds >> foe & 1 == 1 { self.state.heroes } else { self.allies.len() };
            let ally = (pick as usize * among) >> ROLL_BITS;
            let attack = &sketch.attacks[self.allies[ally].attacks + foe][1];
            self.take(ally, attack, roll < attack.odds, luck);
        }
    }

    #[inline(always)]
    fn hurt(&self, life: f32, damage: f32) -> f32 {
        // A ship survives the hit that takes its last SHIELDS.
        if self.sketch.kind == FightKind::Ship && life > 1.0 {
            (life - damage).max(1.0)
        } else {
            life - damage
        }
    }

    #[inline(always)]
    fn set_life(&mut self, foe: usize, life: f32) {
        self.state.lives[foe] = life;
        if life <= 0.0 {
            self.state.living &= !(1 << foe);
            self.state.danger = members(self.targets()).map(|foe| self.sketch.damage[foe]).sum();
        }
    }

    /// The damage of an attack. Whether it lands is a coin toss to the processor, so there is no branch on it.
    #[inline(always)]
    fn damage(&mut self, ally: usize, attack: &Attack, lands: bool, worth_luck: bool, roll: u32) -> f32 {
        let mut outcome = 0;
        if attack.testable {
            let luck = &mut self.allies[ally].luck;
            let tested = lands & worth_luck & (*luck >= 2);
            outcome = usize::from(tested) << u32::from(roll >= self.lucky[(*luck).clamp(0, 12) as usize]);
            *luck -= i32::from(tested) * self.sketch.pace;
        }
        attack.damage[outcome] * f32::from(u8::from(lands))
    }

    #[inline(always)]
    fn deal(&mut self, ally: usize, foe: usize, attack: &Attack, lands: bool, roll: u32) {
        let life = self.state.lives[foe];
        let worth_luck = (self.allies[ally].luck >= LUCK_TO_PRESS) & (attack.damage[0] < life);
        let damage = self.damage(ally, attack, lands, worth_luck, roll);
        self.set_life(foe, self.hurt(life, damage));
    }

    /// Whether the ally fell.
    #[inline(always)]
    fn take(&mut self, ally: usize, attack: &Attack, lands: bool, roll: u32) -> bool {
        let Ally { life, luck, .. } = self.allies[ally];
        let damage =
            self.damage(ally, attack, lands, (luck >= LUCK_TO_PARRY) | (attack.damage[0] >= life), roll);
        self.allies[ally].life = self.hurt(life, damage);
        let fell = self.allies[ally].life <= 0.0;
        if fell {
            self.state.heroes -= usize::from(self.allies.remove(ally).hero);
        }
        fell
    }
}
