-- The draft time of which a round's club has been reminded. A new time earns a new reminder.
CREATE TABLE reminded_rounds (
    round text NOT NULL REFERENCES rounds ON DELETE CASCADE,
    draft_at timestamptz NOT NULL,
    PRIMARY KEY (round, draft_at)
);
CREATE INDEX rounds_about_to_draft ON rounds (draft_at) WHERE status = 'open';
