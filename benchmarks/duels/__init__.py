"""Totally Football's moves against a minimal hidden-card duel on boardgame.io.

Ours are whole matches through nginx, each move committed to PostgreSQL with its idempotency key before
anybody sees it. The peer is one Node process, reached directly, that keeps its matches in memory.
"""

import statistics
from collections import Counter

from benchmarks.duels.driver import Round, Server, play_round
from benchmarks.duels.peer import open_peer
from benchmarks.duels.rtff import Rtff
from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.ground import open_ground

MATCHES_AT_ONCE = 32
_ROUNDS, _WARM_UP_ROUNDS = 7, 5


def run(scale: float = 1) -> Figures:
    rounds = max(round(_ROUNDS * scale), 1)
    with open_ground() as ground, open_peer() as peer:
        servers: dict[str, Server] = {"rtff": Rtff(ground), "boardgame_io": peer}
        _compare(servers, MATCHES_AT_ONCE, _WARM_UP_ROUNDS)
        return {
            "flat_out": _compare(servers, MATCHES_AT_ONCE, rounds),
            "one_match": _compare(servers, 1, 3 * rounds),
        }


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
