//! Requests that show a campaign, or delete it, without playing it.

use std::sync::Arc;

use super::{Answer, Asker, Loaded, Request, Service, Trouble, offload, settled};
use crate::campaign::{Campaign, Mode, PlayerId, Refusal};
use crate::cards::{self, Message, Press, Reply, Ticket, recap};
use crate::commands::Command;
use crate::rules::combat::{Fight, FightKind, Terms, parse_foes};
use crate::rules::odds::{self, Effort};
use crate::rules::{HeroId, Party};

pub fn is_deletion(request: &Request) -> bool {
    matches!(request, Request::Command(Command::Delete) | Request::Press { press: Press::Delete, .. })
}

/// The deck, or one card of it. With no campaign, every card is in the deck.
pub fn catalogue(request: &Request, loaded: Option<&Loaded>) -> Message {
    let nobody = Party::default();
    let party = loaded.map_or(&nobody, |loaded| &loaded.campaign.game.party);
    match request {
        Request::Command(Command::Card(card)) => cards::gear::card(party, *card).into(),
        _ => cards::gear::deck(party).into(),
    }
}

/// Anyone may look at a shared hero.
fn hero(asker: &Asker, campaign: &Campaign, whose: Option<PlayerId>) -> Result<HeroId, Refusal> {
    let missing = if whose.is_some_and(|whose| whose != asker.player.id) {
        Refusal::TheyHaveNotJoined
    } else {
        Refusal::NotJoined
    };
    let seat = campaign.seat(whose.unwrap_or(asker.player.id));
    seat.map(|seat| seat.hero)
        .or((campaign.mode == Mode::Shared).then_some(campaign.game.lead))
        .ok_or(missing)
}

impl Service {
    pub(super) async fn show(
        &self,
        asker: &Asker,
        loaded: &Loaded,
        command: &Command,
    ) -> Result<Answer, Trouble> {
        let campaign = &*loaded.campaign;
        let posts = match command {
            Command::Sheet(whose) => {
                let cards = cards::sheet::cards(campaign, hero(asker, campaign, *whose)?);
                cards.into_iter().map(|card| Message::from(card).private()).collect()
            }
            Command::Gear(whose) => {
                vec![Message::from(cards::gear::list(campaign, hero(asker, campaign, *whose)?)).private()]
            }
            Command::Settings => vec![cards::reference::settings(campaign)],
            _ => {
                let events = self.store.notable_events(campaign, recap::LINES + 1).await?;
                loaded.view(asker.place).look(recap::lines(campaign, &events))
            }
        };
        Ok(Reply { posts, ..Reply::default() }.into())
    }

    pub(super) async fn odds(
        &self,
        asker: &Asker,
        kind: FightKind,
        foes: &str,
        in_turn: bool,
    ) -> Result<Answer, Trouble> {
        let campaign = self.current(asker.place.channel).await?.ok_or(Trouble::NoCampaign)?.campaign;
        let hero = hero(asker, &campaign, None)?;
        campaign.game.party.require_active(hero)?;
        let foes = parse_foes(kind, foes).map_err(|error| Refusal::Foes(kind, error))?;
        let fight = Fight::new(kind, Terms { in_turn, ..Terms::default() }, foes, [hero]);
        let _thread = self.reckoning.acquire().await;
        let card = offload(move || {
            let party = &campaign.game.party;
            cards::reference::odds(party, hero, &fight, odds::before(party, &fight, Effort::Request))
        });
        Ok(Message::from(card.await).private().into())
    }

    /// A button exports the campaign that it was drawn for, if that is this one or the last.
    pub(super) async fn export(
        &self,
        asker: &Asker,
        previous: bool,
        ticket: Option<Ticket>,
    ) -> Result<Answer, Trouble> {
        let place = asker.place;
        let is_meant = |campaign: &Campaign| ticket.is_none_or(|ticket| ticket.is_for(campaign));
        let mut loaded = self.current(place.channel).await?.ok_or(Trouble::NoCampaign)?;
        if previous || !is_meant(&loaded.campaign) {
            let earlier = self.store.load_previous(place.channel).await?.filter(is_meant);
            let earlier = earlier.ok_or_else(|| Trouble::declined("Only this channel's campaign and the one before it can be exported, and there is no such one."))?;
            loaded = self.with_book(Arc::new(earlier)).await?;
        }
        let _thread = self.reckoning.acquire().await;
        let journal = self.store.journal(&loaded.campaign).await?;
        Ok(offload(move || journal().map(|journal| cards::export::message(loaded.view(place), &journal)))
            .await?
            .into())
    }

    /// Asks, and at the press deletes. Without `loaded`, the campaign cannot be read.
    pub(super) async fn delete(
        &self,
        asker: &Asker,
        request: &Request,
        loaded: Option<&Loaded>,
    ) -> Result<Answer, Trouble> {
        let campaign = loaded.map(|loaded| &*loaded.campaign);
        let own_ticket = campaign.map(Ticket::of_campaign).unwrap_or_default();
        match request {
            _ if campaign.is_some_and(|campaign| !campaign.is_gm(&asker.player)) => {
                return Err(Refusal::GmOnly.into());
            }
            Request::Press { ticket, .. } if *ticket == own_ticket => {}
            Request::Press { .. } => return Err(Refusal::Stale.into()),
            _ => return Ok(Message { ticket: own_ticket, ..cards::reference::confirm_delete() }.into()),
        }
        self.store.delete_campaigns(asker.place.channel, campaign).await?;
        self.campaigns.remove(&asker.place.channel);
        let reply = Reply {
            posts: vec![cards::reference::deleted(&asker.player.name)],
            retires: true,
            ..settled("Deleted.")
        };
        Ok(Answer { reply, changed: true, card: campaign.and_then(|campaign| campaign.message), turn: None })
    }
}
