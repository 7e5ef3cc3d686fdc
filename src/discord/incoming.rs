//! What every kind of interaction has: who asks, where, and how they can be answered.

use std::sync::Arc;
use std::time::Duration;

use poise::serenity_prelude as serenity;
use serenity::http::Route;
use serenity::{
    ApplicationId, AuthorizingIntegrationOwner, ChannelType, InteractionContext, InteractionId, MessageFlags,
    Permissions,
};
use tokio::time::Instant;

use super::api::Bucket;
use crate::campaign::{MAX_NAME_CHARS, Player, PlayerId};
use crate::service::Caller;
use crate::store::{Place, PlaceKind};
use crate::text;

/// Discord allows 15 minutes.
const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60 + 30);

pub struct Incoming {
    pub caller: Caller,
    pub token: Arc<Token>,
    pub access: Access,
    pub pressed: Option<Pressed>,
}

/// The right to answer an interaction, and for a while to edit and follow up that answer.
pub struct Token {
    pub interaction: InteractionId,
    application: ApplicationId,
    secret: String,
    pub arrived: Instant,
    pub bucket: Bucket,
}

impl Token {
    pub fn is_fresh(&self) -> bool {
        self.arrived.elapsed() < TOKEN_LIFE
    }

    pub fn first_answer(&self) -> Route<'_> {
        Route::InteractionResponse { interaction_id: self.interaction, token: &self.secret }
    }

    /// The first answer's message, or the pressed one if that was updated.
    pub fn original(&self) -> Route<'_> {
        Route::WebhookOriginalInteractionResponse { application_id: self.application, token: &self.secret }
    }

    pub fn follow_ups(&self) -> Route<'_> {
        Route::WebhookFollowupMessages { application_id: self.application, token: &self.secret }
    }

    pub fn follow_up(&self, message: u64) -> Route<'_> {
        let message_id = message.into();
        Route::WebhookFollowupMessage { application_id: self.application, token: &self.secret, message_id }
    }
}

/// What kind of place a channel is, and what the bot may do there without an interaction's token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Access {
    /// A DM between one user and the bot. Any other DM has other people in it.
    pub is_own_dm: bool,
    /// False where only a user has installed the application.
    pub has_bot: bool,
    pub can_edit: bool,
    pub can_post: bool,
    pub can_read: bool,
    /// Unlike the rest, this holds for answers too.
    pub can_attach: bool,
}

impl Default for Access {
    /// Until an interaction says otherwise, everything is worth trying.
    fn default() -> Self {
        Self {
            is_own_dm: false,
            has_bot: true,
            can_edit: true,
            can_post: true,
            can_read: true,
            can_attach: true,
        }
    }
}

/// The message whose button was pressed.
#[derive(Clone, Copy)]
pub struct Pressed {
    pub id: u64,
    pub is_private: bool,
    /// Whether it is or was the card of a scene.
    pub is_card: bool,
}

/// The fields that serenity's interactions share, as they share no trait.
struct Common<'a> {
    id: InteractionId,
    application: ApplicationId,
    token: &'a str,
    channel: serenity::ChannelId,
    thread_of: Option<serenity::ChannelId>,
    guild: Option<serenity::GuildId>,
    user: &'a serenity::User,
    member: Option<&'a serenity::Member>,
    app_permissions: Option<Permissions>,
}

/// The parent of any other channel is a category, whose deletion leaves its channels.
fn parent_if_thread(channel: &serenity::PartialChannel) -> Option<serenity::ChannelId> {
    match channel.kind {
        ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread => channel.parent_id,
        _ => None,
    }
}

macro_rules! common {
    ($interaction:expr, $member:expr) => {
        Common {
            id: $interaction.id,
            application: $interaction.application_id,
            token: &$interaction.token,
            channel: $interaction.channel_id,
            thread_of: $interaction.channel.as_ref().and_then(parent_if_thread),
            guild: $interaction.guild_id,
            user: &$interaction.user,
            member: $member,
            app_permissions: $interaction.app_permissions,
        }
    };
}

impl Common<'_> {
    fn caller(&self, access: Access) -> Caller {
        let permissions = self.member.and_then(|member| member.permissions).unwrap_or_default();
        let may = |permission| permissions.intersects(permission | Permissions::ADMINISTRATOR);
        let nick = self.member.and_then(|member| member.nick.as_deref());
        let names = [nick, self.user.global_name.as_deref(), Some(&self.user.name)];
        let name = names.into_iter().flatten().map(text::tidy).find(|name| !name.is_empty());
        let guild = self.guild.map(|guild| guild.get() as i64);
        let kind = match self.thread_of {
            Some(parent) => PlaceKind::Thread { parent: parent.get() as i64 },
            None if access.is_own_dm => PlaceKind::OwnDm,
            None => PlaceKind::Channel,
        };
        Caller {
            place: Place { channel: self.channel.get() as i64, guild, kind },
            player: Player {
                id: PlayerId(self.user.id.get()),
                name: name.as_deref().unwrap_or("Player").chars().take(MAX_NAME_CHARS).collect(),
                manages: access.is_own_dm || may(Permissions::MANAGE_CHANNELS),
            },
            manages_server: may(Permissions::MANAGE_GUILD),
            interaction: Some(self.id.get() as i64),
        }
    }

    fn access(
        &self,
        context: Option<InteractionContext>,
        installs: &[AuthorizingIntegrationOwner],
    ) -> Access {
        if self.guild.is_none() && context != Some(InteractionContext::PrivateChannel) {
            return Access { is_own_dm: true, ..Access::default() };
        }
        let is_user_install = |install| matches!(install, &AuthorizingIntegrationOwner::UserInstall(_));
        let is_only_users = !installs.is_empty() && installs.iter().all(is_user_install);
        let has_bot = self.guild.is_some() && !is_only_users;
        let held = self.app_permissions.unwrap_or_default();
        let may = |wanted| has_bot && held.contains(wanted | Permissions::VIEW_CHANNEL);
        let send = match self.thread_of {
            Some(_) => Permissions::SEND_MESSAGES_IN_THREADS,
            None => Permissions::SEND_MESSAGES,
        };
        Access {
            is_own_dm: false,
            has_bot,
            can_edit: may(Permissions::EMBED_LINKS),
            can_post: may(Permissions::EMBED_LINKS | send),
            can_read: may(Permissions::READ_MESSAGE_HISTORY),
            can_attach: held.contains(Permissions::ATTACH_FILES),
        }
    }

    fn incoming(&self, access: Access, message: Option<&serenity::Message>) -> Incoming {
        let token = Token {
            interaction: self.id,
            application: self.application,
            secret: self.token.into(),
            arrived: Instant::now(),
            bucket: Bucket::default(),
        };
        let pressed = message.map(|message| Pressed {
            id: message.id.get(),
            is_private: message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL)),
            is_card: false,
        });
        Incoming { caller: self.caller(access), token: Arc::new(token), access, pressed }
    }
}

impl Incoming {
    pub fn of_command(command: &serenity::CommandInteraction) -> Self {
        let common = common!(command, command.member.as_deref());
        common.incoming(common.access(command.context, &command.authorizing_integration_owners.0), None)
    }

    pub fn of_press(press: &serenity::ComponentInteraction) -> Self {
        let common = common!(press, press.member.as_ref());
        let access = common.access(press.context, &press.authorizing_integration_owners.0);
        common.incoming(access, Some(&press.message))
    }

    /// Serenity does not say by which install a form came, so `access` is that of the interaction that opened it.
    pub fn of_form(form: &serenity::ModalInteraction, access: Access) -> Self {
        common!(form, form.member.as_ref()).incoming(access, form.message.as_deref())
    }
}
