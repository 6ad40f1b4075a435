"""Reading a game and playing a card at minute 90, against bare Flask routes. One process each, no nginx."""

import statistics
from collections.abc import Sequence
from time import perf_counter

from benchmarks.scale.figures import Figures
from benchmarks.scale.ground import open_ground
from benchmarks.scale.peers import programs
from benchmarks.scale.wire import Callers, Wire, http_request

GAMES = 10_000
_CONNECTIONS, _ROUNDS = 16, 5


def against_flask(scale: float) -> Figures:
    """Every request is for another game. A process folds a game at its first read, then catches it up."""
    with open_ground() as ground, programs.plain_flask(ground.stack.database_url("scoring")) as plain:
        stand = ground.fill(1, int(GAMES * scale), minute=90)
        ground.db.execute("CREATE TABLE plain_rows (id bigserial PRIMARY KEY, code text, card text)")
        api, scripts = ground.own_port("scoring-api"), stand.scripts
        reads = [http_request(f"/v1/games/{each.code}", ground.token(each.managers[0])) for each in scripts]
        selects = [http_request(f"/rows/{each.code}") for each in scripts]
        inserts = [http_request(f"/rows/{each.code}", body={"card": "double_down"}) for each in scripts]

        def move_match() -> None:
            with Wire() as wire:
                _rate(wire, ground.port, [ground.push(stand, *stand.next_seconds(1))])
            ground.wait_for_scoring(stand)

        first_read = _compare(api, reads, plain, selects)
        move_match()
        read = _compare(api, reads, plain, selects)
        move_match()
        play = _compare(api, list(ground.plays(stand, scripts, stand.position)), plain, inserts)
        megabytes = ground.megabytes("scoring-api")
    return {"games": len(scripts), "first_read": first_read, "read": read, "play": play, "api_mb": megabytes}


def _compare(port: int, ours: Sequence[bytes], plain_port: int, theirs: Sequence[bytes]) -> Figures:
    """In alternating rounds, so that a slow moment of the machine's falls on both."""
    with Wire() as wire:
        rounds = [
            (_rate(wire, port, ours[n::_ROUNDS]), _rate(wire, plain_port, theirs[n::_ROUNDS]))
            for n in range(_ROUNDS)
        ]
    rtff, flask = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    return {"rtff_a_second": round(rtff), "flask_a_second": round(flask), "share": round(rtff / flask, 2)}


def _rate(wire: Wire, port: int, requests: Sequence[bytes]) -> float:
    callers = Callers(wire, port, _CONNECTIONS)
    began = perf_counter()
    for request in requests:
        callers.send(request)
    callers.finish()
    if max(callers.statuses) >= 300:
        raise RuntimeError(f"requests were refused: {callers.statuses}")
    return len(requests) / (perf_counter() - began)
