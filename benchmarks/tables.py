"""The table of docs/performance.md and the README's headline, so that no figure there is copied by hand."""

import re
from collections.abc import Iterator

from benchmarks.scale.figures import Figures

Target = tuple[str, str, str, bool]
"""What, its target, what was measured, and whether that meets it."""
_MARKED = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- end of figures -->)", re.DOTALL)
_HEADLINE = re.compile(r"(?<=<!-- headline -->).*?(?=<!-- end of headline -->)", re.DOTALL)
_CROWDS = {"six_to_a_game": "six to a game", "one_to_a_game": "each in a game of its own"}


def with_tables(page: str, results: Figures) -> str:
    """A benchmark that has not been run has no rows."""
    machine = results["machine"]
    lines = [f"On {machine['cores']} cores ({machine['processor']}), with Python {machine['python']}:", ""]
    lines += ["| Benchmark | What | Target | Measured | Met |", "|---|---|---|---|---|"]
    for name, rows in _TARGETS.items():
        for what, target, measured, is_met in rows(results[name]) if name in results else ():
            met = ("Yes" if is_met else "No") if target else ""
            lines.append(f"| `{name}` | {what} | {target} | {measured} | {met} |")
    return _MARKED.sub(lambda _: "\n".join([*lines, ""]), page)


def with_headline(readme: str, day: Figures) -> str:
    headline = (
        f"With {day['games']:,} games on one match, {day['watched_games']:,} of them watched by"
        f" {day['phones']:,} phones,\n  an event is scored and on a phone in {_times(day)}."
        f" Socket.IO, which only broadcasts it,\n  takes {_times(day, 'socket_io_')}."
    )
    return _HEADLINE.sub(lambda _: headline, readme)


def _times(figures: Figures, prefix: str = "") -> str:
    return f"p50 {figures[f'{prefix}p50_ms']:,.0f} ms, p99 {figures[f'{prefix}p99_ms']:,.0f} ms"


def _is_whole(figures: Figures) -> bool:
    return not (figures["lost"] or figures["wrong_phones"])


def _saturday(day: Figures) -> Iterator[Target]:
    load = f"{day['games']:,} games, {day['watched_games']:,} of them watched by {day['phones']:,} phones"
    limit = 250 if "socket_io_p50_ms" in day else 750
    measured = f"**{_times(day)}**; {day['lost']} of {day['samples']:,} lost"
    yield load, f"p99 under {limit} ms, none lost", measured, day["p99_ms"] < limit and _is_whole(day)
    if "socket_io_p50_ms" in day:
        p50, p99 = (day[each] / day[f"socket_io_{each}"] for each in ("p50_ms", "p99_ms"))
        yield "Socket.IO, to everybody", "", _times(day, "socket_io_"), False
        yield "Socket.IO, with a room for each footballer", "", _times(day, "socket_io_rooms_"), False
        yield "RTFF's p50 over that of Socket.IO to everybody", "At most 0.7", f"**{p50:.2f}**", p50 <= 0.7
        yield "The same for p99", "At most 1", f"**{p99:.2f}**", p99 <= 1


def _reconnection(figures: Figures) -> Iterator[Target]:
    for key, crowd in _CROWDS.items():
        trial, phones = figures[key], f"{figures['phones']:,} phones, {crowd}"
        seconds, megabytes = trial["back_ms"]["max"] / 1000, trial["streams_mb"]
        measured = f"**{seconds:.1f} s**, after a restart of {trial['restart_seconds']:.1f} s"
        yield f"{phones}, are all back", "4 s", measured, seconds <= 4 and _is_whole(trial)
        yield "Their stream process's memory", "200 MB", f"**{megabytes:.0f} MB**", megabytes <= 200


def _takeover(figures: Figures) -> Iterator[Target]:
    for key, crowd in _CROWDS.items():
        seconds = figures[key]["seconds"]
        what = f"A killed worker's games are live again: {figures['phones']:,} phones, {crowd}"
        yield what, "1 s", f"**{seconds:.1f} s**", seconds <= 1 and _is_whole(figures[key])


def _requests(figures: Figures) -> Iterator[Target]:
    for key, what, target in (
        ("first_read", "First read of a game, against Flask with one SELECT", 0.5),
        ("read_at_random", "A read, if half the games fit in the cache", 0),
        ("cached_read", "A read, if all fit", 0),
        ("play", "A play in a cached game, against Flask with one INSERT", 0.7),
    ):
        rates = figures[key]
        measured = f"{rates['rtff_a_second']:,} a second against {rates['flask_a_second']:,}"
        yield what, str(target or ""), f"{measured}: **{rates['share']:.2f}**", rates["share"] >= target


def _duels(figures: Figures) -> Iterator[Target]:
    ours = figures["flat_out"]["rtff"]["moves_a_second"]
    for key, what, target in (
        ("boardgame_io_postgres", "Moves, against boardgame.io with bgio-postgres", "Ahead"),
        ("boardgame_io_lean", "Against boardgame.io with lean SQL", "Ahead"),
        ("boardgame_io", "Against boardgame.io in memory", ""),
    ):
        theirs = figures["flat_out"][key]["moves_a_second"]
        yield what, target, f"{ours:,} a second against {theirs:,}: **{ours / theirs:.2f}**", ours > theirs


def _club_round(figures: Figures) -> Iterator[Target]:
    tables, board = figures["tables"], figures["event_to_board_ms"]
    seconds = figures["draft_at_to_every_draft_read_ms"] / 1000
    what = f"All {tables} tables of {figures['members']} members are drafting, after `draft_at`"
    yield what, "5 s", f"**{seconds:.1f} s**", seconds <= 5 and figures["drafts_open"] == tables
    is_whole = not (figures["boards_missed"] or figures["totals_wrong"])
    measured = f"p50 {board['p50']:,.0f} ms, **at most {board['max']:,.0f} ms**"
    yield "An event is on every member's board", "1 s", measured, board["max"] <= 1000 and is_whole
    seconds = figures["kick_off_to_every_draft_locked_ms"] / 1000
    yield "The kick-off has finished every draft", "", f"{seconds:.1f} s", False


def _sixtieth_minute(figures: Figures) -> Iterator[Target]:
    for key, what in (("deal_to_phone_ms", "The new hand arrives"), ("play_ms", "A play is answered")):
        yield what, "", f"p50 {figures[key]['p50']:,.0f} ms, p99 {figures[key]['p99']:,.0f} ms", False


def _ten_thousand_games(figures: Figures) -> Iterator[Target]:
    ours, theirs = (figures[key]["p50"] for key in ("action_to_last_game_ms", "baseline_ms"))
    measured = f"{ours:,.0f} ms against {theirs:,.0f} ms: {figures['times_faster']}x"
    yield "An action to the last of 10,000 watched games, against storing their states", "", measured, False
    yield "That worker's memory", "", f"{figures['worker_mb']:.0f} MB", False


_TARGETS = {
    "saturday": _saturday,
    "saturday-30k": _saturday,
    "reconnection": _reconnection,
    "takeover": _takeover,
    "requests": _requests,
    "duels": _duels,
    "club-round": _club_round,
    "sixtieth-minute": _sixtieth_minute,
    "10k-games": _ten_thousand_games,
}
