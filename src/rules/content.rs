//! Reads the lists in `content/`, which are built into the program.

use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
struct File<T> {
    entry: Vec<T>,
}

pub(super) fn read<T: DeserializeOwned>(source: &str) -> Vec<T> {
    toml::from_str::<File<T>>(source).unwrap_or_else(|error| panic!("bundled content: {error}")).entry
}
