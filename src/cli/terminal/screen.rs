//! Messages as plain text. A terminal cannot edit a message, so of an update it prints only what is new.

use std::io::{self, IsTerminal, Write};

use super::paint::{self, FAINT, PLAIN, STRONG, TYPED, styled};
use crate::input::names;
use crate::service::{Answer, Caller};
use crate::text;
use crate::view::{Button, File, Message, Panel, Press, Section, Ticket};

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

    /// The colours are dropped unless the output is a terminal that wants them.
    fn print(&self, painted: &str) -> io::Result<()> {
        let options = textwrap::Options::new(self.width)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace);
        match painted.trim_matches('\n') {
            "" => Ok(()),
            painted => writeln!(anstream::stdout(), "{}\n", textwrap::fill(painted, options)),
        }
    }

    pub fn note(&self, plain: &str) -> io::Result<()> {
        self.print(&styled(plain, PLAIN))
    }

    fn offered(&self) -> &[(Ticket, Button)] {
        if self.question.is_empty() { &self.scene } else { &self.question }
    }

    pub fn list_buttons(&self) -> io::Result<()> {
        let mut stdout = anstream::stdout();
        for (number, (_, button)) in (1..).zip(self.offered()) {
            let number = styled(&format!("{number:>3}."), TYPED);
            let label = styled(&button.whole_label(), if button.disabled { FAINT } else { PLAIN });
            writeln!(stdout, "{number} {label}{}", if button.disabled { " [closed]" } else { "" })?;
        }
        Ok(())
    }

    pub fn prompt(&self, prompt: &str) -> io::Result<()> {
        let mut stdout = anstream::stdout();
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

    /// What an update adds to the printed lines.
    fn unprinted(&self, lines: &[String]) -> String {
        let mut printed = self.printed.iter();
        let is_known = |line: &&String| line.is_empty() || printed.any(|old| old == *line);
        lines[lines.iter().take_while(is_known).count()..].join("\n")
    }

    fn panel(&mut self, panel: &Panel, is_update: bool, is_scene: bool) -> io::Result<()> {
        if !is_update && !panel.title.is_empty() {
            self.print(&paint::title(&panel.title, panel.tone))?;
        }
        let mut lines: Vec<String> = text::plain(&panel.story).lines().map(text::printable).collect();
        for picture in panel.pictures.iter().filter(|picture| !picture.is_small) {
            lines.extend([String::new(), format!("[Picture: {}]", picture.alt)]);
        }
        lines.push(String::new());
        lines.extend(panel.lines.iter().map(paint::line));
        self.print(&if is_update { self.unprinted(&lines) } else { lines.join("\n") })?;
        if !is_update || panel.sections != self.sections {
            for section in panel.sections.iter().filter(|section| !section.repeats_buttons) {
                let lines: Vec<String> = section.lines.iter().map(paint::line).collect();
                self.print(&format!(
                    "{}\n{}",
                    styled(&section.heading, STRONG),
                    textwrap::indent(&lines.join("\n"), "  ")
                ))?;
            }
        }
        if !is_scene || panel.footer != self.status {
            let footer: Vec<String> = panel.footer.iter().map(|line| styled(line, FAINT)).collect();
            self.print(&footer.join("\n"))?;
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
        self.print(&paint::line(&message.text))?;
        if let Some(preface) = &message.preface {
            self.panel(preface, false, false)?;
        }
        if let Some(panel) = &message.panel {
            self.panel(panel, is_update, is_update || message.is_live())?;
        }
        message.files.iter().try_for_each(|file| self.note(&save(file)))?;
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
    pub fn show(
        &mut self,
        Answer { response, changed, .. }: Answer,
        caller: &Caller,
        same_scene: bool,
    ) -> io::Result<()> {
        let reply = crate::view::reply(response, caller.place, &caller.player);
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
