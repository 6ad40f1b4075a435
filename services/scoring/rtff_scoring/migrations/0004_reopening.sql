-- Full time reveals a game's seed, so a reopened one draws from seeds made from this, which is never shown.
ALTER TABLE games ADD COLUMN reserve_seed text NOT NULL DEFAULT gen_random_uuid()::text || gen_random_uuid()::text;
-- Tells the lobby which of a game's results is the latest.
ALTER TABLE games ADD COLUMN reopenings integer NOT NULL DEFAULT 0;
