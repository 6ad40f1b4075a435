"""Who is about. Each process gathers its callers in memory and reports them in batches."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count

import msgspec

from rtff_shared.broker import BrokerDown
from rtff_shared.database import TRANSIENT_ERRORS
from rtff_shared.logs import log
from rtff_shared.runtime import Runtime
from rtff_shared.streams.source import Source

Sighting = tuple[str, str]
"""What a request or a stream names (a room's or game's code, or an own match's id), and the guest."""
Report = Callable[[Runtime, Sequence[Sighting]], None]

TOPIC = "sightings"
REPORT_SECONDS = 2
# An open stream is in one report out of so many.
_TURNS = 5
decode_sightings = msgspec.json.Decoder(list[Sighting]).decode


def tell_the_lobby(runtime: Runtime, sightings: Sequence[Sighting]) -> None:
    """By a signal, which may be lost: whoever is still there is soon in another."""
    runtime.broker.signal(TOPIC, msgspec.json.encode(sightings))


class Attendance:
    def __init__(self, runtime: Runtime, report: Report) -> None:
        self._runtime = runtime
        self._report = report
        self._seen: set[Sighting] = set()
        self._streaming: list[set[Sighting]] = [set() for _ in range(_TURNS)]

    def note(self, named: str, guest: str) -> None:
        self._seen.add((named, guest))

    def start(self, sources: Sequence[Source]) -> None:
        threading.Thread(target=self._keep_reporting, args=[sources], daemon=True).start()

    def gather(self, sources: Iterable[Source], turn: int) -> list[Sighting]:
        """A stream is reported once more after it has closed, so that nobody seems away too soon."""
        turn %= _TURNS
        streaming = {
            (code, each.caller.id)
            for source in sources
            for code, subscribers in source.subscribers.items()
            if hash(code) % _TURNS == turn
            for each in subscribers
            if each.caller.id
        }
        seen, self._seen = self._seen | streaming | self._streaming[turn], set()
        self._streaming[turn] = streaming
        return list(seen)

    def _keep_reporting(self, sources: Sequence[Source]) -> None:
        for turn in count():
            if self._runtime.stopping.wait(REPORT_SECONDS):
                return
            try:
                with suppress(*TRANSIENT_ERRORS, BrokerDown):
                    if sightings := self.gather(sources, turn):
                        self._report(self._runtime, sightings)
            except Exception:
                log.exception("sightings_unreported")
