//! Voting on a passage's choices.

use super::Engine;
use crate::campaign::{Event, OpenChoice, Refusal, VoteEnd};
use crate::rules::dice::Die;

impl Engine<'_> {
    /// The first ballot starts the clock, so that an idle channel never plays itself.
    pub(super) fn cast_vote(&mut self, open: &OpenChoice) -> Result<(), Refusal> {
        let (closes, voter) = (self.context.now + self.campaign.settings.deadline(), self.actor);
        let wait = &mut self.campaign.wait;
        if wait.ballots.contains(&(voter, open.index)) {
            return Err(Refusal::NothingToChange);
        }
        wait.ballots.retain(|&(other, _)| other != voter);
        wait.ballots.push((voter, open.index));
        wait.vote_closes.get_or_insert(closes);
        self.note(Event::Voted { by: self.name_of(voter), label: open.choice.label.as_str().into() });
        Ok(())
    }

    pub(super) fn clear_vote(&mut self) {
        self.campaign.wait.ballots.clear();
        self.campaign.wait.vote_closes = None;
    }

    pub(super) fn close_overdue_vote(&mut self) -> Result<(), Refusal> {
        match self.campaign.wait.vote_closes {
            None => return Err(Refusal::NobodyAwaited),
            Some(closes) if self.context.now < closes => return Err(Refusal::TooSoon(closes)),
            Some(_) => {}
        }
        let absent = self.campaign.awaited(self.context.book);
        self.close_vote(VoteEnd::Deadline);
        absent.into_iter().for_each(|player| self.count_miss(player));
        Ok(())
    }

    /// Drops ballots that no longer count, and closes the vote if nothing could change its result.
    pub(super) fn close_decided_vote(&mut self) -> bool {
        if self.campaign.wait.vote_closes.is_none() {
            return false;
        }
        let (campaign, choices) = (&*self.campaign, self.campaign.choices(self.context.book));
        let mut ballots = campaign.wait.ballots.clone();
        ballots.retain(|&(voter, index)| {
            let is_open = choices.iter().any(|open| open.index == index && open.blocked.is_none());
            is_open && campaign.votes() && campaign.seat(voter).is_some()
        });
        let silent = campaign
            .attending()
            .filter(|seat| ballots.iter().all(|&(voter, _)| voter != seat.player))
            .count();
        let support = |index| ballots.iter().filter(|&&(_, other)| other == index).count();
        let most = ballots.iter().map(|&(_, index)| support(index)).max().unwrap_or(0);
        let end = match silent {
            0 => Some(VoteEnd::AllVoted),
            _ => (2 * most > ballots.len() + silent).then_some(VoteEnd::Majority),
        };
        self.campaign.wait.ballots = ballots;
        match end {
            _ if most == 0 => self.clear_vote(),
            Some(end) => self.close_vote(end),
            None => {}
        }
        most > 0 && end.is_some()
    }

    fn close_vote(&mut self, end: VoteEnd) {
        let choices = self.campaign.choices(self.context.book);
        let ballots = std::mem::take(&mut self.campaign.wait.ballots);
        self.clear_vote();
        let support = |open: &OpenChoice| ballots.iter().filter(|&&(_, index)| index == open.index).count();
        let votes = choices.iter().map(support).max().unwrap_or(0);
        let leaders: Vec<&OpenChoice> =
            choices.iter().filter(|open| votes > 0 && support(open) == votes).collect();
        let sides = leaders.len() as u8;
        let die = (sides > 1).then(|| Die { sides, face: self.dice.die(sides) });
        let Some(winner) = leaders.get(die.map_or(0, |die| usize::from(die.face) - 1)) else { return };
        let label = |open: &&OpenChoice| open.choice.label.as_str().into();
        let tie = die.map(|die| (leaders.iter().map(label).collect(), die));
        self.note(Event::VoteClosed { end, label: label(winner), votes, of: ballots.len(), tie });
        self.take(winner, self.game().lead);
    }
}
