-- Every change to a club first locks its row here, and raises its seq.
CREATE TABLE clubs (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- The invitation. Renewing it changes this, so other tables refer to the id.
    code text NOT NULL UNIQUE REFERENCES codes,
    name text NOT NULL,
    seq bigint NOT NULL DEFAULT 0,
    house_rules jsonb NOT NULL DEFAULT '{}',
    spectators text NOT NULL DEFAULT 'watch' CHECK (spectators IN ('read', 'watch', 'closed')),
    -- The finished room that it was made from.
    room text UNIQUE REFERENCES rooms ON DELETE SET NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    changed_at timestamptz NOT NULL DEFAULT now()
);

-- Every code that a club has had, the present one too. Members may use any of them.
CREATE TABLE club_codes (
    code text PRIMARY KEY REFERENCES codes,
    club bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    made_at timestamptz NOT NULL DEFAULT now()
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
    -- An admin cannot be demoted by one who came to it later.
    admin_since timestamptz,
    -- Whoever leaves keeps their row, since their name is in the standings.
    present boolean NOT NULL DEFAULT true,
    muted boolean NOT NULL DEFAULT false,
    banned boolean NOT NULL DEFAULT false,
    joined_at timestamptz NOT NULL DEFAULT now(),
    -- Their last visit to the club, to the hour.
    seen_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (club, guest),
    UNIQUE (club, shape),
    UNIQUE (club, folded),
    CHECK (present OR NOT admin),
    CHECK (NOT (present AND banned))
);
CREATE INDEX club_members_clubs ON club_members (guest);
CREATE INDEX club_admins ON club_members (club) WHERE admin;

CREATE TABLE club_news (
    club bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    seq bigint NOT NULL,
    time timestamptz NOT NULL DEFAULT now(),
    kind text NOT NULL,
    text text NOT NULL,
    about jsonb NOT NULL,
    PRIMARY KEY (club, seq)
);
CREATE INDEX club_news_of_member ON club_news ((about ->> 'member'));
