//! Scenes that are played apart from the table's own: a hero's branch of a split, or one side's doings.
//!
//! The rules and the view know only "the scene". To work on one that is apart, it is swapped with the table's
//! scene, and the heroes who are not in it are marked as elsewhere. A campaign is always stored unswapped.

use std::borrow::Cow;
use std::mem::swap;

use super::{Audience, Campaign, Parked, PlayerId, Scene};
use crate::rules::HeroId;

impl Campaign {
    /// Whose scene is in focus; `None` for the table's own.
    pub fn focus(&self) -> Option<Audience> {
        self.focus
    }

    /// Everyone who has a scene apart.
    pub fn audiences(&self) -> Vec<Audience> {
        self.game.apart.iter().map(|&(audience, _)| audience).collect()
    }

    /// The scene apart that the hero is in.
    pub fn audience_of_hero(&self, hero: HeroId) -> Option<Audience> {
        let mut audiences = self.game.apart.iter().map(|&(audience, _)| audience);
        audiences.find(|audience| audience.includes(&self.game.party, hero))
    }

    pub fn audience_of(&self, player: PlayerId) -> Option<Audience> {
        self.audience_of_hero(self.seat(player)?.hero)
    }

    /// The campaign with this audience's scene in focus, if they have one.
    pub fn seen_from(&self, audience: Audience) -> Option<Self> {
        let is_there = self.focus.is_none() && self.game.apart.iter().any(|&(other, _)| other == audience);
        is_there.then(|| {
            let mut campaign = self.clone();
            campaign.swap_focus(audience);
            campaign
        })
    }

    /// The campaign with the player's own scene in focus.
    pub fn seen_by(&self, player: PlayerId) -> Cow<'_, Self> {
        let apart = self.audience_of(player).and_then(|audience| self.seen_from(audience));
        apart.map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// Brings the audience's scene into focus or, called again, puts it back.
    pub(super) fn swap_focus(&mut self, audience: Audience) {
        let apart = self.game.apart.iter_mut().find(|(other, _)| *other == audience);
        swap(&mut self.game.scene, &mut apart.expect("the audience has a scene").1);
        let parked = self.parked.iter_mut().find(|parked| parked.audience == audience);
        let parked = parked.expect("every scene apart has its parked fields");
        swap(&mut self.scene_version, &mut parked.scene_version);
        swap(&mut self.log, &mut parked.log);
        swap(&mut self.message, &mut parked.message);
        swap(&mut self.wait, &mut parked.wait);
        self.focus = if self.focus.is_some() { None } else { Some(audience) };
        self.mark_heroes_elsewhere();
    }

    /// Must follow any change to the scenes apart, or to who is in them.
    pub(super) fn mark_heroes_elsewhere(&mut self) {
        let elsewhere = self.game.party.ids().filter(|&hero| self.audience_of_hero(hero) != self.focus);
        self.game.party.elsewhere = elsewhere.collect();
    }

    pub(super) fn open_scene_apart(&mut self, audience: Audience, scene: Scene, now: i64) {
        self.game.apart.push((audience, scene));
        self.parked.push(Parked::new(audience, self.version, now));
        self.mark_heroes_elsewhere();
    }

    /// After going back to an earlier game, every private card is stale.
    pub(super) fn reopen_scenes_apart(&mut self, now: i64) {
        self.parked =
            self.audiences().into_iter().map(|audience| Parked::new(audience, self.version, now)).collect();
    }

    pub(super) fn close_scene_apart(&mut self, audience: Audience) {
        self.game.apart.retain(|&(other, _)| other != audience);
        self.parked.retain(|parked| parked.audience != audience);
        self.mark_heroes_elsewhere();
    }

    /// When the player's own scene began to wait, in Unix seconds.
    pub(super) fn waiting_since(&self, player: PlayerId) -> i64 {
        let audience = self.audience_of(player);
        let parked = self.parked.iter().find(|parked| Some(parked.audience) == audience);
        match parked {
            Some(parked) if self.game.clash.is_none() => parked.wait.since,
            Some(_) | None => self.wait.since,
        }
    }
}
