//! What users do: commands, buttons, menus and modals.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};

use super::commands::Typed;
use super::message::labelled;
use super::world::{Exchange, Kind, Progress};
use super::{Channel, Choice, Component, Discord, Message, Pending, Reply, User, payloads};

type Options<'a> = &'a [(&'a str, &'a str)];

impl Discord {
    /// Runs a command such as `"gm undo"`. Every option is given as text and converted to its registered type:
    /// a choice or a user by name, and an attachment by the name given to [`Self::upload`].
    #[track_caller]
    pub fn slash(&self, user: &User, channel: &Channel, command: &str, options: Options) -> Reply {
        self.start_slash(user, channel, command, options).wait()
    }

    #[track_caller]
    pub fn start_slash(
        &self,
        user: &User,
        channel: &Channel,
        command: &str,
        options: Options,
    ) -> Pending<'_> {
        self.start_typed(user, channel, &Typed { command, options, completing: false })
    }

    /// The suggestions for the last option, as far as it has been typed.
    #[track_caller]
    pub fn autocomplete(
        &self,
        user: &User,
        channel: &Channel,
        command: &str,
        options: Options,
    ) -> Vec<Choice> {
        self.start_autocomplete(user, channel, command, options).answered().choices
    }

    #[track_caller]
    pub fn start_autocomplete(
        &self,
        user: &User,
        channel: &Channel,
        command: &str,
        options: Options,
    ) -> Pending<'_> {
        self.start_typed(user, channel, &Typed { command, options, completing: true })
    }

    /// Presses a button on the newest message in the channel that shows the user a working one with this label.
    #[track_caller]
    pub fn press(&self, user: &User, channel: &Channel, label: &str) -> Reply {
        self.start_press(user, channel, label).wait()
    }

    #[track_caller]
    pub fn start_press(&self, user: &User, channel: &Channel, label: &str) -> Pending<'_> {
        let Some(message) = self.newest(channel, |message| sees(user, message) && message.offers(label))
        else {
            panic!("{} has no button {label:?} to press in:\n{}", user.name, self.transcript(channel));
        };
        self.start_click(user, &message, label)
    }

    /// Presses a button (see [`Message::button`]) on this very copy of a message. If the message has since
    /// been edited, that is a stale click, as from an app that has not caught up.
    #[track_caller]
    pub fn click(&self, user: &User, message: &Message, label: &str) -> Reply {
        self.start_click(user, message, label).wait()
    }

    #[track_caller]
    pub fn start_click(&self, user: &User, message: &Message, label: &str) -> Pending<'_> {
        let Some(button) = message.button(label).filter(|button| !button.disabled) else {
            panic!("there is no button {label:?} to press on:\n{message}");
        };
        self.start_component(user, message, json!({ "component_type": 2, "custom_id": button.custom_id }))
    }

    /// Picks options, by their labels or a part of them, from the first menu that has them all.
    #[track_caller]
    pub fn select(&self, user: &User, message: &Message, labels: &[&str]) -> Reply {
        self.start_select(user, message, labels).wait()
    }

    #[track_caller]
    pub fn start_select(&self, user: &User, message: &Message, labels: &[&str]) -> Pending<'_> {
        let pick = |menu: &Component| {
            let value =
                |label: &&str| Some(&labelled(menu.options.iter(), label, |option| &option.label)?.value);
            let values = labels.iter().map(value).collect::<Option<Vec<_>>>()?;
            Some(json!({ "component_type": 3, "custom_id": menu.custom_id, "values": values }))
        };
        let Some(data) = message.menus().filter(|menu| !menu.disabled).find_map(pick) else {
            panic!("no menu offers {labels:?} on:\n{message}");
        };
        self.start_component(user, message, data)
    }

    /// Fills in the modal that a reply opened, by the labels of its inputs, and submits it.
    #[track_caller]
    pub fn submit(&self, user: &User, opened: &Reply, values: Options) -> Reply {
        let Some(modal) = &opened.modal else { panic!("no modal was opened, but:\n{opened}") };
        let mut inputs: Vec<_> = modal.rows.iter().flat_map(|row| row.components.clone()).collect();
        for (label, text) in values {
            let Some((index, _)) = labelled(inputs.iter().enumerate(), label, |(_, input)| &input.label)
            else {
                panic!("there is no input {label:?} in {modal:?}");
            };
            inputs[index].value = Some((*text).into());
        }
        let row = |input: Component| {
            let input =
                json!({ "type": 4, "custom_id": input.custom_id, "value": input.value.unwrap_or_default() });
            json!({ "type": 1, "components": [input] })
        };
        let data = json!({ "custom_id": modal.custom_id, "components": Vec::from_iter(inputs.into_iter().map(row)) });
        let (channel, source) = {
            let mut world = self.world();
            let &mut Exchange { channel, source, .. } = world.exchange(opened.id);
            (channel, source.and_then(|id| world.message(channel, id).cloned()))
        };
        self.send(Kind::Modal, user, channel, source.as_ref(), data).wait()
    }

    #[track_caller]
    fn start_typed(&self, user: &User, channel: &Channel, typed: &Typed) -> Pending<'_> {
        let data = typed.data(&self.world(), user, channel);
        let kind = if typed.completing { Kind::Autocomplete } else { Kind::Command };
        match data {
            Ok(data) => self.send(kind, user, channel.id, None, data),
            Err(why) => panic!("{} cannot send /{}: {why}", user.name, typed.command),
        }
    }

    #[track_caller]
    fn start_component(&self, user: &User, message: &Message, data: Value) -> Pending<'_> {
        assert!(sees(user, message), "{} cannot see:\n{message}", user.name);
        self.send(Kind::Component, user, message.channel, Some(message), data)
    }

    fn send(
        &self,
        kind: Kind,
        user: &User,
        channel: u64,
        source: Option<&Message>,
        data: Value,
    ) -> Pending<'_> {
        let mut world = self.world();
        let id = world.next_id();
        let mut payload = payloads::interaction(&world, id, kind, user, channel, data);
        if let Some(message) = source {
            payload["message"] = payloads::message(message, &world.address);
        }
        if let Some(rewrite) = world.tamper {
            rewrite(&mut payload);
        }
        let source_edits =
            source.and_then(|message| world.message(channel, message.id)).map_or(0, |message| message.edits);
        drop(world);
        let exchange = Exchange {
            kind,
            user: user.id,
            channel,
            source: source.map(|message| message.id),
            source_edits,
            payload: serde_json::to_string(&payload).unwrap().into(),
            sent: Instant::now(),
            deliveries: 0,
            progress: Progress::default(),
            changed: Arc::default(),
        };
        self.world().exchanges.insert(id, exchange);
        self.deliver(id)
    }

    /// Sends an interaction over the gateway. Call it with the id of an earlier one to deliver that again.
    pub fn deliver(&self, id: u64) -> Pending<'_> {
        let mut world = self.world();
        let exchange = world.exchange(id);
        let (channel, payload) = (exchange.channel, exchange.payload.clone());
        let guild = world.room(channel).channel.guild;
        let deliveries = world.gateway.dispatch(guild, "INTERACTION_CREATE", &payload);
        world.exchange(id).deliveries += deliveries;
        Pending { discord: self, id, channel }
    }
}

fn sees(user: &User, message: &Message) -> bool {
    message.only_for.is_none_or(|id| id == user.id)
}
