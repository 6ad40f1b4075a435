-- What every service has in its own schema.

-- Sent rows stay for a while, so that a restore can send again what was inside the broker.
CREATE TABLE outbox (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text NOT NULL,
    type text NOT NULL,
    recipients text[] NOT NULL,
    body bytea NOT NULL,
    request_id text NOT NULL,
    wants_ack boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    sent_at timestamptz
);
CREATE INDEX outbox_unsent ON outbox (number) WHERE sent_at IS NULL;

CREATE TABLE inbox (
    id text PRIMARY KEY,
    handled_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX inbox_age ON inbox USING brin (handled_at);

-- A row lives from the sending of a message until its recipient says that it has handled it.
CREATE TABLE awaited_acks (
    message_id text NOT NULL,
    recipient text NOT NULL,
    key text NOT NULL,
    PRIMARY KEY (message_id, recipient)
);
CREATE INDEX awaited_acks_key ON awaited_acks (key);

-- Messages that came too early or failed. With no retry_at, a dead letter.
CREATE TABLE parked_messages (
    id text PRIMARY KEY,
    type text NOT NULL,
    body bytea NOT NULL,
    request_id text NOT NULL,
    ack_to text NOT NULL,
    error text NOT NULL,
    attempts integer NOT NULL DEFAULT 1,
    parked_at timestamptz NOT NULL DEFAULT now(),
    retry_at timestamptz
);

CREATE TABLE idempotent_replies (
    key bytea PRIMARY KEY,
    fingerprint bytea NOT NULL,
    status smallint NOT NULL,
    body bytea NOT NULL,
    awaited text[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX idempotent_replies_age ON idempotent_replies USING brin (created_at);

-- For a group commit: false if the key is taken. The claim is [key, fingerprint, status, body], or null.
CREATE FUNCTION claim_key(claim json) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF claim IS NULL THEN
        RETURN true;
    END IF;
    INSERT INTO idempotent_replies (key, fingerprint, status, body, awaited) VALUES (
        decode(claim ->> 0, 'base64'), decode(claim ->> 1, 'base64'), (claim ->> 2)::smallint,
        decode(claim ->> 3, 'base64'), '{}'
    ) ON CONFLICT DO NOTHING;
    RETURN FOUND;
END $$;

-- One token bucket a row, kept as the time at which it is full again.
CREATE UNLOGGED TABLE rate_limits (
    key text PRIMARY KEY,
    full_at timestamptz NOT NULL
);
