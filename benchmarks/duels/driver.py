"""Plays scripted matches on either server alike: a move is sent once both players have seen the last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Protocol

from benchmarks.scale.wire import Wire


class Feed:
    """The connection on which one player hears of the match."""

    def __init__(self, wire: Wire, port: int, request: bytes, end_of_message: bytes) -> None:
        self.on_data: Callable[[], None] = lambda: None
        self.heard_at = 0.0
        self.text = b""
        self.fd = wire.dial(port, request, self._read)
        self._arrivals = wire.arrivals[self.fd]
        self._end = end_of_message

    def has(self, mark: bytes) -> bool:
        return mark in self.text and self.text.endswith(self._end)

    def _read(self) -> None:
        self.heard_at, data = self._arrivals.pop()
        self.text += data
        self.on_data()


@dataclass(frozen=True)
class Play:
    player: int
    send: Callable[[], object]
    mark: bytes
    """Is in what each player is sent about this move."""


class Table:
    """A match whose players are connected and have its opening state."""

    def __init__(self, feeds: Sequence[Feed], plays: Sequence[Play]) -> None:
        self.feeds = feeds
        self.seen_after: list[float] = []
        self._plays = plays
        self._sent_at = 0.0

    @property
    def is_over(self) -> bool:
        return len(self.seen_after) == len(self._plays)

    def begin(self) -> None:
        for feed in self.feeds:
            feed.on_data = self._heard
        self._send()

    def _send(self) -> None:
        for feed in self.feeds:
            feed.text = b""
        self._sent_at = perf_counter()
        self._plays[len(self.seen_after)].send()

    def _heard(self) -> None:
        if self.is_over:
            return
        play, (first, second) = self._plays[len(self.seen_after)], self.feeds
        if first.has(play.mark) and second.has(play.mark):
            self.seen_after.append(self.feeds[1 - play.player].heard_at - self._sent_at)
            if not self.is_over:
                self._send()


class Server(Protocol):
    last_word: bytes
    """Is in the last message of a match that was played to its end."""

    def seat(self, wire: Wire, matches: int) -> list[Table]: ...

    def cpu_seconds(self) -> dict[str, float]: ...


@dataclass(frozen=True)
class Round:
    seconds: float
    seen_after: list[float]
    """For each move, from its sending until the opponent had all of it."""
    cpu_seconds: dict[str, float]


def play_round(server: Server, matches: int) -> Round:
    """Making the matches and connecting to them is not timed. Ending them is."""
    with Wire() as wire:
        tables = server.seat(wire, matches)
        playing, before, began = list(tables), server.cpu_seconds(), perf_counter()
        for table in tables:
            table.begin()

        def all_over() -> bool:
            while playing and playing[-1].is_over:
                playing.pop()
            return not playing

        wire.run_until(all_over, "the matches to end: a move was refused, or the machine is overloaded")
        seconds, after = perf_counter() - began, server.cpu_seconds()
    if not all(server.last_word in feed.text for table in tables for feed in table.feeds):
        raise RuntimeError("a match ran out of moves before its end")
    seen_after = [each for table in tables for each in table.seen_after]
    return Round(seconds, seen_after, {name: after[name] - before[name] for name in after})
