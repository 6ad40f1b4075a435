-- What each real match's starters did. Retention leaves it alone.
CREATE TABLE performances (
    -- A replay goes by the id of the match that it replays.
    match_id text PRIMARY KEY,
    played_at timestamptz NOT NULL,
    -- Its two teams and its starters, to find the matches that bear on another.
    involved text[] NOT NULL,
    performance text NOT NULL
);
CREATE INDEX performances_involved ON performances USING gin (involved);

-- Only real matches add to form, or are forecast from it. `learnt` is the position that form last saw.
ALTER TABLE matches
    ADD COLUMN is_real boolean NOT NULL DEFAULT false,
    ADD COLUMN learnt integer NOT NULL DEFAULT 0;
-- A replay made by release 0.1.0 does not say what it replays.
UPDATE matches SET is_real = true
WHERE id !~ '^(replay|own)-' AND sheet IS NOT NULL AND sheet ->> 'competition' IS DISTINCT FROM 'Simulated League';
CREATE INDEX matches_real_and_over ON matches (id) WHERE over AND is_real;

-- What form says of a match, worked out once for all its games.
CREATE TABLE outlooks (
    match_id text PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    outlook text NOT NULL
);

-- The games whose drafts have yet to be sent their expected points.
CREATE TABLE drafts_to_forecast (code text PRIMARY KEY REFERENCES games ON DELETE CASCADE);
