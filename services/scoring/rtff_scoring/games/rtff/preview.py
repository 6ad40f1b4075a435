"""What some events would do to the tables of a match's games, before an operator sends them."""

import time
from collections.abc import Iterator, Sequence

import msgspec

from rtff_scoring.engine.rtff import Match, fold
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_scoring.games.rtff.folds.cache import placed_commands
from rtff_scoring.games.rtff.rules import GameRules
from rtff_scoring.games.rtff.schemas import Preview, PreviewGame, PreviewStanding
from rtff_shared.database import Db
from rtff_shared.match_log import MatchEvent, Reopened, Sheet
from rtff_shared.problems import NOT_FOUND

_SECONDS = 4
_GAMES_A_READ = 50
_GAMES_LISTED = 50


def preview(db: Db, match_id: str, events: Sequence[MatchEvent]) -> Preview:
    row = store.match_row(db, match_id)
    if row is None:
        raise NOT_FOUND("No match has this id.")
    sheet = msgspec.convert(row.sheet, Sheet)
    log = [*store.match_events(db, match_id, 0, row.position), *events]
    codes_by_rules = store.games_that_can_change(db, match_id, Reopened in map(type, events))
    games = sum(map(len, codes_by_rules.values()))
    result = Preview(games=games, examined=0, changed=0, leader_changes=0, items=[])
    deadline = time.monotonic() + _SECONDS
    for match, header, entries in _games(db, sheet, log, codes_by_rules):
        result["examined"] += 1
        standings = _standings(match, header, entries, row.position)
        if any(each["new_total"] != each["total"] for each in standings):
            result["changed"] += 1
            result["leader_changes"] += any(
                (each["place"] == 1) != (each["new_place"] == 1) for each in standings
            )
            if len(result["items"]) < _GAMES_LISTED:
                result["items"].append(PreviewGame(code=header.code, standings=standings))
        if time.monotonic() > deadline:
            break
    return result


def _games(
    db: Db, sheet: Sheet, log: list[MatchEvent], codes_by_rules: dict[GameRules, list[str]]
) -> Iterator[tuple[Match, store.GameHeader, list[StoredEntry]]]:
    """Ruleset by ruleset, so that one fold of the match is in memory at a time."""
    for rules, codes in codes_by_rules.items():
        if rules.is_known:
            match = Match(sheet, log, rules.ruleset)
            for start in range(0, len(codes), _GAMES_A_READ):
                for header, entries in store.games_with_entries(db, codes[start : start + _GAMES_A_READ]):
                    yield match, header, entries


def _standings(
    match: Match, header: store.GameHeader, entries: list[StoredEntry], now: int
) -> list[PreviewStanding]:
    """At the position `now`, and at the match's head."""
    names = {manager.id: manager.name for manager in header.managers}
    commands = placed_commands(entries)
    game = fold(match, list(names), header.seed, commands, to=now, reserve_seed=header.reserve_seed)
    before = game.standings()
    game.advance()
    totals, places = game.totals(), game.places()
    return [
        PreviewStanding(
            manager=each.manager,
            name=names[each.manager],
            total=each.total,
            place=each.place,
            new_total=totals[each.manager],
            new_place=places.get(each.manager),
        )
        for each in before
    ]
