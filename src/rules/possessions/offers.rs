//! Cards that need an owner: new ones, and those that a fallen hero leaves.

use super::holding::{Holder, Holding};
use crate::rules::catalogue::CardId;
use crate::rules::effect::Effect;
use crate::rules::{Event, HeroId, Move, Party, Referee, Refusal};

impl Party {
    /// The first card that is waiting for an owner, and who found it.
    pub fn offered(&self) -> Option<(CardId, HeroId)> {
        self.holdings_here().find_map(|holding| match holding.holder {
            Holder::Offered(finder) => Some((holding.card, finder)),
            Holder::Hero(_) | Holder::Unit(_) => None,
        })
    }

    /// The heroes with room for the card, from `first` on.
    pub fn takers(&self, card: CardId, first: HeroId) -> Vec<HeroId> {
        self.active_from(first).filter(|&hero| self.room_for(hero, card, None).is_ok()).collect()
    }

    /// The first hero, from `first` on, whose side may own the card.
    pub(in crate::rules) fn claimant(&self, card: CardId, first: HeroId) -> Option<HeroId> {
        self.active_from(first).find(|&hero| self[hero].details.side == card.side)
    }

    /// The cards of which this hero could drop any one to make room for `new`.
    fn in_the_way(&self, hero: HeroId, new: CardId) -> Vec<CardId> {
        if self.room_for(hero, new, None).is_ok() {
            return Vec::new();
        }
        let held = self.held_by(hero).map(|holding| holding.card);
        held.filter(|&card| self.room_for(hero, new, Some(card)).is_ok()).collect()
    }

    /// What this hero can do about the card on offer.
    pub(in crate::rules) fn offer_moves(&self, hero: HeroId, new: CardId, finder: HeroId) -> Vec<Move> {
        let mut moves: Vec<Move> = self.takers(new, finder).into_iter().map(Move::Award).collect();
        moves.extend(self.in_the_way(hero, new).into_iter().map(Move::Drop));
        moves.push(Move::Drop(new));
        moves
    }

    /// The sensible answer to an offer: the card goes to whoever needs it most. If everybody is full, a better
    /// ship replaces this hero's, and anything else is let go.
    pub(in crate::rules) fn default_for_offer(&self, hero: HeroId, new: CardId, finder: HeroId) -> Move {
        if let Some(taker) = self.takers(new, finder).into_iter().min_by_key(|&taker| -self.need(taker, new))
        {
            return Move::Award(taker);
        }
        let strength = |card: CardId| card.hull().map(|hull| (hull.weapons(), hull.shields()));
        let is_outclassed = |&old: &CardId| old.hull().is_some() && strength(old) < strength(new);
        Move::Drop(self.in_the_way(hero, new).into_iter().find(is_outclassed).unwrap_or(new))
    }

    /// A ship is best with whoever has the poorest scout craft, and a hero's own weapon with that hero.
    fn need(&self, hero: HeroId, card: CardId) -> i32 {
        if card.hull().is_some() {
            return -self[hero].weapons.now * (self[hero].shields.now + 1);
        }
        let is_useless = |effect: &Effect| matches!(effect, Effect::Attack { only, .. } if !self.answers_to(hero, only.as_ref()));
        if card.effects.iter().any(is_useless) { 0 } else { 1 }
    }

    pub(in crate::rules) fn check_award(&self, taker: HeroId) -> Result<(), Refusal> {
        let (card, _) = self.offered().ok_or(Refusal::NotNow)?;
        self.require_room(taker, card)
    }
}

impl Referee<'_> {
    /// Brings a card into play for the group, who choose its owner if there is a choice.
    pub fn find(&mut self, card: CardId, finder: HeroId) {
        if self.party.takers(card, finder).len() > 1 {
            self.put_in_play(card, finder);
            self.events.push(Event::CardOffered { card });
        } else {
            self.bring_in(card, finder);
        }
    }

    /// Brings a card into play for one hero. If they are full it goes to another, or else on offer.
    pub fn bring_in(&mut self, card: CardId, hero: HeroId) {
        self.put_in_play(card, hero);
        match self.party.takers(card, hero).first() {
            Some(&taker) => self.hand(card, None, taker),
            None => self.events.push(Event::CardOffered { card }),
        }
    }

    fn put_in_play(&mut self, card: CardId, finder: HeroId) {
        self.party.strayed.retain(|&strayed| strayed != card);
        self.party.holdings.push(Holding::new(card, Holder::Offered(finder)));
    }

    /// Passes a card on from a hero who is no longer active. Heirs who are full choose what to discard.
    pub(super) fn bequeath(&mut self, card: CardId, from: HeroId) {
        if let Some(&heir) = self.party.takers(card, from).first() {
            self.hand(card, Some(self.name(from)), heir);
        } else if let Some(heir) = self.party.claimant(card, from) {
            self.ground(card);
            self.party.holding_mut(card).holder = Holder::Offered(heir);
            self.events.push(Event::CardOffered { card });
        } else {
            self.discard(card);
        }
    }

    pub(in crate::rules) fn award(&mut self, taker: HeroId) {
        if let Some((card, _)) = self.party.offered() {
            self.hand(card, None, taker);
        }
    }

    /// Settles the offers that leave no choice: one hero has room, or nobody is left who may own the card.
    pub fn place_offers(&mut self) {
        while let Some((card, finder)) = self.party.offered() {
            if let [taker] = self.party.takers(card, finder)[..] {
                self.hand(card, None, taker);
            } else if self.party.claimant(card, finder).is_none() {
                self.discard(card);
            } else {
                break;
            }
        }
    }
}
