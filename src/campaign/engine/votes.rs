//! Voting on a passage's choices.

use super::Engine;
use crate::adventure::PassageId;
use crate::campaign::{Audience, Event, OpenChoice, Refusal, SecretBallots, Vote, VoteEnd};
use crate::rules::HeroId;
use crate::rules::dice::Die;

impl Engine<'_> {
    /// The first ballot starts the clock, so that an idle channel never plays itself.
    pub(super) fn cast_vote(&mut self, open: &OpenChoice) -> Result<(), Refusal> {
        self.record_ballot(open)?;
        self.campaign.vote.start_clock(self.context.now + self.campaign.settings.deadline());
        let voted = Event::Voted { by: self.name_of(self.actor), label: open.choice.label.as_str().into() };
        if self.campaign.is_secret_vote(self.context.book) {
            self.privately(Audience::Nobody, |engine| engine.note(voted));
        } else {
            self.note(voted);
        }
        Ok(())
    }

    /// A suggestion is a ballot with no clock: it is shown to whoever chooses, and decides nothing.
    pub(super) fn suggest(&mut self, open: &OpenChoice) -> Result<(), Refusal> {
        self.record_ballot(open)?;
        self.note(Event::Suggested {
            by: self.name_of(self.actor),
            label: open.choice.label.as_str().into(),
        });
        Ok(())
    }

    fn record_ballot(&mut self, open: &OpenChoice) -> Result<(), Refusal> {
        if self.campaign.vote.choice_of(self.actor) == Some(open.index) {
            return Err(Refusal::NothingToChange);
        }
        self.campaign.vote.cast(self.actor, open.index);
        Ok(())
    }

    pub(super) fn record_secret_ballots(&mut self, chosen: Vec<(HeroId, PassageId)>) {
        let at = self.visit().at;
        self.story().secret_ballots.retain(|earlier| earlier.at != at);
        self.story().secret_ballots.push(SecretBallots { at, chosen });
    }

    fn show_ballots(&mut self, vote: &Vote, choices: &[OpenChoice]) {
        let mut shown = Vec::new();
        let mut chosen = Vec::new();
        for &(voter, index) in vote.ballots() {
            let open = choices.iter().find(|open| open.index == index);
            if let Some((seat, open)) = self.campaign.seat(voter).zip(open) {
                shown.push((seat.name.clone(), open.choice.label.as_str().into()));
                chosen.extend(open.choice.target.map(|target| (seat.hero, target)));
            }
        }
        self.record_secret_ballots(chosen);
        self.note(Event::BallotsShown(shown));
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
            is_open && self.campaign.votes_here(self.context.book) && self.campaign.seat(voter).is_some()
        });
        let cast = vote.ballots().len();
        let silent = self.campaign.attending().filter(|seat| vote.choice_of(seat.player).is_none()).count();
        let most = choices.iter().map(|open| vote.voters_for(open.index).count()).max().unwrap_or(0);
        self.campaign.vote = vote;
        // An early close would show how a secret vote was going.
        let has_majority = 2 * most > cast + silent && !self.campaign.is_secret_vote(self.context.book);
        let is_decided = cast > 0 && (silent == 0 || has_majority) && !self.campaign.settings.hold_votes;
        if is_decided {
            self.close_vote(if silent == 0 { VoteEnd::AllVoted } else { VoteEnd::Majority });
        }
        is_decided
    }

    fn close_vote(&mut self, end: VoteEnd) {
        let choices = self.campaign.choices(self.context.book);
        let vote = std::mem::take(&mut self.campaign.vote);
        if self.campaign.is_secret_vote(self.context.book) {
            self.show_ballots(&vote, &choices);
        }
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
        for &(voter, _) in vote.ballots() {
            if let Ok(hero) = self.hero_named(voter) {
                self.deal_role(hero);
            }
        }
        self.take_chosen(winner);
    }
}
