//! Voting on a passage's choices.

use super::Engine;
use crate::campaign::{Event, OpenChoice, Refusal, VoteEnd};
use crate::rules::dice::Die;

impl Engine<'_> {
    /// The first ballot starts the clock, so that an idle channel never plays itself.
    pub(super) fn cast_vote(&mut self, open: &OpenChoice) -> Result<(), Refusal> {
        let voter = self.actor;
        if self.campaign.vote.choice_of(voter) == Some(open.index) {
            return Err(Refusal::NothingToChange);
        }
        self.campaign.vote.cast(voter, open.index);
        self.campaign.vote.start_clock(self.context.now + self.campaign.settings.deadline());
        self.note(Event::Voted { by: self.name_of(voter), label: open.choice.label.as_str().into() });
        Ok(())
    }

    pub(super) fn close_overdue_vote(&mut self) -> Result<(), Refusal> {
        match self.campaign.vote.closes() {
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
        if self.campaign.vote.closes().is_none() {
            return false;
        }
        let choices = self.campaign.choices(self.context.book);
        let mut vote = std::mem::take(&mut self.campaign.vote);
        vote.retain(|voter, index| {
            let is_open = choices.iter().any(|open| open.index == index && open.blocked.is_none());
            is_open && self.campaign.votes() && self.campaign.seat(voter).is_some()
        });
        let cast = vote.ballots().len();
        let silent = self.campaign.attending().filter(|seat| vote.choice_of(seat.player).is_none()).count();
        let most = choices.iter().map(|open| vote.voters_for(open.index).count()).max().unwrap_or(0);
        self.campaign.vote = vote;
        let is_decided = cast > 0 && (silent == 0 || 2 * most > cast + silent);
        if is_decided {
            self.close_vote(if silent == 0 { VoteEnd::AllVoted } else { VoteEnd::Majority });
        }
        is_decided
    }

    fn close_vote(&mut self, end: VoteEnd) {
        let choices = self.campaign.choices(self.context.book);
        let vote = std::mem::take(&mut self.campaign.vote);
        let support = |open: &OpenChoice| vote.voters_for(open.index).count();
        let votes = choices.iter().map(support).max().unwrap_or(0);
        let leaders: Vec<&OpenChoice> =
            choices.iter().filter(|open| votes > 0 && support(open) == votes).collect();
        let sides = leaders.len() as u8;
        let die = (sides > 1).then(|| Die { sides, face: self.dice.die(sides) });
        let Some(winner) = leaders.get(die.map_or(0, |die| usize::from(die.face) - 1)) else { return };
        let label = |open: &&OpenChoice| open.choice.label.as_str().into();
        let tie = die.map(|die| (leaders.iter().map(label).collect(), die));
        self.note(Event::VoteClosed { end, label: label(winner), votes, of: vote.ballots().len(), tie });
        self.take(winner, self.scene().lead());
    }
}
