"""What some events would do to the tables of a match's games, before an operator sends them."""

import time
from collections.abc import Sequence

import msgspec

from rtff_scoring.engine.rtff import Match, fold
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.folds.cache import placed_commands
from rtff_scoring.games.rtff.schemas import Preview, PreviewGame, PreviewStanding
from rtff_shared.database import Db
from rtff_shared.match_log import MatchEvent, Sheet
from rtff_shared.problems import NOT_FOUND

_SECONDS = 4
_GAMES_A_READ = 50
_GAMES_LISTED = 50


def preview(db: Db, match_id: str, events: Sequence[MatchEvent]) -> Preview:
    row = store.match_row(db, match_id)
    if row is None:
        raise NOT_FOUND("No match has this id.")
    match = Match(msgspec.convert(row.sheet, Sheet), store.match_events(db, match_id, 0, row.position))
    match.extend(events)
    codes = store.unarchived_games(db, match_id)
    result = Preview(games=len(codes), examined=0, changed=0, leader_changes=0, items=[])
    deadline = time.monotonic() + _SECONDS
    while result["examined"] < len(codes) and time.monotonic() < deadline:
        chunk = codes[result["examined"] :][:_GAMES_A_READ]
        result["examined"] += len(chunk)
        for header, entries in store.games_with_entries(db, chunk):
            names = {manager.id: manager.name for manager in header.managers}
            game = fold(match, list(names), header.seed, placed_commands(entries), to=row.position)
            before = game.standings()
            game.advance()
            totals, places = game.totals(), game.places()
            if all(totals[each.manager] == each.total for each in before):
                continue
            result["changed"] += 1
            result["leader_changes"] += any(
                (each.place == 1) != (places.get(each.manager) == 1) for each in before
            )
            standings = [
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
            if len(result["items"]) < _GAMES_LISTED:
                result["items"].append(PreviewGame(code=header.code, standings=standings))
    return result
