//! Any fight, reduced to the chances and damage of its attacks.

use super::duel::Foes;
use super::heuristic::danger;
use super::matchup::{Matchup, Stance, hero_life, life_of};
use crate::rules::Party;
use crate::rules::combat::numbers::{dealt_with_luck, taken_with_luck};
use crate::rules::combat::{Fight, FightKind, FoeId, FoeSet, MAX_FOES, Wound};
use crate::rules::sheet::PILL_STAMINA;

/// One random number gives three rolls of this many bits.
pub(super) const ROLL_BITS: u32 = 21;
pub(super) const CERTAIN: u32 = 1 << ROLL_BITS;

pub(super) fn odds(chance: f64) -> u32 {
    (chance * f64::from(CERTAIN)).round() as u32
}

/// An attack: its chance out of [`CERTAIN`], and its damage when plain, lucky and unlucky.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub odds: u32,
    pub damage: [f32; 3],
    pub testable: bool,
}

impl Attack {
    /// One attack stands for `pace` of them: it is likelier, and where that is not enough, heavier.
    pub fn new(chance: f64, damage: i32, with_luck: Option<fn(i32, bool) -> i32>, pace: f64) -> Self {
        let likelier = (chance * pace).min(chance.max(0.5));
        let heavier = if chance > 0.0 { pace * chance / likelier } else { 0.0 };
        let tested = |lucky| with_luck.map_or(damage, |with_luck| with_luck(damage, lucky));
        let damage = [damage, tested(true), tested(false)].map(|damage| (f64::from(damage) * heavier) as f32);
        Self { odds: odds(likelier), damage, testable: with_luck.is_some() }
    }
}

/// A hero or a front-line companion.
#[derive(Clone, Copy)]
pub(super) struct Ally {
    /// Where its attacks on each foe, and theirs on it, start in [`Sketch::attacks`].
    pub attacks: usize,
    pub hero: bool,
    pub fights: bool,
    pub acted: bool,
    pub life: f32,
    pub initial: i32,
    pub luck: i32,
    pub supply: i32,
    pub missiled: Foes,
    /// The foe, if it was dealt to one, and the damage.
    pub wound: Option<(Option<usize>, i32)>,
}

/// What does not change from one fight to the next. Foes are numbered in the order in which they are attacked.
pub(super) struct Sketch {
    pub kind: FightKind,
    pub in_turn: bool,
    /// How many rounds each round stands for.
    pub pace: i32,
    pub attacks: Vec<[Attack; 2]>,
    pub counters: Foes,
    pub minds: Foes,
    pub damage: Vec<i32>,
    pub missile_damage: Vec<Option<f32>>,
    /// For each foe, those that deserve a missile more.
    pub worse: Vec<Foes>,
}

#[derive(Clone)]
pub(super) struct State {
    pub lives: [f32; MAX_FOES],
    pub living: Foes,
    /// The foes that have still to attack in this round, and those that have dealt their wound.
    pub waiting: Foes,
    pub struck: Foes,
    /// The most that the foes can do to one hero in a round.
    pub danger: i32,
    pub heroes: usize,
}

impl Sketch {
    pub fn new(party: &Party, fight: &Fight, most_attacks: f64) -> (Self, State, Vec<Ally>) {
        let kind = fight.kind;
        let life = |id| life_of(kind, fight.foe(id).health);
        let (mut allies, stances): (Vec<Ally>, Vec<Stance>) = muster(party, fight).unzip();
        let first = |id| stances[0].against(fight, fight.foe(id));
        let mut foes: Vec<(FoeId, f64, f64)> = fight
            .living()
            .map(|id| (id, first(id).urgency(kind, life(id)), first(id).toll(kind, life(id))))
            .collect();
        if !fight.terms.in_turn {
            foes.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        let set = |has: &dyn Fn(FoeId) -> bool| -> Foes {
            foes.iter().enumerate().map(|(index, foe)| Foes::from(has(foe.0)) << index).sum()
        };
        let set_of = |foes: FoeSet| set(&|id| foes.contains(id));
        let matchups: Vec<Matchup> = stances
            .iter()
            .flat_map(|stance| foes.iter().map(|foe| stance.against(fight, fight.foe(foe.0))))
            .collect();
        let lives: Vec<i32> = foes.iter().map(|foe| life(foe.0)).collect();
        let pace = (likely_attacks(fight, &allies, &lives, &matchups) / most_attacks).max(1.0);
        for (index, (ally, hero)) in
            allies.iter_mut().zip(fight.standing().map(Some).chain(std::iter::repeat(None))).enumerate()
        {
            ally.attacks = index * foes.len();
            if let Some(fighter) = hero.and_then(|hero| fight.fighter(hero)) {
                let place = |id| foes.iter().position(|foe| foe.0 == id);
                ally.wound =
                    fighter.wound.map(|Wound { dealt_to, damage }| (dealt_to.and_then(place), damage));
                (ally.acted, ally.missiled) = (fighter.acted, set_of(fighter.missiled));
            }
            ally.acted |= fight.volley.is_some();
            if pace > 1.0 && kind != FightKind::Ship {
                // Heavy blows would kill between pills.
                let with = &matchups[ally.attacks..][..foes.len()];
                (ally.life, ally.supply) = (ally.pool(fight, with, stances.len()) as f32, 0);
            }
        }
        let lucky = kind == FightKind::Melee && !fight.terms.no_luck;
        let attacks = matchups.iter().map(|Matchup { hit, blow, .. }| {
            [
                Attack::new(*hit, kind.damage(), lucky.then_some(dealt_with_luck), pace),
                Attack::new(blow.chance, blow.damage, blow.testable.then_some(taken_with_luck), pace),
            ]
        });
        let counters = set(&|id| first(id).counters);
        let worse_than =
            |toll| foes.iter().enumerate().map(|(index, foe)| Foes::from(foe.2 > toll) << index).sum();
        let sketch = Self {
            kind,
            in_turn: fight.terms.in_turn,
            pace: pace.min(1e6) as i32,
            attacks: attacks.collect(),
            counters,
            minds: set(&|id| fight.foe(id).mind),
            damage: foes.iter().map(|foe| fight.foe(foe.0).damage_in(kind)).collect(),
            missile_damage: foes
                .iter()
                .map(|foe| fight.foe(foe.0).missile_damage.map(|by| by.max(1) as f32))
                .collect(),
            worse: foes.iter().map(|foe| worse_than(foe.2)).collect(),
        };
        let state = State {
            lives: std::array::from_fn(|foe| lives.get(foe).map_or(0.0, |&life| life as f32)),
            living: set(&|_| true),
            waiting: match &fight.volley {
                Some(volley) => set(&|id| volley.contains(&id)),
                None => set_of(fight.engaged) & !(set_of(fight.picked) & counters),
            },
            struck: set_of(fight.struck),
            danger: danger(fight),
            heroes: fight.standing().count(),
        };
        (sketch, state, allies)
    }
}

/// The heroes, then their companions.
fn muster(party: &Party, fight: &Fight) -> impl Iterator<Item = (Ally, Stance)> {
    let ally = |life: i32, fights| Ally {
        attacks: 0,
        hero: false,
        fights,
        acted: false,
        life: life as f32,
        initial: 0,
        luck: 0,
        supply: 0,
        missiled: 0,
        wound: None,
    };
    let heroes = fight.standing().map(move |hero| {
        let sheet = &party[hero];
        let supply = if fight.kind == FightKind::Ship { sheet.missiles } else { sheet.pills };
        let (initial, luck, life) =
            (sheet.stamina.initial, sheet.luck.now, hero_life(fight.kind, party, hero));
        (Ally { hero: true, initial, luck, supply, ..ally(life, true) }, Stance::lasting(party, fight, hero))
    });
    let companions = fight.front_line(party).filter_map(move |(_, card)| {
        let (body, held) = (card.body()?, party.holding(card)?);
        Some((ally(held.health()?.now, body.fights && held.works()), Stance::companion(body.skill)))
    });
    heroes.chain(companions)
}

impl Ally {
    /// Its life, with the pills that it is likely to take before one round kills it from full STAMINA.
    fn pool(&self, fight: &Fight, matchups: &[Matchup], allies: usize) -> f64 {
        if fight.kind == FightKind::Ship || self.supply == 0 {
            return self.life.into();
        }
        let foes = matchups.len() as f64;
        let chance = matchups.iter().map(|with| with.blow.chance).sum::<f64>() / foes / allies as f64;
        let threat = matchups.iter().map(Matchup::threat).sum::<f64>() / foes / allies as f64;
        // The foes are taken to be alike, so the number of their blows in a round is binomial.
        let attackers = if fight.terms.in_turn { 1 } else { matchups.len() as i32 };
        let (mut fatal, mut ways) = (1e-18, 1.0);
        for blows in 1..=attackers {
            ways *= f64::from(attackers - blows + 1) / f64::from(blows);
            if f64::from(blows) * threat >= (f64::from(self.initial) - 1e-6) * chance {
                fatal += ways * chance.powi(blows) * (1.0 - chance).powi(attackers - blows);
            }
        }
        let healing = f64::from(self.supply) * f64::from(PILL_STAMINA);
        f64::from(self.life) + healing.min(threat * f64::from(attackers) * (1.0 - fatal) / fatal)
    }
}

/// Roughly how many attacks are made before one side is beaten.
fn likely_attacks(fight: &Fight, allies: &[Ally], lives: &[i32], matchups: &[Matchup]) -> f64 {
    let (kind, sides) = (fight.kind, || allies.iter().zip(matchups.chunks(lives.len())));
    let engaged = if fight.terms.in_turn { 1.0 } else { f64::midpoint(lives.len() as f64, 1.0) };
    let to_beat = |(foe, &life): (usize, &i32)| {
        1.0 / sides()
            .filter(|(ally, _)| ally.fights)
            .map(|(_, with)| 1.0 / with[foe].rounds(kind, life))
            .sum::<f64>()
    };
    let to_fall = |(ally, with): (&Ally, &[Matchup])| {
        ally.pool(fight, with, allies.len()) * lives.len() as f64
            / (engaged * with.iter().map(Matchup::threat).sum::<f64>()).max(1e-9)
    };
    let rounds = f64::min(lives.iter().enumerate().map(to_beat).sum(), sides().map(to_fall).sum());
    rounds * (allies.len() as f64 + engaged)
}
