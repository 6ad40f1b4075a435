-- Null while a match is on, so that its batches leave the index alone.
ALTER TABLE matches ADD COLUMN ended_at double precision
    GENERATED ALWAYS AS (CASE WHEN status IN ('finished', 'abandoned') THEN last_event_at END) STORED;
CREATE INDEX matches_ended ON matches (ended_at) WHERE ended_at IS NOT NULL;
