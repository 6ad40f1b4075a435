-- The guest who made a match that its room scores. Nobody else may give it a room.
ALTER TABLE matches ADD COLUMN maker text;
-- Once it is set, feed-ingest is told of every change to the room's people and matches.
ALTER TABLE rooms ADD COLUMN has_had_own_match boolean NOT NULL DEFAULT false;
