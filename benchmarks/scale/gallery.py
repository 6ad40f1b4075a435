"""A crowd of phones, spread over processes and loopback addresses for lack of files and ports in one."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any

import msgspec

from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.ground import Ground, Stand
from benchmarks.scale.phones import FreshFold, Phone, Push
from benchmarks.scale.wire import UPGRADE_TO_WEBSOCKET, Wire, http_request, websocket_frame
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.folds.cache import placed_commands
from rtff_shared.database import connect

_PHONES_A_PROCESS = 5_004
_WAVE = 500


@dataclass
class Verdict:
    waits: list[tuple[int, float]] = field(default_factory=list)
    """For each phone and each push that changed its table: which push, and how long it took."""
    lost: int = 0
    wrong_phones: int = 0


class Section:
    """One process's phones. Until it is asked something, it only notes what comes when."""

    def __init__(self, wire: Wire, ground: Ground, stand: Stand, phones: list[Phone]) -> None:
        self._wire, self._port, self._stand, self._phones = wire, ground.port, stand, phones
        self._database_url = ground.stack.database_url("scoring")
        self._folds: dict[str, FreshFold] = {}
        self._changes: dict[str, dict[int, int]] = {}

    def connect(self, all_at_once: bool) -> list[float]:
        """Gives the time by which each had its state. Those that are turned away try again."""
        wire, waiting = self._wire, self._phones
        while waiting:
            wave = waiting if all_at_once else waiting[:_WAVE]
            for phone in wave:
                phone.fd = wire.dial(self._port, phone.request())
            wire.run_until_all_have((phone.fd for phone in wave), b"HTTP/1.1", "the streams to open")
            refused = [each for each in wave if not wire.arrivals[each.fd][0][1].startswith(b"HTTP/1.1 200")]
            wire.hang_up(phone.fd for phone in refused)
            waiting = refused + waiting[len(wave) :]
        wire.run_until_all_have((phone.fd for phone in self._phones), b"\n\n", "the states")
        return [next(at for at, data in wire.arrivals[each.fd] if b"\n\n" in data) for each in self._phones]

    def hang_up(self) -> None:
        for phone in self._phones:
            phone.read(self._wire)
        self._wire.hang_up(phone.fd for phone in self._phones)

    def judge(self, pushes: Sequence[Push]) -> Verdict:
        self._stand.position, verdict = pushes[-1].position, Verdict()
        with connect(self._database_url) as db:
            rows = store.games_with_entries(db, list({phone.script.code for phone in self._phones}))
        stored = {header.code: placed_commands(entries) for header, entries in rows}
        for phone in self._phones:
            if (code := phone.script.code) not in self._folds:
                self._folds[code] = FreshFold(self._stand, phone.script, stored[code], phone.reached[0][0])
                self._changes[code] = self._folds[code].changes(pushes)
            verdict.wrong_phones += not self._folds[code].is_shown_on(phone)
            _time(verdict, pushes, {n: phone.time_of(seq) for n, seq in self._changes[code].items()})
        return verdict

    def join_socket_io(self) -> None:
        """After `judge`. Each phone joins the room of every footballer who could change its table."""
        wire = self._wire
        upgrade = http_request("/socket.io/?EIO=4&transport=websocket", headers=UPGRADE_TO_WEBSOCKET)
        for start in range(0, len(self._phones), _WAVE):
            wave = self._phones[start : start + _WAVE]
            for phone in wave:
                phone.fd = wire.dial(self._port, upgrade)
            wire.run_until_all_have((phone.fd for phone in wave), b'"sid"', "Socket.IO's connections")
            for phone in wave:
                rooms = msgspec.json.encode({"rooms": self._folds[phone.script.code].footballers})
                os.write(phone.fd, websocket_frame(b"40" + rooms))
            wire.run_until_all_have((phone.fd for phone in wave), b'40{"sid"', "Socket.IO's clients to join")

    def judge_socket_io(self, pushes: Sequence[Push]) -> Verdict:
        """On the phones and pushes that `judge` timed."""
        verdict = Verdict()
        marks = [b'"id":"%b"' % self._stand.fixture.log[push.position - 1].id.encode() for push in pushes]
        for phone in self._phones:
            arrivals = [each for each in self._wire.arrivals[phone.fd] if each[0] > pushes[0].due]
            changed = self._changes[phone.script.code]
            came = {n: next((at for at, data in arrivals if marks[n] in data), None) for n in changed}
            _time(verdict, pushes, came)
        return verdict


class Gallery:
    def __init__(self, pipes: Sequence[Connection]) -> None:
        self._pipes = pipes

    def ask(self, method: Callable[..., Any], *arguments: object) -> list[Any]:
        """Has every section do it at the same time."""
        for pipe in self._pipes:
            pipe.send((method, arguments))
        return [pipe.recv() for pipe in self._pipes]

    def connect(self, all_at_once: bool = False) -> Figures:
        began = perf_counter()
        return milliseconds(at - began for times in self.ask(Section.connect, all_at_once) for at in times)

    def judge(self, pushes: Sequence[Push], method: Callable[..., Verdict] = Section.judge) -> Verdict:
        verdicts: list[Verdict] = self.ask(method, pushes)
        waits = [wait for each in verdicts for wait in each.waits]
        return Verdict(
            waits, sum(each.lost for each in verdicts), sum(each.wrong_phones for each in verdicts)
        )


@contextmanager
def open_gallery(ground: Ground, stand: Stand, phones: int, in_a_game: int) -> Iterator[Gallery]:
    """Fills the stand's first games, `in_a_game` to each."""
    seats = [(script, manager) for script in stand.scripts for manager in script.managers[:in_a_game]][
        :phones
    ]
    forking, pipes, children = multiprocessing.get_context("fork"), [], []
    try:
        for number, start in enumerate(range(0, len(seats), _PHONES_A_PROCESS), 2):
            ours, theirs = forking.Pipe()
            work = partial(_serve, theirs, f"127.0.0.{number}", ground, stand)
            children.append(forking.Process(target=work, args=[seats[start : start + _PHONES_A_PROCESS]]))
            children[-1].start()
            theirs.close()
            pipes.append(ours)
        gallery = Gallery(pipes)
        gallery.ask(id)
        yield gallery
    finally:
        for child in children:
            child.kill()
            child.join()


def _serve(pipe: Connection, address: str, ground: Ground, stand: Stand, seats: list[Any]) -> None:
    phones = [Phone(script, manager, ground.token(manager)) for script, manager in seats]
    with Wire(address) as wire:
        section = Section(wire, ground, stand, phones)
        while True:
            while not pipe.poll():
                wire.run_for(0.05)
            method, arguments = pipe.recv()
            pipe.send(method(section, *arguments))


def _time(verdict: Verdict, pushes: Sequence[Push], came: dict[int, float | None]) -> None:
    for number, at in came.items():
        if at is None:
            verdict.lost += 1
        else:
            verdict.waits.append((number, at - pushes[number].due))
