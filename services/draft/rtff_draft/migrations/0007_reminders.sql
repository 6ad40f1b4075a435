-- The open drafts in which somebody has a phone to notify.
CREATE TABLE reminded_drafts (
    code text PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
    -- The draft's seq when the lobby was last told whose turn it is.
    told bigint NOT NULL DEFAULT -1
);
