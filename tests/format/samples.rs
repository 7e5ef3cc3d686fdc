//! A sample of each stored variant that no release's games hold. One line adds one: name any stored type that holds
//! the variant, and give its JSON.

use cygni::{campaign, rules};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::variants::Variant;

fn sample<T: Serialize + DeserializeOwned>(json: &str) -> Vec<Variant> {
    crate::read::<T>(&serde_json::from_str(json).expect(json))
}

#[rustfmt::skip]
pub fn unreleased() -> Vec<Vec<Variant>> {
    vec![
        sample::<campaign::Pace>(r#""live""#),
        sample::<rules::catalogue::Side>(r#""rebel""#),
        sample::<rules::combat::Standing>(r#""in""#),
        sample::<rules::sheet::Status>(r#""free""#),
    ]
}
