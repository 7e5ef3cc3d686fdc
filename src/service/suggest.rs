//! Autocomplete.

use super::{Caller, Loaded, Service};
use crate::adventure::shelf::{BUNDLED, Listing};
use crate::commands::{Given, Suggest, help};
use crate::rules::catalogue::{CardId, HEROES};
use crate::rules::combat::{FightKind, Foe};
use crate::rules::mission::MISSIONS;
use crate::rules::sheet::Stat;
use crate::text;
use crate::view;

const MOST: usize = 25;
const LONGEST: usize = 100;

fn names<T: ToString>(names: impl IntoIterator<Item = T>) -> Vec<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}

/// Completes the last foe of a list, and keeps what has been typed as the first offer.
fn foes(given: &Given, typed: &str) -> Vec<(String, String)> {
    let kind = if given.str("kind") == Some("ship") { FightKind::Ship } else { FightKind::Melee };
    let (earlier, last) = typed.split_at(typed.rfind(',').map_or(0, |comma| comma + 1));
    let known = Foe::stock(kind).into_iter().filter(|foe| text::fold(&foe.name).contains(&text::fold(last)));
    let offers = known.map(|foe| {
        let value = text::tidy(&format!("{earlier} {}", foe.name));
        (format!("{value} ({}/{})", foe.skill, foe.health.initial), value)
    });
    let own = text::tidy(typed);
    last.contains(|c: char| c.is_ascii_digit())
        .then(|| (own.clone(), own))
        .into_iter()
        .chain(offers)
        .collect()
}

/// Those that contain what has been typed, after those that start with it.
fn matching<T>(typed: &str, mut offers: Vec<T>, name: impl Fn(&T) -> &str) -> Vec<T> {
    let wanted = text::fold(typed);
    offers.retain(|offer| text::fold(name(offer)).contains(&wanted));
    offers.sort_by_cached_key(|offer| !text::fold(name(offer)).starts_with(&wanted));
    offers
}

/// A book goes by its key where its title is too long for Discord, or is also a later book's.
fn books(shelf: &[Listing], typed: &str) -> Vec<(String, String)> {
    let offer = |(at, listing): (usize, &Listing)| {
        let is_shadowed = shelf[at + 1..].iter().any(|later| text::same(&later.title, &listing.title));
        let by_key = is_shadowed || text::width(&listing.title) > LONGEST;
        (view::library::pitch(listing), if by_key { &listing.key } else { &listing.title }.to_string())
    };
    let found = matching(typed, shelf.iter().enumerate().collect(), |(_, listing)| &listing.title);
    found.into_iter().take(MOST).map(offer).collect()
}

fn in_campaign(caller: &Caller, loaded: Option<&Loaded>, what: Suggest, given: &Given) -> Vec<String> {
    let campaign = loaded.map(|loaded| &*loaded.campaign);
    let whose = given.player("player").unwrap_or(caller.player.id);
    let hero = campaign.and_then(|campaign| Some((&campaign.game.party, campaign.seat(whose)?.hero)));
    let details = hero.map(|(party, hero)| &party[hero].details);
    let own_stats = || details.into_iter().flat_map(|details| &details.own).map(|(name, _)| name.as_str());
    match what {
        Suggest::Stats | Suggest::Supplies => {
            let omitted = campaign.map(|campaign| campaign.settings.omitted).unwrap_or_default();
            let built_in =
                Stat::WORDS.into_iter().filter(|(stat, _)| !omitted.hides(stat)).map(|(_, words)| words[0]);
            let is_supply = |name: &&str| {
                hero.is_some_and(|(party, hero)| {
                    party[hero]
                        .stat_named(name)
                        .is_some_and(|stat| party[hero].level(&stat).initial.is_none())
                })
            };
            names(built_in.chain(own_stats()).filter(|name| what == Suggest::Stats || is_supply(name)))
        }
        Suggest::Notes => names(
            details
                .into_iter()
                .flat_map(|details| &details.notes)
                .map(|note| note.as_str())
                .chain(own_stats()),
        ),
        Suggest::HeldCards => {
            names(hero.into_iter().flat_map(|(party, hero)| party.held_by(hero)).map(|held| &held.card.name))
        }
        Suggest::Bookmarks => names(campaign.into_iter().flat_map(|campaign| campaign.history.bookmarks())),
        _ => names(
            loaded
                .into_iter()
                .flat_map(|loaded| view::options(loaded.view(caller.place), whose))
                .map(|(label, _)| label),
        ),
    }
}

impl Service {
    /// Labels and values for a half-typed option. Error with the database only means fewer of them.
    pub async fn suggest(
        &self,
        caller: &Caller,
        what: Suggest,
        given: &Given,
        typed: &str,
    ) -> Vec<(String, String)> {
        let plain = |names: Vec<String>| {
            // The start of a note that is too long for Discord still names it.
            let offers = matching(typed, names, |name| name).into_iter();
            offers.map(|name| (name.clone(), text::clip(&name, LONGEST))).collect()
        };
        let cards = CardId::all().map(CardId::face);
        let mut offers: Vec<(String, String)> = match what {
            Suggest::Foes => foes(given, typed),
            Suggest::Heroes => plain(names(HEROES.iter().map(|hero| &hero.name))),
            Suggest::Missions => plain(names(MISSIONS.iter().map(|rules| &rules.name))),
            Suggest::Cards => plain(names(cards.map(|card| &card.name))),
            Suggest::Ships => plain(names(cards.filter(|card| card.hull().is_some()).map(|card| &card.name))),
            Suggest::Topics => {
                let rules = if typed.trim_start().starts_with('/') { &[] } else { view::help::topics() };
                plain(names(rules.iter().chain(help::topics()).map(|topic| &topic.name)))
            }
            Suggest::Adventures | Suggest::OwnBooks => {
                let shelf = self.shelf(caller).await.unwrap_or_default();
                let first = if what == Suggest::OwnBooks { BUNDLED.len() } else { 0 };
                books(shelf.get(first..).unwrap_or_default(), typed)
            }
            _ => plain(in_campaign(
                caller,
                self.current(caller.place).await.ok().flatten().as_ref(),
                what,
                given,
            )),
        };
        offers.retain(|(_, value)| (1..=LONGEST).contains(&text::width(value)));
        offers.into_iter().take(MOST).map(|(label, value)| (text::clip(&label, LONGEST), value)).collect()
    }
}
