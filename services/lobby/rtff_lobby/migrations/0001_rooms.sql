CREATE TABLE guests (
    id text PRIMARY KEY,
    name text NOT NULL,
    -- When the last of this guest's tokens runs out. Nobody can be this guest afterwards.
    expires_at timestamptz NOT NULL
);
CREATE INDEX guests_expiry ON guests (expires_at);

-- A code that moves a guest to another device. Asking for a new one ends the old.
CREATE TABLE transfers (
    guest text PRIMARY KEY REFERENCES guests ON DELETE CASCADE,
    code_hash bytea NOT NULL UNIQUE,
    expires_at timestamptz NOT NULL
);

-- What the lobby needs of each match, copied from feed-ingest's messages.
CREATE TABLE matches (
    id text PRIMARY KEY,
    version bigint NOT NULL,
    home text NOT NULL,
    away text NOT NULL,
    kickoff text,
    competition text,
    status text NOT NULL,
    has_line_ups boolean NOT NULL,
    starters integer NOT NULL,
    private boolean NOT NULL,
    speed float NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- Rooms and games draw their codes from this one space.
CREATE TABLE codes (
    code text PRIMARY KEY,
    -- A code rests after its room is deleted, since other services may keep its game for longer.
    released_at timestamptz
);
CREATE INDEX codes_released ON codes (released_at) WHERE released_at IS NOT NULL;

-- Every change to a room first locks its row here, and raises its seq.
CREATE TABLE rooms (
    code text PRIMARY KEY REFERENCES codes,
    number bigint GENERATED ALWAYS AS IDENTITY,
    seq bigint NOT NULL DEFAULT 0,
    kind text NOT NULL CHECK (kind IN ('rtff', 'totally-football')),
    format text NOT NULL CHECK (format IN ('single', 'head_to_head', 'round_robin', 'knockout')),
    status text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'playing', 'finished', 'closed')),
    -- Null while no person is in the room.
    host text,
    pick_seconds integer NOT NULL CHECK (pick_seconds > 0),
    legs integer NOT NULL CHECK (legs IN (1, 2)),
    best_of integer NOT NULL CHECK (best_of % 2 = 1),
    duel_options jsonb NOT NULL,
    star_draft text CHECK (star_draft IN ('open', 'locked')),
    -- Decides the draw and any drawing of lots. Secret until the room has finished.
    seed text NOT NULL,
    champions text[] NOT NULL DEFAULT '{}',
    rematch text REFERENCES rooms ON DELETE SET NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    changed_at timestamptz NOT NULL DEFAULT now(),
    CHECK (format <> 'single' OR kind = 'rtff')
);
CREATE INDEX rooms_in_use ON rooms (status) WHERE status IN ('open', 'playing');
CREATE INDEX rooms_rematch ON rooms (rematch) WHERE rematch IS NOT NULL;

CREATE TABLE members (
    room text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    id text NOT NULL,
    arrival bigint GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL,
    -- Two names look the same if either of these is equal: see names.py.
    shape text NOT NULL,
    folded text NOT NULL,
    bot boolean NOT NULL,
    -- Once a room has started, whoever leaves keeps their row, since their seat is in its games.
    present boolean NOT NULL DEFAULT true,
    PRIMARY KEY (room, id),
    UNIQUE (room, shape),
    UNIQUE (room, folded)
);
CREATE INDEX members_rooms ON members (id);
ALTER TABLE rooms ADD FOREIGN KEY (code, host) REFERENCES members DEFERRABLE INITIALLY DEFERRED;

-- Guests whom the host has removed, and who may not come back.
CREATE TABLE removals (
    room text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    guest text NOT NULL,
    PRIMARY KEY (room, guest)
);

-- The matches that an RTFF room has played, or means to.
CREATE TABLE room_matches (
    room text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    match_id text NOT NULL REFERENCES matches,
    position bigint GENERATED ALWAYS AS IDENTITY,
    exclusive boolean NOT NULL,
    PRIMARY KEY (room, match_id)
);
CREATE INDEX room_matches_rooms ON room_matches (match_id);
CREATE UNIQUE INDEX a_replay_serves_one_game ON room_matches (match_id) WHERE exclusive;

-- Fixtures, tables and brackets are not stored: they follow from a room's seed and these results.
CREATE TABLE games (
    code text PRIMARY KEY REFERENCES codes,
    room text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number integer NOT NULL,
    round integer NOT NULL,
    -- A duel is one fixture of its round. An RTFF game settles them all, and has slot 0.
    slot integer NOT NULL,
    match_id text REFERENCES matches,
    managers text[] NOT NULL,
    status text NOT NULL CHECK (status IN ('waiting', 'drafting', 'playing', 'finished', 'void')),
    starts_at timestamptz NOT NULL,
    -- A duel is waiting until scoring says that it can be read. This is set once scoring has been asked.
    called boolean NOT NULL DEFAULT false,
    UNIQUE (room, number)
);
CREATE UNIQUE INDEX a_fixture_is_played_once ON games (room, round, slot) WHERE status <> 'void';
CREATE INDEX games_waiting ON games (starts_at) WHERE status = 'waiting' AND NOT called;
CREATE INDEX games_of_match ON games (match_id);

CREATE TABLE results (
    game text NOT NULL REFERENCES games ON DELETE CASCADE,
    manager text NOT NULL,
    -- Points in RTFF, goals in a duel.
    total float NOT NULL,
    place integer NOT NULL CHECK (place > 0),
    -- The best single footballer's points in RTFF, shoot-out goals in a duel.
    tie_break float,
    PRIMARY KEY (game, manager)
);

CREATE TABLE news (
    room text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    seq bigint NOT NULL,
    time timestamptz NOT NULL DEFAULT now(),
    kind text NOT NULL,
    text text NOT NULL,
    about jsonb NOT NULL,
    PRIMARY KEY (room, seq)
);
