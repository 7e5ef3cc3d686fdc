//! The service's answer, drawn as messages.

use crate::service::{Answer, Caller, ChannelGuard};
use crate::view::{self, Reply};

/// The fields are those of [`Answer`].
#[derive(Default)]
pub struct Drawn {
    pub reply: Reply,
    pub changed: bool,
    pub card: Option<u64>,
    _guard: Option<ChannelGuard>,
}

impl Drawn {
    pub fn new(Answer { response, changed, card, is_plain, guard }: Answer, caller: &Caller) -> Self {
        let reply = Reply { is_plain, ..view::reply(response, caller.place, &caller.player) };
        Self { reply, changed, card, _guard: guard }
    }
}

impl<T: Into<Reply>> From<T> for Drawn {
    fn from(reply: T) -> Self {
        Self { reply: reply.into(), ..Self::default() }
    }
}
