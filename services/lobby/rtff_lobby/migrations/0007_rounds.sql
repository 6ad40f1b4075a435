-- Locks are taken in one order: a match, a room, the club, then its round.
CREATE TABLE rounds (
    id text PRIMARY KEY,
    club bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    number bigint GENERATED ALWAYS AS IDENTITY,
    seq bigint NOT NULL DEFAULT 0,
    status text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'playing', 'finished', 'void')),
    title text NOT NULL,
    kind text NOT NULL,
    -- What each table is set up with, as in the body that makes a room.
    choices jsonb NOT NULL,
    -- No foreign key, since a round outlives its match.
    match_id text,
    -- The match as the club was last told of it.
    kickoff timestamptz,
    postponed boolean NOT NULL DEFAULT false,
    draft_at timestamptz NOT NULL,
    -- Counts the changes that a calendar must follow.
    revision integer NOT NULL DEFAULT 0,
    -- When the timer next looks at it.
    due_at timestamptz,
    why_void text,
    created_at timestamptz NOT NULL DEFAULT now(),
    started_at timestamptz,
    -- When it first finished. A correction leaves this, and so the round's season, as it is.
    finished_at timestamptz
);
CREATE INDEX rounds_of_club ON rounds (club, number);
CREATE INDEX rounds_of_match ON rounds (match_id);
CREATE INDEX rounds_due ON rounds (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE round_entries (
    round text NOT NULL REFERENCES rounds ON DELETE CASCADE,
    guest text NOT NULL,
    arrival bigint GENERATED ALWAYS AS IDENTITY,
    wishes text[] NOT NULL DEFAULT '{}',
    autopick boolean NOT NULL DEFAULT false,
    PRIMARY KEY (round, guest)
);
CREATE INDEX round_entries_of_guest ON round_entries (guest);

-- A table is a room, which this row outlives.
CREATE TABLE round_tables (
    code text NOT NULL,
    round text NOT NULL REFERENCES rounds ON DELETE CASCADE,
    number integer NOT NULL,
    managers text[] NOT NULL,
    status text NOT NULL DEFAULT 'drafting' CHECK (status IN ('drafting', 'playing', 'finished', 'void')),
    -- By manager: points so far, and in a competition the place at this table.
    totals jsonb NOT NULL DEFAULT '{}',
    places jsonb NOT NULL DEFAULT '{}',
    -- The seq of the game that the totals are of, while it is played.
    game_seq integer NOT NULL DEFAULT 0,
    PRIMARY KEY (round, code)
);

-- The final board. A round has these rows exactly while it is finished.
CREATE TABLE round_results (
    round text NOT NULL REFERENCES rounds ON DELETE CASCADE,
    manager text NOT NULL,
    total float NOT NULL,
    place integer NOT NULL CHECK (place > 0),
    PRIMARY KEY (round, manager)
);
CREATE INDEX round_results_of_manager ON round_results (manager);

ALTER TABLE rooms ADD COLUMN round text REFERENCES rounds ON DELETE SET NULL;
CREATE INDEX rooms_of_round ON rooms (round) WHERE round IS NOT NULL;

CREATE TABLE followed_teams (
    club bigint PRIMARY KEY REFERENCES clubs ON DELETE CASCADE,
    name text NOT NULL,
    minutes_before integer NOT NULL
);

-- Each side's footballers, once a match has line-ups, for wish lists.
CREATE TABLE line_ups (
    match_id text NOT NULL REFERENCES matches ON DELETE CASCADE,
    team text NOT NULL,
    side text NOT NULL CHECK (side IN ('home', 'away')),
    footballers jsonb NOT NULL,
    saved_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (match_id, side)
);
CREATE INDEX line_ups_of_team ON line_ups (team, saved_at);
