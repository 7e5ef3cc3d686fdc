//! The effects that a passage or a choice has on the story, the sheets and the cards.

use super::Engine;
use crate::adventure::{Cards, Deed, Effect};
use crate::campaign::Event;
use crate::rules::catalogue::Class;
use crate::rules::possessions::{Find, Holding};
use crate::rules::sheet::{MAX_SUPPLY, Stat};
use crate::rules::{self, Cause, HeroId};
use crate::text::Name;

impl Engine<'_> {
    pub(super) fn do_deed(&mut self, deed: &Deed, named: &[HeroId], why: &Name) {
        let you = named[0];
        match &deed.effect {
            Effect::Gain(item) => self.gain_item(item),
            Effect::Lose(item) => self.lose_item(item),
            Effect::Set(flag) => drop(self.story().flags.insert(flag.clone())),
            Effect::Clear(flag) => drop(self.story().flags.remove(flag)),
            Effect::Add(counter, by) => {
                let count = self.story().counters.entry(counter.clone()).or_default();
                *count = count.saturating_add(*by).max(0);
            }
            Effect::At(place) => self.campaign.game.party.place = Some(place.clone()),
            Effect::Free => self.turn().free_captives(),
            Effect::Grant(card) if self.game().party.can_find(*card, Find::Lucky) => {
                self.turn().bring_in(*card, you)
            }
            Effect::Grant(_) => {}
            Effect::Reclaim => {
                for card in self.game().party.stationed().map(|held| held.card).collect::<Vec<_>>() {
                    let party = &self.game().party;
                    let taker = party.active_from(you).find(|&hero| party.room_for(hero, card, None).is_ok());
                    // With no room for it, the ship stays with its unit.
                    let _ = taker.map(|hero| self.turn().reclaim(hero, card));
                }
            }
            Effect::Discard(_) | Effect::Damage(_) | Effect::Repair(_) | Effect::Station(_) => {
                let several = deed.all || named.len() > 1;
                let heroes = if several { self.game().subjects(deed.all, named) } else { named.into() };
                heroes.into_iter().for_each(|hero| self.affect_card(&deed.effect, hero, several));
            }
            effect => {
                let heroes = self.game().subjects(deed.all, named);
                heroes.into_iter().for_each(|hero| self.affect_hero(effect, hero, why));
            }
        }
    }

    pub(super) fn gain_item(&mut self, item: &Name) {
        if !self.story().items.contains(item) {
            self.story().items.push(item.clone());
            self.note(Event::ItemGained(item.clone()));
        }
    }

    pub(super) fn lose_item(&mut self, item: &Name) {
        let story = self.story();
        if story.items.contains(item) {
            story.items.retain(|held| held != item);
            story.former_items.insert(item.clone());
            self.note(Event::ItemLost(item.clone()));
        }
    }

    /// Where the effect falls on `several` heroes, `any ship` means each one's own.
    fn affect_card(&mut self, effect: &Effect, hero: HeroId, several: bool) {
        let (cards, test): (Cards, fn(&Holding) -> bool) = match effect {
            Effect::Discard(cards) => (*cards, |_| true),
            Effect::Damage(cards) => (*cards, Holding::works),
            Effect::Repair(cards) => (*cards, Holding::is_damaged),
            _ => (Cards::Any(Some(Class::Ship)), |_| true),
        };
        let own_only = several && matches!(cards, Cards::Any(_));
        let found =
            self.game().find_card(cards, hero, test).filter(|&(holder, _)| holder == hero || !own_only);
        // A card that the book grants and then damages may still be waiting for room.
        let waiting =
            self.game().party.offered().filter(|&(card, _)| *effect == Effect::Damage(Cards::One(card)));
        let Some((holder, card)) = found.or(waiting.map(|(card, finder)| (finder, card))) else { return };
        let mut turn = self.turn();
        match effect {
            Effect::Discard(_) => turn.discard(card),
            Effect::Damage(_) => turn.damage_card(card),
            Effect::Station(unit) => {
                turn.station(holder, card, unit.clone()).expect("the hero holds this ship")
            }
            _ => {
                turn.mend_card(card);
                turn.events.push(rules::Event::CardMended { card });
            }
        }
    }

    fn affect_hero(&mut self, effect: &Effect, hero: HeroId, why: &Name) {
        let (mut turn, cause) = (self.turn(), Cause::Story(why.clone()));
        match effect {
            Effect::Change { stat, amount, gain, initial } => {
                let size = roll(&mut turn, *amount);
                let by = if *gain { size } else { -size };
                if !initial || turn.change_initial(hero, stat, by, cause.clone()).is_err() {
                    turn.change(hero, stat, by, cause);
                }
            }
            Effect::Bruise(amount) => {
                let size = roll(&mut turn, *amount).min(turn.party[hero].stamina.now - 1).max(0);
                turn.change(hero, &Stat::Stamina, -size, cause);
            }
            Effect::Restore(stat) => turn.change(hero, stat, MAX_SUPPLY, cause),
            Effect::LoseAll(stat) => turn.change(hero, stat, -MAX_SUPPLY, cause),
            Effect::Kill => turn.kill(hero),
            Effect::Capture if turn.party[hero].is_active() => turn.capture(hero),
            Effect::Draw(class) if turn.party[hero].is_active() => turn.draw(hero, *class, Find::Lucky),
            _ => {}
        }
    }
}

fn roll(turn: &mut rules::Turn, amount: rules::dice::Amount) -> i32 {
    let (faces, size) = amount.roll(turn.dice);
    turn.events.extend((!faces.is_empty()).then_some(rules::Event::Threw { faces, plus: amount.plus }));
    size
}
