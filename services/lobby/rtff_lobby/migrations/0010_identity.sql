-- Where a guest is signed in. A token names its device, and a renewal keeps it.
CREATE TABLE devices (
    guest text NOT NULL REFERENCES guests ON DELETE CASCADE,
    id text NOT NULL,
    label text NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now(),
    seen_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (guest, id)
);
CREATE INDEX devices_expiry ON devices (expires_at);
-- Nothing says how many tokens a guest has from before this table, so one row stands for them all.
INSERT INTO devices (guest, id, label, added_at, seen_at, expires_at)
SELECT id, 'earlier', 'Any device not seen since this list began',
       expires_at - interval '30 days', expires_at - interval '30 days', expires_at
FROM guests WHERE expires_at > now();

CREATE TABLE recovery_codes (
    guest text PRIMARY KEY REFERENCES guests ON DELETE CASCADE,
    code_hash bytea NOT NULL UNIQUE,
    made_at timestamptz NOT NULL DEFAULT now()
);
COMMENT ON COLUMN guests.expires_at IS 'When the last token runs out. Only a recovery code opens the guest afterwards.';

-- An export, for as long as the other services' parts are on their way.
CREATE TABLE exports (
    id text PRIMARY KEY DEFAULT gen_random_uuid(),
    guest text NOT NULL REFERENCES guests ON DELETE CASCADE,
    -- False once its request has given up, so that a retry can take it over.
    awaited boolean NOT NULL DEFAULT true,
    asked_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE export_pieces (
    export text NOT NULL REFERENCES exports ON DELETE CASCADE,
    service text NOT NULL,
    piece integer NOT NULL,
    pieces integer NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (export, service, piece)
);

CREATE INDEX news_about_member ON news ((about ->> 'member')) WHERE about ->> 'member' IS NOT NULL;
