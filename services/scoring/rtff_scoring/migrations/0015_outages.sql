-- The times at which nobody could reach a match in play, each as [began, ended] in Unix seconds.
ALTER TABLE duels ADD COLUMN outages jsonb NOT NULL DEFAULT '[]';
