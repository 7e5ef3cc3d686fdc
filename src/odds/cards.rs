//! Whether a card is worth using now.

use super::effort::Effort;
use super::{fights, missions};
use crate::rules::catalogue::CardId;
use crate::rules::{Activity, Dice, HeroId, Move, Party, Referee};

/// A smaller gain than this would be shown as none.
const LEAST_GAIN: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// It raises the chance of success, from 0 to 1, by this much.
    Gain(f64),
    /// It would change next to nothing, or do harm.
    NoHelp,
    /// It does something other than change a chance, as when it lets the party escape.
    Other,
}

/// What it would do for the odds if the hero made the legal move `Move::Use(card)`. This is quick.
pub fn card_worth(party: &Party, activity: &Activity, hero: HeroId, card: CardId) -> Worth {
    let activity = activity.current();
    let gain = match activity {
        Activity::Fight(fight) if !card.is_boost() || fight.rules().is_aboard() => return Worth::Other,
        Activity::Trial(trial) if trial.exposed || trial.declared.contains(&card) => return Worth::Other,
        Activity::Mission(mission) if mission.declared.contains(&card) => return Worth::Other,
        Activity::Fight(_) | Activity::Trial(_) | Activity::Mission(_) => {
            computed_gain(party, activity, hero, card).or_else(|| forecast_gain(activity, card))
        }
        // At a rest a stimulant helps only with a repair.
        Activity::Rest(_) | Activity::Idle { .. } => {
            let may_repair =
                activity.moves(party, hero).iter().any(|choice| matches!(choice, Move::Repair(_)));
            return if may_repair && !party.is_master_mechanic(hero) { Worth::Other } else { Worth::NoHelp };
        }
    };
    gain.filter(|&gain| gain >= LEAST_GAIN).map_or(Worth::NoHelp, Worth::Gain)
}

fn computed_gain(party: &Party, activity: &Activity, hero: HeroId, card: CardId) -> Option<f64> {
    let without = chance(party, activity)?;
    let mut party = party.clone();
    let mut activity = activity.clone();
    let mut referee = Referee { party: &mut party, dice: &mut Dice::unrecorded(), events: &mut Vec::new() };
    activity.play(&mut referee, hero, Move::Use(card)).ok()?;
    Some(chance(&party, &activity)? - without)
}

fn chance(party: &Party, activity: &Activity) -> Option<f64> {
    match activity {
        Activity::Fight(fight) => {
            fights::solve(party, fight, Effort::Card.budget()).map(|(odds, _)| odds.win)
        }
        Activity::Trial(trial) => trial.chance(party),
        Activity::Mission(mission) => Some(missions::mission(party, mission).win),
        Activity::Rest(_) | Activity::Idle { .. } => None,
    }
}

fn forecast_gain(activity: &Activity, card: CardId) -> Option<f64> {
    let forecast = activity.fight()?.forecast.as_ref()?;
    let (_, with) = forecast.cards.iter().find(|(helpful, _)| *helpful == card)?;
    Some(f64::from(with.saturating_sub(forecast.estimate.as_ref()?.win_percent)) / 100.0)
}
