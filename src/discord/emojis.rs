//! The application's own emojis, for dice and gauges. Any that Discord lacks are uploaded in the background.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use poise::serenity_prelude::http::Route;
use poise::serenity_prelude::{ApplicationId, CreateAttachment, EmojiId};
use reqwest::Method;
use serde::Deserialize;
use serde_json::json;

use super::api::{Api, Bucket, Call};
use crate::picture;
use crate::rules::sheet::Score;
use crate::view::line::{Team, lit_cells};

const DRAWINGS: &str = include_str!("../../content/emojis.svg");
const PIXELS: u32 = 128;
const GAUGE_EMOJIS: i32 = 3;
const LAMPS_EACH: i32 = 4;
const FIRST_PAUSE: Duration = Duration::from_secs(15);
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

/// The ids in the drawing, in the order of `Emojis::tags`.
#[rustfmt::skip]
const NAMES: [&str; 30] = [
    "die1", "die2", "die3", "die4", "die5", "die6",
    "foe_die1", "foe_die2", "foe_die3", "foe_die4", "foe_die5", "foe_die6",
    "empty0", "well1", "well2", "well3", "well4",
    "hurt1", "hurt2", "hurt3", "hurt4",
    "dying1", "dying2", "dying3", "dying4",
    "foe0", "foe1", "foe2", "foe3", "foe4",
];

/// A full set. Half a set would look worse than none.
pub struct Emojis {
    /// As in `<:die1:1234>`.
    tags: Vec<String>,
}

impl Emojis {
    fn tag(&self, family: &str, number: i32) -> &str {
        let digit = b'0' + number as u8;
        let at = NAMES
            .iter()
            .position(|name| name.strip_prefix(family).is_some_and(|rest| rest.as_bytes() == [digit]));
        &self.tags[at.expect("every die and lamp is drawn")]
    }

    pub fn die(&self, face: u8, team: Team) -> &str {
        let family = match team {
            Team::Heroes => "die",
            Team::Foes => "foe_die",
        };
        self.tag(family, face.clamp(1, 6).into())
    }

    pub fn gauge(&self, score: Score, team: Team) -> impl Iterator<Item = &str> {
        let lit = lit_cells(score, GAUGE_EMOJIS * LAMPS_EACH);
        (0..GAUGE_EMOJIS).map(move |at| {
            let lamps = (lit - at * LAMPS_EACH).clamp(0, LAMPS_EACH);
            let family = match team {
                Team::Foes => "foe",
                Team::Heroes if lamps == 0 => "empty",
                Team::Heroes if score.now * 4 <= score.initial => "dying",
                Team::Heroes if score.now * 2 <= score.initial => "hurt",
                Team::Heroes => "well",
            };
            self.tag(family, lamps)
        })
    }
}

fn draw(name: &str) -> Result<Vec<u8>, picture::SvgError> {
    picture::rasterise(&DRAWINGS.replace(r##""#die5" id="shown""##, &format!(r##""#{name}""##)), PIXELS)
}

#[derive(Deserialize)]
struct Listed {
    id: EmojiId,
    name: String,
}

#[derive(Deserialize)]
struct Listing {
    items: Vec<Listed>,
}

async fn complete(api: &Api, application_id: ApplicationId) -> Result<Emojis> {
    let route = Route::Emojis { application_id };
    let present: Listing = api.get(route).await?;
    let bucket = Bucket::default();
    let mut tags = Vec::with_capacity(NAMES.len());
    for name in NAMES {
        let id = match present.items.iter().find(|emoji| emoji.name == name) {
            Some(emoji) => emoji.id,
            None => {
                let png = tokio::task::spawn_blocking(move || draw(name)).await??;
                let body = json!({ "name": name, "image": CreateAttachment::bytes(png, name).to_base64() });
                let receipt = api.send(Call::new(Method::POST, route).json(&body).bucket(&bucket)).await?;
                receipt.json::<Listed>().context("Discord gave no id")?.id
            }
        };
        tags.push(format!("<:{name}:{id}>"));
    }
    Ok(Emojis { tags })
}

/// Tries until it can fill `slot`. Each try lists them afresh, as another process may be uploading them too.
pub async fn provide(api: &Api, application: ApplicationId, slot: &OnceLock<Emojis>) {
    let mut pause = FIRST_PAUSE;
    loop {
        match complete(api, application).await {
            Ok(emojis) => {
                slot.get_or_init(|| emojis);
                return tracing::info!("the emojis are ready");
            }
            Err(error) => tracing::info!(%error, "dice are drawn in Unicode until the emojis are uploaded"),
        }
        tokio::time::sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_emoji_has_a_drawing_of_its_own() {
        let drawings: HashSet<Vec<u8>> =
            NAMES.iter().chain(&["nothing"]).map(|name| draw(name).unwrap()).collect();
        assert_eq!(drawings.len(), NAMES.len() + 1);
    }

    #[test]
    fn a_gauge_changes_colour_as_it_empties_and_a_foes_has_another_shape() {
        let emojis = Emojis { tags: NAMES.map(|name| format!("{name} ")).into() };
        let gauge = |now, team| emojis.gauge(Score { now, initial: 24 }, team).collect::<String>();
        assert_eq!(gauge(23, Team::Heroes), "well4 well4 well3 ");
        assert_eq!(gauge(12, Team::Heroes), "hurt4 hurt2 empty0 ");
        assert_eq!(gauge(1, Team::Heroes), "dying1 empty0 empty0 ");
        assert_eq!(gauge(12, Team::Foes), "foe4 foe2 foe0 ");
    }
}
