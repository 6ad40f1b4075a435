-- Whoever changes one of these rows, or a match's scorers, squads or taps, first locks the row in `matches`.
CREATE TABLE own_matches (
    match_id text PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    maker text NOT NULL,
    seq integer NOT NULL DEFAULT 0,
    -- How much of the log the streams have been told of.
    position integer NOT NULL DEFAULT 0,
    -- The stopwatch read `clock_at` at `running_since`, which is null while it stands. Unix times, like the rest.
    clock_at double precision NOT NULL DEFAULT 0,
    running_since double precision,
    last_tap_at double precision NOT NULL DEFAULT 0,
    chosen_referee text,
    sole_scorer text
);

CREATE TABLE own_match_rooms (
    room text PRIMARY KEY,
    version bigint NOT NULL,
    match_ids text[] NOT NULL,
    host text,
    people jsonb NOT NULL,
    changed_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX own_match_rooms_by_match ON own_match_rooms USING gin (match_ids);

-- A room's people are scorers without a row here. A spectator's row has their `name` and `room`.
CREATE TABLE own_match_scorers (
    match_id text NOT NULL REFERENCES own_matches ON DELETE CASCADE,
    guest text NOT NULL,
    name text,
    room text,
    admitted boolean NOT NULL DEFAULT false,
    on_duty boolean NOT NULL DEFAULT true,
    seen_at double precision,
    away boolean NOT NULL DEFAULT true,
    PRIMARY KEY (match_id, guest)
);

CREATE TABLE own_match_squads (
    match_id text NOT NULL REFERENCES own_matches ON DELETE CASCADE,
    code text NOT NULL,
    seq integer NOT NULL,
    squads jsonb NOT NULL,
    PRIMARY KEY (match_id, code)
);

CREATE TABLE own_match_taps (
    match_id text NOT NULL REFERENCES own_matches ON DELETE CASCADE,
    id text NOT NULL,
    seq integer NOT NULL,
    guest text NOT NULL,
    name text NOT NULL,
    -- Equal for two taps that may be of one incident.
    subject text NOT NULL,
    -- The match time at which it was made. Its events' `at` is later if the log had already moved on.
    meant_at double precision NOT NULL,
    made_at double precision NOT NULL,
    late boolean NOT NULL,
    period integer NOT NULL,
    minute text NOT NULL,
    events jsonb NOT NULL,
    same_as text,
    undone_by text,
    event_ids text[] NOT NULL,
    PRIMARY KEY (match_id, id)
);
CREATE INDEX own_match_taps_in_order ON own_match_taps (match_id, seq);
CREATE INDEX own_match_taps_by_subject ON own_match_taps (match_id, subject, meant_at);
CREATE INDEX own_match_taps_merged ON own_match_taps (match_id, same_as) WHERE same_as IS NOT NULL;

CREATE TABLE own_teams (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    guest text NOT NULL,
    name text NOT NULL,
    footballers jsonb NOT NULL,
    used_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE UNIQUE INDEX own_teams_by_name ON own_teams (guest, lower(name));
