//! `/roll`. Its dice belong to no campaign, and only a sheet's score or a secret needs the database.

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use sha2::{Digest, Sha256};

use super::{Answer, Caller, Error, Service};
use crate::campaign::{Campaign, PlayerId};
use crate::input::dice::{self, Score};
use crate::input::stats;
use crate::press::{Press, SealedRoll, Ticket};
use crate::response::Response;
use crate::rules::dice::Seed;

/// One request to roll.
#[derive(Clone, Copy)]
pub struct Roll<'a> {
    pub typed: &'a str,
    pub private: bool,
    /// It came from the button of an earlier roll.
    pub again: bool,
}

impl Roll<'_> {
    fn throw(self, scores: &[Score]) -> Result<Answer, Error> {
        let Self { typed, private, again } = self;
        let throws = dice::read(typed, scores)?.throw(&mut rand::rng())?;
        Ok(Response::Rolled { typed: typed.into(), throws, private, again }.into())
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

fn seal(caller: &Caller, campaign: &Campaign, typed: &str) -> Result<Answer, Error> {
    let seed = &campaign.dice.seed;
    let notation = dice::read(typed, &scores(campaign, caller.player.id))?.notation();
    let sealed = SealedRoll(caller.player.id, rand::random(), fingerprint(seed), notation);
    if !Press::Open(sealed.clone()).is_lasting() {
        return Err(Error::TooLongToSeal);
    }
    // A roll that divides by zero is refused now, and not when it is opened.
    unseal(seed, &sealed)?;
    Ok(Response::RollSealed { typed: typed.into(), sealed, ticket: Ticket::of_campaign(campaign) }.into())
}

impl Service {
    pub(super) async fn roll(&self, caller: &Caller, roll: Roll<'_>) -> Result<Answer, Error> {
        match roll.throw(&[]) {
            Err(Error::Dice(dice::Error::UnknownScore(_))) => {}
            outcome => return outcome,
        }
        let loaded = self.current(caller.place).await?;
        let scores = loaded.map(|loaded| scores(&loaded.campaign, caller.player.id)).unwrap_or_default();
        roll.throw(&scores)
    }

    pub(super) async fn roll_secretly(&self, caller: &Caller, typed: &str) -> Result<Answer, Error> {
        if caller.place.is_private() {
            return self.roll(caller, Roll { typed, private: true, again: false }).await;
        }
        // A closed campaign's seed is public.
        match self.current(caller.place).await?.filter(|loaded| !loaded.campaign.closed) {
            Some(loaded) => seal(caller, &loaded.campaign, typed),
            None => Err(Error::SecretRollNeedsGm),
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
            return Err(Error::SealIsGone);
        };
        // Moderators may act as the GM, but they may be players too.
        if caller.player.id != roller && caller.player.id != campaign.gm {
            return Err(Error::NotYourRoll);
        }
        Ok(Response::RollOpened(unseal(&campaign.dice.seed, sealed)?).into())
    }
}
