"""The figures that have a peer or a target, as one SVG of bars."""

from collections.abc import Iterator
from html import escape

from benchmarks.scale.figures import Figures

CHARTED = {"saturday", "requests", "duels"}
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
    day = results["saturday"]
    servers = {"RTFF": "", "Socket.IO": "socket_io_", "Socket.IO, with rooms": "socket_io_rooms_"}
    for figure, name in (("p50_ms", "median"), ("p99_ms", "p99")):
        yield (
            f"From the feed to a changed table, on 10,000 phones: {name} (shorter is better)",
            "ms",
            [(server, day[prefix + figure]) for server, prefix in servers.items()],
        )
    requests = results["requests"]
    yield (
        "Requests at minute 90, one process (longer is better)",
        "a second",
        [
            ("RTFF, first read of a game", requests["first_read"]["rtff_a_second"]),
            ("RTFF, cached read", requests["cached_read"]["rtff_a_second"]),
            ("Flask, one SELECT", requests["first_read"]["flask_a_second"]),
            ("RTFF, play a card", requests["play"]["rtff_a_second"]),
            ("Flask, one INSERT", requests["play"]["flask_a_second"]),
        ],
    )
    servers = {
        "RTFF, every move stored": "rtff",
        "boardgame.io, bgio-postgres": "boardgame_io_postgres",
        "boardgame.io, lean SQL": "boardgame_io_lean",
        "boardgame.io, in memory": "boardgame_io",
    }
    yield (
        "Totally Football's moves, 32 matches at once (longer is better)",
        "a second",
        [(server, results["duels"]["flat_out"][key]["moves_a_second"]) for server, key in servers.items()],
    )
