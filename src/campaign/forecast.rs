//! Keeps a fight's forecast up to date. Making one is slow, so playing never does: whoever shows the fight asks.

use super::state::Campaign;
use crate::odds;

impl Campaign {
    pub fn needs_forecast(&self) -> bool {
        let fight = self.game.scene.activity().fight();
        !self.settings.hide_odds && fight.is_some_and(|fight| fight.forecast.is_none())
    }

    pub fn make_forecast(&mut self) {
        if let Some(fight) = self.game.scene.activity_mut().fight_mut() {
            fight.forecast = Some(odds::forecast(&self.game.party, fight));
        }
    }
}
