//! SIGTERM finishes what is in flight.

use crate::load::{Load, interactions};
use crate::outages::lock;
use crate::support::{Database, Discord};

on_each_database!(under_load_everything_that_was_saved_is_shown);

fn under_load_everything_that_was_saved_is_shown(database: Database) {
    let discord = Discord::start();
    let mut bot = discord.bot().database(&database).launch();
    let load = Load::new(&discord, &[discord.home()], 8);

    let status = load.during(|| {
        load.await_actions(50);
        bot.terminate()
    });
    assert!(status.success());
    assert!(!database.is_sqlite() || !database.path().with_extension("db-wal").exists(), "the file is whole");
    let (told, stored) = (load.told(), interactions(&database));
    load.audit(&database, &told);
    assert_eq!(told.refused, [0; 0]);
    assert_eq!(told.nothing.iter().find(|id| stored.contains(id)), None);
}

#[test]
fn an_action_that_waits_for_the_database_is_still_answered() {
    let discord = Discord::start();
    // Shards that have yet to start must not delay the stop.
    discord.recommend_shards(16);
    let mut bot = discord.launch();
    let table = discord.open_table();

    let locked = lock(bot.database());
    let earning = table.start_earning();
    discord.until("it is acknowledged", || earning.so_far().is_some());
    bot.signal("INT");
    discord.until("the first shard leaves", || discord.connections().iter().all(|&(shard, ..)| shard != 0));
    assert!(bot.is_running());
    drop(locked);
    earning.answered().assert_public();
    assert!(bot.wait().success());
    assert_eq!(bot.database().earned(&table), 1);
}

#[test]
fn an_auto_fight_skips_to_its_end() {
    let discord = Discord::start();
    let mut bot = discord.launch();
    let table = discord.open_table().fighting();

    let frame = table.start_press("Auto").answered().message().clone();
    assert!(frame.offers("Skip"), "the fight is still being shown:\n{frame}");
    assert!(bot.terminate().success());
    assert!(!discord.latest(&frame).offers("Skip"));
}
