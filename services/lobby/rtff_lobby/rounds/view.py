"""A round as its club's members and spectators see it."""

from datetime import timedelta
from typing import Any, cast

import msgspec

from rtff_lobby.clubs import store as clubs
from rtff_lobby.clubs.model import Club
from rtff_lobby.rounds import entries, line_ups, starting, store
from rtff_lobby.rounds.model import Round, board_of
from rtff_lobby.rounds.schemas import ListedRound, RoundEntry, RoundSummary, RoundView
from rtff_lobby.view import match_if_any
from rtff_shared import outbox
from rtff_shared.clock import iso
from rtff_shared.database import Database, Db
from rtff_shared.tokens import Caller

_JUST_STARTED = timedelta(seconds=30)


class SharedView:
    """All that is the same for every reader, encoded once however many they are."""

    def __init__(self, db: Db, club: Club, round_id: str) -> None:
        self.round = round = store.read_whole(db, club.id, round_id)
        self._entered = {each.id for each in round.entrants}
        self._table_of = {manager: table.code for table in round.tables for manager in table.managers}
        lists = {
            "entries": round.entrants,
            "tables": [
                {"code": each.code, "number": each.number, "status": each.status, "managers": each.managers}
                for each in round.tables
            ],
            "board": [] if round.status == "void" else board_of(round.tables),
        }
        self._common: dict[str, Any] = {
            # Live totals raise only their table's number, so that they need no lock on the round.
            "seq": round.seq + sum(table.game_seq for table in round.tables),
            **_summary(round),
            "pick_seconds": round.choices["pick_seconds"],
            "house_rules": round.choices.get("house_rules", club.house_rules),
            **{name: msgspec.Raw(msgspec.json.encode(items)) for name, items in lists.items()},
            "news": [],
        }

    def for_reader(self, club: Club) -> RoundView:
        """`club` was read for them."""
        you = club.you and {
            "id": club.you.id,
            "admin": club.you.admin,
            "entered": club.you.id in self._entered,
            "table": self._table_of.get(club.you.id),
        }
        return cast(RoundView, self._common | {"you": you})


def render(db: Db, key: str, caller: Caller, since: int | None = None) -> RoundView:
    """Who is in a round, its tables, and the board across them all."""
    club, shared = _admitted(db, key, caller)
    return shared.for_reader(club)


def read(database: Database, key: str, caller: Caller, since: int | None) -> RoundView:
    """Nobody waited for the drafts that the timer opened, so whoever reads of them does."""
    with database.connection() as db:
        club, shared = _admitted(db, key, caller)
    round = shared.round
    if round.started_at and round.now < round.started_at + _JUST_STARTED:
        outbox.wait_for_acks(database, starting.ack_keys([table.code for table in round.tables]))
    return shared.for_reader(club)


def listed(round: Round) -> ListedRound:
    yours = {"entered": round.entered, "table": round.your_table, "result": round.your_result}
    return cast(ListedRound, {**_summary(round), "managers": round.entries, **yours})


def entry(db: Db, round: Round, guest: str) -> RoundEntry:
    wishes = entries.of_guest(db, round, guest)
    return {
        "entered": wishes is not None,
        "wishes": list(wishes.footballers) if wishes else [],
        "autopick": wishes is not None and wishes.autopick,
        "footballers": line_ups.likely(db, round.match) if round.match else [],
    }


def _admitted(db: Db, key: str, caller: Caller) -> tuple[Club, SharedView]:
    code, _, round_id = key.partition("/")
    club = clubs.read(db, code, caller.id)
    club.require_watcher(caller)
    return club, SharedView(db, club, round_id)


def _summary(round: Round) -> RoundSummary:
    summary: RoundSummary = {
        "id": round.id,
        "club": {"code": round.club_code, "name": round.club_name},
        "status": round.status,
        "title": round.title,
        "kind": round.kind,
        "format": round.choices["format"],
        "match": match_if_any(round.match),
        "draft_at": iso(round.draft_at),
        "waiting_for": "draft_at" if round.status == "open" else None,
        "why_void": round.why_void,
    }
    if round.status == "open" and round.match:
        if round.match.status == "postponed":
            summary["waiting_for"] = "new_date"
        elif not round.match.has_line_ups:
            summary["waiting_for"] = "line_ups"
    return summary
