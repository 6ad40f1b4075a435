-- What scoring has said of each version of each game.
CREATE TABLE game_descriptions (
    kind text NOT NULL,
    rules_version integer NOT NULL,
    described_at float NOT NULL,
    description jsonb NOT NULL,
    PRIMARY KEY (kind, rules_version)
);

ALTER TABLE drafts
    ADD COLUMN game text NOT NULL DEFAULT 'rtff',
    ADD COLUMN rules_version integer NOT NULL DEFAULT 1;
UPDATE drafts SET game = 'totally-football' WHERE deal IS NOT NULL;
