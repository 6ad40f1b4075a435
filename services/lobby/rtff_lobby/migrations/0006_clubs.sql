-- Every change to a club first locks its row here, and raises its seq.
CREATE TABLE clubs (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- The invitation. Renewing it changes this, so other tables refer to the id.
    code text NOT NULL UNIQUE REFERENCES codes,
    name text NOT NULL,
    seq bigint NOT NULL DEFAULT 0,
    house_rules jsonb NOT NULL DEFAULT '{}',
    created_at timestamptz NOT NULL DEFAULT now(),
    changed_at timestamptz NOT NULL DEFAULT now()
);

-- Every code that a club has had, the present one too. Members may use any of them.
CREATE TABLE club_codes (
    code text PRIMARY KEY REFERENCES codes,
    club bigint NOT NULL REFERENCES clubs ON DELETE CASCADE
);
CREATE INDEX club_codes_of_club ON club_codes (club);

CREATE TABLE club_members (
    club bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    guest text NOT NULL,
    arrival bigint GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL,
    -- Two names look the same if either of these is equal: see names.py.
    shape text NOT NULL,
    folded text NOT NULL,
    admin boolean NOT NULL DEFAULT false,
    -- Whoever leaves keeps their row, since their name is in the standings.
    present boolean NOT NULL DEFAULT true,
    muted boolean NOT NULL DEFAULT false,
    banned boolean NOT NULL DEFAULT false,
    joined_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (club, guest),
    UNIQUE (club, shape),
    UNIQUE (club, folded),
    CHECK (present OR NOT admin),
    CHECK (NOT (present AND banned))
);
CREATE INDEX club_members_clubs ON club_members (guest);

CREATE TABLE club_news (
    club bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    seq bigint NOT NULL,
    time timestamptz NOT NULL DEFAULT now(),
    kind text NOT NULL,
    text text NOT NULL,
    about jsonb NOT NULL,
    PRIMARY KEY (club, seq)
);
