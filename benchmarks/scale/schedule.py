"""Pushes and plays, which leave when they are due whether or not earlier ones have been answered."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from random import Random
from time import perf_counter

from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.ground import Ground, Stand
from benchmarks.scale.phones import Push
from benchmarks.scale.wire import Callers, Wire
from rtff_shared.match_log import MatchEvent

Batch = Sequence[MatchEvent]
_SETTLING_SECONDS = 2


class Schedule:
    """The match's next batches, with its own gaps between them, but none longer than `longest_gap`."""

    def __init__(self, stand: Stand, batches: Sequence[Batch], longest_gap: float = 1) -> None:
        gaps = [min(later[0].at - earlier[0].at, longest_gap) for earlier, later in pairwise(batches)]
        self.batches = batches
        self._dues = list(accumulate(gaps, initial=0.0))
        self._ends = list(accumulate(map(len, batches), initial=stand.position - sum(map(len, batches))))[1:]
        self.seconds = self._dues[-1] + longest_gap

    def play_out(
        self, ground: Ground, posts: Sequence[bytes], plays: Sequence[bytes] = (), plays_from: float = 0
    ) -> tuple[list[Push], Figures]:
        """`posts` has a request for each batch."""
        dice = Random(0)
        with Wire() as wire:
            pusher, players = Callers(wire, ground.port, 1), Callers(wire, ground.port, 64 if plays else 0)
            times = sorted(dice.uniform(plays_from, self.seconds) for _ in plays)
            turns = [(due, pusher, post) for due, post in zip(self._dues, posts, strict=True)]
            turns += [(due, players, play) for due, play in zip(times, plays, strict=True)]
            used, began = ground.cpu_seconds(), perf_counter()
            for due, callers, request in sorted(turns, key=lambda turn: turn[0]):
                wire.run_to(began + due)
                callers.send(request)
            wire.run_to(began + self.seconds)
            cores = {
                name: round((now - used[name]) / self.seconds, 3)
                for name, now in ground.cpu_seconds().items()
            }
            players.finish()
            pusher.finish()
            wire.run_for(_SETTLING_SECONDS)
        if max(pusher.statuses) >= 300:
            raise RuntimeError(f"a push was refused: {pusher.statuses}")
        figures: Figures = {"pushes": len(posts), "seconds": self.seconds, "cores_used": cores}
        if plays:
            figures |= {"plays_by_status": dict(players.statuses), "play_ms": milliseconds(players.seconds)}
        return [Push(began + due, end) for due, end in zip(self._dues, self._ends, strict=True)], figures

    def push(
        self, ground: Ground, stand: Stand, plays: Sequence[bytes] = (), plays_from: float = 0
    ) -> tuple[list[Push], Figures]:
        return self.play_out(ground, [ground.push(stand, each) for each in self.batches], plays, plays_from)
