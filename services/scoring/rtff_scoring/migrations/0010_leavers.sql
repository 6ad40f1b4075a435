-- Those who have left the table's room, as of the lobby's highest version.
ALTER TABLE duel_tables ADD COLUMN leavers text[] NOT NULL DEFAULT '{}';
ALTER TABLE duel_tables ADD COLUMN leavers_version bigint NOT NULL DEFAULT 0;
