-- Counts the managers who have deleted themselves. A fold that has fewer still holds a name.
ALTER TABLE games ADD COLUMN renamings integer NOT NULL DEFAULT 0;

-- These find a guest's games, to export or forget them.
CREATE INDEX games_of_manager ON games USING gin (managers jsonb_path_ops);

CREATE FUNCTION managers_dealt(dealt bytea) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
    SELECT (convert_from(dealt, 'UTF8')::json -> 'managers')::jsonb
$$;
CREATE INDEX duel_tables_of_manager ON duel_tables USING gin (managers_dealt(dealt) jsonb_path_ops);
