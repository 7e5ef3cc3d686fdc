//! A reply's pictures, as attachments. Where one cannot be shown, its alt text is.

use super::Bot;
use crate::picture::limits::MAX_SHOWN;
use crate::store::Place;
use crate::text::escape;
use crate::view::{Panel, Reply};

/// Fetches the pictures, and leaves on each panel only those that it can show.
pub async fn load(bot: &Bot, place: Place, reply: &mut Reply) {
    let mut panels: Vec<&mut Panel> = Vec::new();
    for message in reply.frames.iter_mut().chain(&mut reply.update).chain(&mut reply.posts) {
        let own = message.preface.as_deref_mut().into_iter().chain(&mut message.panel);
        panels.extend(own.filter(|panel| !panel.pictures.is_empty()));
    }
    for panel in panels {
        Box::pin(load_panel(bot, place, panel)).await;
    }
}

async fn load_panel(bot: &Bot, place: Place, panel: &mut Panel) {
    let can_attach = bot.board(place.channel).access().can_attach;
    let mut wanted = std::mem::take(&mut panel.pictures);
    // An embed has room for one small picture, and the latest is the news.
    let small = wanted.iter().rfind(|picture| picture.is_small).cloned();
    wanted.retain(|picture| !picture.is_small);
    wanted.truncate(MAX_SHOWN);
    for mut picture in wanted.into_iter().chain(small) {
        if picture.source.is_some() && panel.pictures.iter().any(|shown| shown.source == picture.source) {
            continue;
        }
        if can_attach && let Some(source) = &picture.source {
            picture.bytes = bot.service.picture(place, source).await;
        }
        if picture.bytes.is_some() {
            panel.pictures.push(picture);
        } else if !picture.is_small {
            panel.story = format!("{}\n\n🖼️ *{}*", panel.story, escape(&picture.alt)).trim_start().to_owned();
        }
    }
}
