//! Cards as plain text. A terminal cannot edit a message, so of an update it prints only what is new.

use std::io::{self, IsTerminal, Write};

use crate::service::Answer;
use crate::text;
use crate::view::{Button, CHOICES, Card, File, Message, Press, Ticket};

const MAX_WIDTH: usize = 88;

pub struct Screen {
    width: usize,
    /// The lines of the scene's card that have been printed.
    printed: Vec<String>,
    /// The scene's fields, and the last of its footers, which are printed again only once they have changed.
    fields: Vec<(String, String)>,
    status: String,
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
            fields: Vec::new(),
            status: String::new(),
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
            let label = text::printable(&button.label);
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
            Err(_) => text::pick(typed, self.offered(), |(_, button)| &button.label),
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

    fn card(&mut self, card: &Card, is_update: bool, is_scene: bool, has_cut_label: bool) -> io::Result<()> {
        let lines: Vec<String> =
            text::plain(&card.text).lines().filter(|&line| line != "…").map(String::from).collect();
        if !is_update && !card.title.is_empty() {
            self.print(&format!("══ {} ══", text::plain(&card.title)))?;
        }
        self.print(&if is_update { self.unprinted(&lines) } else { lines.join("\n") })?;
        let are_new = !is_update || card.fields != self.fields;
        // The numbered list shows the choices, unless one is too long for a button.
        let is_shown = |heading: &str| are_new && (heading != CHOICES || has_cut_label);
        for (heading, field) in card.fields.iter().filter(|(heading, _)| is_shown(heading)) {
            self.print(&format!(
                "{}\n{}",
                text::plain(heading),
                textwrap::indent(&text::plain(field), "  ")
            ))?;
        }
        if !is_scene || card.footer != self.status {
            self.print(&card.footer)?;
        }
        if is_scene {
            (self.printed, self.fields) = (lines, card.fields.clone());
        }
        if is_scene && !card.footer.is_empty() {
            self.status.clone_from(&card.footer);
        }
        Ok(())
    }

    fn message(&mut self, message: &Message, is_update: bool) -> io::Result<()> {
        let is_update = is_update && !message.private;
        self.print(&text::plain(&message.text))?;
        if let Some(card) = &message.card {
            let has_cut_label = message.buttons().any(|button| button.label.contains('…'));
            self.card(card, is_update, is_update || message.is_live(), has_cut_label)?;
        }
        message.files.iter().try_for_each(|file| self.print(&save(file)))?;
        // The scene's own buttons are listed after every answer, so there is no need to offer them.
        let buttons = message.buttons().filter(|button| button.press != Press::Look);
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
