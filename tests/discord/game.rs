//! A bot, a channel and two players, and a look at what the bot has saved.

use cygni::campaign::Campaign;
use cygni::rules::Dice;
use cygni::rules::combat::Fight;

pub use crate::support::{Answer, Bot, Channel, Discord, Message, Permissions, Reply, Route, User};

pub type Options<'a> = &'a [(&'a str, &'a str)];

/// Against SKILL 1 this hero wins every exchange and never misses, and no Luck test fails for a long while.
pub const CHAMPION: &str = "SKILL 20, STAMINA 40, LUCK 20, WEAPONS 20, SHIELDS 6";

pub const FORK: &str = "# The Fork
Two ways, over and over.

## Crossroads
Which way?

- [Left](#west)
- [Right](#east)
- [Home](#hearth)

## West
Sunset. `pause`

- [Back](#crossroads)

## East
Sunrise. `pause`

- [Back](#crossroads)

## Hearth
Supper. `end victory`
";

pub struct Game {
    pub bot: Bot,
    pub discord: Discord,
    /// Where the helpers act. A test may move on to another.
    pub channel: Channel,
    /// Starts every campaign, and manages the server but not its channels.
    pub ana: User,
    pub ben: User,
}

impl Game {
    pub fn start() -> Self {
        let discord = Discord::start();
        let (ana, ben) = (discord.user_with("ana", Permissions::MANAGE_GUILD), discord.user("ben"));
        Self { bot: discord.launch(), channel: discord.channel("tavern"), discord, ana, ben }
    }

    /// An open table at which Ana has copied in this sheet.
    pub fn table(sheet: &str) -> Self {
        let game = Self::start();
        game.sheet(&game.ana, sheet);
        game
    }

    /// An open table of two champions.
    pub fn champions() -> Self {
        let game = Self::table(CHAMPION);
        game.sheet(&game.ben, CHAMPION);
        game
    }

    /// Ana has shelved this book, and begun it.
    pub fn book(source: &str, mode: &str) -> Self {
        let game = Self::start();
        game.shelve("book.md", source).assert_says("Added");
        let title = source.lines().next().unwrap().trim_start_matches("# ");
        game.does(&game.ana, "play", &[("adventure", title), ("mode", mode)]);
        game
    }

    pub fn move_to_new_channel(&mut self) {
        self.channel = self.discord.channel("elsewhere");
    }

    #[track_caller]
    pub fn shelve(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Reply {
        self.discord.upload(name, bytes);
        self.run(&self.ana, "library add", &[("file", name)])
    }

    #[track_caller]
    pub fn run(&self, user: &User, command: &str, options: Options) -> Reply {
        self.discord.slash(user, &self.channel, command, options)
    }

    /// Runs a command that must be answered in public.
    #[track_caller]
    pub fn does(&self, user: &User, command: &str, options: Options) -> Reply {
        self.run(user, command, options).assert_public().clone()
    }

    /// Runs a command that must be answered in private, and change nothing.
    #[track_caller]
    pub fn asks(&self, user: &User, command: &str, options: Options) -> Reply {
        self.unchanged_by(|| self.run(user, command, options))
    }

    #[track_caller]
    pub fn unchanged_by(&self, attempt: impl FnOnce() -> Reply) -> Reply {
        let before = self.stored();
        let reply = attempt();
        reply.assert_private();
        assert!(self.stored() == before, "something changed with:\n{reply}");
        reply
    }

    /// Joins with these scores, or writes them over the sheet.
    #[track_caller]
    pub fn sheet(&self, user: &User, scores: &str) {
        self.does(user, "join", &[("sheet", scores)]);
    }

    #[track_caller]
    pub fn grant(&self, user: &User, card: &str) -> Reply {
        self.does(&self.ana, "gm grant", &[("card", card), ("player", &user.name)])
    }

    #[track_caller]
    pub fn fight(&self, kind: &str, foes: &str) -> Reply {
        self.does(&self.ana, "fight", &[("kind", kind), ("foes", foes)])
    }

    #[track_caller]
    pub fn card(&self) -> Message {
        self.discord.card(&self.channel)
    }

    #[track_caller]
    pub fn assert_card_says(&self, text: &str) {
        assert!(self.card().text().contains(text), "expected {text:?} in:\n{}", self.card());
    }

    /// Presses a button of the live card, whatever comes of it.
    #[track_caller]
    pub fn try_press(&self, user: &User, label: &str) -> Reply {
        self.discord.click(user, &self.card(), label)
    }

    #[track_caller]
    pub fn press(&self, user: &User, label: &str) -> Reply {
        self.try_press(user, label).assert_public().clone()
    }

    /// Presses Auto, and skips to its result.
    #[track_caller]
    pub fn auto(&self, user: &User) {
        self.press(user, "Auto");
        let card = self.card();
        if card.offers("Skip") {
            self.discord.click(user, &card, "Skip");
        }
    }

    #[track_caller]
    pub fn suggestions(&self, user: &User, command: &str, options: Options) -> Vec<String> {
        let choices = self.discord.autocomplete(user, &self.channel, command, options);
        choices.iter().map(|choice| choice.value.as_str().unwrap().into()).collect()
    }

    pub fn message_count(&self) -> usize {
        self.discord.messages(&self.channel).len()
    }

    /// Every row that play or the library could change.
    pub fn stored(&self) -> Vec<String> {
        let mut connection = self.bot.database().connect();
        let tables = ["campaigns", "sheets", "possessions", "library"];
        tables
            .iter()
            .flat_map(|table| connection.dump(&format!("SELECT * FROM {table} ORDER BY 1, 2")))
            .collect()
    }

    fn this_campaign(&self, column: &str) -> String {
        format!("SELECT {column} FROM campaigns WHERE channel = {} AND live = 1", self.channel.id)
    }

    /// The channel's campaign as it is saved, without its sheets and cards.
    #[track_caller]
    pub fn saved(&self) -> Campaign {
        serde_json::from_str(&self.bot.database().connect().texts(&self.this_campaign("state"))[0]).unwrap()
    }

    #[track_caller]
    pub fn saved_fight(&self) -> Fight {
        self.saved().game.scene.activity().fight().expect("a fight is on").clone()
    }

    /// One column of each saved sheet, in the order of joining.
    pub fn each(&self, column: &str) -> Vec<i64> {
        let sql = format!(
            "SELECT {column} FROM sheets WHERE campaign = ({}) ORDER BY hero",
            self.this_campaign("id")
        );
        self.bot.database().connect().numbers(&sql)
    }

    /// The saved cards of the hero who joined in this place, from 0.
    pub fn cards_of(&self, hero: usize) -> Vec<String> {
        let campaign = self.this_campaign("id");
        let ids = self.bot.database().connect().texts(&format!(
            "SELECT card FROM possessions WHERE campaign = ({campaign}) AND hero = {hero} AND offered = 0 ORDER BY card"
        ));
        ids.iter().map(|id| cygni::rules::catalogue::CardId::with_id(id).unwrap().name.to_string()).collect()
    }

    /// The next dice, which the saved seed gives away.
    pub fn coming_dice(&self, count: u8) -> Vec<u8> {
        let stream = self.saved().dice;
        Dice::seeded(&stream.seed, stream.position).roll(count).to_vec()
    }

    /// Uses up dice until the next ones pass a test. Ana must have joined.
    pub fn await_dice(&self, count: u8, test: impl Fn(&[u8]) -> bool) {
        while !test(&self.coming_dice(count)) {
            self.does(&self.ana, "test navigation", &[]);
        }
    }
}

/// The name of a card's passage or scene.
#[track_caller]
pub fn title(message: &Message) -> &str {
    &message.embeds[0].title
}

/// Markdown as it is shown.
pub fn shown(markdown: &str) -> String {
    cygni::text::plain(markdown)
}
