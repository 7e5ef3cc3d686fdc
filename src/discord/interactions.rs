//! An interaction's way from Discord to the service. Each is answered once, and in time.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use poise::serenity_prelude as serenity;
use serenity::{
    ActionRowComponent, ChannelId, ComponentInteractionDataKind, GuildId, InteractionId, Member, Permissions,
    User,
};

use super::deliver::Delivery;
use super::flood::Weight;
use super::{Bot, payload};
use crate::campaign::{Action, MAX_NAME_CHARS, Player, PlayerId, Refusal, StoryAction};
use crate::commands::Command;
use crate::service::{self, Answer, Caller, Request};
use crate::store::Place;
use crate::text;
use crate::view::{self, Message, Press, Ticket};

/// Discord allows three seconds. Half of that is left for the journey.
const DEFER_AFTER: Duration = Duration::from_millis(1500);

/// What every kind of interaction has.
pub struct Incoming<'a> {
    pub id: InteractionId,
    pub application: serenity::ApplicationId,
    pub token: &'a str,
    pub caller: Caller,
    /// The message that was pressed.
    pub message: Option<u64>,
}

fn caller(
    id: InteractionId,
    channel: ChannelId,
    guild: Option<GuildId>,
    user: &User,
    member: Option<&Member>,
) -> Caller {
    let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
    let may = |permission| permissions.intersects(permission | Permissions::ADMINISTRATOR);
    let names =
        [member.and_then(|member| member.nick.as_deref()), user.global_name.as_deref(), Some(&user.name)];
    let name = names
        .into_iter()
        .flatten()
        .map(text::tidy)
        .find(|name| !name.is_empty())
        .unwrap_or_else(|| "Player".into());
    Caller {
        place: Place { channel: channel.get() as i64, guild: guild.map(|guild| guild.get() as i64) },
        player: Player {
            id: PlayerId(user.id.get()),
            name: name.chars().take(MAX_NAME_CHARS).collect(),
            // A DM is its user's own channel.
            manages: guild.is_none() || may(Permissions::MANAGE_CHANNELS),
        },
        manages_server: may(Permissions::MANAGE_GUILD),
        interaction: Some(id.get() as i64),
    }
}

/// Serenity's interactions share their fields, but no trait.
macro_rules! incoming {
    ($it:expr, $member:expr, $message:expr) => {
        Incoming {
            id: $it.id,
            application: $it.application_id,
            token: &$it.token,
            caller: caller($it.id, $it.channel_id, $it.guild_id, &$it.user, $member),
            message: $message,
        }
    };
}

impl<'a> Incoming<'a> {
    pub fn of_command(command: &'a serenity::CommandInteraction) -> Self {
        incoming!(command, command.member.as_deref(), None)
    }
}

impl Bot {
    /// Whether this is the interaction's first delivery to this process.
    fn is_new(&self, incoming: &Incoming) -> bool {
        let is_new = !self.seen.contains_key(&incoming.id.get());
        if is_new {
            self.seen.insert(incoming.id.get(), ());
            self.counts.interactions.add();
        }
        is_new
    }
}

/// Answers with a message that is ready.
pub async fn say(bot: &Bot, incoming: Incoming<'_>, message: Message) {
    if bot.is_new(&incoming) {
        let _in_flight = bot.in_flight.token();
        Delivery::new(bot, &incoming).deliver(message.into()).await;
    }
}

/// Answers with the outcome of `work`, after a "thinking" if it is slow. `private` guesses who will see it.
async fn answer(
    bot: &Bot,
    incoming: &Incoming<'_>,
    weight: Weight,
    private: bool,
    work: impl Future<Output = Answer>,
) {
    if !bot.is_new(incoming) {
        return;
    }
    let _in_flight = bot.in_flight.token();
    let mut work = pin!(async {
        if !bot.flood.admit(incoming.caller.player.id, weight).await {
            bot.counts.floods.add();
            return Message::aside(
                "You are going too fast, so that changed nothing. Wait a moment, and try again.",
            )
            .into();
        }
        AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| {
            bot.counts.faults.add();
            Message::aside(view::line::prose(
                "Something went wrong in the bot. Your game is saved: `/look` shows where it stands.",
            ))
            .into()
        })
    });
    let mut delivery = Delivery::new(bot, incoming);
    let answer = match tokio::time::timeout(DEFER_AFTER, &mut work).await {
        Ok(answer) => answer,
        Err(_) => tokio::join!(work, Box::pin(delivery.defer(private))).0,
    };
    if answer.changed {
        bot.counts.changes.add();
    }
    delivery.deliver(answer).await;
}

pub async fn command(bot: &Bot, incoming: Incoming<'_>, command: Command) {
    if let Some(message) = service::at_once(&command) {
        return say(bot, incoming, message).await;
    }
    Box::pin(async {
        let caller = &incoming.caller;
        if let Command::Shelve(upload) = &command {
            let shelved = bot.service.shelve(caller, upload, bot.api.download(&upload.url));
            return answer(bot, &incoming, Weight::Heavy, true, Box::pin(shelved)).await;
        }
        let weight = if matches!(command, Command::Odds { .. } | Command::Export { .. }) {
            Weight::Heavy
        } else {
            Weight::Light
        };
        let private = matches!(
            command,
            Command::Odds { .. } | Command::Sheet(_) | Command::Gear(_) | Command::Shelf | Command::Delete
        );
        answer(bot, &incoming, weight, private, bot.service.handle(caller, &Request::Command(command))).await;
    })
    .await;
}

async fn pressed(bot: &Bot, incoming: Incoming<'_>, decoded: Option<(Ticket, Press)>) {
    let Some((ticket, press)) = decoded else {
        return say(bot, incoming, view::refusal::message(&Refusal::Stale)).await;
    };
    if press == Press::Answer {
        // A form cannot follow a "thinking", so it is shown unchecked. Sending it is what is checked.
        if bot.is_new(&incoming) {
            let _in_flight = bot.in_flight.token();
            Delivery::new(bot, &incoming).show_form(&payload::answer_form(ticket)).await;
        }
        return;
    }
    let weight = if press == Press::Export { Weight::Heavy } else { Weight::Light };
    let request = Request::Press { ticket, press, message: incoming.message };
    answer(bot, &incoming, weight, false, bot.service.handle(&incoming.caller, &request)).await;
}

pub fn press<'a>(bot: &'a Bot, press: &'a serenity::ComponentInteraction) -> impl Future<Output = ()> + 'a {
    let decoded =
        Ticket::decode(&press.data.custom_id).and_then(|(ticket, payload)| match &press.data.kind {
            ComponentInteractionDataKind::StringSelect { values } => {
                Some((ticket, Press::decode(values.first()?)?))
            }
            _ => Some((ticket, Press::decode(payload)?)),
        });
    Box::pin(pressed(bot, incoming!(press, press.member.as_ref(), Some(press.message.id.get())), decoded))
}

pub fn form<'a>(bot: &'a Bot, form: &'a serenity::ModalInteraction) -> impl Future<Output = ()> + 'a {
    let typed =
        form.data.components.iter().flat_map(|row| &row.components).find_map(|component| match component {
            ActionRowComponent::InputText(input) => input.value.clone(),
            _ => None,
        });
    let decoded = Ticket::decode(&form.data.custom_id)
        .map(|(ticket, _)| (ticket, Action::Story(StoryAction::Answer(typed.unwrap_or_default())).into()));
    Box::pin(pressed(
        bot,
        incoming!(form, form.member.as_ref(), form.message.as_ref().map(|message| message.id.get())),
        decoded,
    ))
}
