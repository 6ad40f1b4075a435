"""A round as one read of the database gives it, and the arithmetic of its tables and its board."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Literal

import msgspec

from rtff_lobby.model import MatchSummary
from rtff_lobby.rounds import errors

RoundStatus = Literal["open", "playing", "finished", "void"]
TableStatus = Literal["drafting", "playing", "finished", "void"]


class Table(msgspec.Struct, frozen=True):
    code: str
    number: int
    managers: list[str]
    status: TableStatus
    totals: dict[str, float]
    places: dict[str, int]
    game_seq: int


class RoundPlace(msgspec.Struct, frozen=True, gc=False):
    manager: str
    total: float
    place: int


class RoundEntrant(msgspec.Struct, frozen=True, gc=False):
    id: str
    name: str


class Round(msgspec.Struct, frozen=True):
    id: str
    club: int
    club_code: str
    club_name: str
    number: int
    seq: int
    status: RoundStatus
    title: str
    kind: str
    choices: dict[str, Any]
    match_id: str | None
    match: MatchSummary | None
    kickoff: datetime | None
    postponed: bool
    draft_at: datetime
    revision: int
    why_void: str | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    now: datetime
    """By the database's clock, which is the timer's."""
    entries: int
    entered: bool
    """This and the next two are of the guest for whom it was read."""
    your_table: str | None
    your_result: RoundPlace | None

    def require_open(self) -> None:
        if self.status == "void":
            raise errors.ROUND_NOT_OPEN(f"This round is off. {self.why_void}")
        if self.status != "open":
            raise errors.ROUND_NOT_OPEN("This round's draft has begun, and its tables are set.")


class WholeRound(Round, frozen=True):
    entrants: list[RoundEntrant]
    tables: list[Table]


def even_tables(managers: Sequence[str], seats: int) -> list[Sequence[str]]:
    """As few as will seat everybody, and differing in size by one at most."""
    count = math.ceil(len(managers) / seats)
    return [managers[first::count] for first in range(count)]


def board_of(tables: Iterable[Table]) -> list[RoundPlace]:
    """By total, then by the place in a table's own competition. Those still level share a place."""
    ranked = sorted(
        (-table.totals.get(manager, 0), table.places.get(manager, 0), manager)
        for table in tables
        if table.status != "void"
        for manager in table.managers
    )
    board: list[RoundPlace] = []
    place, above = 0, None
    for deficit, table_place, manager in ranked:
        if (deficit, table_place) != above:
            place, above = len(board) + 1, (deficit, table_place)
        board.append(RoundPlace(manager, -deficit, place))
    return board


def kickoff_of(match: MatchSummary) -> datetime | None:
    """Feed-ingest takes only a time with an offset."""
    return datetime.fromisoformat(match.kickoff) if match.kickoff else None
