"""A club's round with 500 members: how soon every table drafts, and how soon the board shows an event.

Everything goes through the API and nginx. Every member has the round's stream open throughout, and no table
is watched.
"""

import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.wire import Arrivals, Callers, Wire, http_request
from rtff_cli.client import Client
from rtff_cli.launcher.plan import Plan
from rtff_cli.launcher.stack import Stack
from rtff_feed_ingest.simulator import simulate
from rtff_shared.clock import iso, now

MEMBERS = 500
EVENTS = 20
SECONDS_BETWEEN_EVENTS = 1.53
"""No multiple of any timer's period, so that the events meet the timers at every phase."""
_NOTICE = timedelta(seconds=3)
_QUIET_SECONDS, _LONGEST_WAIT = 0.8, 10
_OPENED_AT_ONCE = 10
_BOARD = b'"board":'


def run(scale: float) -> Figures:
    with (
        tempfile.TemporaryDirectory(prefix="rtff-bench-") as folder,
        Stack(Plan(Path(folder))) as stack,
        Wire() as wire,
    ):
        operator, sheet = stack.operator(), simulate(1).match
        operator.post("/v1/matches", msgspec.json.encode(sheet))
        path, members = _entered_round(stack.client(), sheet.id, max(round(MEMBERS * scale), 2))
        port = int(stack.url.rpartition(":")[2])
        phones = _open_streams(wire, port, path, members)
        with ThreadPoolExecutor(1) as pool:
            starting = pool.submit(_time_the_start, members[0], operator, path)
            wire.run_until(starting.done, "the drafts")
            tables, figures = starting.result()
            kicking_off = pool.submit(_time_the_kick_off, operator, path, sheet.id)
            wire.run_until(kicking_off.done, "the locks")
            figures["kick_off_to_every_draft_locked_ms"] = kicking_off.result()
        # Every table holds the first pick of the clock, so each event moves all of them.
        star = operator.get(f"/v1/drafts/{tables[0]}")["picks"][0]["footballer"]
        goals = [
            {"type": "action", "id": f"goal-{n}", "at": 60 * n, "footballer": star, "action": "goal"}
            for n in range(1, max(round(EVENTS * scale), 3) + 1)
        ]
        push = partial(http_request, f"/v1/matches/{sheet.id}/events", stack.operator_token)
        figures |= _time_the_board(
            wire, Callers(wire, port, 1), phones, [push({"events": [e]}) for e in goals]
        )
        return {"members": len(members), "tables": len(tables), **figures, **_check(operator, path, tables)}


def _entered_round(nobody: Client, match_id: str, size: int) -> tuple[str, list[Client]]:
    members = [nobody.as_(nobody.post("/v1/guests", {"name": f"Fan {n}"})["token"]) for n in range(size)]
    club = f"/v1/clubs/{members[0].post('/v1/clubs', {'name': 'The Anchor'})['code']}"
    body = {"match_id": match_id, "draft_at": iso(now() + timedelta(hours=1))}
    path = f"{club}/rounds/{members[0].post(f'{club}/rounds', body)['id']}"
    for member in members:
        member.post(f"{club}/members")
        member.post(f"{path}/entries")
    return path, members


def _open_streams(wire: Wire, port: int, path: str, members: Sequence[Client]) -> list[int]:
    """A few at a time, since these phones do not try again when they are told to."""
    phones: list[int] = []
    for first in range(0, len(members), _OPENED_AT_ONCE):
        some = members[first : first + _OPENED_AT_ONCE]
        phones += [wire.dial(port, http_request(f"{path}/stream", each.token or "")) for each in some]
        wire.run_until_all_have(phones[first:], b"event: state", "the streams to open")
    return phones


def _time_the_start(admin: Client, operator: Client, path: str) -> tuple[list[str], Figures]:
    """Until a client has read every table's draft, one after another, and found it open."""
    draft_at = now() + _NOTICE
    admin.patch(path, {"draft_at": iso(draft_at)})
    time.sleep((draft_at - now()).total_seconds())
    while not (tables := [table["code"] for table in admin.get(path)["tables"]]):
        time.sleep(0.1)
    open_drafts = sum(operator.get(f"/v1/drafts/{code}")["status"] == "open" for code in tables)
    took = round((now() - draft_at).total_seconds() * 1000)
    return tables, {"drafts_open": open_drafts, "draft_at_to_every_draft_read_ms": took}


def _time_the_kick_off(operator: Client, path: str, match_id: str) -> int:
    began, whistle = time.perf_counter(), {"type": "period_started", "id": "kick-off", "at": 0, "period": 1}
    operator.post(f"/v1/matches/{match_id}/events", {"events": [whistle]})
    while any(table["status"] == "drafting" for table in operator.get(path)["tables"]):
        time.sleep(0.1)
    return round((time.perf_counter() - began) * 1000)


def _time_the_board(wire: Wire, provider: Callers, phones: Sequence[int], pushes: Sequence[bytes]) -> Figures:
    """From sending an event until the last byte of the last board that it causes, for each phone."""
    wire.run_for(3)
    waits: list[float] = []
    for push in pushes:
        for phone in phones:
            wire.arrivals[phone].clear()
        sent = time.perf_counter()
        provider.send(push)
        wire.run_for(SECONDS_BETWEEN_EVENTS)
        # A late board must count against its own event, and not pass for the next one's.
        while time.perf_counter() < sent + _LONGEST_WAIT and not _has_settled(wire, phones):
            wire.run_for(0.1)
        waits += [at - sent for phone in phones if (at := _last_board(wire.arrivals[phone]))]
    return {"event_to_board_ms": milliseconds(waits), "boards_missed": len(phones) * len(pushes) - len(waits)}


def _has_settled(wire: Wire, phones: Sequence[int]) -> bool:
    quiet_since = time.perf_counter() - _QUIET_SECONDS
    return all((at := _last_board(wire.arrivals[phone])) and at < quiet_since for phone in phones)


def _last_board(arrivals: Arrivals) -> float | None:
    """When it was whole. A stream's comments may come after it."""
    start = max((n for n, (_, data) in enumerate(arrivals) if _BOARD in data), default=len(arrivals))
    return next((at for at, data in arrivals[start:] if data.endswith(b"\n\n\r\n")), None)


def _check(operator: Client, path: str, tables: Sequence[str]) -> Figures:
    def totals(rows: Any) -> dict[str, float]:
        return {row["manager"]: row["total"] for row in rows}

    board = totals(operator.get(path)["board"])
    games = totals(row for code in tables for row in operator.get(f"/v1/games/{code}")["standings"])
    return {"totals_wrong": sum(board.get(manager) != total for manager, total in games.items())}
