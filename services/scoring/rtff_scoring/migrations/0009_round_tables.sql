-- The games that are tables of a club's round.
CREATE TABLE round_tables (
    code text PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    round text NOT NULL,
    -- The position in the match's log from which the round's tables all score. Null if each does from its lock.
    scores_after integer,
    -- The game's revision plus its match's position when the lobby was last told its totals, and when that was.
    reported integer NOT NULL DEFAULT 0,
    reported_at timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 50);
CREATE INDEX round_tables_of_round ON round_tables (round);
