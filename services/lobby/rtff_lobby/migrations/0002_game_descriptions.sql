-- What scoring has said of each version of each game.
CREATE TABLE game_descriptions (
    kind text NOT NULL,
    rules_version integer NOT NULL,
    described_at float NOT NULL,
    description jsonb NOT NULL,
    PRIMARY KEY (kind, rules_version)
);

-- Which games there are, and their formats, is for the descriptions to say.
ALTER TABLE rooms DROP CONSTRAINT rooms_kind_check, DROP CONSTRAINT rooms_check;

ALTER TABLE rooms
    ADD COLUMN house_rules jsonb NOT NULL DEFAULT '{}',
    -- Null until the start, and until then the room follows its game's newest version.
    ADD COLUMN rules_version integer;
UPDATE rooms SET rules_version = 1 WHERE status IN ('playing', 'finished');

COMMENT ON COLUMN rooms.duel_options IS 'The options of the room''s game, whichever that is.';
