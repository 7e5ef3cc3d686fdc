//! What Auto, the odds and the warnings do for a hero.

use FightKind::{Blaster, Melee, Ship};
use cygni::campaign::{SceneAction, SeatAction};
use cygni::odds::{self, Worth};

use crate::table::*;

const AUTO: Action = Action::Seat(SeatAction::Auto);
const ESCAPE: Action = Action::Move(Move::Escape);

fn sparring() -> Terms {
    Terms { nonlethal: true, ..Terms::default() }
}

/// Heroes of this SKILL, STAMINA and LUCK.
fn on_foot(heroes: &[[i32; 3]]) -> Table {
    let mut t = Table::without_book(heroes.len() as u64);
    for (hero, scores) in t.campaign.game.party.heroes.iter_mut().zip(heroes) {
        [hero.skill, hero.stamina, hero.luck] = scores.map(Score::full);
    }
    t
}

/// Heroes with this WEAPONS STRENGTH, these SHIELDS and these missiles.
fn aboard(heroes: &[[i32; 3]]) -> Table {
    let mut t = Table::without_book(heroes.len() as u64);
    for (hero, &[weapons, shields, missiles]) in t.campaign.game.party.heroes.iter_mut().zip(heroes) {
        hero.weapons = Score::full(weapons);
        hero.shields = Score::full(shields);
        hero.missiles = missiles;
    }
    t
}

impl Table {
    fn against(mut self, kind: FightKind, foes: &str, terms: Terms) -> Self {
        self.chance(ANN, Action::Scene(SceneAction::Fight { kind, foes: foes.into(), terms, alone: false }));
        self
    }

    fn hurt_to(mut self, stamina: i32) -> Self {
        self.campaign.game.party[HeroId(0)].stamina.now = stamina;
        self
    }

    fn shown_odds(&self) -> f64 {
        let mut campaign = self.campaign.clone();
        campaign.make_forecast();
        odds::card(&campaign.game.party, campaign.game.scene.activity().fight().unwrap()).0.unwrap().win
    }

    fn worth(&self, name: &str) -> Worth {
        let mut campaign = self.campaign.clone();
        campaign.make_forecast();
        odds::card_worth(&campaign.game.party, campaign.game.scene.activity(), HeroId(0), card(name))
    }

    /// The table once everybody has kept pressing Auto to the end of the fight.
    fn on_auto(&self, seed: u64) -> Self {
        let mut t = self.clone();
        t.campaign.dice.seed = Seed::from_number(seed);
        while t.campaign.game.scene.activity().fight().is_some() {
            t.chance(t.awaited()[0], AUTO);
        }
        t
    }

    fn flown(&self) -> Option<CardId> {
        self.campaign.game.party.craft(HeroId(0)).card
    }
}

#[test]
fn auto_spends_nothing_on_a_hopeless_fight_that_cannot_kill() {
    for (heroes, foes) in [(1, "Bruiser 12/24"), (2, "2x Bruiser 13/30")] {
        let t = on_foot(&vec![[7, 14, 10]; heroes]).against(Melee, foes, sparring());
        for seed in 0..10 {
            let after = t.on_auto(seed);
            assert_eq!([after.each("pills"), after.each("luck")], [vec![4; heroes], vec![10; heroes]]);
        }
    }
    let t = aboard(&[[5, 1, 2]]).against(Ship, "6x Cutter 11/5", sparring());
    assert_eq!(t.on_auto(0).each("missiles"), [2]);
}

#[test]
fn auto_spends_everything_where_losing_is_death() {
    let t = on_foot(&[[7, 14, 10]]).against(Melee, "Bruiser 12/24", Terms::default());
    assert_eq!(t.on_auto(0).each("pills"), [0]);
}

#[test]
fn auto_spends_nothing_on_a_fight_that_is_as_good_as_won() {
    let mut t = aboard(&[[9, 2, 2]; 2]).against(Ship, "Yacht 7/3, Gig 6/1", sparring());
    t.chance(ANN, AUTO);
    assert_eq!(t.each("missiles"), [2, 2]);
    for heroes in [1, 3] {
        let t = on_foot(&vec![[11, 20, 12]; heroes]).against(Melee, "Thug 7/10", Terms::default());
        assert_eq!(t.on_auto(0).each("luck"), vec![12; heroes]);
    }
}

#[test]
fn a_hero_flies_their_best_ship_unless_they_have_chosen_another() {
    let pilot = aboard(&[[7, 2, 0]]).with(ANN, "Privateer");
    let t = pilot.clone().against(Ship, "Cutter 9/3", Terms::default());
    assert!(t.flown() == Some(card("Privateer")) && t.shown_odds() > 0.99);

    let mut modest = pilot;
    modest.act(ANN, Action::Move(Move::Fly(None)));
    let t = modest.against(Ship, "Cutter 9/3", Terms::default());
    assert!(t.flown().is_none() && t.shown_odds() < 0.1);

    let t = aboard(&[[11, 6, 0]]).with(ANN, "Sloop").against(Ship, "Cutter 9/3", Terms::default());
    assert_eq!(t.flown(), None);
}

#[test]
fn auto_leaves_an_unarmed_ship_in_any_round_and_the_odds_count_on_that() {
    let mut t = aboard(&[[11, 6, 0]]).with(ANN, "Freighter");
    t.act(ANN, Action::Move(Move::Fly(Some(card("Freighter")))));
    let mut t = t.against(Ship, "Cutter 7/1", Terms::default());
    for _ in 0..2 {
        assert!(t.shown_odds() > 0.99);
        let after = t.on_auto(0);
        assert_eq!((after.statuses(), after.flown()), (vec![Status::Free], None));
        t.roll(ANN, ATTACK, &[6, 6]);
    }
}

#[test]
fn the_odds_of_a_party_are_those_of_auto() {
    const FIGHTS: u64 = 1000;
    let t = aboard(&[[9, 3, 1], [8, 4, 1]]).against(Ship, "4x Corvette 9/3", Terms::default());
    let wins = (0..FIGHTS).filter(|&seed| t.on_auto(seed).statuses().contains(&Status::Free)).count();
    let share = wins as f64 / FIGHTS as f64;
    assert!(share > 0.78 && (t.shown_odds() - share).abs() < 0.05, "{} for {share}", t.shown_odds());
}

#[test]
fn a_hero_at_deaths_door_is_in_danger_however_good_the_odds() {
    let mut t = on_foot(&[[10, 20, 10]]).hurt_to(4).against(Blaster, "Thug 9/8", Terms::default());
    assert!(t.shown_odds() > 0.99 && t.fight().endangers(&t.campaign.game.party, HeroId(0)));
    assert!(t.options(ANN).contains(&PILL));
    t.campaign.make_forecast();
    assert!(t.fight().forecast.as_ref().unwrap().estimate.as_ref().unwrap().pills >= 1);

    let harmless = on_foot(&[[10, 20, 10]]).hurt_to(4).against(Blaster, "Drunk 2/8", Terms::default());
    assert!(!harmless.fight().endangers(&harmless.campaign.game.party, HeroId(0)));
}

#[test]
fn a_move_that_is_certain_to_kill_must_be_chosen_twice() {
    let may_escape = Terms { escape_after: Some(0), ..Terms::default() };
    let at = |stamina, kind, foes| on_foot(&[[8, 20, 12]]).hurt_to(stamina).against(kind, foes, may_escape);
    let mut struck = at(2, Melee, "Thug 8/8");
    struck.roll(ANN, ATTACK, &[1, 1, 6, 6]);
    for (mut t, action) in [
        (at(1, Melee, "Thug 8/8"), ESCAPE),
        (at(4, Blaster, "Turret 13/8"), ATTACK),
        (struck, Action::Move(Move::Pass)),
    ] {
        t.act(ANN, action.clone());
        assert!(t.saw(|event| matches!(event, Event::Rule(Rule::Warned { .. }))), "{action:?}");
        assert_eq!(t.statuses(), [Status::Free]);
        t.chance(ANN, action);
        assert_eq!(t.statuses(), [Status::Dead]);
    }
    // Luck could still save this one, so she is not asked.
    let mut t = at(2, Melee, "Thug 8/8");
    t.act(ANN, ESCAPE);
    assert!(t.saw(|event| matches!(event, Event::Rule(Rule::Fled { .. }))));
}

#[test]
fn a_card_is_urged_only_where_it_helps() {
    let without_pills = |heroes: usize, name| {
        let mut t = on_foot(&vec![[9, 16, 9]; heroes]).with(ANN, name);
        t.campaign.game.party.heroes.iter_mut().for_each(|hero| hero.pills = 0);
        t
    };
    for (heroes, foes) in [(1, "Gunman 9/16"), (2, "2x Gunman 9/16")] {
        assert_eq!(
            without_pills(heroes, "Helian").against(Blaster, foes, Terms::default()).worth("Helian"),
            Worth::NoHelp
        );
    }
    let easy = without_pills(1, "Blade").against(Blaster, "Drunk 3/4", Terms::default());
    assert_eq!(easy.worth("Blade"), Worth::NoHelp);
    for (heroes, foes) in [(1, "Gunman 9/16"), (2, "Cannon 12/8 damage 20")] {
        let worth = without_pills(heroes, "Blade").against(Blaster, foes, Terms::default()).worth("Blade");
        assert!(matches!(worth, Worth::Gain(0.03..0.25)), "{worth:?} against {foes}");
    }
}

#[test]
fn a_pill_may_be_taken_after_firing() {
    let mut t = on_foot(&[[8, 20, 9]; 2]).hurt_to(4).against(Blaster, "Gunman 9/40", Terms::default());
    t.chance(ANN, ATTACK);
    t.act(ANN, PILL);
    assert_eq!((t.each("stamina"), t.awaited()), (vec![10, 20], vec![BOB]));
}
