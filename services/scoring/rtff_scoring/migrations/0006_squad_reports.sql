-- The games whose rooms keep the score, and what feed-ingest was last told of their squads.
CREATE TABLE squad_reports (
    code text PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- The game's revision plus its match's position, when it was last looked at.
    checked integer NOT NULL DEFAULT -1,
    squads jsonb
);
