//! How cards are found, passed on, used up and lost.

use serde::{Deserialize, Serialize};

use super::holding::{Holder, Holding, Limit};
use crate::rules::catalogue::{CardId, Class, Side};
use crate::rules::effect::{AfterUse, Effect};
use crate::rules::{Event, Fate, HeroId, Party, Referee, Refusal};
use crate::text::{self, Name};

pub const MAX_CARDS: usize = 4;

/// How many cards of a class one hero may hold.
pub fn class_limit(class: Class) -> usize {
    match class {
        Class::Ship | Class::Weapon => 1,
        Class::Companion => 2,
        Class::Object => MAX_CARDS,
    }
}

/// How a card comes to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Find {
    /// By Scavenge or a lucky event, which alone can turn up a strayed card.
    Lucky,
    Other,
}

impl Party {
    pub fn holding(&self, card: CardId) -> Option<&Holding> {
        self.holdings.iter().find(|holding| holding.card == card)
    }

    pub(in crate::rules) fn holding_mut(&mut self, card: CardId) -> &mut Holding {
        self.holdings.iter_mut().find(|holding| holding.card == card).expect("the card is in play")
    }

    /// The cards of this scene's heroes, and the ships that their side has left with units.
    pub fn holdings_here(&self) -> impl Iterator<Item = &Holding> + Clone {
        self.holdings.iter().filter(|holding| match holding.holder {
            Holder::Hero(hero) | Holder::Offered(hero) => self.is_here(hero),
            Holder::Unit(_) => self.here().any(|hero| self[hero].details.side == holding.card.side),
        })
    }

    pub fn held_by(&self, hero: HeroId) -> impl Iterator<Item = &Holding> + Clone {
        self.holdings.iter().filter(move |holding| holding.hero() == Some(hero))
    }

    pub fn require_held(&self, hero: HeroId, card: CardId) -> Result<&Holding, Refusal> {
        self.held_by(hero).find(|holding| holding.card == card).ok_or(Refusal::NotHeld(card))
    }

    pub fn require_working(&self, hero: HeroId, card: CardId) -> Result<(), Refusal> {
        if self.require_held(hero, card)?.works() { Ok(()) } else { Err(Refusal::OutOfOrder(card)) }
    }

    /// Whether the hero could take `card`, after first letting go of `without`.
    pub fn room_for(&self, hero: HeroId, card: CardId, without: Option<CardId>) -> Result<(), Limit> {
        let kept = self.held_by(hero).filter(|holding| Some(holding.card) != without);
        if self[hero].details.side != card.side {
            Err(Limit::Side)
        } else if kept.clone().count() >= MAX_CARDS {
            Err(Limit::Total)
        } else if kept.filter(|holding| holding.card.class() == card.class()).count()
            >= class_limit(card.class())
        {
            Err(Limit::Class(card.class()))
        } else {
            Ok(())
        }
    }

    pub(super) fn require_room(&self, hero: HeroId, card: CardId) -> Result<(), Refusal> {
        self.require_active(hero)?;
        self.room_for(hero, card, None).map_err(|limit| Refusal::NoRoom {
            hero: self[hero].name.clone(),
            card,
            limit,
        })
    }

    /// Whether the card is out of play and could turn up here.
    pub fn can_find(&self, card: CardId, find: Find) -> bool {
        let at_home = || {
            card.home()
                .zip(self.place.as_ref())
                .is_some_and(|(home, here)| text::fold(home) == text::fold(here))
        };
        self.holding(card).is_none()
            && !card.has(&Effect::GmGrantsOnly)
            && (!self.strayed.contains(&card) || (find == Find::Lucky && at_home()))
    }

    /// The cards that a draw could give.
    pub fn deck(&self, side: Side, only: Option<Class>, find: Find) -> Vec<CardId> {
        let wanted = |card: &CardId| card.side == side && only.is_none_or(|class| card.class() == class);
        CardId::all().filter(wanted).filter(|&card| self.can_find(card, find)).collect()
    }

    /// The ships that money can buy.
    pub fn shipyard(&self, side: Side) -> Vec<CardId> {
        let mut ships = self.deck(side, Some(Class::Ship), Find::Other);
        ships.retain(|ship| ship.home().is_none());
        ships
    }

    pub fn stationed(&self) -> impl Iterator<Item = &Holding> {
        self.holdings_here().filter(|holding| matches!(holding.holder, Holder::Unit(_)))
    }
}

impl Referee<'_> {
    pub fn draw(&mut self, finder: HeroId, only: Option<Class>, find: Find) {
        let deck = self.party.deck(self.party[finder].details.side, only, find);
        match self.dice.pick(&deck) {
            Some(card) => self.find(card, finder),
            None => self.events.push(Event::DeckEmpty),
        }
    }

    pub(super) fn hand(&mut self, card: CardId, from: Option<Name>, to: HeroId) {
        self.ground(card);
        if card.hull().is_some() {
            // An earlier choice was made without this ship.
            self.party[to].details.chose_ship = false;
        }
        self.party.holding_mut(card).holder = Holder::Hero(to);
        self.events.push(Event::CardTaken { card, from, hero: self.name(to) });
    }

    /// A ship that changes hands is no longer being flown.
    pub(super) fn ground(&mut self, card: CardId) {
        for hero in &mut self.party.heroes {
            hero.details.flying.take_if(|flying| *flying == card);
        }
    }

    pub fn give_card(&mut self, from: HeroId, card: CardId, to: HeroId) -> Result<(), Refusal> {
        self.party.require_held(from, card)?;
        if from == to {
            return Err(Refusal::ToSelf);
        }
        self.party.require_room(to, card)?;
        self.hand(card, Some(self.name(from)), to);
        Ok(())
    }

    pub fn station(&mut self, hero: HeroId, card: CardId, unit: Name) -> Result<(), Refusal> {
        self.party.require_held(hero, card)?;
        card.hull().ok_or(Refusal::NotAShip(card))?;
        self.ground(card);
        self.party.holding_mut(card).holder = Holder::Unit(unit.clone());
        self.events.push(Event::Stationed { card, unit });
        Ok(())
    }

    /// Takes a ship back from its military unit.
    pub fn reclaim(&mut self, hero: HeroId, card: CardId) -> Result<(), Refusal> {
        let Some(Holder::Unit(unit)) = self.party.holding(card).map(|holding| holding.holder.clone()) else {
            return Err(Refusal::NotHeld(card));
        };
        self.party.require_room(hero, card)?;
        self.hand(card, Some(unit), hero);
        Ok(())
    }

    /// Returns a card to its deck.
    pub fn discard(&mut self, card: CardId) {
        self.remove(card);
        self.events.push(Event::CardReturned { card });
    }

    fn remove(&mut self, card: CardId) {
        self.ground(card);
        self.party.holdings.retain(|holding| holding.card != card);
        if card.home().is_some() {
            self.party.strayed.push(card);
        }
    }

    /// What happens to the cards of a hero who is no longer active.
    pub fn forfeit(&mut self, hero: HeroId) {
        self.party[hero].details.dosed = None;
        let cards: Vec<CardId> = self.party.held_by(hero).map(|holding| holding.card).collect();
        for card in cards {
            let passes_on = matches!(card.class(), Class::Ship | Class::Companion);
            if passes_on {
                self.bequeath(card, hero);
            } else {
                self.discard(card);
            }
        }
    }

    /// Pays for using a card, as its rules say.
    pub fn spend(&mut self, card: CardId) {
        let (face, fate) = match card.after_use {
            None => return,
            Some(AfterUse::Discard) => (None, Fate::Discarded),
            Some(AfterUse::InoperativeFrom(least)) => self.risk(least, Fate::Inoperative),
            Some(AfterUse::DiscardFrom(least)) => self.risk(least, Fate::Discarded),
        };
        match fate {
            Fate::Discarded => self.remove(card),
            Fate::Inoperative => self.party.holding_mut(card).inoperative = true,
            Fate::Kept => {}
        }
        self.events.push(Event::CardSpent { card, face, fate });
    }

    fn risk(&mut self, least: u8, fate: Fate) -> (Option<u8>, Fate) {
        let face = self.dice.d6();
        (Some(face), if face >= least { fate } else { Fate::Kept })
    }

    /// Puts a card out of order. A companion is wounded instead.
    pub fn damage_card(&mut self, card: CardId) {
        let holding = self.party.holding_mut(card);
        if card.body().is_some() {
            holding.wear = holding.wear.max(1);
        } else {
            holding.inoperative = true;
        }
        self.events.push(Event::CardDamaged { card });
    }

    pub fn mend_card(&mut self, card: CardId) {
        let holding = self.party.holding_mut(card);
        holding.wear = 0;
        holding.inoperative = false;
    }
}
