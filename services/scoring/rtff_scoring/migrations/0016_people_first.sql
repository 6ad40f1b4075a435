-- A match between two bots waits while one with a person in it is due.
ALTER TABLE duels ADD COLUMN bots_only boolean NOT NULL DEFAULT false;
CREATE INDEX duels_people_first ON duels (bots_only, due_at) WHERE due_at IS NOT NULL;
