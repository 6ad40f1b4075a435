-- The latest that feed-ingest has said of each match.
CREATE TABLE matches (
    id text PRIMARY KEY,
    version bigint NOT NULL,
    latest jsonb NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- Apart from drafts, since word of a new host can overtake the draft that it concerns.
CREATE TABLE hosts (
    room text PRIMARY KEY,
    host text NOT NULL,
    version bigint NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- Every change to a draft first locks its row here. An RTFF draft has a match, a star draft a deal.
CREATE TABLE drafts (
    code text PRIMARY KEY,
    room text NOT NULL REFERENCES hosts,
    seq bigint NOT NULL DEFAULT 0,
    status text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'locked', 'cancelled')),
    match_id text REFERENCES matches,
    deal jsonb,
    managers jsonb NOT NULL,
    members text[] NOT NULL,
    -- Who takes each pick.
    turns text[] NOT NULL,
    pick_seconds integer NOT NULL CHECK (pick_seconds > 0),
    -- When the present pick runs out. During a pause it is null, and seconds_left keeps the time.
    deadline timestamptz,
    seconds_left float,
    -- When the timer next acts: at the deadline, sooner for a bot, or to end a pause.
    due_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    CHECK ((match_id IS NULL) <> (deal IS NULL))
);
CREATE INDEX drafts_due ON drafts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX drafts_of_match ON drafts (match_id, status);
CREATE INDEX drafts_of_room ON drafts (room);
CREATE INDEX drafts_age ON drafts USING brin (created_at);

CREATE TABLE picks (
    draft text NOT NULL REFERENCES drafts ON DELETE CASCADE,
    pick integer NOT NULL,
    manager text NOT NULL,
    footballer text NOT NULL,
    by text NOT NULL CHECK (by IN ('manager', 'queue', 'clock', 'bot')),
    PRIMARY KEY (draft, pick),
    UNIQUE (draft, footballer)
);

CREATE TABLE queues (
    draft text NOT NULL REFERENCES drafts ON DELETE CASCADE,
    manager text NOT NULL,
    footballers text[] NOT NULL,
    autopick boolean NOT NULL,
    PRIMARY KEY (draft, manager)
);

CREATE TABLE news (
    draft text NOT NULL REFERENCES drafts ON DELETE CASCADE,
    seq bigint NOT NULL,
    time timestamptz NOT NULL DEFAULT now(),
    item jsonb NOT NULL,
    PRIMARY KEY (draft, seq)
);
