"""Events, recordings and readings that the feed's tests share."""

import uuid

from tests.support.people import sheet
from tests.support.waiting import eventually


def event(kind, at=0, **fields):
    return {"type": kind, "id": uuid.uuid4().hex, "at": at, **fields}


def action(footballer, name, at=0, **fields):
    return event("action", at, footballer=footballer, action=name, **fields)


def push(match, *events, **batch):
    return match.operator.post(f"/v1/matches/{match.id}/events", {"events": events, **batch})


def act(match, name, **body):
    return match.operator.post(f"/v1/operator/matches/{match.id}/{name}", body)


def watch(match):
    return match.operator.get(f"/v1/operator/matches/{match.id}")


def log_of(operator, match_id):
    """Oldest first, without the clock's ticks."""
    return [line["event"] for line in operator.items(f"/v1/operator/matches/{match_id}/events", limit=500)][
        ::-1
    ]


def short_recording(*events, length=60):
    """One period, in which these events happen."""
    log = [event("period_started", period=1), *events, event("full_time", length)]
    return {"format": 1, "match": sheet(), "log": log}


def totals(table):
    """In the order of joining."""
    standings = {each["manager"]: each["total"] for each in table.game()["standings"]}
    return [standings[manager] for manager in table.clients]


def await_totals(table, *expected):
    def reached():
        assert totals(table) == list(expected)
        return True

    eventually(reached)


def await_game(table, check):
    return eventually(lambda: check(game := table.game()) and game)
