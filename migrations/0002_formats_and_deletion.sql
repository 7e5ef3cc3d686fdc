-- The version of the JSON in each row: see src/store/format.
ALTER TABLE campaigns ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE sheets    ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE journal   ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE saves     ADD COLUMN format BIGINT NOT NULL DEFAULT 1;

-- Cards were known by name, and now have ids.
UPDATE possessions SET card = LOWER(REPLACE(REPLACE(REPLACE(card, '''', ''), ' ', '_'), '-', '_'));

-- The Discord application whose games these are.
CREATE TABLE application (
    singleton BIGINT NOT NULL PRIMARY KEY CHECK (singleton = 1),
    id        BIGINT NOT NULL
);

-- 1 if the server plays without the bot, as a user install does. `left_at` is then when it last played.
ALTER TABLE departures ADD COLUMN plays_on BIGINT NOT NULL DEFAULT 0;

-- 1 for a game of `cygni play`, which used to have a negative guild.
ALTER TABLE campaigns ADD COLUMN terminal BIGINT NOT NULL DEFAULT 0;
UPDATE campaigns SET terminal = 1, guild = NULL WHERE guild < 0;
CREATE INDEX campaigns_in_the_terminal ON campaigns (channel) WHERE terminal = 1;

-- A thread's channel, with which it is deleted.
ALTER TABLE campaigns ADD COLUMN parent BIGINT;
CREATE INDEX campaigns_by_parent ON campaigns (parent) WHERE parent IS NOT NULL;

-- When the campaign's channel was deleted. The campaign goes after the grace period.
ALTER TABLE campaigns ADD COLUMN orphaned_at BIGINT;
CREATE INDEX campaigns_by_orphaned_at ON campaigns (orphaned_at) WHERE orphaned_at IS NOT NULL;

-- The campaigns in which a player may appear, so that they can be forgotten.
CREATE TABLE players (
    player   BIGINT NOT NULL,
    campaign BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    PRIMARY KEY (player, campaign)
);
CREATE INDEX players_by_campaign ON players (campaign);

-- A hero can be carried into the channel's next campaign without their player acting in it.
INSERT INTO players (player, campaign)
SELECT actors.player, campaigns.id
FROM (SELECT DISTINCT player, channel FROM journal JOIN campaigns ON id = campaign WHERE player <> 0) AS actors
JOIN campaigns ON campaigns.channel = actors.channel;

-- The scene's log is the last so many events of the journal that stay in view. Format 1 has it in the state.
ALTER TABLE campaigns ADD COLUMN log_length BIGINT NOT NULL DEFAULT 0;
