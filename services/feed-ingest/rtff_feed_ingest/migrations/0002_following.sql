-- Times here are Unix times.

-- When each live provider may next be asked anything. Whoever moves `not_before` on has the turn.
CREATE TABLE provider_turns (
    provider text PRIMARY KEY,
    not_before double precision NOT NULL,
    failures integer NOT NULL DEFAULT 0,
    -- The leagues whose fixtures were last listed, and when to list them again.
    leagues text[] NOT NULL DEFAULT '{}',
    list_at double precision NOT NULL DEFAULT 0
);

CREATE TABLE followed_matches (
    match_id text PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    fixture text NOT NULL,
    season text NOT NULL,
    teams text[] NOT NULL,
    due double precision NOT NULL,
    -- What has been sent. It changes only with the match locked, in the transaction that sends.
    memory bytea NOT NULL
);

CREATE TABLE season_ratings (
    provider text NOT NULL,
    season text NOT NULL,
    team text NOT NULL,
    averages jsonb NOT NULL DEFAULT '{}',
    fresh_until double precision NOT NULL,
    PRIMARY KEY (provider, season, team)
);
