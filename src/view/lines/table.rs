//! The lines of what happens at the table.

use crate::adventure::report::count;
use crate::campaign::{Campaign, Event, Pace, PlayerId, Settings, VoteEnd};
use crate::text::{Name, clip, escape};
use crate::view::words::{self, bold};

/// The line of a tie must fit beside the passage.
const TIED_NAMED: usize = 6;
const TIED_LABEL: usize = 80;

/// Passages and endings have no line: they are shown whole.
pub fn line(campaign: &Campaign, event: &Event) -> Option<String> {
    let name = |player: &PlayerId| {
        let seat = campaign.game.seats.iter().find(|seat| seat.player == *player);
        seat.map_or("someone".into(), |seat| escape(&seat.name))
    };
    Some(match event {
        Event::Entered { .. } | Event::Uncovered { .. } | Event::Ended(_) | Event::Rule(_) => return None,
        Event::Opened { gm, .. } => format!("{} is the GM.", escape(gm)),
        Event::Sealed { commitment } => {
            format!("🔒 The dice are sealed. Hash of the secret seed: `{commitment}`")
        }
        Event::Revealed { seed, dice } => {
            format!(
                "🔓 The seed of all {} dice was `{}`",
                crate::text::thousands(*dice as i64),
                hex::encode(seed.0)
            )
        }
        Event::Joined { player, hero, returning } => {
            let verb = if *returning { "is back" } else { "joins" };
            let role = if player == hero { String::new() } else { format!(" as {}", bold(hero)) };
            format!("{} {verb}{role}.", escape(player))
        }
        Event::Left { player, kicked_by: None } => format!("{} leaves the game.", escape(player)),
        Event::Left { player, kicked_by: Some(by) } => {
            format!("{} removes {} from the game.", escape(by), escape(player))
        }
        Event::Readmitted { by, player } => format!("{} lets {} join again.", escape(by), name(player)),
        Event::Chose { by, label } => format!("▶ {}: {}", escape(by), bold(label)),
        Event::Voted { by, label } => format!("{} votes for “{}”.", escape(by), escape(label)),
        Event::VoteClosed { end, label, votes, of, tie } => {
            let why = match end {
                VoteEnd::AllVoted => "all have voted",
                VoteEnd::Majority => "a majority",
                VoteEnd::Deadline => "time is up",
            };
            let tie = tie.as_ref().map(|(labels, die)| {
                let side =
                    |(face, label): (u8, &Name)| format!("{face} for “{}”", escape(&clip(label, TIED_LABEL)));
                let sides = match labels.len() {
                    ..=TIED_NAMED => words::list((1..).zip(labels).map(side)),
                    tied => format!("with a side for each of {tied} choices in their order"),
                };
                format!("A tie goes to a die, {sides}: 🎲 **{}**.\n", die.face)
            });
            format!("{}▶ {} ({votes} of {}; {why})", tie.unwrap_or_default(), bold(label), count(*of, "vote"))
        }
        Event::ItemGained(item) => format!("🎒 Gained: {}", bold(item)),
        Event::ItemLost(item) => format!("Gone: {}", escape(item)),
        Event::TurnedTo { by, to } => format!("▶ {} turns to {}.", escape(by), bold(to)),
        Event::CalledOff { by } => format!("{} calls it off.", escape(by)),
        Event::Renamed { from, to } => format!("{} is now called {}.", escape(from), bold(to)),
        Event::Noted { by, hero, note, added } => {
            let deed = if *added { "writes on" } else { "rubs off" };
            let whose = if by == hero { "their".into() } else { escape(hero) + "'s" };
            format!("📝 {} {deed} {whose} sheet: {}", escape(by), escape(note))
        }
        Event::Granted { by } => format!("By order of {}:", escape(by)),
        Event::Nudged { by, players, .. } => {
            format!("{} nudges {}.", escape(by), words::list(players.iter().map(name)))
        }
        Event::Defaulted { by, player } => {
            format!("Time is up: {} has the game go on without {}.", escape(by), escape(player))
        }
        Event::ActedFor { by, player } => format!("{} acts for {}.", escape(by), escape(player)),
        Event::AutoStopped { hero } => format!("⚠️ Auto stops: {} is in danger.", bold(hero)),
        Event::Away { player, away: true } => {
            format!("{} is away. The game goes on without waiting.", escape(player))
        }
        Event::Away { player, away: false } => format!("{} is back.", escape(player)),
        Event::Orders { player, until: Some(until) } => {
            format!("{} leaves standing orders: attack until STAMINA {until}.", escape(player))
        }
        Event::Orders { player, until: None } => format!("{} has no standing orders now.", escape(player)),
        Event::Pings { player, on } => {
            format!("{} will {}be pinged on their turn.", escape(player), if *on { "" } else { "not " })
        }
        Event::HandedOver { by, to } => format!("{} makes {} the GM.", escape(by), name(to)),
        Event::Configured { by, settings: now } => {
            format!("{} changes the settings.\n{}", escape(by), settings(now))
        }
        Event::Bookmarked { by, name, paragraph } => {
            let at = paragraph.as_ref().map(|at| format!(" at paragraph {}", escape(at))).unwrap_or_default();
            format!("🔖 {} sets the bookmark {}{at}.", escape(by), bold(name))
        }
        Event::Undone { by, steps } => {
            format!(
                "⏪ {} undoes {}. The dice will be new ones.",
                escape(by),
                count(usize::from(*steps), "step")
            )
        }
        Event::Rewound { by, to } => {
            let to = to.as_ref().map_or("the last choice".into(), |name| bold(name));
            format!("⏪ {} rewinds to {to}. The dice will be new ones.", escape(by))
        }
        Event::Reopened { by } => format!("{} reopens the campaign.", escape(by)),
        Event::Closed { by } => format!("{} closes the campaign.", escape(by)),
    })
}

pub fn settings(settings: &Settings) -> String {
    let pace = if settings.pace == Pace::Slow { "slow" } else { "live" };
    let omitted = settings.omitted;
    let switches = [
        ("party votes", settings.vote),
        ("odds", !settings.hide_odds),
        ("new heroes", !settings.final_death),
        ("ship", !omitted.ship),
        ("kopecks", !omitted.kopecks),
        ("pills", !omitted.pills),
        ("ratings", !omitted.ratings),
    ];
    let switches = switches.map(|(name, on)| format!("{name} **{}**", if on { "on" } else { "off" }));
    format!(
        "Pace **{pace}** · deadline **{}** · {}",
        words::duration(settings.deadline()),
        switches.join(" · ")
    )
}
