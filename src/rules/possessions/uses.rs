//! Uses of cards that are the same in any activity: buying, flying, lining up and declaring.

use crate::rules::catalogue::CardId;
use crate::rules::effect::Effect;
use crate::rules::{Event, HeroId, Move, Party, Referee, Refusal};

impl Party {
    /// The ships that this hero's cards could buy, were they on the ground.
    pub(in crate::rules) fn purchases(&self, hero: HeroId) -> impl Iterator<Item = Move> {
        let money = self.powers_of(hero).filter(|power| *power.effect == Effect::BuysShip);
        money.flat_map(|power| {
            self.shipyard(power.card.side).into_iter().map(move |ship| Move::Buy(power.card, ship))
        })
    }

    pub(in crate::rules) fn check_purchase(
        &self,
        hero: HeroId,
        money: CardId,
        ship: CardId,
        landed: bool,
    ) -> Result<(), Refusal> {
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

    /// Checks a change to a ship card, or to the scout craft.
    pub(in crate::rules) fn check_flight(&self, hero: HeroId, ship: Option<CardId>) -> Result<(), Refusal> {
        let Some(card) = ship else { return Ok(()) };
        card.hull().ok_or(Refusal::NotAShip(card))?;
        self.require_working(hero, card)
    }

    pub(in crate::rules) fn check_line(&self, hero: HeroId, card: CardId) -> Result<(), Refusal> {
        card.body().ok_or(Refusal::NoUseNow(card))?;
        self.require_held(hero, card).map(drop)
    }

    /// Drops the declared cards that are no longer held in working order.
    pub(in crate::rules) fn keep_declarable(&self, declared: &mut Vec<CardId>) {
        declared.retain(|&card| self.powers().any(|power| power.card == card));
    }
}

impl Referee<'_> {
    pub(in crate::rules) fn fly(&mut self, hero: HeroId, ship: Option<CardId>) {
        self.party[hero].details.chose_ship = true;
        self.board(hero, ship);
    }

    pub(in crate::rules) fn board(&mut self, hero: HeroId, ship: Option<CardId>) {
        self.party[hero].details.flying = ship;
        self.events.push(Event::Flying { hero: self.name(hero), ship: self.party.craft(hero).name });
    }

    pub(in crate::rules) fn change_line(&mut self, card: CardId) {
        let holding = self.party.holding_mut(card);
        holding.front = !holding.front;
        self.events.push(Event::LineChanged { card, front: holding.front });
    }

    pub(in crate::rules) fn buy(&mut self, hero: HeroId, money: CardId, ship: CardId) {
        self.events.push(Event::CardUsed { hero: self.name(hero), card: money });
        self.spend(money);
        self.bring_in(ship, hero);
    }

    /// A declared card costs nothing until the dice are thrown, so it can be taken back.
    pub(in crate::rules) fn toggle_declared(
        &mut self,
        declared: &mut Vec<CardId>,
        hero: HeroId,
        card: CardId,
    ) {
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
