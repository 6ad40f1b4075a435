-- Only inputs are stored: each match's log once, and each game's commands once. The rest is a fold of the two.

CREATE TABLE matches (
    id text PRIMARY KEY,
    -- Null until the first MatchUpdated, which a batch of events can overtake.
    sheet jsonb,
    version integer NOT NULL DEFAULT -1,
    -- Counts the changes to the sheet and to the next three columns.
    edition integer NOT NULL DEFAULT 0,
    postponed boolean NOT NULL DEFAULT false,
    speed double precision NOT NULL DEFAULT 1,
    delay_seconds double precision NOT NULL DEFAULT 0,
    batch integer NOT NULL DEFAULT 0,
    position integer NOT NULL DEFAULT 0,
    at double precision NOT NULL DEFAULT 0,
    -- Unix times: when the last event happened, and up to when the feed is complete.
    occurred double precision NOT NULL DEFAULT 0,
    complete_until double precision NOT NULL DEFAULT 0,
    over boolean NOT NULL DEFAULT false,
    updated_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE match_events (
    match_id text NOT NULL REFERENCES matches ON DELETE CASCADE,
    position integer NOT NULL,
    event text NOT NULL,
    PRIMARY KEY (match_id, position)
);

-- Batches that have overtaken an earlier one.
CREATE TABLE held_batches (
    match_id text NOT NULL REFERENCES matches ON DELETE CASCADE,
    number integer NOT NULL,
    batch bytea NOT NULL,
    PRIMARY KEY (match_id, number)
);

CREATE TABLE games (
    code text PRIMARY KEY,
    room text NOT NULL,
    match_id text NOT NULL REFERENCES matches,
    managers jsonb NOT NULL,
    members text[] NOT NULL,
    seed text NOT NULL,
    -- The number of its last entry.
    revision integer NOT NULL DEFAULT 0,
    -- The match time at which its bots next think; null if it has none.
    bots_due_at double precision,
    archived_at timestamptz
) WITH (fillfactor = 80);
CREATE INDEX games_match ON games (match_id);
CREATE INDEX games_unarchived ON games (match_id, code) WHERE archived_at IS NULL;
CREATE INDEX games_bots_due ON games (match_id, bots_due_at) WHERE bots_due_at IS NOT NULL;
CREATE INDEX games_archived ON games (archived_at) WHERE archived_at IS NOT NULL;

-- Never changed. A command on a delayed feed has two entries: one when it is made, one when it is placed.
CREATE TABLE game_entries (
    code text NOT NULL REFERENCES games ON DELETE CASCADE,
    number integer NOT NULL,
    entry text NOT NULL,
    PRIMARY KEY (code, number)
);

-- Until the commit, no other command enters the game and no event enters its match. Without the match's
-- lock, a command could be stored after a position that readers have already passed.
CREATE FUNCTION lock_game(game text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(1, hashtext(match_id)) FROM games WHERE code = game FOR NO KEY UPDATE;
END $$;

-- Needs the game's lock, or its match's.
CREATE FUNCTION append_entry(game text, entry text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    added integer;
BEGIN
    UPDATE games SET revision = revision + 1 WHERE code = game RETURNING revision INTO added;
    INSERT INTO game_entries VALUES (game, added, entry);
    -- A notice holds 8,000 bytes. The workers read a longer entry for themselves.
    PERFORM pg_notify(
        'scoring_moved', concat('game ', game, ' ', added, ' ', CASE WHEN octet_length(entry) < 7000 THEN entry END)
    );
END $$;

-- Stores many games' commands, each with its idempotency key, in one commit, and says which it stored. It takes
-- the locks of lock_game, but passes over a command that would have to wait, or whose game or match has moved on.
CREATE FUNCTION append_entries_if_unchanged(commands json) RETURNS boolean[] LANGUAGE plpgsql AS $$
DECLARE
    c record;
    free boolean;
    stored boolean[] := '{}';
BEGIN
    FOR c IN SELECT * FROM json_to_recordset(commands) AS (
        code text, match_id text, revision integer, edition integer, after integer, entry text, claim json
    ) LOOP
        SELECT pg_try_advisory_xact_lock_shared(1, hashtext(match_id)) INTO free FROM games
        WHERE code = c.code AND revision = c.revision FOR NO KEY UPDATE SKIP LOCKED;
        -- A statement of its own, so that it sees all that was committed before the lock.
        PERFORM FROM matches WHERE free AND id = c.match_id AND edition = c.edition AND position = c.after;
        IF (CASE WHEN FOUND THEN claim_key(c.claim) END) THEN
            PERFORM append_entry(c.code, c.entry);
            stored := stored || true;
        ELSE
            stored := stored || false;
        END IF;
    END LOOP;
    RETURN stored;
END $$;

-- The commands that the feed has yet to pass.
CREATE TABLE pending_commands (
    code text NOT NULL,
    number integer NOT NULL,
    match_id text NOT NULL,
    made_at double precision NOT NULL,
    PRIMARY KEY (code, number),
    FOREIGN KEY (code, number) REFERENCES game_entries ON DELETE CASCADE
);
CREATE INDEX pending_commands_due ON pending_commands (match_id, made_at);

-- A finished game as it was scored, so that later rules never change it. Each bytea is JSON under zlib.
CREATE TABLE archived_games (
    code text PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    rules_version integer NOT NULL,
    results jsonb NOT NULL,
    view bytea NOT NULL,
    news bytea NOT NULL,
    recap bytea NOT NULL,
    record bytea NOT NULL
);
