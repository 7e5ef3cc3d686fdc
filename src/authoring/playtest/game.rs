//! One game, driven from decision to decision through the campaign engine.

use fixedbitset::FixedBitSet;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use smol_str::format_smolstr;

use super::tactics::{self, Nerve, Style};
use super::way_out;
use crate::adventure::{Adventure, Ending, PassageId};
use crate::campaign::{
    Action, Campaign, CampaignId, Context, Event, Joining, Mode, OpenChoice, Player, PlayerId, Refusal,
    SeatAction, Setup, Step, StoryAction,
};
use crate::rules::catalogue::HEROES;
use crate::rules::dice::Seed;
use crate::rules::{self, Dice, HeroId, Party};
use crate::text::Name;

/// A game is given up after this many choices, and this many more for each passage in the book.
const TIMEOUT: usize = 500;
const PATIENCE_A_PASSAGE: usize = 20;
/// Far more moves than any fight that can end needs.
const MOVES_IN_A_PASSAGE: usize = 50_000;
/// How much of its trail explains a stuck game.
pub const RECENT_STEPS: usize = 12;

pub type Random = Xoshiro256PlusPlus;
pub type Ways = SmallVec<[Way; 8]>;

/// What all the games of a playtest share.
pub struct Table<'a> {
    pub book: &'a Adventure,
    pub goal: Ending,
    /// Each plays the hero with the same number.
    players: Vec<Player>,
    /// Where each passage's ways start among those of the whole book, and then where they end.
    first_slots: Vec<usize>,
}

impl<'a> Table<'a> {
    pub fn new(book: &'a Adventure, party: usize) -> Self {
        let player = |id| Player { id: PlayerId(id), name: format_smolstr!("Hero {id}"), manages: false };
        let mut first_slots = vec![0];
        for passage in &book.passages {
            first_slots.push(first_slots[first_slots.len() - 1] + Way::slots(passage.choices.len()));
        }
        Self { book, goal: super::goal(book), players: (1..=party as u64).map(player).collect(), first_slots }
    }

    pub fn heroes(&self) -> usize {
        self.players.len()
    }

    /// A number for each way in the book.
    pub fn slot(&self, (at, way): Footstep) -> usize {
        self.first_slots[at.index()] + way.slot()
    }

    fn context(&self, hero: HeroId) -> Context<'_> {
        Context { flows: false, ..Context::plain(Some(self.book), &self.players[usize::from(hero.0)]) }
    }
}

/// A game's dice, and its players' whims.
pub struct Chance {
    pub dice: Dice,
    pub random: Random,
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::seeded(&Seed::from_number(seed), 0), random: Random::seed_from_u64(seed) }
    }
}

/// Something that the party can decide on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Fight(Nerve),
    /// The passage's choice with this index.
    Choice(u8),
}

impl Way {
    /// How many slots a passage with this many choices needs.
    pub fn slots(choices: usize) -> usize {
        Nerve::ALL.len() + choices
    }

    /// Its place among all the ways of its passage.
    pub fn slot(self) -> usize {
        match self {
            Self::Fight(nerve) => nerve as usize,
            Self::Choice(index) => Self::slots(index.into()),
        }
    }
}

pub type Footstep = (PassageId, Way);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("no choice is open")]
    NoChoice,
    #[error("every way on leads round in a circle")]
    Circle,
    #[error("its fight or test never ends")]
    Endless,
    #[error("the engine refused {0}")]
    Refused(String),
}

#[derive(Clone, Debug)]
pub enum Finish {
    Ended(Ending),
    /// With the items that the party had.
    Stuck(Fault, Vec<Name>),
    /// It went on too long, though it may not have been stuck.
    GivenUp,
}

/// A finished game.
pub struct Log {
    /// The party's mean starting SKILL.
    pub skill: i32,
    pub trail: Vec<Footstep>,
    pub decided: FixedBitSet,
    pub deaths: Vec<PassageId>,
    pub last: PassageId,
    pub finish: Finish,
}

#[derive(Clone)]
pub struct Game<'a> {
    pub table: &'a Table<'a>,
    pub campaign: Campaign,
    pub style: Style,
    pub at: PassageId,
    /// The story's items, for quick asking.
    pub items: FxHashSet<Name>,
    /// How often each real decision has gone each way.
    repeats: FxHashMap<Footstep, u32>,
    /// The slots of every way decided on since the first passage, even in a game that went on from a save.
    decided: FixedBitSet,
    nerve: Nerve,
    skill: i32,
    trail: Vec<Footstep>,
    deaths: Vec<PassageId>,
}

impl<'a> Game<'a> {
    pub fn start(table: &'a Table<'a>, style: Style, chance: &mut Chance) -> Self {
        // Some passages are only for a named hero.
        let names = if style == Style::Erratic && chance.random.random() { table.players.len() } else { 0 };
        let mut named = HEROES.sample(&mut chance.random, names).map(|hero| hero.name.to_string());
        let mut joining = || Joining { named: named.next(), ..Joining::default() };
        let setup = Setup {
            id: CampaignId(0),
            mode: Mode::Party,
            book: None,
            seed: Seed([0; 32]),
            joining: joining(),
            carried: None,
        };
        let (campaign, step) = Campaign::start_with(setup, &table.context(HeroId(0)), &mut chance.dice)
            .expect("a first hero can always join");
        let mut game = Self {
            table,
            campaign,
            style,
            at: PassageId(0),
            items: FxHashSet::default(),
            repeats: FxHashMap::default(),
            decided: FixedBitSet::with_capacity(table.first_slots[table.book.passages.len()]),
            nerve: Nerve::Stand,
            skill: 0,
            trail: Vec::with_capacity(64),
            deaths: Vec::new(),
        };
        game.notice(step);
        for hero in (1..table.players.len() as u8).map(HeroId) {
            if game.campaign.is_running() {
                game.press(hero, &Action::Seat(SeatAction::Join(joining())), chance)
                    .expect("the party has room");
            }
        }
        let heroes = &game.party().heroes;
        let (total, count) = (heroes.iter().map(|hero| hero.skill.initial).sum::<i32>(), heroes.len() as i32);
        game.skill = (2 * total + count) / (2 * count);
        game
    }

    pub fn party(&self) -> &Party {
        &self.campaign.game.party
    }

    pub fn repeats(&self, way: Way) -> u32 {
        self.repeats.get(&(self.at, way)).copied().unwrap_or(0)
    }

    /// The game as it stands, without most of its past.
    pub fn snapshot(&self) -> Self {
        Self {
            campaign: self.campaign.clone(),
            items: self.items.clone(),
            decided: self.decided.clone(),
            repeats: FxHashMap::default(),
            trail: self.trail[self.trail.len().saturating_sub(RECENT_STEPS)..].to_vec(),
            deaths: Vec::new(),
            ..*self
        }
    }

    /// Plays to the end. `pick` is asked wherever there is more than one way.
    pub fn play(mut self, chance: &mut Chance, pick: impl FnMut(&Self, &[Way], &mut Random) -> usize) -> Log {
        let finish = self
            .finish(chance, pick)
            .unwrap_or_else(|fault| Finish::Stuck(fault, self.campaign.game.story.items.clone()));
        Log {
            skill: self.skill,
            trail: self.trail,
            decided: self.decided,
            deaths: self.deaths,
            last: self.at,
            finish,
        }
    }

    fn finish(
        &mut self,
        chance: &mut Chance,
        mut pick: impl FnMut(&Self, &[Way], &mut Random) -> usize,
    ) -> Result<Finish, Fault> {
        self.settle(chance)?;
        for _ in 0..TIMEOUT + PATIENCE_A_PASSAGE * self.table.book.passages.len() {
            if let Some(ending) = self.campaign.ending() {
                return Ok(Finish::Ended(ending));
            }
            let way = match &self.ways()[..] {
                [] => return Err(Fault::NoChoice),
                &[only] => only,
                ways => {
                    let way = ways[pick(self, ways, &mut chance.random)];
                    *self.repeats.entry((self.at, way)).or_default() += 1;
                    self.decided.insert(self.table.slot((self.at, way)));
                    way
                }
            };
            self.take(way, chance)?;
        }
        if way_out::is_trapped(self, chance) { Err(Fault::Circle) } else { Ok(Finish::GivenUp) }
    }

    /// What is open between challenges, with the typed answers whose conditions hold.
    pub fn ways(&self) -> Ways {
        let (book, campaign) = (Some(self.table.book), &self.campaign);
        if let Some(battle) = campaign.battle(book) {
            let may_flee = battle.terms.escape_after.is_some() && self.style != Style::Plain;
            let nerves = if may_flee { &Nerve::ALL[..] } else { &[Nerve::Stand] };
            return nerves.iter().copied().map(Way::Fight).collect();
        }
        let shown = campaign.choices(book).into_iter().filter(|open| open.blocked.is_none());
        let mut ways: Ways = shown.map(|open| Way::Choice(open.index)).collect();
        if campaign.invites_answer(book) {
            ways.extend(self.answers().into_iter().map(|(index, _)| Way::Choice(index)));
        }
        ways
    }

    /// The hidden choices that can be taken, each with an answer that no earlier choice would catch.
    fn answers(&self) -> Vec<(u8, &'a String)> {
        let choices = self.campaign.choices_of(Some(self.table.book), self.campaign.game.scene.lead());
        let answer = |(place, open): (usize, &OpenChoice<'a>)| {
            let is_caught = |typed| choices[..place].iter().any(|other| other.choice.accepts(typed));
            let typed = open.choice.answers.iter().find(|typed| !is_caught(typed))?;
            open.blocked.is_none().then_some((open.index, &typed.written))
        };
        choices.iter().enumerate().filter_map(answer).collect()
    }

    /// Takes an open way, and plays on until there is another to take.
    pub fn take(&mut self, way: Way, chance: &mut Chance) -> Result<(), Fault> {
        self.trail.push((self.at, way));
        let (book, lead) = (self.table.book, self.campaign.game.scene.lead());
        self.nerve = if let Way::Fight(nerve) = way { nerve } else { Nerve::Stand };
        let (hero, action) = match way {
            Way::Fight(_) => (lead, Action::Story(StoryAction::Begin)),
            Way::Choice(index) => match &book[self.at].choices[usize::from(index)] {
                choice if !choice.answers.is_empty() => {
                    let found = self.answers().into_iter().find(|&(other, _)| other == index);
                    (lead, Action::Story(StoryAction::Answer(found.expect("the way is open").1.clone())))
                }
                choice if book.is_purchase(self.at, choice) => {
                    (self.buyer(index), Action::Story(StoryAction::Choose(index)))
                }
                _ => (lead, Action::Story(StoryAction::Choose(index))),
            },
        };
        self.press(hero, &action, chance)?;
        self.settle(chance)
    }

    /// The richest hero who can make a purchase.
    fn buyer(&self, index: u8) -> HeroId {
        let can_buy = |&hero: &HeroId| {
            let choices = self.campaign.choices_of(Some(self.table.book), hero);
            choices.iter().any(|open| open.index == index && open.blocked.is_none())
        };
        let buyers = self.party().active().filter(can_buy);
        buyers.max_by_key(|&hero| self.party()[hero].kopecks).unwrap_or(self.campaign.game.scene.lead())
    }

    fn settle(&mut self, chance: &mut Chance) -> Result<(), Fault> {
        for _ in 0..MOVES_IN_A_PASSAGE {
            let next = tactics::next_move(
                &self.campaign,
                self.table.book,
                self.style,
                self.nerve,
                &mut chance.random,
            );
            let Some((hero, choice)) = next else { return Ok(()) };
            self.press(hero, &Action::Move(choice), chance)?;
        }
        Err(Fault::Endless)
    }

    fn press(&mut self, hero: HeroId, action: &Action, chance: &mut Chance) -> Result<(), Fault> {
        let refused = |refusal: Refusal| Fault::Refused(format!("{action:?} with {refusal:?}"));
        let step =
            self.campaign.apply(&self.table.context(hero), action, &mut chance.dice).map_err(refused)?;
        self.notice(step);
        Ok(())
    }

    fn notice(&mut self, step: Step) {
        for event in step.events {
            match event {
                Event::Entered { passage, .. } => self.at = passage,
                Event::ItemGained(item) => drop(self.items.insert(item)),
                Event::ItemLost(item) => drop(self.items.remove(&item)),
                Event::Rule(rules::Event::Died { .. }) => self.deaths.push(self.at),
                _ => {}
            }
        }
    }
}
