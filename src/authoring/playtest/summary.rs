//! A report as plain text.

use std::collections::BTreeSet;
use std::fmt::{Display, Formatter, Result};

use super::{Branch, Nerve, Place, Rate, Record, Report, RouteStep, Stuck, Tester};
use crate::adventure::Ending;
use crate::text;

const LABEL_WIDTH: usize = 42;
const CELL_WIDTH: usize = 24;
/// A longer list is cut short; the JSON has all of it.
const LINES_SHOWN: usize = 200;
const STUCK_SHOWN: usize = 10;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let party = if self.party == 1 { "a lone hero".into() } else { format!("a party of {}", self.party) };
        writeln!(f, "{}, with {party}", self.title)?;
        let (games, practice) = (counted(self.games, "game"), counted(self.practice, "game"));
        writeln!(f, "{games} for each player from seed {}, after {practice} of practice", self.seed)?;
        self.write_rates(f)?;
        self.write_endings(f)?;
        write_deadliest(f, "careless", &self.careless)?;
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
        match self.stuck.iter().map(|stuck| stuck.games).sum() {
            0 => writeln!(f, "No game got stuck."),
            games => writeln!(f, "\n{} got stuck, practice included.", counted(games, "game")),
        }
    }
}

impl Report {
    fn write_row(&self, f: &mut Formatter, label: &str, cell: impl Fn(&Record) -> String) -> Result {
        write_cells(f, label, &cell(&self.careless), &cell(&self.best))
    }

    fn write_rates(&self, f: &mut Formatter) -> Result {
        writeln!(f)?;
        write_cells(f, "Results, with 95% intervals", "Careless", "Best route")?;
        self.write_row(f, "  Victory", |record| record.win.to_string())?;
        let skills = self.careless.by_skill.iter().chain(&self.best.by_skill).map(|row| row.skill);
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
        write_cells(f, "Endings", "Careless", "Best route")?;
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
        let (careless, best) = (&self.careless, &self.best);
        let others = [
            ("  Fallen on the way (defeat)", careless.fallen, best.fallen),
            ("  Given up as too long", careless.given_up, best.given_up),
            ("  Stuck", careless.stuck, best.stuck),
        ];
        let mut others = others.into_iter().filter(|(_, careless, best)| careless + best > 0);
        others.try_for_each(|(label, careless, best)| write_cells(f, label, &share(careless), &share(best)))
    }

    fn write_stuck(&self, f: &mut Formatter, stuck: &Stuck) -> Result {
        writeln!(f, "\nStuck in {}: {} ({})", stuck.place, stuck.reason, counted(stuck.games, "game"))?;
        let game = match stuck.player {
            Tester::Practice => "a game of practice",
            Tester::Careless => "a careless game",
            Tester::Best => "a game on the best route",
        };
        write!(f, "  Repeat {game} with --seed {} --games 1 --party {}", stuck.seed, self.party)?;
        if let Some(games) = self.practice_asked.filter(|_| stuck.player != Tester::Careless) {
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

fn write_cells(f: &mut Formatter, label: &str, careless: &str, best: &str) -> Result {
    let label = text::clip(label, LABEL_WIDTH - 1);
    writeln!(f, "{label:LABEL_WIDTH$}{careless:CELL_WIDTH$}{best}")
}

fn write_deadliest(f: &mut Formatter, player: &str, record: &Record) -> Result {
    if record.deadliest.is_empty() {
        return Ok(());
    }
    writeln!(f)?;
    write_cells(f, &format!("Deadliest passages, {player}"), "Games lost, of visitors", "Heroes killed")?;
    record.deadliest.iter().try_for_each(|row| {
        let (lost, visitors) = (number(row.defeats), number(row.visitors));
        let cell = format!("{lost} of {visitors} ({}) ", percent(row.defeats, row.visitors));
        write_cells(f, &format!("  {}", row.place), &cell, &number(row.deaths))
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
