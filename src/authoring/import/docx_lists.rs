//! Word's automatic numbering. A book numbered this way has no digits in its text.

use quick_xml::events::BytesStart;
use rustc_hash::FxHashMap;

use super::ImportError;
use super::xml::{Node, attribute, walk};

/// What a paragraph or a style says about the list that it belongs to.
#[derive(Default, Clone)]
pub struct ListPlace {
    style: Option<String>,
    list: Option<u32>,
    level: Option<u32>,
}

impl ListPlace {
    pub fn read(&mut self, name: &str, tag: &BytesStart) {
        match name {
            "pStyle" => self.style = attribute(tag, "val"),
            "numId" => self.list = number(tag, "val"),
            "ilvl" => self.level = number(tag, "val"),
            _ => {}
        }
    }
}

fn number(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute(tag, name)?.parse().ok()
}

#[derive(Default)]
struct Counter {
    next: u32,
    decimal: bool,
}

#[derive(Default)]
pub struct Lists {
    styles: FxHashMap<String, ListPlace>,
    /// Each list's definition. Lists with one definition count on from each other.
    definitions: FxHashMap<u32, u32>,
    /// By definition and level.
    counters: FxHashMap<(u32, u32), Counter>,
    /// By list and level: the number at which it starts again.
    restarts: FxHashMap<(u32, u32), u32>,
}

impl Lists {
    pub fn read(numbering: &str, styles: &str) -> Result<Self, ImportError> {
        let mut lists = Self::default();
        let (mut owner, mut level, mut in_definition) = (0, 0, false);
        walk(numbering, |node| {
            let Node::Open(name, tag) = node else { return };
            let value = |name| number(tag, name).unwrap_or(0);
            match name {
                "abstractNum" => (owner, in_definition) = (value("abstractNumId"), true),
                "num" => (owner, in_definition) = (value("numId"), false),
                "lvl" | "lvlOverride" => level = value("ilvl"),
                "start" if in_definition => {
                    lists.counters.entry((owner, level)).or_default().next = value("val")
                }
                "numFmt" if in_definition => {
                    lists.counters.entry((owner, level)).or_default().decimal =
                        attribute(tag, "val").is_some_and(|format| format.starts_with("decimal"));
                }
                "abstractNumId" => lists.definitions.extend([(owner, value("val"))]),
                "startOverride" => lists.restarts.extend([((owner, level), value("val"))]),
                _ => {}
            }
        })?;
        let mut place = ListPlace::default();
        walk(styles, |node| match node {
            Node::Open("style", tag) => {
                place = ListPlace { style: attribute(tag, "styleId"), ..Default::default() }
            }
            Node::Open(name, tag) => place.read(name, tag),
            Node::Close("style") => lists.styles.extend(place.style.take().map(|id| (id, place.clone()))),
            _ => {}
        })?;
        Ok(lists)
    }

    /// What Word shows before the next paragraph in this place: its number, a bullet or nothing.
    pub fn next_marker(&mut self, place: ListPlace) -> String {
        let style = place.style.and_then(|style| self.styles.get(&style));
        let list = place.list.or(style.and_then(|style| style.list)).unwrap_or(0);
        let level = place.level.or(style.and_then(|style| style.level)).unwrap_or(0);
        let definition = self.definitions.get(&list);
        match definition.and_then(|&definition| self.counters.get_mut(&(definition, level))) {
            Some(counter) if counter.decimal && level == 0 => {
                let shown = self.restarts.remove(&(list, level)).unwrap_or(counter.next);
                counter.next = shown.saturating_add(1);
                format!("{shown}. ")
            }
            Some(_) => "• ".to_owned(),
            None => String::new(),
        }
    }
}
