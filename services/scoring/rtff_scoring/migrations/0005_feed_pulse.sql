-- Feed-ingest's latest pulse. There is no row until the first is heard. Times are Unix times.
CREATE TABLE feed_pulse (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    sent_at double precision NOT NULL,
    -- The matches of which it named a batch that was not here yet, each with the last pulse that did not.
    behind jsonb NOT NULL
);
