-- What spectators may do. Null until the host chooses: see `Room.spectator_access`.
ALTER TABLE rooms ADD COLUMN spectators text CHECK (spectators IN ('chat', 'read', 'watch', 'closed'));

-- Guests whom the host has muted.
CREATE TABLE room_mutes (
    room text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    guest text NOT NULL,
    PRIMARY KEY (room, guest)
);
