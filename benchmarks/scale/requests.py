"""Reading a game and playing a card at minute 90, against bare Flask routes. One process each, no nginx."""

import statistics
from collections.abc import Sequence
from random import Random
from time import perf_counter

from benchmarks.scale.crowd import Script
from benchmarks.scale.figures import Figures
from benchmarks.scale.ground import open_ground
from benchmarks.scale.peers import programs
from benchmarks.scale.wire import Callers, Wire, http_request

GAMES = 3_000
_CONNECTIONS, _ROUNDS = 16, 5


def against_flask(scale: float) -> Figures:
    """A process folds a game at its first read, and then catches it up. It has room for half the games."""
    room = int(GAMES * scale) // 2
    with (
        open_ground(env={"RTFF_GAMES_CACHED": str(room)}) as ground,
        programs.plain_flask(ground.stack.database_url("scoring")) as plain,
    ):
        stand = ground.fill(2 * room, minute=90)
        ground.db.execute("CREATE TABLE plain_rows (id bigserial PRIMARY KEY, code text, card text)")
        api, scripts = ground.own_port("scoring-api"), stand.scripts
        tokens = {each.code: ground.token(each.managers[0]) for each in scripts}

        def move_match() -> None:
            with Wire() as wire:
                _rate(wire, ground.port, [ground.push(stand, *stand.next_seconds(1))])
            ground.wait_for_scoring(stand)

        def read(games: Sequence[Script]) -> Figures:
            move_match()
            reads = [http_request(f"/v1/games/{each.code}", tokens[each.code]) for each in games]
            return _compare(api, reads, plain, [http_request(f"/rows/{each.code}") for each in games])

        figures = {"games": len(scripts), "first_read": read(scripts)}
        cached = scripts[-room * 9 // 10 :]
        figures["cached_read"] = read(cached)
        move_match()
        plays = ground.plays(stand, cached, stand.position, len(cached))
        inserts = [http_request(f"/rows/{each.code}", body={"card": "double_down"}) for each in cached]
        figures["play"] = _compare(api, plays, plain, inserts)
        figures["read_at_random"] = read(Random(0).choices(scripts, k=room))
    return figures


def _compare(port: int, ours: Sequence[bytes], plain_port: int, theirs: Sequence[bytes]) -> Figures:
    """In alternating rounds, so that a slow moment of the machine's falls on both."""
    with Wire() as wire:
        rounds = [
            (_rate(wire, port, _part(ours, n)), _rate(wire, plain_port, _part(theirs, n)))
            for n in range(_ROUNDS)
        ]
    rtff, flask = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    return {"rtff_a_second": round(rtff), "flask_a_second": round(flask), "share": round(rtff / flask, 2)}


def _part(requests: Sequence[bytes], number: int) -> Sequence[bytes]:
    return requests[len(requests) * number // _ROUNDS : len(requests) * (number + 1) // _ROUNDS]


def _rate(wire: Wire, port: int, requests: Sequence[bytes]) -> float:
    callers = Callers(wire, port, _CONNECTIONS)
    began = perf_counter()
    for request in requests:
        callers.send(request)
    callers.finish()
    if max(callers.statuses) >= 300:
        raise RuntimeError(f"requests were refused: {callers.statuses}")
    return len(requests) / (perf_counter() - began)
