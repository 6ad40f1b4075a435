-- How a live provider's match is being followed. Null for any other match.
ALTER TABLE matches ADD COLUMN coverage jsonb;
