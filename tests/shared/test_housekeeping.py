"""The plumbing forgets its rows when they can no longer matter, and not before."""

from contextlib import closing

from rtff_shared import housekeeping
from rtff_shared.runtime import Runtime


def test_only_expired_rows_are_swept_however_many_there_are(settings_of):
    with closing(Runtime.open("draft", settings_of("draft"))) as runtime, runtime.database.connection() as db:
        db.execute(
            """
            TRUNCATE outbox, inbox, idempotent_replies, rate_limits;
            INSERT INTO outbox (id, type, recipients, body, request_id, wants_ack, created_at, sent_at)
            SELECT id, '', '{}', '', '', false, now() - interval '1 year', now() - age::interval
            FROM (VALUES ('old', '7 hours'), ('kept', '5 hours'), ('unsent', NULL)) AS rows (id, age);
            INSERT INTO inbox SELECT n, now() - interval '15 days' FROM generate_series(1, 25000) AS n;
            INSERT INTO inbox VALUES ('kept', now() - interval '13 days');
            INSERT INTO idempotent_replies VALUES
                ('old', '', 200, '', '{}', now() - interval '25 hours'),
                ('kept', '', 200, '', '{}', now() - interval '23 hours');
            INSERT INTO rate_limits VALUES
                ('old', now() - interval '1 second'), ('kept', now() + interval '1 hour')
            """
        )

        asks_to_go_on = [housekeeping.sweep(runtime) is not None for _ in range(3)]

        def left(query):
            return sorted(row[0] for row in db.execute(query))

        assert asks_to_go_on == [True, True, False]
        assert left("SELECT id FROM outbox") == ["kept", "unsent"]
        assert left("SELECT id FROM inbox") == left("SELECT key FROM rate_limits") == ["kept"]
        assert left("SELECT key FROM idempotent_replies") == [b"kept"]
        db.execute("TRUNCATE outbox")
