-- Whoever changes a match, its log or its replay first locks its row here.
CREATE TABLE matches (
    id text PRIMARY KEY,
    -- pushed, simulated, replay, or the name of a live provider
    source text NOT NULL,
    sheet jsonb NOT NULL,
    kickoff timestamptz,
    credit text,
    speed double precision NOT NULL,
    delay_seconds double precision NOT NULL,
    postponed boolean NOT NULL,
    held boolean NOT NULL DEFAULT false,
    -- The log folded, so that no batch has to read it.
    progress jsonb NOT NULL,
    status text NOT NULL,
    over boolean GENERATED ALWAYS AS (status IN ('finished', 'abandoned')) STORED,
    -- The numbers of the last MatchUpdated, the last MatchAdvanced and the last event.
    version integer NOT NULL DEFAULT 0,
    batch integer NOT NULL DEFAULT 0,
    position integer NOT NULL DEFAULT 0,
    -- Unix times, as in the messages.
    complete_until double precision NOT NULL DEFAULT 0,
    last_event_at double precision,
    -- The source says how complete it is, so no heartbeat may say so for it.
    self_timed boolean NOT NULL DEFAULT false,
    -- When the operator last lifted a hold.
    released_at double precision NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 50);
CREATE INDEX matches_unfinished ON matches (source) WHERE NOT over;

CREATE TABLE match_events (
    match_id text NOT NULL REFERENCES matches ON DELETE CASCADE,
    position integer NOT NULL,
    id text NOT NULL,
    event text NOT NULL,
    by_operator boolean NOT NULL,
    accepted_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (match_id, position),
    -- The id comes first, so that a look-up by id never walks a whole log, whatever the statistics say.
    UNIQUE (id, match_id)
);

CREATE TABLE games (
    code text PRIMARY KEY,
    match_id text NOT NULL REFERENCES matches ON DELETE CASCADE,
    people integer NOT NULL DEFAULT 0,
    locked_at double precision
);
CREATE INDEX games_by_match ON games (match_id, locked_at);

-- Never changed, since replays may be reading it: importing a match again makes a new row.
CREATE TABLE recordings (
    key uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    -- Null unless it is on offer.
    id text UNIQUE,
    sheet jsonb NOT NULL,
    credit text,
    log bytea NOT NULL
);

CREATE TABLE replays (
    match_id text PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    recording uuid NOT NULL REFERENCES recordings,
    sent integer NOT NULL DEFAULT 0,
    -- Unix times; both are null until a draft locks.
    origin double precision,
    due double precision
);
CREATE INDEX replays_by_recording ON replays (recording);

CREATE TABLE parked_events (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    match_id text NOT NULL REFERENCES matches ON DELETE CASCADE,
    key text NOT NULL,
    reason text NOT NULL,
    payload text NOT NULL,
    parked_at timestamptz NOT NULL DEFAULT now(),
    dismissed boolean NOT NULL DEFAULT false,
    UNIQUE (match_id, key)
);

CREATE TABLE providers (
    name text PRIMARY KEY,
    quota_left bigint,
    quota_limit bigint,
    resets_at timestamptz,
    error text,
    called_at timestamptz NOT NULL DEFAULT now()
);

-- It outlives the matches that it speaks of.
CREATE TABLE operator_acts (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    act text NOT NULL,
    match_id text NOT NULL,
    summary text NOT NULL,
    note text NOT NULL,
    events jsonb NOT NULL,
    address text NOT NULL,
    request_id text NOT NULL,
    done_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX operator_acts_by_match ON operator_acts (match_id, number);
