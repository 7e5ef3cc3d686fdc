//! The buttons of a fight. Each keeps its place from the first round to the last, and is greyed while it is no use.

use super::outlook;
use crate::campaign::{Action, SeatAction};
use crate::rules::combat::{Attack, Escape, Fight, FoeId};
use crate::rules::sheet::Stat;
use crate::rules::{HeroId, Move};
use crate::view::line::Team;
use crate::view::{Button, Press, Row, Style, View, controls, phone};

const ROW_BUTTONS: usize = 5;

/// The target that is most worth a missile.
fn toughest(fight: &Fight) -> FoeId {
    let worth = |&id: &FoeId| {
        let foe = fight.foe(id);
        (foe.missile_damage.is_none(), foe.skill, foe.health.now, std::cmp::Reverse(id.0))
    };
    fight.targets().max_by_key(worth).unwrap_or_default()
}

/// Every move that some hero could make, each with one who could make it.
fn open_moves(view: View, fight: &Fight) -> Vec<(HeroId, Move)> {
    let mut moves: Vec<(HeroId, Move)> = Vec::with_capacity(16);
    for fighter in &fight.fighters {
        for choice in view.campaign.moves(view.book, fighter.hero) {
            if moves.iter().all(|&(_, known)| known != choice) {
                moves.push((fighter.hero, choice));
            }
        }
    }
    moves
}

/// Attack, Luck, Pill, Auto and Missile, as far as the fight has them.
fn first_row(view: View, fight: &Fight, moves: &[(HeroId, Move)]) -> Vec<Button> {
    let party = &view.campaign.game.party;
    let rules = fight.rules();
    let button = |label: &str, emoji, choice: Move, is_urged: bool| {
        let disabled = moves.iter().all(|&(_, open)| open != choice);
        let style = if is_urged && !disabled { Style::Urged } else { Style::Other };
        Button { disabled, style, ..Button::new(label, choice).emoji(emoji) }
    };
    let weapon = if rules.attack == Attack::Exchange { "👊" } else { "🔫" };
    let mut attack = Button::new("Attack", Move::Attack(None)).emoji(weapon).styled(Style::Main);
    attack.disabled = !moves.iter().any(|(_, open)| matches!(open, Move::Attack(_)));
    let mut row = vec![attack];
    if rules.luck {
        let is_fatal = fight.fighters.iter().any(|fighter| fight.has_fatal_wound(party, fighter.hero));
        row.push(button("Luck", "🍀", Move::Luck, is_fatal));
    }
    if !rules.is_aboard() && !view.campaign.settings.omitted.hides(&Stat::Pills) {
        let is_needed = outlook::at_deaths_door(party, fight).iter().any(|&hero| party[hero].pills > 0);
        row.push(button("Pill", "💊", Move::Pill, is_needed));
    }
    let auto = Button::new("Auto", Action::Seat(SeatAction::Auto));
    // Four buttons with emojis are too wide for a phone.
    row.push(if row.len() < 3 { auto.emoji("⏩") } else { auto });
    if rules.is_aboard() {
        let target = toughest(fight);
        let label = match fight.foes.len() {
            1 => "Missile".into(),
            _ => format!("Missile at {}", phone::shorten(&fight.foe(target).name, Team::Foes, 110)),
        };
        row.push(button(&label, "🚀", Move::Missile(target), false));
    }
    row
}

pub fn rows(view: View, fight: &Fight) -> Vec<Row> {
    let moves = open_moves(view, fight);
    let mut second = Vec::new();
    if fight.terms.escape_after.is_some() {
        let label = if matches!(fight.rules().escape, Escape::Wound(_)) { "Escape" } else { "Break off" };
        let disabled = moves.iter().all(|&(_, open)| open != Move::Escape);
        second.push(Button { disabled, ..Button::new(label, Move::Escape) });
    }
    second.extend(controls::helpers(view, &[]).into_iter().map(|button| Button { emoji: None, ..button }));
    second.sort_by_key(|button| button.press == Press::Join);
    // Where there is a menu anyway, it takes the buttons that would make a third line.
    let mut width = 0;
    let fits = |button: &&Button| {
        width += phone::button_width(button);
        width <= phone::ROW_WIDTH || !has_targets(fight)
    };
    let helpers = second.split_off(second.iter().take(ROW_BUTTONS).take_while(fits).count());
    let is_waiting = fight.fighters.iter().any(|fighter| fighter.wound.is_some());
    let mut rows = vec![Row::Buttons(first_row(view, fight, &moves)), Row::Buttons(second)];
    if is_waiting {
        rows.push(Row::Buttons(vec![Button::new("Let it stand", Move::Pass)]));
    }
    rows.extend(last_row(view, fight, &moves, helpers));
    rows
}

fn has_targets(fight: &Fight) -> bool {
    fight.foes.len() > 1 && !fight.terms.in_turn
}

/// Targets, cards and `helpers`. A duel has so few that they are buttons, and otherwise they are a menu.
fn last_row(view: View, fight: &Fight, moves: &[(HeroId, Move)], helpers: Vec<Button>) -> Option<Row> {
    let campaign = view.campaign;
    let has_targets = has_targets(fight);
    let is_duel = fight.fighters.len() == 1 && !has_targets;
    let mut more = Vec::new();
    for &(hero, choice) in moves {
        match choice {
            Move::Missile(_) if !has_targets => {}
            Move::Attack(None) | Move::Luck | Move::Pill | Move::Escape => {}
            Move::Pass if fight.fighters.iter().all(|fighter| fighter.fresh.len() < 2) => {}
            Move::Pass if fight.fighters.iter().any(|fighter| fighter.wound.is_some()) => {}
            Move::Pass => more.push(Button::new("Keep Luck for your next wound", choice)),
            _ => match controls::helpful_button(campaign, hero, choice) {
                Some(button) => more.push(button),
                None if is_duel => {
                    more.push(Button { disabled: true, ..controls::move_button(campaign, hero, choice) })
                }
                None => {}
            },
        }
    }
    more.extend(helpers);
    if is_duel {
        return (!more.is_empty()).then_some(Row::Buttons(more));
    }
    // The menu stays when it has nothing in it, or the buttons above it would drop.
    if more.is_empty() && (has_targets || !campaign.game.party.holdings.is_empty()) {
        more.push(Button { disabled: true, ..Button::new("Nothing more just now", Press::Look) });
    }
    let prompt = match (more.iter().any(|button| button.style == Style::Urged), has_targets) {
        (true, true) => "A card would help, or pick a target…",
        (true, false) => "A card would help…",
        (false, true) => "Pick a target, or more…",
        (false, false) => "More…",
    };
    (!more.is_empty()).then_some(Row::Menu(prompt, more))
}

/// The same buttons while Auto's rounds are shown. Only Skip works, and it stands where Auto was.
pub fn while_replaying(mut rows: Vec<Row>) -> Vec<Row> {
    let auto = Press::from(Action::Seat(SeatAction::Auto));
    for button in rows.iter_mut().flat_map(Row::buttons_mut) {
        if button.press == auto {
            *button = Button { emoji: button.emoji, ..Button::new("Skip", Press::Skip) };
        } else {
            button.disabled = true;
        }
    }
    rows
}
