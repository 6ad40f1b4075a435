-- The unfinished games in which somebody has a phone to notify.
CREATE TABLE reminded_games (
    code text PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- The game's revision and seq when it was last looked at.
    checked integer NOT NULL DEFAULT 0,
    told integer NOT NULL DEFAULT -1,
    -- The earliest match time at which the second deal can come. Null before the lock, and after that deal.
    deal_from double precision
);
