//! A report as plain text.

use std::collections::BTreeSet;
use std::fmt::{Display, Formatter, Result};

use super::{Branch, Nerve, Place, Rate, Record, Report, RouteStep, Stuck, Tester};
use crate::adventure::Ending;
use crate::text;

const LABEL_WIDTH: usize = 38;
const PLAYERS: [&str; 3] = ["Careless", "First-timer", "Best route"];
/// A fight that opens with better odds than this is no danger.
const SAFE: f64 = 0.95;
const CELL_WIDTH: usize = 24;
/// A longer list is cut short; the JSON has all of it.
const LINES_SHOWN: usize = 200;
const STUCK_SHOWN: usize = 10;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let party = if self.party == 1 { "a lone hero".into() } else { format!("a party of {}", self.party) };
        writeln!(f, "{}, with {party}", self.title)?;
        let games = counted(self.games, "game");
        let practice = counted(self.practice, "game");
        writeln!(f, "{games} for each player from seed {}, after {practice} of practice", self.seed)?;
        self.write_rates(f)?;
        self.write_endings(f)?;
        self.write_fights(f)?;
        self.write_sharing(f)?;
        write_deadliest(f, "careless", &self.careless)?;
        write_deadliest(f, "first-timer", &self.first_timer)?;
        write_deadliest(f, "best route", &self.best)?;
        match &self.route {
            Some(route) => {
                let heading = format!("Best route, to {} (seed {})", route.ending, route.seed);
                write_list(f, &heading, &route.steps)?;
            }
            None => writeln!(f, "\nThe learner found no route to victory.")?,
        }
        write_list(f, "Passages never reached", &self.unreached.passages)?;
        write_list(f, "Endings never reached", &self.unreached.endings)?;
        write_list(f, "Choices never taken", &self.unreached.choices)?;
        if self.unreached == Default::default() {
            writeln!(f, "\nEvery passage, ending and choice was reached.")?;
        }
        self.stuck.iter().take(STUCK_SHOWN).try_for_each(|stuck| self.write_stuck(f, stuck))?;
        let given_up: u64 = self.records().iter().map(|record| record.given_up).sum();
        match self.stuck.iter().map(|stuck| stuck.games).sum() {
            0 if given_up > 0 => {
                writeln!(
                    f,
                    "{} never ended, though no game was shown to be stuck.",
                    counted(given_up, "game")
                )
            }
            0 => writeln!(f, "No game got stuck."),
            games => writeln!(f, "\n{} got stuck, practice included.", counted(games, "game")),
        }
    }
}

impl Report {
    fn records(&self) -> [&Record; 3] {
        [&self.careless, &self.first_timer, &self.best]
    }

    fn write_fights(&self, f: &mut Formatter) -> Result {
        if self.fights.is_empty() {
            return Ok(());
        }
        writeln!(f)?;
        write_cells(
            f,
            "Fights, as the first-timer meets them",
            &["Opening odds", "A hero falls", "Mean cost"],
        )?;
        for fight in &self.fights {
            let health = if fight.in_ships { "SHIELDS" } else { "STAMINA" };
            let mut cost = format!("{:.1} {health} each", fight.health_lost);
            for (spent, what) in [(fight.pills, "pills"), (fight.missiles, "missiles"), (fight.luck, "LUCK")]
            {
                if spent >= 0.05 {
                    cost += &format!(", {spent:.1} {what}");
                }
            }
            let fall = format!("{:>5.1}%", 100.0 * fight.fall);
            write_cells(f, &format!("  {}", fight.place), &[fight.odds.to_string(), fall, cost])?;
        }
        let safe = self.fights.iter().filter(|fight| fight.odds.rate > SAFE).count();
        writeln!(f, "  Above {:.0}%: {safe} of {}", 100.0 * SAFE, counted(self.fights.len() as u64, "fight"))
    }

    fn write_sharing(&self, f: &mut Formatter) -> Result {
        let sharing = &self.sharing;
        let mean = |count: &f64| format!("{count:.1}");
        let by_seat: Vec<String> = sharing.decisions.iter().map(mean).collect();
        writeln!(f, "\nPresses in a first-timer's game")?;
        write_cells(f, "  Decisions, by seat", &[by_seat.join(", ")])?;
        if self.party > 1 {
            let even = percent(sharing.even.count, sharing.even.games);
            write_cells(f, "  All within a third of the mean", &[format!("{even} of games")])?;
        }
        write_cells(f, "  Story presses", &[mean(&sharing.story_presses)])?;
        write_cells(f, "    that decide nothing", &[format!("{:.1}%", 100.0 * sharing.idle_share)])?;
        for idle in &sharing.idle_places {
            write_cells(f, &format!("      {}", idle.place), &[format!("{:.2}", idle.presses)])?;
        }
        write_cells(f, "  Presses of Roll", &[mean(&sharing.roll_presses)])
    }

    fn write_row(&self, f: &mut Formatter, label: &str, cell: impl Fn(&Record) -> String) -> Result {
        write_cells(f, label, &self.records().map(cell))
    }

    fn write_rates(&self, f: &mut Formatter) -> Result {
        writeln!(f)?;
        write_cells(f, "Results, with 95% intervals", &PLAYERS)?;
        self.write_row(f, "  Victory", |record| record.win.to_string())?;
        let skills = self.records().into_iter().flat_map(|record| &record.by_skill).map(|row| row.skill);
        for skill in skills.collect::<BTreeSet<_>>() {
            let label = format!("    with {}SKILL {skill}", if self.party > 1 { "mean " } else { "" });
            self.write_row(f, &label, |record| {
                let row = record.by_skill.iter().find(|row| row.skill == skill);
                row.map(|row| row.win.to_string()).unwrap_or_default()
            })?;
        }
        self.write_row(f, "  Partial victory", |record| record.partial.to_string())?;
        self.write_row(f, "  Defeat", |record| record.defeat.to_string())
    }

    fn write_endings(&self, f: &mut Formatter) -> Result {
        writeln!(f)?;
        write_cells(f, "Endings", &PLAYERS)?;
        let share = |games| format!("{:>6} ({})", percent(games, self.games), number(games));
        for (place, row) in self.careless.endings.iter().enumerate() {
            let kind = match row.ending {
                Ending::Victory => " (victory)",
                Ending::Partial => " (partial)",
                Ending::Defeat => " (defeat)",
                Ending::Plain => "",
            };
            self.write_row(f, &format!("  {}{kind}", row.place), |record| {
                share(record.endings[place].games)
            })?;
        }
        let others = [
            ("  Fallen on the way (defeat)", self.records().map(|record| record.fallen)),
            ("  Given up as too long", self.records().map(|record| record.given_up)),
            ("  Stuck", self.records().map(|record| record.stuck)),
        ];
        for (label, games) in others.into_iter().filter(|(_, games)| *games != [0; 3]) {
            write_cells(f, label, &games.map(share))?;
        }
        Ok(())
    }

    fn write_stuck(&self, f: &mut Formatter, stuck: &Stuck) -> Result {
        writeln!(f, "\nStuck in {}: {} ({})", stuck.place, stuck.reason, counted(stuck.games, "game"))?;
        let game = match stuck.player {
            Tester::Practice => "a game of practice",
            Tester::Careless => "a careless game",
            Tester::FirstTimer => "a first-timer's game",
            Tester::Best => "a game on the best route",
        };
        write!(f, "  Repeat {game} with --seed {} --games 1 --party {}", stuck.seed, self.party)?;
        if let (Some(games), Tester::Practice | Tester::Best) = (self.practice_asked, stuck.player) {
            write!(f, " --practice {games}")?;
        }
        writeln!(
            f,
            "\n  Items: {}",
            if stuck.items.is_empty() { "none".into() } else { stuck.items.join(", ") }
        )?;
        stuck.after.iter().try_for_each(|step| writeln!(f, "    {step}"))
    }
}

fn write_cells(f: &mut Formatter, label: &str, cells: &[impl AsRef<str>]) -> Result {
    let mut line = format!("{:LABEL_WIDTH$}", text::clip(label, LABEL_WIDTH - 1));
    for cell in cells {
        line += &format!("{:CELL_WIDTH$}", cell.as_ref());
    }
    writeln!(f, "{}", line.trim_end())
}

fn write_deadliest(f: &mut Formatter, player: &str, record: &Record) -> Result {
    if record.deadliest.is_empty() {
        return Ok(());
    }
    writeln!(f)?;
    write_cells(f, &format!("Deadliest passages, {player}"), &["Games lost, of visitors", "Heroes killed"])?;
    record.deadliest.iter().try_for_each(|row| {
        let lost = number(row.defeats);
        let visitors = number(row.visitors);
        let cell = format!("{lost} of {visitors} ({}) ", percent(row.defeats, row.visitors));
        write_cells(f, &format!("  {}", row.place), &[cell, number(row.deaths)])
    })
}

fn write_list(f: &mut Formatter, heading: &str, lines: &[impl Display]) -> Result {
    if !lines.is_empty() {
        writeln!(f, "\n{heading}")?;
    }
    lines.iter().take(LINES_SHOWN).try_for_each(|line| writeln!(f, "  {line}"))?;
    match lines.len().saturating_sub(LINES_SHOWN) {
        0 => Ok(()),
        more => writeln!(f, "  and {} more, which --json lists", number(more as u64)),
    }
}

fn number(count: u64) -> String {
    text::thousands(i64::try_from(count).unwrap_or(i64::MAX))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

fn percent(count: u64, of: u64) -> String {
    format!("{:.1}%", 100.0 * count as f64 / of as f64)
}

impl Display for Rate {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{:>6} ({:.1}-{:.1})", percent(self.count, self.games), 100.0 * self.low, 100.0 * self.high)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(&self.passage)
    }
}

impl Display for Branch {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}: {}", self.place, self.label)?;
        self.answer.iter().try_for_each(|answer| write!(f, " (answer {answer})"))
    }
}

impl Display for RouteStep {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Choice(branch) => branch.fmt(f),
            Self::Fight { place, fight: Nerve::Stand } => write!(f, "{place}: (fight)"),
            Self::Fight { place, fight: Nerve::FleeInDanger } => {
                write!(f, "{place}: (fight, but flee in danger)")
            }
            Self::Fight { place, fight: Nerve::Flee } => write!(f, "{place}: (flee as soon as possible)"),
        }
    }
}
