-- Whom `host` stands in for, and who has the role back on returning.
ALTER TABLE rooms ADD COLUMN absent_host text;
-- The draft service's latest word on the room's draft, and its Unix time.
ALTER TABLE rooms ADD COLUMN draft_paused boolean NOT NULL DEFAULT false;
ALTER TABLE rooms ADD COLUMN draft_paused_as_of double precision NOT NULL DEFAULT 0;

-- When each room's host was last seen. It is apart from rooms, so that noting it waits for no room's lock.
CREATE TABLE host_sightings (
    room text PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    seen_at timestamptz NOT NULL
);
INSERT INTO host_sightings SELECT code, now() FROM rooms WHERE status IN ('open', 'playing');
