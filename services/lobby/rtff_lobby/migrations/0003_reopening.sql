-- How many times scoring has said that the game's match was reopened. A result from before that is stale.
ALTER TABLE games ADD COLUMN reopenings integer NOT NULL DEFAULT 0;
