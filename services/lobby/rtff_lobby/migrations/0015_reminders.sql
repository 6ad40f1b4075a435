-- The VAPID key, as PKCS #8. Browsers tie each subscription to it, so it is never replaced.
CREATE TABLE push_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    private_key bytea NOT NULL
);

CREATE TABLE push_subscriptions (
    id text PRIMARY KEY,
    guest text NOT NULL,
    device text NOT NULL,
    endpoint text NOT NULL UNIQUE,
    -- The push service, by which sending is rationed: see reminders/push_services.py.
    service text NOT NULL,
    p256dh text NOT NULL,
    auth text NOT NULL,
    -- The host name at which the browser knows this server.
    site text NOT NULL,
    renewed_at timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (guest, device) REFERENCES devices ON DELETE CASCADE
);
CREATE INDEX push_subscriptions_of_guest ON push_subscriptions (guest, device);

CREATE TABLE reminder_settings (
    guest text PRIMARY KEY REFERENCES guests ON DELETE CASCADE,
    kinds_off text[] NOT NULL DEFAULT '{}',
    -- Match my TV as last set, and the room in which that was.
    tv_seconds integer NOT NULL DEFAULT 0,
    tv_room text,
    tv_set_at timestamptz,
    calendar_key text UNIQUE
);

-- A notification for one phone. The row outlives its sending, so that the same is not sent again.
CREATE TABLE reminders (
    subscription text NOT NULL REFERENCES push_subscriptions ON DELETE CASCADE,
    key text NOT NULL,
    kind text NOT NULL,
    room text,
    service text NOT NULL,
    queued_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    -- Both are null from the moment that a sender takes it.
    due_at timestamptz,
    payload jsonb,
    PRIMARY KEY (subscription, key)
);
CREATE INDEX reminders_unsent ON reminders (service, expires_at) WHERE due_at IS NOT NULL;
CREATE INDEX reminders_unsent_of_room ON reminders (room) WHERE due_at IS NOT NULL;
CREATE INDEX reminders_age ON reminders (expires_at);

-- What each guest's calendar was last told, since an event's SEQUENCE must rise whenever that changes.
CREATE TABLE calendar_events (
    guest text NOT NULL REFERENCES guests ON DELETE CASCADE,
    uid text NOT NULL,
    fingerprint text NOT NULL,
    sequence integer NOT NULL DEFAULT 0,
    changed_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (guest, uid)
);
