-- Whom each guest would rather not hear, in any room or club.
CREATE TABLE mutes (
    guest text NOT NULL REFERENCES guests ON DELETE CASCADE,
    muted text NOT NULL REFERENCES guests ON DELETE CASCADE,
    PRIMARY KEY (guest, muted)
);
CREATE INDEX mutes_of ON mutes (muted);

-- Each has a copy of its message, so that deleting the message does not hide it from the operator.
CREATE TABLE reports (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    place text NOT NULL,
    code text NOT NULL,
    seq bigint NOT NULL,
    author text NOT NULL REFERENCES guests ON DELETE CASCADE,
    name text NOT NULL,
    text text NOT NULL,
    -- Null for a spectator.
    reporter text REFERENCES guests ON DELETE CASCADE,
    reason text,
    reported_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX a_message_is_reported_once_each ON reports (place, code, seq, coalesce(reporter, ''));
CREATE INDEX reports_of ON reports (author);
CREATE INDEX reports_by ON reports (reporter);
