-- One schema for SQLite and PostgreSQL: BIGINT and TEXT only. Times are Unix seconds unless a name says otherwise.

-- Each text once, by its SHA-256.
CREATE TABLE books (
    hash   TEXT NOT NULL PRIMARY KEY,
    source TEXT NOT NULL
);

CREATE TABLE library (
    guild    BIGINT NOT NULL,
    -- The title without case, accents or punctuation.
    slug     TEXT   NOT NULL,
    title    TEXT   NOT NULL,
    blurb    TEXT   NOT NULL,
    passages BIGINT NOT NULL,
    minutes  BIGINT NOT NULL,
    book     TEXT   NOT NULL REFERENCES books (hash),
    PRIMARY KEY (guild, slug)
);
CREATE INDEX library_by_book ON library (book);

CREATE TABLE campaigns (
    id         BIGINT NOT NULL PRIMARY KEY,
    channel    BIGINT NOT NULL,
    -- NULL in a DM, and negative in the terminal.
    guild      BIGINT,
    -- 1 for the channel's campaign, and NULL for those that it replaced.
    live       BIGINT CHECK (live = 1),
    book       TEXT   REFERENCES books (hash),
    version    BIGINT NOT NULL,
    updated_ms BIGINT NOT NULL,
    -- When the open vote closes.
    deadline   BIGINT,
    -- JSON: everything but the sheets and possessions.
    state      TEXT   NOT NULL,
    UNIQUE (channel, live)
);
CREATE INDEX campaigns_by_guild ON campaigns (guild);
CREATE INDEX campaigns_by_book ON campaigns (book);
CREATE INDEX campaigns_by_deadline ON campaigns (deadline) WHERE deadline IS NOT NULL;

CREATE TABLE sheets (
    campaign        BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    hero            BIGINT NOT NULL,
    name            TEXT   NOT NULL,
    skill           BIGINT NOT NULL,
    initial_skill   BIGINT NOT NULL,
    stamina         BIGINT NOT NULL,
    initial_stamina BIGINT NOT NULL,
    luck            BIGINT NOT NULL,
    initial_luck    BIGINT NOT NULL,
    weapons         BIGINT NOT NULL,
    initial_weapons BIGINT NOT NULL,
    shields         BIGINT NOT NULL,
    initial_shields BIGINT NOT NULL,
    pills           BIGINT NOT NULL CHECK (pills >= 0),
    kopecks         BIGINT NOT NULL CHECK (kopecks >= 0),
    missiles        BIGINT NOT NULL CHECK (missiles >= 0),
    -- JSON: ratings, notes, the ledger and the like.
    details         TEXT   NOT NULL,
    PRIMARY KEY (campaign, hero)
);

-- The cards in play. The key allows a card one row, and the check allows a row one holder.
CREATE TABLE possessions (
    campaign    BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    card        TEXT   NOT NULL,
    -- The order in which the cards came into play.
    turn        BIGINT NOT NULL,
    hero        BIGINT,
    unit        TEXT,
    -- The hero has found it, but has no room for it yet.
    offered     BIGINT NOT NULL,
    wear        BIGINT NOT NULL,
    inoperative BIGINT NOT NULL,
    front       BIGINT NOT NULL,
    PRIMARY KEY (campaign, card),
    FOREIGN KEY (campaign, hero) REFERENCES sheets (campaign, hero) ON DELETE CASCADE,
    CHECK ((hero IS NULL) <> (unit IS NULL))
);

CREATE TABLE journal (
    campaign    BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    -- The version that this action made.
    step        BIGINT NOT NULL,
    -- Unique, so that an interaction delivered twice is applied once.
    interaction BIGINT UNIQUE,
    at          BIGINT NOT NULL,
    player      BIGINT NOT NULL,
    -- JSON. The first step has no action.
    action      TEXT,
    events      TEXT   NOT NULL,
    -- The first die's place in the seed's stream, and JSON of each die as [sides, face].
    position    BIGINT NOT NULL,
    dice        TEXT   NOT NULL,
    -- 1 if a recap would mention it.
    notable     BIGINT NOT NULL,
    PRIMARY KEY (campaign, step)
);

-- Games to go back to: the undo ring, the last choice, and bookmarks.
CREATE TABLE saves (
    campaign BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    slot     TEXT   NOT NULL,
    game     TEXT   NOT NULL,
    PRIMARY KEY (campaign, slot)
);

-- Servers that have removed the bot, whose data is deleted after the grace period.
CREATE TABLE departures (
    guild   BIGINT NOT NULL PRIMARY KEY,
    left_at BIGINT NOT NULL
);
