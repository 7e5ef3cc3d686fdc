//! `/roll`. Its dice belong to no campaign, and only a sheet's score or a secret needs the database.

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use sha2::{Digest, Sha256};

use super::{Answer, Caller, Error, Service};
use crate::campaign::{Campaign, PlayerId};
use crate::input::dice::{self, Score};
use crate::input::stats;
use crate::rules::dice::Seed;
use crate::view::{self, Message, Press, SealedRoll, Ticket};

/// One request to roll.
#[derive(Clone, Copy)]
pub struct Roll<'a> {
    pub typed: &'a str,
    pub private: bool,
    /// Who pressed **Roll again**.
    pub pressed_by: Option<&'a str>,
}

impl Roll<'_> {
    fn throw(self, scores: &[Score]) -> Result<Message, dice::Error> {
        let throws = dice::read(self.typed, scores)?.throw(&mut rand::rng())?;
        let again = Press::Roll(self.typed.trim().into(), self.private);
        Ok(view::roll::rolled(&throws, self.pressed_by, again, self.private))
    }

    /// `None` if it may name a score.
    pub fn without_sheet(self) -> Option<Message> {
        match self.throw(&[]) {
            Ok(message) => Some(message),
            Err(dice::Error::UnknownScore(_)) => None,
            Err(error) => Some(view::roll::refused(&error)),
        }
    }
}

fn scores(campaign: &Campaign, player: PlayerId) -> Vec<Score> {
    let Some(seat) = campaign.seat(player) else { return Vec::new() };
    let hero = &campaign.game.party[seat.hero];
    let mut scores = Vec::new();
    for (name, stat) in stats::lines(&stats::own_names(hero)) {
        if !campaign.settings.omitted.hides(&stat) {
            scores.push(Score { name, level: hero.level(&stat) });
        }
    }
    scores
}

/// Tells one seed from the next, and gives nothing of it away.
fn fingerprint(seed: &Seed) -> u16 {
    let hash = Sha256::digest(seed.0);
    u16::from_le_bytes([hash[0], hash[1]])
}

/// The dice follow from the campaign's secret seed, so the button need hold no result and nothing is stored.
fn unseal(seed: &Seed, sealed: &SealedRoll) -> Result<Vec<dice::Throw>, dice::Error> {
    let SealedRoll(roller, nonce, _, notation) = sealed;
    let key = Sha256::new().chain_update(seed.0).chain_update(format!("{} {nonce} {notation}", roller.0));
    dice::read(notation, &[])?.throw(&mut ChaCha20Rng::from_seed(key.finalize().into()))
}

fn seal(caller: &Caller, campaign: &Campaign, typed: &str) -> Result<Message, dice::Error> {
    let seed = &campaign.dice.seed;
    let notation = dice::read(typed, &scores(campaign, caller.player.id))?.notation();
    let sealed = SealedRoll(caller.player.id, rand::random(), fingerprint(seed), notation);
    let open = Press::Open(sealed.clone());
    if !open.is_lasting() {
        return Ok(view::roll::too_long_to_seal());
    }
    // A roll that divides by zero is refused now, and not when it is opened.
    unseal(seed, &sealed)?;
    Ok(view::roll::sealed(&caller.player.name, typed, open, Ticket::of_campaign(campaign)))
}

fn or_refusal(message: Result<Message, dice::Error>) -> Answer {
    message.unwrap_or_else(|error| view::roll::refused(&error)).into()
}

impl Service {
    pub(super) async fn roll(&self, caller: &Caller, roll: Roll<'_>) -> Result<Answer, Error> {
        if let Some(message) = roll.without_sheet() {
            return Ok(message.into());
        }
        let loaded = self.current(caller.place).await?;
        let scores = loaded.map(|loaded| scores(&loaded.campaign, caller.player.id)).unwrap_or_default();
        Ok(or_refusal(roll.throw(&scores)))
    }

    pub(super) async fn roll_secretly(&self, caller: &Caller, typed: &str) -> Result<Answer, Error> {
        if caller.place.is_private() {
            return self.roll(caller, Roll { typed, private: true, pressed_by: None }).await;
        }
        // A closed campaign's seed is public.
        match self.current(caller.place).await?.filter(|loaded| !loaded.campaign.closed) {
            Some(loaded) => Ok(or_refusal(seal(caller, &loaded.campaign, typed))),
            None => Ok(view::roll::secret_needs_gm().into()),
        }
    }

    pub(super) async fn open_roll(
        &self,
        caller: &Caller,
        ticket: Ticket,
        sealed: &SealedRoll,
    ) -> Result<Answer, Error> {
        let &SealedRoll(roller, _, seal, _) = sealed;
        let campaign = self.current(caller.place).await?.map(|loaded| loaded.campaign);
        let is_sealer =
            |campaign: &Campaign| ticket.is_for(campaign) && fingerprint(&campaign.dice.seed) == seal;
        let Some(campaign) = campaign.filter(|campaign| is_sealer(campaign)) else {
            return Ok(view::roll::seal_is_gone().into());
        };
        // Moderators may act as the GM, but they may be players too.
        if caller.player.id != roller && caller.player.id != campaign.gm {
            return Ok(view::roll::not_yours().into());
        }
        Ok(or_refusal(unseal(&campaign.dice.seed, sealed).map(|throws| view::roll::opened(&throws))))
    }
}
