-- What scoring expects of each starter. Null until it says.
ALTER TABLE drafts ADD COLUMN forecast jsonb;
