//! Which shards a process runs. Discord has them start five seconds apart.

use crate::support::Discord;

const GUILDS_INTENT: u64 = 1;

#[test]
fn with_nothing_set_it_runs_as_many_as_discord_recommends() {
    let discord = Discord::start();
    let second = discord.guild();
    discord.recommend_shards(2);
    let _bot = discord.bot().awaiting_shards(2).launch();

    assert_eq!(discord.connections(), [(0, 2, GUILDS_INTENT), (1, 2, GUILDS_INTENT)]);
    discord.open_table().earn();
    discord.table_in(second).joined().earn();
}

#[test]
fn a_range_of_a_total_is_run_and_no_more() {
    let discord = Discord::start();
    let guilds = [(); 3].map(|()| discord.guild());
    let mut bot = discord.bot().env("SHARDS", "2-3").env("SHARD_TOTAL", "8").env("METRICS", "0").launch();

    discord.until("it is healthy, with every shard connected", || bot.get("/health").0 == 200);
    assert_eq!(discord.connections(), [(2, 8, GUILDS_INTENT), (3, 8, GUILDS_INTENT)]);
    for &guild in &guilds[1..] {
        discord.table_in(guild).joined().earn();
    }
    assert!(bot.terminate().success());
}

#[test]
fn a_total_below_the_recommended_one_is_obeyed_with_a_warning() {
    let discord = Discord::start();
    discord.recommend_shards(4);
    let bot = discord.bot().env("SHARD_TOTAL", "1").launch();

    assert_eq!(discord.connections(), [(0, 1, GUILDS_INTENT)]);
    discord.until("it warns", || bot.log().contains("Discord recommends 4"));
}
