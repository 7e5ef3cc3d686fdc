-- The version of the JSON in each row: see src/store/format.
ALTER TABLE campaigns ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE sheets    ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE journal   ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE saves     ADD COLUMN format BIGINT NOT NULL DEFAULT 1;

-- Cards were known by name, and now have ids.
UPDATE possessions SET card = LOWER(REPLACE(REPLACE(REPLACE(card, '''', ''), ' ', '_'), '-', '_'));
