-- The room that a seat is being moved from, which the new device opens.
ALTER TABLE transfers ADD COLUMN room text;
