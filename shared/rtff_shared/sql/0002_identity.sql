-- Tokens that were ended before their time. Every process that takes requests keeps these in memory.
CREATE TABLE revocations (
    subject text NOT NULL,
    device text NOT NULL,
    spared text NOT NULL,
    issued_before double precision NOT NULL,
    -- When the last token that it could concern has run out.
    expires_at timestamptz NOT NULL,
    noted_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX revocations_recent ON revocations (noted_at);
CREATE INDEX revocations_of_subject ON revocations (subject);

-- A deleted guest is looked for a few more times, in case a write or a message was under way.
CREATE TABLE deleted_guests (
    guest text PRIMARY KEY,
    passes integer NOT NULL DEFAULT 0,
    due_at timestamptz NOT NULL
);
CREATE INDEX deleted_guests_due ON deleted_guests (due_at);

-- A reply that holds a token or a code is kept encrypted, with an empty `body`. `guest` is whose secret it is.
ALTER TABLE idempotent_replies ADD COLUMN sealed bytea, ADD COLUMN guest text;
