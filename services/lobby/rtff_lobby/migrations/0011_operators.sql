-- Operators with a token of their own. The token itself is not kept.
CREATE TABLE operators (
    id text PRIMARY KEY,
    name text NOT NULL,
    -- Of the main token that signed it. Under another, it no longer works.
    signed_with text NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX operators_by_name ON operators (signed_with, lower(name));
