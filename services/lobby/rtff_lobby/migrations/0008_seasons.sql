-- Standings and honours are not stored. They follow from the rounds that finished while a season ran,
-- which is from the end of the season before.
CREATE TABLE seasons (
    club bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    number integer NOT NULL,
    title text NOT NULL,
    ranked_by text NOT NULL CHECK (ranked_by IN ('points', 'wins')),
    -- Null counts every round.
    best_rounds integer CHECK (best_rounds > 0),
    started_at timestamptz NOT NULL,
    ended_at timestamptz,
    PRIMARY KEY (club, number)
);
CREATE UNIQUE INDEX one_season_runs ON seasons (club) WHERE ended_at IS NULL;
