//! Taking a role.

use super::Engine;
use crate::adventure::Role;
use crate::campaign::{Event, Refusal};
use crate::rules::HeroId;

impl Engine<'_> {
    pub(super) fn pick_role(&mut self, index: u8) -> Result<(), Refusal> {
        let hero = self.require_seat()?;
        self.game().party.require_active(hero)?;
        if let Some(role) = self.game().story.role_of(hero) {
            return Err(Refusal::HasRole(role.clone()));
        }
        let roles = self.context.book.map_or(&[][..], |book| &book.settings.roles);
        let role = roles.get(usize::from(index)).ok_or(Refusal::NoSuchChoice)?;
        if self.game().free_roles(roles).iter().all(|&(free, _)| free != index) {
            return Err(Refusal::RoleTaken(role.name.clone()));
        }
        self.take_role(hero, role);
        Ok(())
    }

    /// A hero who makes a choice without having picked a role gets the first that is free.
    pub(super) fn deal_role(&mut self, hero: HeroId) {
        let roles = self.context.book.map_or(&[][..], |book| &book.settings.roles);
        if self.game().story.role_of(hero).is_none()
            && self.game().party[hero].is_active()
            && let Some(&(_, role)) = self.game().free_roles(roles).first()
        {
            self.take_role(hero, role);
        }
    }

    fn take_role(&mut self, hero: HeroId, role: &Role) {
        self.story().roles.push((hero, role.name.clone()));
        self.note(Event::TookRole { hero: self.game().party[hero].name.clone(), role: role.name.clone() });
        for consequence in &role.consequences {
            self.apply_consequence(consequence, &[hero], &role.name);
        }
    }
}
