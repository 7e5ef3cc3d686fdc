//! A page of `/help` for each command, made from its description.

use std::sync::LazyLock;

use super::{GROUPS, Kind, Opt, Spec, all};
use crate::text::{self, escape};
use crate::view::help::Topic;

static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let group = |(name, about): (&str, &str)| {
        let members = all().filter(|spec| spec.name.split_once(' ').is_some_and(|(group, _)| group == name));
        let lines = members.map(|spec| format!("\n- `/{}`: {}", spec.name, escape(spec.about)));
        Topic { name: format!("/{name}"), text: format!("{about}.\n{}", lines.collect::<String>()) }
    };
    GROUPS.into_iter().map(group).chain(all().map(page)).collect()
});

fn page(spec: &Spec) -> Topic {
    let line = |option: &Opt| {
        let among = if let Kind::Choice(names) = option.kind {
            format!(" ({})", names.join(", "))
        } else {
            String::new()
        };
        format!("\n- `{}`{among}: {}", option.name, escape(option.about))
    };
    let options: String = spec.options.iter().map(line).collect();
    let text = format!("`{}`\n{}.\n{options}", spec.usage(), escape(spec.about));
    Topic { name: format!("/{}", spec.name), text: text.trim_end().into() }
}

pub fn topics() -> &'static [Topic] {
    &TOPICS
}

/// The page for a command's name, with or without its slash.
pub fn topic(typed: &str) -> Option<&'static Topic> {
    topics().iter().find(|topic| text::same(&topic.name, typed))
}
