//! Keeps a fight's forecast up to date. Making one is slow, so playing never does: whoever shows the fight asks.

use super::state::Campaign;
use crate::odds;

impl Campaign {
    pub fn needs_forecast(&self) -> bool {
        let scenes = self.game.apart.iter().map(|(_, scene)| scene).chain([&self.game.scene]);
        let mut fights = scenes.filter_map(|scene| scene.activity().fight());
        !self.settings.hide_odds && fights.any(|fight| fight.forecast.is_none())
    }

    pub fn make_forecast(&mut self) {
        self.forecast_this_scene();
        for audience in self.audiences() {
            self.swap_focus(audience);
            self.forecast_this_scene();
            self.swap_focus(audience);
        }
    }

    fn forecast_this_scene(&mut self) {
        if let Some(fight) = self.game.scene.activity_mut().fight_mut()
            && fight.forecast.is_none()
        {
            fight.forecast = Some(odds::forecast(&self.game.party, fight));
        }
    }
}
