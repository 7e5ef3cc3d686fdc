//! Requests that show a campaign, or delete it, without playing it.

use super::command::{Command, Show};
use super::workers::Lane;
use super::{Answer, Caller, Error, Loaded, Request, Service, settled};
use crate::campaign::{Campaign, Mode, PlayerId, Refusal};
use crate::input;
use crate::odds::{self, Effort};
use crate::rules::combat::{Fight, FightKind, Terms};
use crate::rules::{HeroId, Party};
use crate::view::{self, Message, Press, Reply, Ticket, recap};

pub fn is_deletion(request: &Request) -> bool {
    matches!(request, Request::Command(Command::Delete) | Request::Press { press: Press::Delete, .. })
}

/// The deck, or one card of it. With no campaign, every card is in the deck.
pub fn catalogue(request: &Request, loaded: Option<&Loaded>) -> Message {
    let nobody = Party::default();
    let party = loaded.map_or(&nobody, |loaded| &loaded.campaign.game.party);
    match request {
        Request::Command(Command::Show(Show::Card(card))) => view::gear::card(party, *card).into(),
        _ => view::gear::deck(party).into(),
    }
}

/// Anyone may look at a shared hero.
fn hero(caller: &Caller, campaign: &Campaign, whose: Option<PlayerId>) -> Result<HeroId, Refusal> {
    let missing = if whose.is_some_and(|whose| whose != caller.player.id) {
        Refusal::TheyHaveNotJoined
    } else {
        Refusal::NotJoined
    };
    let seat = campaign.seat(whose.unwrap_or(caller.player.id));
    seat.map(|seat| seat.hero)
        .or((campaign.mode == Mode::Shared).then_some(campaign.game.scene.lead()))
        .ok_or(missing)
}

impl Service {
    pub(super) async fn show(
        &self,
        caller: &Caller,
        loaded: &Loaded,
        command: &Command,
    ) -> Result<Answer, Error> {
        let campaign = &*loaded.campaign;
        let posts = match command {
            Command::Show(Show::Sheet(whose)) => {
                vec![Message::from(view::sheet::panel(campaign, hero(caller, campaign, *whose)?)).private()]
            }
            Command::Show(Show::Gear(whose)) => {
                vec![Message::from(view::gear::list(campaign, hero(caller, campaign, *whose)?)).private()]
            }
            Command::Show(Show::Settings) => vec![view::answers::settings(campaign)],
            _ => {
                let events = self.store.notable_events(campaign, recap::STEPS).await?;
                let view = loaded.view(caller.place);
                let mut posts = vec![view.look(recap::lines(campaign, &events))];
                posts.extend(view::apart::look(view, caller.player.id, &events));
                posts
            }
        };
        Ok(Reply { posts, ..Reply::default() }.into())
    }

    pub(super) async fn odds(
        &self,
        caller: &Caller,
        kind: FightKind,
        foes: &str,
        in_turn: bool,
    ) -> Result<Answer, Error> {
        let campaign = self.current(caller.place).await?.ok_or(Error::NoCampaign)?.campaign;
        let hero = hero(caller, &campaign, None)?;
        campaign.game.party.require_active(hero)?;
        let foes =
            input::foes::read(kind, foes).map_err(|error| match Refusal::of_foes(kind, foes, error) {
                Refusal::Unsure(doubt) => {
                    Error::Unsure(doubt.map(|foes| Press::Odds { kind, foes, in_turn }), Ticket::default())
                }
                refusal => refusal.into(),
            })?;
        let fight = Fight::new(kind, Terms { in_turn, ..Terms::default() }, foes, [hero]);
        let card = self.workers.run(Lane::Short, caller.place, move || {
            let party = &campaign.game.party;
            view::answers::odds(party, hero, &fight, odds::before(party, &fight, Effort::Request))
        });
        Ok(Message::from(card.await?).private().into())
    }

    /// Asks, and at the press deletes. Without `loaded`, the campaign cannot be read.
    pub(super) async fn delete(
        &self,
        caller: &Caller,
        request: &Request,
        loaded: Option<&Loaded>,
    ) -> Result<Answer, Error> {
        let campaign = loaded.map(|loaded| &*loaded.campaign);
        let own_ticket = campaign.map(Ticket::of_campaign).unwrap_or_default();
        match request {
            _ if campaign.is_some_and(|campaign| !campaign.is_gm(&caller.player)) => {
                return Err(Refusal::GmOnly.into());
            }
            Request::Press { ticket, .. } if *ticket == own_ticket => {}
            Request::Press { .. } => return Err(Refusal::Stale.into()),
            _ => return Ok(Message { ticket: own_ticket, ..view::answers::confirm_delete() }.into()),
        }
        self.store.delete_campaigns(caller.place.channel, campaign).await?;
        self.campaigns.remove(&caller.place.channel);
        let reply = Reply {
            posts: vec![view::answers::deleted(&caller.player.name)],
            retires: true,
            ..settled("Deleted.")
        };
        Ok(Answer { reply, changed: true, card: campaign.and_then(|campaign| campaign.message), turn: None })
    }
}
