"""What an operator would find after a run: in the figures, the dead letters, the inboxes and the logs."""

import json
from contextlib import suppress

from rtff_cli.processes import SERVICES
from rtff_shared.database import connect
from tests.support.waiting import eventually

_AT_REST = ("outbox_depth", "queue_depth", "waiting_messages", "held_batches", "shards_unowned")
_SETTLING_SECONDS = 90


class Inspector:
    """Made before the run, so that it judges only what the run left."""

    def __init__(self, stack, evidence):
        self._stack, self._evidence, self._operator = stack, evidence, stack.operator()
        self._earlier_errors = set(self._errors())
        with connect(stack.database_url()) as db:
            self._began = db.execute("SELECT now()").fetchone()[0]

    def check(self, poison):
        """`poison` is the ids of the bad messages that each service was sent."""
        self._expect_soon("backlog", "what still waits", self._backlog, {})
        self._expect_soon("poison", "the dead letters", self._dead_letters, poison)
        for service, ids in self._dead_letters().items():
            for each in ids:
                self._operator.delete(f"/v1/operator/{service}/dead-letters/{each}")
        self._check_deliveries()
        expected = {each for ids in poison.values() for each in ids}
        for name, line in self._errors():
            entry = json.loads(line)
            if (name, line) not in self._earlier_errors and entry.get("message_id") not in expected:
                self._evidence.find("logs", f"{name}: {entry['event']} {entry.get('exception', line)[-700:]}")

    def _expect_soon(self, check, what, read, expected):
        try:
            eventually(lambda: read() == expected, timeout=_SETTLING_SECONDS, interval=0.25)
        except AssertionError:
            self._evidence.expect(check, what, read(), expected)

    def _backlog(self):
        return {
            f"{service} {name}": value
            for service in SERVICES
            for name, value in self._operator.get(f"/v1/operator/{service}/status")["figures"].items()
            if name in _AT_REST and value
        }

    def _dead_letters(self):
        return {
            service: {each["id"] for each in self._operator.items(f"/v1/operator/{service}/dead-letters")}
            for service in SERVICES
        }

    def _check_deliveries(self):
        """A handler's transaction adds a row to the inbox, so its rows count what took effect."""
        sent = " UNION ALL ".join(
            f"SELECT id, type, recipients, created_at FROM {x}.outbox" for x in SERVICES
        )
        handled = " UNION ALL ".join(f"SELECT id, '{x}' AS recipient FROM {x}.inbox" for x in SERVICES)
        query = f"""
            SELECT id, type, recipient, count(handled.id) AS times
            FROM ({sent}) AS sent CROSS JOIN unnest(recipients) AS recipient
            LEFT JOIN ({handled}) AS handled USING (id, recipient)
            WHERE created_at BETWEEN %s AND %s AND type NOT IN ('RollCalled', 'RollAnswered')
            GROUP BY id, type, recipient
        """
        with connect(self._stack.database_url()) as db:
            span = (self._began, db.execute("SELECT now()").fetchone()[0])
            with suppress(AssertionError):
                eventually(
                    lambda: all(row.times for row in db.execute(query, span)), timeout=60, interval=0.5
                )
            rows = db.execute(query, span).fetchall()
        self._evidence.count("messages", len(rows))
        for row in rows:
            what = f"the times that {row.recipient} handled {row.type} {row.id}"
            self._evidence.expect("messages", what, row.times, 1)

    def _errors(self):
        for name in self._stack.children():
            if "." in name:
                for line in self._stack.log(name).splitlines():
                    if '"level": "error"' in line or '"level": "critical"' in line:
                        yield name, line
