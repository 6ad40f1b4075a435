"""Open game streams, and afterwards a check of all that they were sent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from benchmarks.scale.crowd import Script
from benchmarks.scale.ground import Ground, Stand
from benchmarks.scale.wire import Arrivals, Wire, http_request
from rtff_scoring.engine.rtff import News, fold
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.folds.cache import placed_commands


class Frame(msgspec.Struct, gc=False):
    seq: int
    news: msgspec.Raw
    at: float | None = None
    standings: msgspec.Raw = msgspec.Raw()


_decode_frame = msgspec.json.Decoder(Frame).decode


@dataclass
class Phone:
    stand: Stand
    script: Script
    token: str
    fd: int = -1
    frames: list[tuple[float, Frame]] = field(default_factory=list)

    def request(self) -> bytes:
        resume = {"Last-Event-ID": str(self.frames[-1][1].seq)} if self.frames else {}
        return http_request(f"/v1/games/{self.script.code}/stream", self.token, headers=resume)


def phones_of(ground: Ground, stand: Stand, count: int) -> list[Phone]:
    """Each in a game of its own, so that no two share an update: the server's worst case."""
    return [Phone(stand, script, ground.token(script.managers[0])) for script in stand.scripts[:count]]


def connect(wire: Wire, port: int, phones: Sequence[Phone]) -> int:
    """Opens every stream at once, and again those that were turned away. Returns how many were."""
    turned_away = 0
    while phones:
        for phone in phones:
            phone.fd = wire.dial(port, phone.request())
        wire.run_until_all_have((phone.fd for phone in phones), b"HTTP/1.1", "the streams to open")
        phones = [phone for phone in phones if not wire.arrivals[phone.fd][0][1].startswith(b"HTTP/1.1 200")]
        wire.hang_up(phone.fd for phone in phones)
        turned_away += len(phones)
    return turned_away


def hang_up(wire: Wire, phones: Sequence[Phone]) -> None:
    for phone in phones:
        phone.frames += frames_of(wire.arrivals[phone.fd])
    wire.hang_up(phone.fd for phone in phones)


def frames_of(arrivals: Arrivals) -> Iterator[tuple[float, Frame]]:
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
        yield from ((time, _decode_frame(data)) for each in events if (data := each.partition(b"data: ")[2]))


def waits(phone: Phone, pushes: Sequence[tuple[float, float]]) -> Iterator[float]:
    """For each (time sent, match time) that reached the phone, how long it took."""
    frames = ((time, frame.at) for time, frame in phone.frames if frame.at is not None)
    time, shown = 0.0, -1.0
    for sent, at in pushes:
        while shown < at:
            if (following := next(frames, None)) is None:
                return
            time, shown = following
        yield time - sent


def count_wrong(ground: Ground, phones: Sequence[Phone]) -> int:
    """The phones whose news or last table differ from a fresh fold of their stored game."""
    stored = {
        header.code: placed_commands(entries)
        for header, entries in store.games_with_entries(ground.db, [phone.script.code for phone in phones])
    }
    return sum(_as_shown(phone) != _as_folded(phone, stored[phone.script.code]) for phone in phones)


def _as_shown(phone: Phone) -> Any:
    frames = [frame for _, frame in phone.frames]
    table = next(frame.standings for frame in reversed(frames) if frame.standings)
    news = [item for frame in frames[1:] for item in msgspec.json.decode(frame.news)]
    return frames[-1].seq, msgspec.json.decode(table), news


def _as_folded(phone: Phone, commands: Any) -> Any:
    script, stand, since = phone.script, phone.stand, phone.frames[0][1].seq
    early = [each for n, each in enumerate(commands, 1) if each.after + n <= since]
    game = fold(stand.fixture.match, script.managers, script.seed, early, since - len(early))
    news: list[News] = []
    for command in commands[len(early) :]:
        game.apply(command, news)
    game.advance(stand.position, news)
    return game.seq, *msgspec.json.decode(msgspec.json.encode([game.standings(), news]))
