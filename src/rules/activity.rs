//! Whatever is under way, and the moves that heroes can make in it or between such things.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::catalogue::CardId;
use super::combat::{Fight, FoeId};
use super::mission::Mission;
use super::possessions::Effect;
use super::referee::dose_cost;
use super::rest::{Rest, Subject};
use super::trial::Trial;
use super::{Event, HeroId, Party, Referee, Refusal};

/// One decision of one hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// Attacks a foe, or else the hero's last target. Passes over a waiting Luck test first.
    Attack(Option<FoeId>),
    Missile(FoeId),
    /// Tests Luck on a wound.
    Luck,
    /// Lets a wound or an enemy's success stand, or finishes resting.
    Pass,
    Pill,
    Escape,
    /// Uses a card, or declares or withdraws it for the coming roll.
    Use(CardId),
    Roll,
    /// Takes over as a mission's leader.
    Lead,
    Repair(Subject),
    Heal(CardId, Subject),
    /// Buys the second card, a ship, with the first.
    Buy(CardId, CardId),
    /// Flies a ship card, or the scout craft.
    Fly(Option<CardId>),
    /// Moves a companion between the front and screened lines.
    Line(CardId),
    /// Returns a held card, or the one on offer, to the deck.
    Drop(CardId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Passed,
    Failed,
    Won,
    Lost,
    Escaped,
    StandOff,
    Total(i32),
    Rested,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// Nothing is under way. On the ground, ships can be bought.
    Idle {
        landed: bool,
    },
    Trial(Trial),
    Fight(Fight),
    Mission(Mission),
    Rest(Rest),
}

impl Activity {
    /// What the heroes face right now: inside a mission, its fight or search.
    pub fn current(&self) -> &Self {
        match self {
            Self::Mission(Mission { progress: Some(progress), .. }) => {
                progress.interruption.as_deref().unwrap_or(self)
            }
            _ => self,
        }
    }

    fn current_mut(&mut self) -> &mut Self {
        if std::ptr::eq(self.current(), self) {
            return self;
        }
        match self {
            Self::Mission(Mission { progress: Some(progress), .. }) => {
                progress.interruption.as_deref_mut().expect("`current` found an interruption")
            }
            _ => unreachable!("only a mission is interrupted"),
        }
    }

    pub fn fight(&self) -> Option<&Fight> {
        if let Self::Fight(fight) = self.current() { Some(fight) } else { None }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self, Self::Idle { .. })
    }

    /// Cards change hands only when no fight, test or mission is under way, or to make room for a new one.
    pub fn allows_exchange(&self, party: &Party) -> bool {
        matches!(self, Self::Idle { .. } | Self::Rest(_)) || party.offered().is_some()
    }

    /// The heroes without whom nothing goes on.
    pub fn awaited(&self, party: &Party) -> SmallVec<[HeroId; 6]> {
        if let Some((card, finder)) = party.offered() {
            return party
                .active_from(finder)
                .filter(|&hero| party[hero].details.side == card.side)
                .take(1)
                .collect();
        }
        match self.current() {
            Self::Idle { .. } => SmallVec::new(),
            Self::Trial(trial) => trial.awaited(party),
            Self::Fight(fight) => fight.awaited().collect(),
            Self::Mission(mission) => [mission.leader].into_iter().collect(),
            Self::Rest(rest) => rest.resting.iter().copied().collect(),
        }
    }

    /// The move that spends nothing, for an awaited hero outside a fight.
    pub fn plain_move(&self, party: &Party) -> Move {
        match (party.offered(), self.current()) {
            (Some((card, _)), _) => Move::Drop(card),
            (None, Self::Trial(Trial { exposed: true, .. }) | Self::Rest(_)) => Move::Pass,
            (None, Self::Fight(_)) => Move::Attack(None),
            _ => Move::Roll,
        }
    }

    /// The moves worth offering the hero now. Every one is legal.
    pub fn moves(&self, party: &Party, hero: HeroId) -> Vec<Move> {
        let held = || party.held_by(hero).map(|holding| holding.card);
        let doses = held().filter(|&card| dose_cost(card).is_some()).map(Move::Use);
        let mut moves: Vec<Move> = match (party.offered(), self.current()) {
            (Some((new, _)), _) => {
                let in_the_way = held().filter(|&card| party.room_for(hero, new, Some(card)).is_ok());
                in_the_way.chain([new]).map(Move::Drop).collect()
            }
            (None, Self::Idle { .. }) => party.purchases(hero).collect(),
            (None, Self::Fight(fight)) if fight.involves(hero) => fight.candidates(party, hero),
            (None, Self::Fight(_)) => Vec::new(),
            (None, Self::Trial(trial)) => {
                let helpful = party.powers_of(hero).filter(|power| trial.helped_by(hero, power.effect));
                [Move::Roll, Move::Pass]
                    .into_iter()
                    .chain(helpful.map(|power| Move::Use(power.card)))
                    .collect()
            }
            (None, Self::Mission(_)) => {
                [Move::Roll, Move::Lead].into_iter().chain(held().map(Move::Use)).collect()
            }
            (None, Self::Rest(_)) => {
                let work = Rest::candidates(party, hero).into_iter().chain(party.purchases(hero));
                [Move::Pass].into_iter().chain(work).chain(doses).collect()
            }
        };
        moves.retain(|&choice| self.check(party, hero, choice).is_ok());
        moves
    }

    pub fn check(&self, party: &Party, hero: HeroId, choice: Move) -> Result<(), Refusal> {
        party.require_active(hero)?;
        let offered = party.offered().map(|(card, _)| card);
        // A hero who has left a fight is between rounds for good.
        let fight = self.fight().filter(|fight| fight.involves(hero));
        match (choice, self.current()) {
            (Move::Drop(card), _) if offered == Some(card) && party[hero].details.side == card.side => Ok(()),
            (Move::Drop(_), _) if !self.allows_exchange(party) => Err(Refusal::Busy),
            (Move::Drop(card), _) => party.require_held(hero, card).map(drop),
            (Move::Pill, _) if fight.is_none() => party.check_pill(hero, 0),
            _ if let Some(card) = offered => Err(Refusal::OfferPending(card)),
            _ if let Some(fight) = fight => fight.check(party, hero, choice),
            (Move::Use(card), _) if dose_cost(card).is_some() => party.check_dose(hero, card, 0),
            (Move::Fly(_) | Move::Line(_), _) => party.check_arrangement(hero, choice),
            (Move::Buy(money, ship), Self::Idle { landed } | Self::Rest(Rest { landed, .. })) => {
                party.check_purchase(hero, money, ship, *landed)
            }
            (_, Self::Trial(trial)) => trial.check(party, hero, choice),
            (_, Self::Mission(mission)) => mission.check(party, hero, choice),
            (_, Self::Fight(_)) => Err(Refusal::NotInFight),
            (Move::Use(card), _) => party.require_working(hero, card).and(Err(Refusal::NoUseNow(card))),
            (_, Self::Rest(rest)) => rest.check(party, hero, choice),
            (_, Self::Idle { .. }) => Err(Refusal::NotNow),
        }
    }

    /// Makes a move. Call [`Self::advance`] next.
    pub fn play(&mut self, referee: &mut Referee, hero: HeroId, choice: Move) -> Result<(), Refusal> {
        self.check(referee.party, hero, choice)?;
        match (choice, self.current_mut()) {
            (Move::Drop(card), _) => referee.discard(card),
            (Move::Fly(ship), _) => {
                referee.party[hero].details.flying = ship;
                referee
                    .events
                    .push(Event::Flying { hero: referee.name(hero), ship: referee.party.craft(hero).name });
            }
            (Move::Line(card), _) => {
                let holding = referee.party.holding_mut(card);
                holding.front = !holding.front;
                referee.events.push(Event::LineChanged { card, front: holding.front });
            }
            (_, Self::Fight(fight)) if fight.involves(hero) => fight.play(referee, hero, choice),
            (Move::Pill, _) => referee.take_pill(hero),
            (Move::Use(card), _) if dose_cost(card).is_some() => referee.take_dose(hero, card),
            (Move::Buy(money, ship), _) => {
                referee.events.push(Event::CardUsed { hero: referee.name(hero), card: money });
                referee.spend(money);
                referee.bring_in(ship, hero);
            }
            (_, Self::Trial(trial)) => trial.play(referee, hero, choice),
            (_, Self::Mission(mission)) => mission.play(referee, hero, choice),
            (_, Self::Rest(rest)) => rest.play(referee, hero, choice),
            (_, Self::Idle { .. } | Self::Fight(_)) => unreachable!("`check` refuses every other move"),
        }
        Ok(())
    }

    /// Does all that needs no decision. Once it gives an outcome, the activity is over and must be replaced.
    pub fn advance(&mut self, referee: &mut Referee) -> Option<Outcome> {
        let outcome = self.advance_within(referee)?;
        match self {
            Self::Fight(fight) => referee.end_doses(fight.fighters.iter().map(|fighter| fighter.hero)),
            Self::Mission(_) | Self::Rest(_) => referee.end_doses(referee.party.ids()),
            Self::Idle { .. } | Self::Trial(_) => {}
        }
        Some(outcome)
    }

    pub(super) fn advance_within(&mut self, referee: &mut Referee) -> Option<Outcome> {
        referee.place_offers();
        match self {
            Self::Idle { .. } => None,
            Self::Trial(trial) => trial.advance(referee.party),
            Self::Fight(fight) => fight.advance(referee),
            Self::Mission(mission) => mission.advance(referee),
            Self::Rest(rest) => rest.advance(referee),
        }
    }
}

impl Party {
    /// The ships that this hero's cards could buy, were they on the ground.
    pub(super) fn purchases(&self, hero: HeroId) -> impl Iterator<Item = Move> {
        let money = self.powers_of(hero).filter(|power| *power.effect == Effect::BuysShip);
        money.flat_map(|power| {
            self.shipyard(power.card.side).into_iter().map(move |ship| Move::Buy(power.card, ship))
        })
    }

    fn check_purchase(&self, hero: HeroId, money: CardId, ship: CardId, landed: bool) -> Result<(), Refusal> {
        self.require_working(hero, money)?;
        if !money.has(&Effect::BuysShip) {
            Err(Refusal::NoUseNow(money))
        } else if !landed {
            Err(Refusal::NotLanded)
        } else if !self.shipyard(money.side).contains(&ship) {
            Err(Refusal::NotForSale(ship))
        } else {
            Ok(())
        }
    }

    /// Checks a change of ship or of a companion's line.
    pub(super) fn check_arrangement(&self, hero: HeroId, choice: Move) -> Result<(), Refusal> {
        match choice {
            Move::Fly(Some(card)) if card.hull().is_none() => Err(Refusal::NotAShip(card)),
            Move::Fly(Some(card)) => self.require_working(hero, card),
            Move::Line(card) if card.body().is_none() => Err(Refusal::NoUseNow(card)),
            Move::Line(card) => self.require_held(hero, card).map(drop),
            _ => Ok(()),
        }
    }

    /// Drops the declared cards that are no longer held in working order.
    pub(super) fn keep_declarable(&self, declared: &mut Vec<CardId>) {
        declared.retain(|&card| self.powers().any(|power| power.card == card));
    }
}

impl Referee<'_> {
    /// A declared card costs nothing until the dice are thrown, so it can be taken back.
    pub(super) fn toggle_declared(&mut self, declared: &mut Vec<CardId>, hero: HeroId, card: CardId) {
        let hero = self.name(hero);
        if declared.contains(&card) {
            declared.retain(|&other| other != card);
            self.events.push(Event::CardWithdrawn { hero, card });
        } else {
            declared.push(card);
            self.events.push(Event::CardUsed { hero, card });
        }
    }
}
