//! SIGKILL at random moments under load. `KILLS=200` makes the long run.

use std::time::Duration;

use rand::{RngExt, SeedableRng};

use crate::load::{Load, interactions};
use crate::support::{Database, Discord};

on_each_database!(no_acknowledged_action_is_lost_doubled_or_torn);

fn no_acknowledged_action_is_lost_doubled_or_torn(database: Database) {
    let kills = std::env::var("KILLS").map_or(8, |kills| kills.parse().expect("KILLS is a number"));
    let discord = Discord::start();
    let mut bot = discord.bot().database(&database).launch();
    let load = Load::new(&discord, &[discord.home()], 8);
    let (mut random, mut saved_unseen) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);

    for _ in 0..kills {
        let before = load.told();
        load.during(|| {
            load.await_actions(random.random_range(8..48));
            std::thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
            bot.kill();
        });
        bot.restart();
        database.assert_intact();

        // The new process is sent what the old one died with, and the last that it finished.
        let (told, stored) = (load.told(), interactions(&database));
        assert_eq!(told.done.iter().find(|id| !stored.contains(id)), None, "an acknowledged action is lost");
        let cut_off = &told.nothing[before.nothing.len()..];
        saved_unseen += cut_off.iter().filter(|id| stored.contains(id)).count();
        for &id in cut_off.iter().chain(told.done.iter().rev().take(4)) {
            discord.redeliver(id);
        }
        // One of those may move a game on, and a press on the card that it replaces would rightly be refused.
        discord.settle(load.tables[0].channel.id);
    }

    load.assert_playable();
    assert!(bot.terminate().success());
    let told = load.told();
    load.audit(&database, &told);
    assert_eq!(told.refused, [0; 0]);
    let (done, cut_off) = (told.done.len(), told.nothing.len());
    println!(
        "{kills} kills: {done} actions acknowledged, and {cut_off} cut off, of which {saved_unseen} were saved"
    );
}
