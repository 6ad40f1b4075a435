-- Those who have left the room, as of the lobby's highest version.
ALTER TABLE hosts ADD COLUMN leavers text[] NOT NULL DEFAULT '{}';
ALTER TABLE hosts ADD COLUMN leavers_version bigint NOT NULL DEFAULT 0;
-- Those who have let a pick run out, and not been seen since.
ALTER TABLE drafts ADD COLUMN missed text[] NOT NULL DEFAULT '{}';
