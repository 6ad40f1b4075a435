-- Totally Football. A match is a fold of its set-up and its moves. Lock a table before any of its duels.

-- What the matches of one room share. Its cards are copied here, so new deck files change no room in play.
CREATE TABLE duel_tables (
    room text PRIMARY KEY,
    -- Not jsonb, which would reorder each footballer's stats.
    dealt bytea NOT NULL,
    -- Each manager's stars, once they are drafted.
    stars jsonb,
    chaos_pile bytea NOT NULL,
    used_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX duel_tables_age ON duel_tables (used_at);

CREATE TABLE duels (
    code text PRIMARY KEY,
    room text NOT NULL REFERENCES duel_tables ON DELETE CASCADE,
    -- The number and Unix time of the last move. Together they tell whether a fold in memory is current.
    seq integer NOT NULL DEFAULT 0,
    moved_at double precision NOT NULL,
    -- The Unix time at which a clock runs out or a bot moves; null once the match is over.
    due_at double precision
);
CREATE INDEX duels_room ON duels (room);
CREATE INDEX duels_due ON duels (due_at) WHERE due_at IS NOT NULL;

-- Never changed. Number 0 is the match's opening, and the rest are its moves.
CREATE TABLE duel_log (
    code text NOT NULL REFERENCES duels ON DELETE CASCADE,
    seq integer NOT NULL,
    line bytea NOT NULL,
    PRIMARY KEY (code, seq)
);

-- A finished match as it was played, so that later rules never change it.
CREATE TABLE archived_duels (
    code text PRIMARY KEY REFERENCES duels ON DELETE CASCADE,
    ending bytea NOT NULL,
    record bytea NOT NULL
);

-- Stores one move and tells the streams, unless the match has moved on from the number and time given.
CREATE FUNCTION append_duel_line(
    duel text, follows_seq integer, follows_at double precision,
    made_at double precision, next_due_at double precision, new_line bytea, notice text, timer text
) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    UPDATE duels SET seq = seq + 1, moved_at = made_at, due_at = next_due_at
    WHERE code = duel AND seq = follows_seq AND moved_at = follows_at;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    INSERT INTO duel_log VALUES (duel, follows_seq + 1, new_line);
    PERFORM pg_notify(current_schema() || '_changed_duel', notice);
    IF timer IS NOT NULL THEN
        PERFORM pg_notify(current_schema() || '_wake', timer);
    END IF;
    RETURN true;
END $$;

-- Stores many matches' moves, each with its idempotency key, in one commit, and says which it stored.
-- It passes over a match that is locked, so one match never holds up the rest and no two calls deadlock.
CREATE FUNCTION append_duel_lines(moves json) RETURNS boolean[] LANGUAGE plpgsql AS $$
DECLARE
    m record;
    stored boolean[] := '{}';
BEGIN
    FOR m IN SELECT * FROM json_to_recordset(moves) AS (
        code text, follows_seq integer, follows_at double precision, made_at double precision,
        due_at double precision, line text, notice text, timer text, claim json
    ) LOOP
        PERFORM FROM duels WHERE code = m.code AND seq = m.follows_seq AND moved_at = m.follows_at
        FOR NO KEY UPDATE SKIP LOCKED;
        IF (CASE WHEN FOUND THEN claim_key(m.claim) END) THEN
            stored := stored || append_duel_line(
                m.code, m.follows_seq, m.follows_at, m.made_at, m.due_at, decode(m.line, 'base64'), m.notice, m.timer
            );
        ELSE
            stored := stored || false;
        END IF;
    END LOOP;
    RETURN stored;
END $$;
