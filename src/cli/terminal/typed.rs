//! Slash commands as they are typed in a terminal: `/adjust stamina -2 reason: a bad fall`.

use crate::campaign::PlayerId;
use crate::commands::{self, Built, Given, Kind, Opt, Spec, Value};
use crate::text;

/// Commands that take a file, or are about other players.
const NOT_HERE: [&str; 9] = [
    "library add",
    "library remove",
    "give",
    "gear give",
    "gm kick",
    "gm handover",
    "gm act",
    "away",
    "notify",
];

fn specs() -> impl Iterator<Item = &'static Spec> + Clone {
    commands::all().filter(|spec| !NOT_HERE.contains(&spec.name))
}

pub fn usage() -> String {
    let lines: Vec<String> = specs().map(|spec| spec.usage().replace(" [player]", "")).collect();
    format!(
        "Type a choice's number, or a command. Give options in order, or as name:value, such as /adjust stamina -2 or \
         /fight melee Guard 7/8 escape:yes. /help TOPIC explains a rule or a card.\n\n{}",
        lines.join("\n")
    )
}

fn value(option: &Opt, typed: &str, player: PlayerId) -> Result<Value, String> {
    let typed = typed.trim().trim_matches('"');
    let fault = |wanted: &str| format!("{} takes {wanted}, not “{}”.", option.name, text::clip(typed, 40));
    match option.kind {
        Kind::Text | Kind::Suggested(_) | Kind::File => Ok(Value::Text(typed.into())),
        Kind::Choice(names) => text::pick(typed, names, |name| name)
            .map(|&name| Value::Text(name.into()))
            .ok_or_else(|| fault(&names.join(" or "))),
        Kind::Number => {
            let digits = typed.replace('−', "-");
            let is_grouped = digits.split(',').skip(1).all(|group| group.len() == 3);
            digits
                .replace(',', "")
                .parse()
                .ok()
                .filter(|_| is_grouped)
                .map(Value::Number)
                .ok_or_else(|| fault("a whole number"))
        }
        Kind::Switch => match typed.to_lowercase().as_str() {
            "" | "true" | "yes" | "on" => Ok(Value::Switch(true)),
            "false" | "no" | "off" => Ok(Value::Switch(false)),
            _ => Err(fault("yes or no")),
        },
        Kind::Player => Ok(Value::Player(player)),
    }
}

/// The words before any `name:` fill the options in order. Text takes all the words that later required options do not need.
fn given(spec: &Spec, words: &[&str], player: PlayerId) -> Result<Given, String> {
    let mut named: Vec<(&Opt, String)> = Vec::new();
    let mut loose = Vec::new();
    for &word in words {
        let option = word.split_once([':', '=']).and_then(|(name, rest)| {
            Some((spec.options.iter().find(|option| text::same(option.name, name))?, rest))
        });
        match (option, named.last_mut()) {
            (Some((option, rest)), _) => named.push((option, rest.into())),
            (None, Some((_, typed))) => typed.extend([" ", word]),
            (None, None) => loose.push(word),
        }
    }
    let is_open = |option: &&Opt| {
        !matches!(option.kind, Kind::Player) && named.iter().all(|(given, _)| given.name != option.name)
    };
    let open: Vec<&Opt> = spec.options.iter().filter(is_open).collect();
    let mut loose = &loose[..];
    for (at, &option) in open.iter().enumerate() {
        let reserved = open[at + 1..].iter().filter(|later| later.required).count();
        let is_text = matches!(option.kind, Kind::Text | Kind::Suggested(_));
        let count = if is_text { loose.len().saturating_sub(reserved).max(1) } else { 1 };
        let Some((own, rest)) = loose.split_at_checked(count) else { break };
        named.push((option, own.join(" ")));
        loose = rest;
    }
    if !loose.is_empty() {
        return Err(format!("That is more than it takes: {}", spec.usage()));
    }
    let mut given = Given::default();
    for (option, typed) in named {
        given.0.push((option.name, value(option, &typed, player)?));
    }
    let only_player =
        spec.options.iter().filter(|option| option.required && matches!(option.kind, Kind::Player));
    given.0.extend(only_player.map(|option| (option.name, Value::Player(player))));
    Ok(given)
}

/// Reads a line without its slash.
pub fn command(line: &str, player: PlayerId) -> Built {
    let words: Vec<&str> = line.split_whitespace().collect();
    let found = [2, 1].into_iter().find_map(|length| {
        let (name, rest) = words.split_at_checked(length)?;
        Some((commands::named(&name.join(" ").to_lowercase())?, rest))
    });
    match found {
        Some((spec, _)) if NOT_HERE.contains(&spec.name) => {
            Err(format!("/{} is for Discord only.", spec.name))
        }
        Some((spec, rest)) => spec.build(&given(spec, rest, player)?),
        None => Err(format!("There is no command “/{}”. /help lists them.", text::clip(line, 40))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Action;
    use crate::campaign::{GmAction, SheetAction};

    fn read(line: &str) -> Built {
        command(line, PlayerId(1))
    }

    #[test]
    fn options_are_read_in_order_or_by_name() {
        let reason = Some("a bad fall".into());
        let adjust = Action::Sheet(SheetAction::Adjust {
            stat: "pep pills".into(),
            by: -2,
            player: None,
            initial: false,
            reason,
        });
        assert_eq!(read("adjust pep pills -2 reason: a bad fall"), Ok(adjust.clone().into()));
        assert_eq!(read("ADJUST By=-2  stat:pep pills reason=\"a bad fall\""), Ok(adjust.into()));
        assert_eq!(
            read("fight Melee Guard Skill: 7 Stamina: 8"),
            read("fight kind:melee foes:Guard Skill: 7 Stamina: 8")
        );
        assert_eq!(read("gm undo 3"), Ok(Action::Gm(GmAction::Undo(3)).into()));
    }

    #[test]
    fn a_fault_names_its_cause() {
        assert_eq!(read("adjust stamina lots"), Err("by takes a whole number, not “lots”.".into()));
        assert_eq!(read("adjust kopecks 1,5"), Err("by takes a whole number, not “1,5”.".into()));
        assert!(read("fight").unwrap_err().starts_with("/fight needs kind"));
        assert!(read("luck now").unwrap_err().contains("more than it takes"));
    }
}
