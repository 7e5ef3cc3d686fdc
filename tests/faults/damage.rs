//! A campaign that cannot be read affects no other, and is never overwritten.

use crate::support::{Database, Discord, Permissions};

on_each_database!(
    a_damaged_campaign_is_kept_as_it_is_and_plays_on_once_repaired,
    any_text_can_be_stored,
    a_damaged_save_costs_only_itself,
    a_failed_constraint_is_counted_once_and_fails_nobody_else
);

/// `$1` is the campaign.
const DAMAGE: [&str; 6] = [
    "UPDATE campaigns SET state = SUBSTR(state, 1, 100) WHERE id = $1",
    "UPDATE campaigns SET state = REPLACE(state, '\"party\"', '\"picnic\"') WHERE id = $1",
    "UPDATE campaigns SET version = version + 5 WHERE id = $1",
    "UPDATE sheets SET details = '[]' WHERE campaign = $1",
    "DELETE FROM sheets WHERE campaign = $1",
    "INSERT INTO possessions VALUES ($1, 'No Such Card', 0, 0, NULL, 0, 0, 0, 0)",
];

fn a_damaged_campaign_is_kept_as_it_is_and_plays_on_once_repaired(database: Database) {
    let discord = Discord::start();
    let mut bot = discord.bot().database(&database).launch();
    let tables = DAMAGE.map(|_| discord.open_table().fighting());
    let sound = discord.open_table();
    bot.kill();
    let mut connection = database.connect();
    for (table, damage) in tables.iter().zip(DAMAGE) {
        let id =
            connection.numbers(&format!("SELECT id FROM campaigns WHERE channel = {}", table.channel.id))[0];
        connection.execute(&damage.replace("$1", &id.to_string()));
        // An overdue vote sends the clock to it too.
        connection.execute(&format!("UPDATE campaigns SET deadline = 1 WHERE id = {id}"));
    }
    let before = database.contents();

    bot.restart();
    discord.until("the clock has met each", || bot.log().matches("cannot be read").count() >= DAMAGE.len());
    for table in &tables {
        for command in ["look", "play", "join", "luck", "campaign end", "campaign export", "campaign delete"]
        {
            table.run(command, &[]).assert_private().assert_says("cannot be read");
        }
        table.start_press("Attack").answered().assert_private().assert_says("cannot be read");
    }
    assert_eq!(database.contents(), before);
    sound.earn();

    connection.execute("DELETE FROM possessions");
    tables[5].step();

    let (moderator, channel) =
        (discord.user_with("moderator", Permissions::MANAGE_CHANNELS), &tables[0].channel);
    discord.slash(&moderator, channel, "campaign delete", &[]);
    discord.press(&moderator, channel, "Delete for good");
    tables[0].clone().joined().earn();
}

/// PostgreSQL refuses a NUL, and would refuse everyone else's writes of that batch with it.
fn any_text_can_be_stored(database: Database) {
    let discord = Discord::start();
    let mut bot = discord.bot().database(&database).launch();
    let (table, odd) = (discord.table(), "O'Hara\0 $1; -- 🎲");
    let book = format!(
        "# Static\n\n## Start\nThe radio says: {odd} `pause`\n\n- [Listen](#end)\n\n## End\nSilence. `end`\n"
    );
    discord.upload("binary.md", book.as_str());
    discord.upload("static.md", book.replace('\0', ""));

    table.run("library add", &[("file", "binary.md")]).assert_says("not a text file");
    table.run("library add", &[("file", "static.md")]);
    table.open("play", &[("adventure", "Static")]);
    for (command, option) in [("rename", "name"), ("note", "text"), ("gm bookmark", "name")] {
        table.run(command, &[(option, odd)]).assert_public();
    }
    bot.restart();
    table.open("gm rewind", &[("to", odd)]).assert_says("The radio says");
    table.run("sheet", &[]).assert_says("Hara");
}

#[test]
fn a_card_is_the_same_after_a_restart_and_does_without_a_damaged_step() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let table = discord.open_table().fighting();
    for _ in 0..5 {
        table.step();
    }
    for number in 0..20 {
        table.run("note", &[("text", &format!("note {number}"))]).assert_public();
    }
    let before = table.open("look", &[]).text();
    bot.restart();
    assert_eq!(table.open("look", &[]).text(), before);

    bot.kill();
    bot.database().connect().execute("UPDATE journal SET events = '[{' WHERE step > 2");
    bot.restart();
    assert_ne!(table.open("look", &[]).text(), before);
    table.step();
}

fn a_damaged_save_costs_only_itself(database: Database) {
    let discord = Discord::start();
    let _bot = discord.bot().database(&database).launch();
    let table = discord.open_table();
    table.run("gm bookmark", &[("name", "camp")]).assert_public();
    table.earn();
    table.earn();
    database.connect().execute("UPDATE saves SET game = '{' WHERE slot <> 'undo 0'");
    for (command, options) in [("gm undo", &[][..]), ("gm rewind", &[("to", "camp")])] {
        let refusal = table.run(command, options);
        refusal.assert_private().assert_says("The campaign itself is sound");
        assert!(!refusal.text().contains("delete"));
    }
    table.run("gm undo", &[("steps", "2")]).assert_public();
    assert_eq!(database.earned(&table), 0);
}

fn a_failed_constraint_is_counted_once_and_fails_nobody_else(database: Database) {
    let discord = Discord::start();
    let bot = discord.bot().database(&database).env("METRICS", "0").launch();
    let [spoilt, sound] = [(); 2].map(|()| discord.open_table());
    database.connect().execute(&format!(
        "INSERT INTO journal (campaign, step, at, player, events, position, dice, notable) \
         SELECT id, version + 1, 0, 0, '[]', 0, '[]', 0 FROM campaigns WHERE channel = {}",
        spoilt.channel.id
    ));
    let [refused, earned] = [&spoilt, &sound].map(|table| table.start_earning());
    refused.answered().assert_private().assert_says("would not store");
    earned.answered().assert_public();
    assert_eq!(bot.metric("failed_writes_total"), 1);
}
