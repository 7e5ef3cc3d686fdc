//! Which variants a value holds, and which could be stored. Rust cannot list the latter, so the source is read.

use std::collections::BTreeSet;
use std::path::Path;

use regex::Regex;
use serde::Serialize;
use serde_assert::{Serializer, Token};

/// Such as `Stage::ready`, without the variant's case or underscores, so that Rust's names and JSON's agree.
pub type Variant = String;

/// Where the stored types are declared.
const FOLDERS: [&str; 3] = ["src/adventure", "src/campaign", "src/rules"];

fn variant(owner: &str, name: &str) -> Variant {
    format!("{owner}::{}", name.to_lowercase().replace('_', ""))
}

pub fn within(value: &impl Serialize) -> Vec<Variant> {
    let tokens = value.serialize(&Serializer::builder().build()).unwrap();
    let named = |token| match token {
        Token::UnitVariant { name, variant: own, .. }
        | Token::NewtypeVariant { name, variant: own, .. }
        | Token::TupleVariant { name, variant: own, .. }
        | Token::StructVariant { name, variant: own, .. } => Some(variant(name, own)),
        _ => None,
    };
    tokens.into_iter().filter_map(named).collect()
}

fn source(path: &Path) -> String {
    match path.read_dir() {
        Ok(files) => files.map(|file| source(&file.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

/// Every variant of every enum that these types hold, however deep.
pub fn reachable_from(roots: &[&str]) -> BTreeSet<Variant> {
    let source = FOLDERS.map(|folder| source(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))).concat();
    let source = Regex::new(r"(?m)^\s*//.*\n").unwrap().replace_all(&source, "");
    let item = r"(?ms)^#\[derive\([^)]*\bSerialize\b(?<attributes>.*?)^(pub\S* )?(?<kind>enum|struct) (?<name>\w+)(?<body>[^\n]*;|.*?^\})";
    let items = Vec::from_iter(Regex::new(item).unwrap().captures_iter(&source));
    let variant_line = Regex::new(r"(?m)(?<untagged>untagged\)\]\n)?^    (?<name>[A-Z]\w*)").unwrap();
    let type_name = Regex::new(r"\b[A-Z]\w*").unwrap();

    let mut variants = BTreeSet::new();
    let mut seen = BTreeSet::new();
    let mut pending = Vec::from_iter(roots.iter().map(ToString::to_string));
    while let Some(name) = pending.pop() {
        if !seen.insert(name.clone()) {
            continue;
        }
        for item in items.iter().filter(|item| item["name"] == name) {
            let fields = variant_line.replace_all(&item["body"], "");
            pending.extend(type_name.find_iter(&fields).map(|found| found.as_str().to_owned()));
            // What is untagged has no name in the JSON, and is pinned by the sample of what it holds.
            if &item["kind"] == "enum" && !item["attributes"].contains("untagged") {
                let lines = variant_line.captures_iter(&item["body"]);
                let tagged = lines.filter(|line| line.name("untagged").is_none());
                variants.extend(tagged.map(|line| variant(&name, &line["name"])));
            }
        }
    }
    variants
}
