//! The fake's own rules, shown on a small bot that breaks them on request.

use std::time::Duration;

use serenity::all::*;
use tokio::runtime::Runtime;

use crate::support::{Answer, Discord, TOKEN};

struct Unruly;

#[serenity::async_trait]
impl EventHandler for Unruly {
    async fn guild_create(&self, context: Context, _: Guild, _: Option<bool>) {
        let option =
            CreateCommandOption::new(CommandOptionType::String, "text", "What to say").required(true);
        let command = CreateCommand::new("say").description("Says something").add_option(option);
        Command::set_global_commands(context, vec![command]).await.unwrap();
    }

    async fn interaction_create(&self, context: Context, interaction: Interaction) {
        let say = |text: &str| CreateInteractionResponseMessage::new().content(text);
        let answer = match &interaction {
            Interaction::Command(command) => {
                let text = command.data.options[0].value.as_str().unwrap();
                match text {
                    "late" => tokio::time::sleep(Duration::from_millis(3100)).await,
                    "twice" => command.defer(&context).await.unwrap(),
                    _ => {}
                }
                let message = (say(text).button(CreateButton::new("edit").label(text)))
                    .allowed_mentions(CreateAllowedMentions::new().everyone(true))
                    .add_file(CreateAttachment::bytes("a\r\n\r\nb", "note.txt"));
                CreateInteractionResponse::Message(message)
            }
            Interaction::Modal(modal) => {
                let ActionRowComponent::InputText(input) = &modal.data.components[0].components[0] else {
                    return;
                };
                CreateInteractionResponse::UpdateMessage(say(input.value.as_deref().unwrap()))
            }
            _ => {
                let row =
                    CreateActionRow::InputText(CreateInputText::new(InputTextStyle::Short, "Text", "text"));
                CreateInteractionResponse::Modal(CreateModal::new("edit", "Edit").components(vec![row]))
            }
        };
        let _ = answer.execute(&context, (interaction.id(), interaction.token())).await;
    }
}

fn connect(discord: &Discord) -> Runtime {
    let runtime = Runtime::new().unwrap();
    let http = HttpBuilder::new(TOKEN).proxy(discord.url()).ratelimiter_disabled(true).build();
    runtime.spawn(async {
        let mut client =
            ClientBuilder::new_with_http(http, GatewayIntents::GUILDS).event_handler(Unruly).await?;
        assert!(client.ws_url.lock().await.starts_with("ws://127.0.0.1:"));
        client.start().await
    });
    discord.until("the command is registered", || !discord.commands().is_empty());
    runtime
}

#[test]
fn files_buttons_and_modals_make_the_round_trip() {
    let discord = Discord::start();
    let _bot = connect(&discord);
    let (ana, tavern) = (discord.user("ana"), discord.channel("tavern"));

    let said = discord.start_slash(&ana, &tavern, "say", &[("text", "Hello")]).answered();
    assert_eq!(said.message().files[0].text(), "a\r\n\r\nb");
    let opened = discord.start_press(&ana, &tavern, "Hello").answered();
    assert_eq!(discord.submit(&ana, &opened, &[("Text", "Goodbye")]).answer, Answer::Update);
    assert_eq!(discord.latest(said.message()).content, "Goodbye");
}

#[test]
fn each_broken_rule_is_a_violation() {
    let discord = Discord::start();
    let _bot = connect(&discord);
    let (ana, tavern) = (discord.user("ana"), discord.channel("tavern"));

    let too_long = "x".repeat(81);
    for (text, rule) in [
        ("late", "answered after"),
        ("twice", "already been acknowledged"),
        ("@everyone", "pings everyone"),
        (&too_long, "button label: 81"),
    ] {
        discord.start_slash(&ana, &tavern, "say", &[("text", text)]);
        discord.until(rule, || discord.take_violations().concat().contains(rule));
    }
}
