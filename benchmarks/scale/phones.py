"""Phones on compact streams, and afterwards a check of all that they were sent."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from benchmarks.scale.crowd import Script
from benchmarks.scale.ground import Stand
from benchmarks.scale.wire import Arrivals, Wire, http_request
from rtff_cli.client import Event
from rtff_cli.compact_stream import CompactGame
from rtff_scoring.engine.rtff import Command, Line, News, board, fold, moves

_decode = msgspec.json.Decoder().decode


class Push(NamedTuple):
    due: float
    position: int
    """Of its last event."""


@dataclass
class Phone:
    script: Script
    manager: str
    token: str
    fd: int = -1
    game: CompactGame = field(default_factory=CompactGame)
    reached: list[tuple[int, float]] = field(default_factory=list)
    """Each event's `seq`, and when its last byte came."""

    def request(self) -> bytes:
        resume = {"Last-Event-ID": str(self.reached[-1][0])} if self.reached else {}
        return http_request(f"/v1/games/{self.script.code}/stream?format=compact", self.token, headers=resume)

    def read(self, wire: Wire) -> None:
        for time, event in events_of(wire.arrivals[self.fd]):
            self.game.take(event)
            if not self.reached:
                self.game.news.clear()
            self.reached.append((self.game.view["seq"], time))

    def time_of(self, seq: int) -> float | None:
        index = bisect_left(self.reached, (seq,))
        return self.reached[index][1] if index < len(self.reached) else None


class FreshFold:
    """A stored game, folded by the engine alone from the `seq` at which its phones joined."""

    def __init__(self, stand: Stand, script: Script, commands: Sequence[Command], since: int) -> None:
        early = [each for n, each in enumerate(commands, 1) if each.after + n <= since]
        self.game = fold(stand.fixture.match, script.managers, script.seed, early, since - len(early))
        self.footballers = set(self.game.holders)
        """All who could change its table."""
        self._caused: list[tuple[int, News]] = []
        news: list[News] = []
        for command in commands[len(early) :]:
            self._advance(command.after, news)
            self.game.apply(command, news)
        self._advance(stand.position, news)
        self.footballers.update(item.footballer for _, item in self._caused if item.footballer)
        self._public = _as_json([news, self.game.standings(), board(self.game)])

    def changes(self, pushes: Sequence[Push]) -> dict[int, int]:
        """For each push that changed a total or a squad, or dealt cards, the `seq` that holds all of it."""
        ends = [push.position for push in pushes]
        return {
            bisect_left(ends, position): item.seq
            for position, item in self._caused
            if (item.points if isinstance(item, Line) else item.kind in ("substitution", "cards_dealt"))
        }

    def is_shown_on(self, phone: Phone) -> bool:
        view, legal = phone.game.view, moves(self.game, phone.manager)
        shown = [phone.game.news, view["standings"], view["board"], view["hand"], view["sub"]]
        return shown == [*self._public, *_as_json([legal.hand, legal.sub])]

    def _advance(self, position: int, news: list[News]) -> None:
        known = len(news)
        self.game.advance(position, news)
        self._caused += [(item.seq - self.game.accepted, item) for item in news[known:]]


def events_of(arrivals: Arrivals) -> Iterator[tuple[float, Event]]:
    """Each event of a chunked stream, with the time at which its last byte came."""
    raw, text, in_body = b"", b"", False
    for time, data in arrivals:
        raw += data
        if not in_body and b"\r\n\r\n" in raw:
            raw, in_body = raw.partition(b"\r\n\r\n")[2], True
        while in_body and (start := raw.find(b"\r\n") + 2) > 1:
            end = start + int(raw[: start - 2], 16)
            if len(raw) < end + 2:
                break
            text, raw = text + raw[start:end], raw[end + 2 :]
        *events, text = text.split(b"\n\n")
        for event in events:
            head, _, body = event.partition(b"data:")
            if head.startswith(b"id:"):
                yield time, Event("message", head[3:-1].decode(), _decode(body))
            elif body:
                yield time, Event("state", None, _decode(body))


def _as_json(value: object) -> Any:
    return _decode(msgspec.json.encode(value))
