//! Messages as plain text. A terminal cannot edit a message, so of an update it prints only what is new.

use std::io::{self, IsTerminal, Write};

use crate::input::names;
use crate::service::Answer;
use crate::text;
use crate::view::line::{die_glyph, gauge_glyphs};
use crate::view::{Button, File, Line, Message, Panel, Press, Section, Span, Ticket};

const MAX_WIDTH: usize = 88;

pub struct Screen {
    width: usize,
    /// The lines of the scene's card that have been printed.
    printed: Vec<String>,
    /// The scene's sections, and the last of its footers, which are printed again only once they have changed.
    sections: Vec<Section>,
    status: Vec<String>,
    /// The scene's buttons, and those of a question that has been put in front of them.
    scene: Vec<(Ticket, Button)>,
    question: Vec<(Ticket, Button)>,
}

fn save(file: &File) -> String {
    let (stem, extension) = file.name.split_once('.').unwrap_or((&file.name, ""));
    let names =
        [file.name.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}.{extension}")));
    let name = names.into_iter().find(|name| !std::path::Path::new(name).exists()).unwrap_or_default();
    match std::fs::write(&name, &file.bytes) {
        Ok(()) => format!("Saved {name}."),
        Err(error) => format!("Cannot write {name}: {error}."),
    }
}

fn draw(line: &Line) -> String {
    let draw = |span: &Span| match span {
        Span::Text(text) => text.clone(),
        Span::Strong(text) | Span::Emphasis(text) | Span::Struck(text) | Span::Code(text) => text.to_string(),
        Span::Prose(markdown) => text::plain(markdown),
        Span::Die(face) => die_glyph(*face).into(),
        Span::Gauge(score) => gauge_glyphs(*score).into(),
        // A terminal has one player, who is never called or timed.
        Span::Mention(_) | Span::Time(_) => String::new(),
    };
    line.spans().iter().map(draw).collect()
}

impl Screen {
    pub fn new() -> Self {
        let width = if io::stdout().is_terminal() { textwrap::termwidth().min(MAX_WIDTH) } else { MAX_WIDTH };
        Self {
            width,
            printed: Vec::new(),
            sections: Vec::new(),
            status: Vec::new(),
            scene: Vec::new(),
            question: Vec::new(),
        }
    }

    fn print(&self, plain: &str) -> io::Result<()> {
        let options = textwrap::Options::new(self.width)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace);
        match plain.trim_matches('\n') {
            "" => Ok(()),
            plain => writeln!(io::stdout(), "{}\n", textwrap::fill(&text::printable(plain), options)),
        }
    }

    pub fn note(&self, plain: &str) -> io::Result<()> {
        self.print(plain)
    }

    fn offered(&self) -> &[(Ticket, Button)] {
        if self.question.is_empty() { &self.scene } else { &self.question }
    }

    pub fn prompt(&self, prompt: &str) -> io::Result<()> {
        let mut stdout = io::stdout();
        for (number, (_, button)) in (1..).zip(self.offered()).filter(|_| prompt == "> ") {
            let label = text::printable(&button.whole_label());
            writeln!(stdout, "{number:>3}. {label}{}", if button.disabled { " [closed]" } else { "" })?;
        }
        write!(stdout, "{prompt}")?;
        stdout.flush()
    }

    /// Piped input is shown, so that the output reads as a whole game.
    pub fn echo(&self, line: &str, ended: bool) -> io::Result<()> {
        if io::stdin().is_terminal() && !ended {
            writeln!(io::stdout())
        } else {
            writeln!(io::stdout(), "{line}\n")
        }
    }

    /// The button with this number or label.
    pub fn button(&self, typed: &str) -> Option<(Ticket, Press)> {
        let (ticket, button) = match typed.trim_end_matches(['.', ')']).parse::<usize>() {
            Ok(number) => self.offered().get(number.checked_sub(1)?),
            // Words at a puzzle are an answer, unless they are a whole label.
            Err(_) if self.invites_answer() => {
                self.offered().iter().find(|(_, button)| text::same(&button.label, typed))
            }
            Err(_) => names::find(typed, self.offered(), |(_, button)| &button.label).obvious().ok(),
        }?;
        Some((*ticket, button.press.clone()))
    }

    pub fn invites_answer(&self) -> bool {
        self.offered().iter().any(|(_, button)| button.press == Press::Answer)
    }

    /// What an update adds to the printed lines. A wound may come later than the roll whose line it joins.
    fn unprinted(&self, lines: &[String]) -> String {
        let mut printed = self.printed.iter();
        let known =
            lines.iter().take_while(|&line| line.is_empty() || printed.any(|old| old == line)).count();
        let new = lines[known..].join("\n");
        let begun = self.printed.last().and_then(|last| new.strip_prefix(last.as_str())?.strip_prefix(' '));
        begun.unwrap_or(&new).into()
    }

    fn panel(&mut self, panel: &Panel, is_update: bool, is_scene: bool) -> io::Result<()> {
        if !is_update && !panel.title.is_empty() {
            self.print(&format!("══ {} ══", panel.title))?;
        }
        let mut lines: Vec<String> = text::plain(&panel.story).lines().map(String::from).collect();
        for picture in panel.pictures.iter().filter(|picture| !picture.is_small) {
            lines.extend([String::new(), format!("[Picture: {}]", picture.alt)]);
        }
        lines.push(String::new());
        lines.extend(panel.lines.iter().map(draw));
        self.print(&if is_update { self.unprinted(&lines) } else { lines.join("\n") })?;
        if !is_update || panel.sections != self.sections {
            for section in panel.sections.iter().filter(|section| !section.repeats_buttons) {
                let lines: Vec<String> = section.lines.iter().map(draw).collect();
                self.print(&format!("{}\n{}", section.heading, textwrap::indent(&lines.join("\n"), "  ")))?;
            }
        }
        if !is_scene || panel.footer != self.status {
            self.print(&panel.footer.join("\n"))?;
        }
        if is_scene {
            self.printed = lines;
            self.sections.clone_from(&panel.sections);
            if !panel.footer.is_empty() {
                self.status.clone_from(&panel.footer);
            }
        }
        Ok(())
    }

    fn message(&mut self, message: &Message, is_update: bool) -> io::Result<()> {
        let is_update = is_update && !message.private;
        self.print(&draw(&message.text))?;
        if let Some(panel) = &message.panel {
            self.panel(panel, is_update, is_update || message.is_live())?;
        }
        message.files.iter().try_for_each(|file| self.print(&save(file)))?;
        // The scene's own buttons are listed after every answer, so there is no need to offer them.
        let buttons =
            message.buttons().filter(|button| !matches!(button.press, Press::Look | Press::Roll(..)));
        let buttons = buttons.map(|button| (message.ticket, button.clone()));
        if message.is_live() {
            self.scene = buttons.collect();
        } else {
            self.question.extend(buttons);
        }
        Ok(())
    }

    /// With `same_scene`, a scene's card that is posted again is shown as an update.
    pub fn show(&mut self, Answer { reply, changed, .. }: Answer, same_scene: bool) -> io::Result<()> {
        self.question.clear();
        // Whoever only looks wants the whole card.
        if !changed && reply.posts.iter().any(Message::is_live) {
            self.status.clear();
        }
        reply.frames.iter().chain(&reply.update).try_for_each(|message| self.message(message, true))?;
        reply
            .posts
            .iter()
            .try_for_each(|message| self.message(message, changed && same_scene && message.is_live()))?;
        if !self.question.is_empty() && self.question.iter().all(|(_, button)| button.press != Press::Cancel)
        {
            self.question.push((Ticket::default(), Button::new("Cancel", Press::Cancel)));
        }
        Ok(())
    }
}
