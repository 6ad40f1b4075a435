"""The figures that have a peer or a target, as one SVG of bars."""

from collections.abc import Iterator
from html import escape

from benchmarks.scale.figures import Figures

Panel = tuple[str, str, list[tuple[str, float]]]
_WIDTH, _LABELS, _LONGEST_BAR, _ROW = 760, 200, 430, 22


def draw_chart(results: Figures) -> str:
    shapes, y = [], 12
    for title, unit, bars in _panels(results):
        y += _ROW
        shapes.append(f'<text x="16" y="{y}" font-weight="bold">{escape(title)}</text>')
        most = max(value for _, value in bars)
        for label, value in bars:
            y += _ROW
            length = max(round(value / most * _LONGEST_BAR), 2)
            colour = "#0b7a4b" if label.startswith("RTFF") else "#9aa5b1"
            shapes += [
                f'<text x="16" y="{y}">{escape(label)}</text>',
                f'<rect x="{_LABELS}" y="{y - 13}" width="{length}" height="16" rx="2" fill="{colour}"/>',
                f'<text x="{_LABELS + length + 6}" y="{y}">{value:,.0f} {unit}</text>',
            ]
        y += _ROW // 2
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {y + 8}" width="{_WIDTH}"'
            ' font-family="sans-serif" font-size="13" fill="#1f2933">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _panels(results: Figures) -> Iterator[Panel]:
    one, ten = (results[name]["push_to_phone_ms"] for name in ("one-match", "ten-matches"))
    yield (
        "Push to phone: 10,000 games, 5,000 streams through nginx (shorter is better)",
        "ms",
        [
            ("RTFF, median", one["p50"]),
            ("RTFF, p99", one["p99"]),
            ("RTFF, ten matches, p99", ten["p99"]),
            ("Target for p99", 250),
        ],
    )
    games = results["10k-games"]
    yield (
        "One action to the last of 10,000 games, median (shorter is better)",
        "ms",
        [
            ("RTFF", games["action_to_last_game_ms"]["p50"]),
            ("A transaction a game", games["baseline_ms"]["p50"]),
        ],
    )
    servers = {"RTFF": "rtff_ms", "Nchan": "nchan_ms", "Socket.IO": "socket_io_ms"}
    yield (
        "One update to 10,000 streams, median (shorter is better)",
        "ms",
        [(name, results["fan-out"][key]["p50"]) for name, key in servers.items()],
    )
    read, play = results["requests"]["read"], results["requests"]["play"]
    yield (
        "Requests at minute 90, one process (longer is better)",
        "a second",
        [
            ("RTFF, read a game", read["rtff_a_second"]),
            ("Flask, one SELECT", read["flask_a_second"]),
            ("RTFF, play a card", play["rtff_a_second"]),
            ("Flask, one INSERT", play["flask_a_second"]),
        ],
    )
    duels = results["duels"]["flat_out"]
    yield (
        "Totally Football's moves, 32 matches at once (longer is better)",
        "a second",
        [
            ("RTFF, every move stored", duels["rtff"]["moves_a_second"]),
            ("boardgame.io, in memory", duels["boardgame_io"]["moves_a_second"]),
        ],
    )
