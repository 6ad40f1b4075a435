-- The recipients that have yet to say that a message reached them. Null once all have.
ALTER TABLE outbox ADD COLUMN unchecked text[];
CREATE INDEX outbox_unchecked ON outbox (number) WHERE unchecked IS NOT NULL;

ALTER TABLE parked_messages ADD COLUMN sender text NOT NULL DEFAULT '';
