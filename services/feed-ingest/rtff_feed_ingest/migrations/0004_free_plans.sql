-- What is known of each provider's plan, and of its longest quota.
ALTER TABLE provider_turns
    ADD COLUMN is_free boolean NOT NULL DEFAULT false,
    ADD COLUMN quota_left bigint,
    ADD COLUMN quota_limit bigint,
    ADD COLUMN renews_at double precision NOT NULL DEFAULT 0;

-- What players are told of how a live provider's match is followed.
ALTER TABLE matches ADD COLUMN coverage jsonb;

CREATE TABLE room_choices (
    room text PRIMARY KEY,
    match_ids text[] NOT NULL,
    chosen_at double precision NOT NULL
);
