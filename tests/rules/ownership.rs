//! Drawing, holding, passing on and losing cards.

use crate::table::*;

const FOUR_OBJECTS: [&str; 4] = ["Scanner", "Scrambler", "Medikit", "Gems"];

fn find(table: &mut Table, name: &str) {
    table.apply("", |referee| referee.bring_in(card(name), ANN));
}

fn imperial(hero: &mut Hero) {
    hero.details.side = Side::Imperial;
}

#[test]
fn a_draw_is_from_the_cards_out_of_play() {
    let mut table = Table::of(2).and(BO, &["Explorer"]);
    table.apply("1", |referee| referee.draw(ANN, None, Find::Other));
    assert_eq!(table.holder("Galactic Freighter"), Some(ANN));
    assert_eq!(table.party.deck(Side::Rebel, None, Find::Other).len(), 22);
}

#[test]
fn of_two_who_draw_the_last_card_one_gets_it_and_the_other_finds_the_deck_empty() {
    let mut table = Table::of(5).and(ANN, &["Rifle"]).and(BO, &["Blade"]).and(CY, &["Sword"]);
    table.apply("", |referee| referee.draw(HeroId(3), Some(Class::Weapon), Find::Other));
    table.apply("", |referee| referee.draw(HeroId(4), Some(Class::Weapon), Find::Other));
    assert_eq!(table.party.offered(), Some((card("Hunter-Seeker"), HeroId(3))));
    assert_eq!(table.events, [Event::DeckEmpty]);
}

#[test]
fn a_hero_holds_one_ship_one_weapon_two_companions_and_four_in_all() {
    let room = |held: &[&str], new| Table::holding(held).party.room_for(ANN, card(new), None);
    assert_eq!(room(&["Explorer"], "S XIII"), Err(Limit::Class(Class::Ship)));
    assert_eq!(room(&["Rifle"], "Blade"), Err(Limit::Class(Class::Weapon)));
    assert_eq!(room(&["Cervac"], "Norrocks"), Ok(()));
    assert_eq!(room(&["Cervac", "Charsot"], "Norrocks"), Err(Limit::Class(Class::Companion)));
    assert_eq!(room(&FOUR_OBJECTS[..3], "Bomb"), Ok(()));
    assert_eq!(room(&FOUR_OBJECTS, "Explorer"), Err(Limit::Total));
}

#[test]
fn a_new_card_goes_to_another_hero_if_its_finder_has_no_room() {
    let mut table = Table::of(2).and(ANN, &["Rifle"]);
    find(&mut table, "Blade");
    assert_eq!(table.holder("Blade"), Some(BO));
}

#[test]
fn if_nobody_has_room_someone_discards_a_card_or_the_new_one() {
    let mut table = Table::holding(&["Rifle", "Scanner"]).test(Test::Luck);
    find(&mut table, "Blade");
    assert_eq!(table.moves(ANN), [Drop(card("Rifle")), Drop(card("Blade"))]);
    assert_eq!(table.refused(ANN, Roll), Refusal::OfferPending(card("Blade")));
    for (dropped, kept) in [("Rifle", "Blade"), ("Blade", "Rifle")] {
        let mut table = table.clone();
        table.play(ANN, Drop(card(dropped)), "");
        assert_eq!((table.in_deck(dropped), table.holder(kept)), (true, Some(ANN)));
    }
}

#[test]
fn a_card_on_offer_gives_nothing_and_returns_if_nobody_is_left() {
    let mut table = Table::holding(&FOUR_OBJECTS);
    find(&mut table, "Advisor");
    assert_eq!(table.ratings(ANN), [3, 3, 3]);
    table.apply("", |referee| referee.kill(ANN));
    assert_eq!(table.party.holdings, []);
}

#[test]
fn giving_a_card_away_makes_room_for_the_one_on_offer() {
    let mut table = Table::of(2).and(ANN, &["Rifle"]).and(BO, &FOUR_OBJECTS);
    find(&mut table, "Blade");
    table.apply("", |referee| referee.give_card(BO, card("Gems"), ANN)).unwrap();
    assert_eq!(table.holder("Blade"), Some(BO));
}

#[test]
fn a_card_given_twice_has_one_owner_and_the_givers_bonus_is_gone() {
    let mut table = Table::of(3).and(ANN, &["Rifle"]);
    table.apply("", |referee| referee.give_card(ANN, card("Rifle"), BO)).unwrap();
    assert_eq!(
        table.refusal(|_, referee| referee.give_card(ANN, card("Rifle"), CY)),
        Refusal::NotHeld(card("Rifle"))
    );
    let table = table.fight(Blaster, "7/8");
    assert_eq!([ANN, BO, CY].map(|hero| table.attack_value(hero)), [9, 10, 9]);
}

#[test]
fn a_gift_cannot_break_a_limit() {
    let table = Table::of(2).and(ANN, &["Rifle"]).and(BO, &["Blade"]);
    assert_eq!(
        table.refusal(|_, referee| referee.give_card(ANN, card("Rifle"), BO)),
        Refusal::NoRoom { hero: "Bo".into(), card: card("Rifle"), limit: Limit::Class(Class::Weapon) }
    );
}

#[test]
fn cards_change_hands_only_between_fights_tests_and_missions() {
    let table = || Table::holding(&["Scanner"]);
    for busy in
        [table().fight(Melee, "7/8"), table().test(Test::Luck), table().mission(MissionKind::Sabotage)]
    {
        assert!(!busy.activity.allows_exchange(&busy.party));
        assert_eq!(busy.refused(ANN, Drop(card("Scanner"))), Refusal::Busy);
    }
    for mut free in [table(), table().damaged("Scanner").rest(LANDED, "")] {
        free.play(ANN, Drop(card("Scanner")), "");
        assert!(free.in_deck("Scanner"));
    }
}

#[test]
fn neither_side_ever_holds_the_others_cards() {
    let mut table = Table::of(2).with(BO, imperial).and(ANN, &["Explorer", "Norrocks"]);
    let gift = table.refusal(|_, referee| referee.give_card(ANN, card("Explorer"), BO));
    assert!(matches!(gift, Refusal::NoRoom { limit: Limit::Side, .. }));
    table.apply("", |referee| referee.kill(ANN));
    assert_eq!(table.party.holdings, []);
}

#[test]
fn imperials_draw_from_their_own_three_ships() {
    let mut table = Table::of(1).with(ANN, imperial);
    assert_eq!(table.party.deck(Side::Imperial, None, Find::Lucky).len(), 3);
    table.apply("2", |referee| referee.draw(ANN, None, Find::Lucky));
    assert_eq!(table.holder("Imperial Spaceship II"), Some(ANN));
}

#[test]
fn death_or_capture_returns_weapon_and_objects_and_passes_on_ship_and_companions() {
    for dies in [true, false] {
        let mut table =
            Table::of(2).and(ANN, &["Explorer", "Rifle", "Norrocks", "Scanner"]).worn("Explorer", 2);
        table.apply("", |referee| if dies { referee.kill(ANN) } else { referee.capture(ANN) });
        assert!(table.in_deck("Rifle") && table.in_deck("Scanner"));
        assert_eq!([table.holder("Explorer"), table.holder("Norrocks")], [Some(BO); 2]);
        assert_eq!(table.held("Explorer").wear, 2);
    }
}

#[test]
fn a_full_heir_chooses_what_to_discard() {
    let table = Table::of(2).and(ANN, &["S XIII", "Norrocks", "Cervac"]);
    let mut table = table.and(BO, &["Freighter", "Charsot"]);
    table.apply("", |referee| referee.capture(ANN));
    assert_eq!(table.holder("Norrocks"), Some(BO));
    assert_eq!(table.moves(BO), [Drop(card("Freighter")), Drop(card("S XIII"))]);
    assert_eq!(table.activity.plain_move(&table.party, BO), Drop(card("Freighter")));
    table.play(BO, Drop(card("Freighter")), "");
    assert_eq!(table.activity.plain_move(&table.party, BO), Drop(card("Cervac")));
    table.play(BO, Drop(card("Charsot")), "");
    assert_eq!([table.holder("S XIII"), table.holder("Cervac")], [Some(BO); 2]);
}

#[test]
fn the_group_chooses_who_takes_a_new_card() {
    let mut table = Table::of(3).and(CY, &["Sloop"]).with(BO, |hero| hero.weapons.now = 7);
    table.apply("1", |referee| referee.draw(ANN, None, Find::Other));
    assert_eq!(table.moves(CY), [Award(ANN), Award(BO), Drop(card("Sloop")), Drop(card("Explorer"))]);
    assert_eq!(table.activity.plain_move(&table.party, ANN), Award(BO), "his scout craft is the poorest");
    assert!(matches!(table.refused(ANN, Award(CY)), Refusal::NoRoom { .. }));
    table.play(CY, Award(ANN), "");
    assert_eq!((table.holder("Explorer"), table.refused(BO, Award(BO))), (Some(ANN), Refusal::NotNow));
}

#[test]
fn a_captive_sits_out_until_freed() {
    let mut table = Table::of(1).at_stamina(ANN, 1);
    table.apply("", |referee| referee.capture(ANN));
    assert_eq!(table.refused(ANN, Pill), Refusal::Captive("Ann".into()));
    table.apply("", |referee| referee.free(ANN));
    table.play(ANN, Pill, "");
}

#[test]
fn a_ship_left_with_a_unit_is_not_flown_or_drawn_and_outlives_its_owner() {
    let mut table = Table::of(2).and(ANN, &["Explorer", "Scanner"]);
    table.play(ANN, Fly(Some(card("Explorer"))), "");
    let refusal = table.refusal(|_, referee| referee.station(ANN, card("Scanner"), "Militia".into()));
    assert_eq!(refusal, Refusal::NotAShip(card("Scanner")));
    table.apply("", |referee| referee.station(ANN, card("Explorer"), "Militia".into())).unwrap();
    assert_eq!(table.party.craft(ANN).card, None);
    assert!(!table.party.can_find(card("Explorer"), Find::Lucky));
    table.apply("", |referee| referee.kill(ANN));
    table.apply("", |referee| referee.reclaim(BO, card("Explorer"))).unwrap();
    assert_eq!(table.holder("Explorer"), Some(BO));
}

#[test]
fn a_card_comes_back_from_the_deck_as_new() {
    let mut table = Table::holding(&["Scanner"]).damaged("Scanner");
    table.play(ANN, Drop(card("Scanner")), "");
    find(&mut table, "Scanner");
    assert!(table.held("Scanner").works());
}
