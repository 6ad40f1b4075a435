"""Fair play: where in the log a command belongs, once the feed has passed its making."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from msgspec.structs import replace

from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_shared.database import Db
from rtff_shared.match_log import MatchEvent, Seconds


@dataclass(frozen=True)
class LogEnd:
    """The last event before a batch."""

    position: int
    at: Seconds
    occurred: float


class Placer:
    def __init__(
        self, end: LogEnd, events: Sequence[MatchEvent], occurred: Sequence[float], speed: float
    ) -> None:
        self._position = end.position
        self._times = [end.at, *(event.at for event in events)]
        # Should a feed's times run backwards, a command goes after every event that may have preceded it.
        earliest_from_here = list(accumulate(reversed(occurred), min))[::-1]
        self._occurred = [end.occurred, *earliest_from_here]
        self._speed = speed

    def place(self, made_at: float) -> tuple[int, Seconds]:
        """The position that the command follows, and its match time."""
        passed = bisect_right(self._occurred, made_at, lo=1) - 1
        at = self._times[passed]
        # Only the next event can show that the clock was running.
        if passed + 1 < len(self._times):
            elapsed = max(made_at - self._occurred[passed], 0) * self._speed
            at = min(at + int(elapsed), self._times[passed + 1])
        return self._position + passed, int(at) if at == int(at) else at


def place_pending(
    db: Db,
    head: Mapping[str, Any],
    made_by: float,
    events: Sequence[MatchEvent] = (),
    occurred: Sequence[float] = (),
) -> None:
    """Places a locked match's commands that were made by that time, among the events that follow `head`."""
    if due := store.take_pending(db, head["id"], made_by):
        placer = Placer(
            LogEnd(head["position"], head["at"], head["occurred"]), events, occurred, head["speed"]
        )
        store.append_entries(db, [(code, _placed(number, entry, placer)) for code, number, entry in due])


def _placed(number: int, pending: StoredEntry, placer: Placer) -> StoredEntry:
    after, at = placer.place(pending.made_at)
    return StoredEntry(replace(pending.command, after=after, at=at), pending.made_at, places=number)
