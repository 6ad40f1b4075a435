-- The club's round that the draft is a table of, without its wish lists, which become queues.
ALTER TABLE drafts ADD COLUMN round jsonb;
