"""Totally Football's moves against a minimal hidden-card duel on boardgame.io.

Ours are whole matches through nginx, each move committed to PostgreSQL with its idempotency key before
anybody sees it. The peer is one Node process, reached directly. It keeps its matches in the same
PostgreSQL through the connector bgio-postgres, or there by the least code that will do, or in memory.
"""

import statistics
from collections import Counter
from contextlib import ExitStack

from benchmarks.duels.driver import Round, Server, play_round
from benchmarks.duels.peer import open_peer
from benchmarks.duels.rtff import Rtff
from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.ground import open_ground

MATCHES_AT_ONCE = 32
_ROUNDS, _WARM_UP_ROUNDS = 3, 1
_PEERS = {"boardgame_io_postgres": "connector", "boardgame_io_lean": "lean", "boardgame_io": "memory"}


def run(scale: float = 1) -> Figures:
    rounds = max(round(_ROUNDS * scale), 1)
    with open_ground() as ground, ExitStack() as peers:
        servers: dict[str, Server] = {"rtff": Rtff(ground)}
        for name, storage in _PEERS.items():
            servers[name] = peers.enter_context(open_peer(storage, ground))
        matches = max(int(MATCHES_AT_ONCE * scale), 1)
        _compare(servers, matches, _WARM_UP_ROUNDS)
        return {"flat_out": _compare(servers, matches, rounds), "one_match": _compare(servers, 1, rounds)}


def _compare(servers: dict[str, Server], matches: int, rounds: int) -> Figures:
    """In alternating rounds, so that a slow moment of the machine's falls on both."""
    played = [[play_round(server, matches) for server in servers.values()] for _ in range(rounds)]
    figures = {name: summed_up([each[index] for each in played]) for index, name in enumerate(servers)}
    return {"matches_at_once": matches, **figures}


def summed_up(rounds: list[Round]) -> Figures:
    moves = sum(len(each.seen_after) for each in rounds)
    cpu: Counter[str] = Counter()
    for each in rounds:
        cpu.update(each.cpu_seconds)
    return {
        "moves_a_second": round(statistics.median(len(each.seen_after) / each.seconds for each in rounds)),
        "opponent_sees_ms": milliseconds(seconds for each in rounds for seconds in each.seen_after),
        "cpu_ms_a_move": round(1000 * sum(cpu.values()) / moves, 2),
        "cpu_ms_by_process": {name: round(1000 * seconds / moves, 2) for name, seconds in cpu.items()},
    }
