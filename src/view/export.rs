//! The write-up: a whole campaign as Markdown to read, and as JSON whose dice can be checked.

use std::io::{Cursor, Write};

use super::line::{Line, Span, die_glyph, gauge_glyphs, prose, say};
use super::{File, Message, Panel, View, ending, events, scene, sheet};
use crate::campaign::{Entry, Event};
use crate::record::{FORMAT, Record, RecordedStep, Roll, Sealed};
use crate::text::{self, escape};

/// Discord takes no larger file.
const MAX_FILE_BYTES: usize = 10 << 20;

fn title(view: View<'_>) -> &str {
    view.book.map_or("Open table", |book| &book.title)
}

fn write(line: &Line) -> String {
    let write = |span: &Span| match span {
        Span::Text(text) => escape(text),
        Span::Strong(text) => format!("**{}**", escape(text)),
        Span::Emphasis(text) => format!("*{}*", escape(text)),
        Span::Struck(text) => format!("~~{}~~", escape(text)),
        Span::Code(text) => format!("`{text}`"),
        Span::Prose(markdown) => markdown.clone(),
        Span::Die(face) => die_glyph(*face).into(),
        Span::Gauge(score) => gauge_glyphs(*score).into(),
        // These call on somebody during play, and mean nothing afterwards.
        Span::Mention(_) | Span::Time(_) => String::new(),
    };
    line.spans().iter().map(write).collect()
}

fn write_block(lines: &[Line]) -> String {
    lines.iter().map(write).collect::<Vec<_>>().join("  \n")
}

fn story(view: View, entry: &Entry, markdown: &mut String) {
    let is_prose =
        |event: &Event| matches!(event, Event::Entered { .. } | Event::Uncovered { .. } | Event::Ended(_));
    let passage = |id: &crate::adventure::PassageId| view.book?.passages.get(id.index());
    for events in entry.events.split_inclusive(is_prose) {
        for line in events::lines(view.campaign, events).iter().filter(|line| !line.is_empty()) {
            markdown.extend(["> ", &write(line).replace('\n', "  \n> "), "  \n"]);
        }
        let prose = match events.last() {
            Some(Event::Entered { passage: id, title, hidden }) => {
                let prose = passage(id).map(|passage| scene::prose(passage, hidden));
                format!("## {}\n\n{}", escape(title), prose.unwrap_or_default())
            }
            Some(Event::Uncovered { passage: id, paragraph }) => passage(id)
                .and_then(|p| p.paragraphs.get(*paragraph as usize))
                .map(|p| p.text.clone())
                .unwrap_or_default(),
            Some(Event::Ended(how)) => format!("**{}**", ending::name(*how)),
            _ => continue,
        };
        markdown.extend([if markdown.ends_with("\n\n") { "" } else { "\n" }, &prose, "\n\n"]);
    }
}

fn markdown(view: View, journal: &[Entry]) -> String {
    let campaign = view.campaign;
    let mut markdown = format!("# {}\n\n", escape(title(view)));
    journal.iter().for_each(|entry| story(view, entry, &mut markdown));
    markdown += &format!(
        "\n## Figures\n\n- {}\n\n## Adventure Sheets\n",
        ending::figures(&campaign.tally).join("\n- ")
    );
    for panel in campaign.game.party.ids().map(|hero| sheet::panel(campaign, hero)) {
        markdown += &format!("\n### {}\n\n{}\n", escape(&panel.title), write_block(&panel.lines));
        for section in &panel.sections {
            markdown += &format!("\n**{}**  \n{}\n", escape(&section.heading), write_block(&section.lines));
        }
    }
    markdown
}

/// A seed gets here only through the event that revealed it.
fn record(view: View, journal: &[Entry]) -> Record {
    let mut seeds: Vec<Sealed> = Vec::new();
    let mut turns = Vec::with_capacity(journal.len());
    for entry in journal {
        let mut text = Vec::new();
        for event in &entry.events {
            match (event, seeds.last_mut()) {
                (Event::Sealed { commitment }, _) => {
                    seeds.push(Sealed { commitment: commitment.to_string(), seed: None, dice: None })
                }
                (Event::Revealed { seed, dice }, Some(last)) => {
                    (last.seed, last.dice) = (Some(*seed), Some(*dice))
                }
                (Event::Entered { title, .. }, _) => text.push(format!("## {}", escape(title))),
                _ => text.extend(events::line(view.campaign, event).as_ref().map(write)),
            }
        }
        let seed = seeds.len().saturating_sub(1);
        let rolls = (entry.position..).zip(&entry.rolled).map(|(position, die)| Roll {
            seed,
            position,
            sides: die.sides,
            face: die.face,
        });
        turns.push(RecordedStep { step: entry.step, at: entry.at, text, rolls: rolls.collect() });
    }
    let party = serde_json::to_value(&view.campaign.game.party).expect("sheets are plain data");
    Record { format: FORMAT, title: title(view).into(), seeds, journal: turns, party }
}

fn zipped(file: File) -> zip::result::ZipResult<File> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(&file.name, zip::write::SimpleFileOptions::default())?;
    archive.write_all(&file.bytes)?;
    Ok(File { name: file.name + ".zip", bytes: archive.finish()?.into_inner() })
}

pub fn message(view: View, journal: &[Entry]) -> Message {
    let json = serde_json::to_vec_pretty(&record(view, journal)).expect("a record is plain data");
    let files = [("campaign.md", markdown(view, journal).into_bytes()), ("campaign.json", json)];
    let fit = |(name, bytes): (&str, Vec<u8>)| {
        let file = File { name: name.into(), bytes };
        if file.bytes.len() > MAX_FILE_BYTES {
            zipped(file).ok().filter(|zip| zip.bytes.len() <= MAX_FILE_BYTES)
        } else {
            Some(file)
        }
    };
    let Some(files) = files.into_iter().map(fit).collect() else {
        return Message::aside(
            "This campaign's write-up is over Discord's limit of 10 MiB, even when zipped.",
        );
    };
    let dice = if view.campaign.closed {
        "`cygni verify campaign.json` checks every die against the seed."
    } else {
        "The seed is still secret. After `/campaign end`, a new export lets anyone check the dice."
    };
    let words = say!["The whole game, in ", text::thousands(journal.len() as i64), " steps. ", prose(dice)];
    Message { files, ..Panel::new(title(view), words).into() }
}
