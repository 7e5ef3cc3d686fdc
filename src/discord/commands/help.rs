//! `/help`, with a page for each command that is made from its declaration.

use std::sync::LazyLock;

use poise::serenity_prelude::CreateAutocompleteResponse;

use super::declare::{self, Context, slash_commands};
use super::{Declaration, OptionSpec, Spec, all, declarations, suggest};
use crate::input::names;
use crate::service::Command;
use crate::text::escape;
use crate::view::help::{self as rules, Topic};

static PAGES: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let groups = declarations().into_iter().filter(|command| !command.subcommands.is_empty());
    groups.map(group_page).chain(all().iter().map(page)).collect()
});

fn group_page(group: Declaration) -> Topic {
    let mut text = format!("{}.\n", group.description.as_deref().unwrap_or_default());
    for member in &group.subcommands {
        let about = escape(member.description.as_deref().unwrap_or_default());
        text += &format!("\n- `/{} {}`: {about}", group.name, member.name);
    }
    Topic { name: format!("/{}", group.name), text }
}

fn option_line(option: &OptionSpec) -> String {
    let mut line = format!("\n- `{}`", option.name);
    if !option.choices.is_empty() {
        line += &format!(" ({})", option.choice_names().join(", "));
    }
    line + ": " + &escape(&option.description)
}

fn page(spec: &Spec) -> Topic {
    let options: String = spec.options.iter().map(option_line).collect();
    let text = format!("`{}`\n{}.\n{options}", spec.usage(), escape(&spec.about));
    Topic { name: format!("/{}", spec.name), text: text.trim_end().into() }
}

fn has_slash(typed: &str) -> bool {
    typed.trim_start().starts_with('/')
}

async fn topics(_: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let rules = if has_slash(typed) { &[] } else { rules::topics() };
    suggest::among(typed, rules.iter().chain(&*PAGES).map(|topic| &topic.name))
}

slash_commands!(
    /// How to play, and every rule and card
    pub fn help(
        #[description = "A command, rule, card or creature"]
        #[autocomplete = "topics"]
        #[max_length = 100]
        topic: Option<String>,
    ) -> Command {
        // Without a slash, a rule comes before the command of the same name.
        if let Some(typed) = &topic
            && (has_slash(typed) || rules::topic(typed).is_none())
            && let Ok(page) = names::find(typed, PAGES.iter(), |page| &page.name).exact()
        {
            return Command::HelpPage(page.clone());
        }
        Command::Help(topic)
    }
);
