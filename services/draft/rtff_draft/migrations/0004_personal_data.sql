-- Finds a guest's drafts, to export or forget them.
CREATE INDEX drafts_of_manager ON drafts USING gin (managers jsonb_path_ops);
