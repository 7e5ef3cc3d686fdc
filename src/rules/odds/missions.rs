//! The chance that a mission succeeds.

use super::Odds;
use crate::rules::Party;
use crate::rules::dice::chance;
use crate::rules::mission::{HAZARD_FACE, Hazard, Mission, SUCCESS_FACE};

/// The odds of a mission in planning.
pub fn mission(party: &Party, mission: &Mission) -> Odds {
    let hazard = |kind| {
        chance(1, |face| face == HAZARD_FACE.into()) * chance(1, |face| Hazard::of(face as u8) == kind)
    };
    let found = 1.0 - mission.search().chance(party).unwrap_or(1.0);
    let abort = hazard(Hazard::Abort) + hazard(Hazard::Search) * found;
    let success = chance(1, |face| face == SUCCESS_FACE.into());
    let (size, needs) = (i32::from(mission.briefing.size), usize::from(mission.briefing.needs));
    let mut still_needed = vec![0.0; needs + 1];
    still_needed[0] = 1.0;
    for die in 0..size + mission.bonus(party).total() {
        let goes_on = if die < size { 1.0 - abort } else { 1.0 };
        for needed in (1..=needs).rev() {
            still_needed[needed] =
                success * still_needed[needed - 1] + (goes_on - success) * still_needed[needed];
        }
        still_needed[0] *= goes_on;
    }
    Odds { win: still_needed[needs], exact: false }
}
