//! One user who floods the bot is slowed, and nobody else is.

use crate::support::{Answer, Discord, Reply, Table};

#[test]
fn a_flood_is_cut_short_while_others_play_in_the_same_channel_and_elsewhere() {
    let discord = Discord::start();
    let bot = discord.bot().env("USER_RATE", "2").launch();
    let (flooder, elsewhere) = (discord.open_table(), discord.open_table());
    let neighbour = Table { user: discord.user("neighbour"), ..flooder.clone() };
    neighbour.run("join", &[]).assert_public();

    let flood = Vec::from_iter((0..100).map(|_| flooder.start_earning()));
    for table in [&neighbour, &elsewhere] {
        for _ in 0..3 {
            assert_eq!(table.earn().answer, Answer::Message);
        }
    }
    let (refused, applied): (Vec<Reply>, _) =
        flood.into_iter().map(|pending| pending.answered()).partition(Reply::is_ephemeral);
    assert!((5..=15).contains(&applied.len()), "{} of the flood went through", applied.len());
    for reply in &refused {
        reply.assert_says("too fast");
    }
    assert_eq!(bot.database().actions(&flooder, "adjust"), applied.len() as i64 + 3);

    // At an ordinary pace they are only made to wait.
    flooder.earn();
}
