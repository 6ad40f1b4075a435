-- Keyed hashes of the guest and the address that started a room, by which their bots in play are counted.
ALTER TABLE rooms ADD COLUMN starters text[];
CREATE INDEX rooms_starters ON rooms USING gin (starters) WHERE status = 'playing';
