//! What a button carries. It is all that a press needs, so it works after a restart or a month's silence.

use serde::{Deserialize, Serialize};

use crate::campaign::{Action, Campaign, Mode};
use crate::rules::Move;
use crate::text::Name;

/// Old messages keep their buttons, so a released variant must stay readable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Press {
    Join,
    Sheet,
    Look,
    /// Shows the present card in place of the pressed one.
    Skip,
    /// Asks for a typed answer.
    Answer,
    Export,
    /// Starts a book, in place of the ticket's campaign if there is one.
    Play {
        book: Name,
        mode: Mode,
    },
    /// Offers the books into which the survivors could go on.
    Onward,
    Carry(Name),
    /// Puts an upload in place of the book with its title, or drops it.
    Replace(Name),
    KeepOld(Name),
    Delete,
    Cancel,
    Help(Name),
    #[serde(untagged)]
    Act(Action),
}

impl From<Action> for Press {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl From<Move> for Press {
    fn from(choice: Move) -> Self {
        Self::Act(Action::Move(choice))
    }
}

impl Press {
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("a press is plain data")
    }

    pub fn decode(encoded: &str) -> Option<Self> {
        serde_json::from_str(encoded).ok()
    }
}

/// The campaign for which a button was drawn and, on a scene's card, the version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket {
    campaign: u32,
    pub version: u64,
}

impl Ticket {
    pub fn of_scene(campaign: &Campaign) -> Self {
        Self { version: campaign.version, ..Self::of_campaign(campaign) }
    }

    /// The low bits of the id are enough to tell one channel's campaigns apart.
    pub fn of_campaign(campaign: &Campaign) -> Self {
        Self { campaign: campaign.id.0 as u32, version: 0 }
    }

    pub fn is_for(self, campaign: &Campaign) -> bool {
        self.campaign == Self::of_campaign(campaign).campaign
    }

    pub fn is_of_scene(self) -> bool {
        self.version > 0
    }

    /// The ticket followed by `payload`.
    pub fn encode(self, payload: &str) -> String {
        format!("{:x}:{}:{payload}", self.campaign, self.version)
    }

    pub fn decode(encoded: &str) -> Option<(Self, &str)> {
        let (campaign, rest) = encoded.split_once(':')?;
        let (version, payload) = rest.split_once(':')?;
        Some((
            Self { campaign: u32::from_str_radix(campaign, 16).ok()?, version: version.parse().ok()? },
            payload,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::{GearAction, GmAction, PlayerId};
    use crate::rules::catalogue::CardId;
    use crate::rules::rest::Subject;

    #[test]
    fn the_longest_presses_fit_a_button_and_come_back_whole() {
        let card = CardId::all().max_by_key(|card| card.name.len()).unwrap();
        let ticket = Ticket { campaign: u32::MAX, version: 99_999_999 };
        let presses: [Press; 4] = [
            Move::Heal(card, Subject::Card(card)).into(),
            Action::Gear(GearAction::GiveCard { card, to: PlayerId(u64::MAX) }).into(),
            Action::Gm(GmAction::Rewind(None)).into(),
            Press::Play { book: "rebel-operation".into(), mode: Mode::Shared },
        ];
        for press in presses {
            let encoded = ticket.encode(&press.encode());
            assert!(encoded.len() <= 100, "{encoded}");
            let (read, payload) = Ticket::decode(&encoded).unwrap();
            assert_eq!((read, Press::decode(payload)), (ticket, Some(press)));
        }
    }
}
