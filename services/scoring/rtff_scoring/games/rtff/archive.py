"""A finished game is stored as it was scored, so that no later code can change it. Only a reopening can."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rtff_scoring.engine.rtff import Line, News, recap, write_record
from rtff_scoring.games.common.archive import pack, unpack
from rtff_scoring.games.rtff import store, views
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_scoring.games.rtff.folds.cache import LATEST_NEWS, CurrentGame, placed_commands, thread_folds
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.folds.match import FoldedMatch
from rtff_shared import outbox
from rtff_shared.database import Db, changed
from rtff_shared.messages.games import GameFinished, GameReopened, Result
from rtff_shared.problems import UNAVAILABLE
from rtff_shared.runtime import Runtime

Part = Literal["view", "news", "recap", "record"]
ARCHIVE_TIMER = "archive"
REOPENED_TOPIC = "reopened_game"
"""Makes a game's streams read it again, as they also must when a manager has deleted themselves."""
# Thousands of games end together, and none is urgent: leave the processor to matches still being played.
_PAUSE_BETWEEN_GAMES = 0.005


def read_part(db: Db, code: str, part: Part) -> bytes:
    stored = store.archived_part(db, code, part)
    if stored is None:
        raise UNAVAILABLE("The game has just been reopened or deleted. Try again.")
    return unpack(stored)


def make_part(part: Part, header: store.GameHeader, match: FoldedMatch, entries: list[StoredEntry]) -> object:
    names, commands = {each.id: each.name for each in header.managers}, placed_commands(entries)
    if part == "record":
        return write_record(match.state, names, header.seed, commands, header.reserve_seed)
    return recap(match.state, list(names), header.seed, commands, header.reserve_seed)


def archive_next_game(runtime: Runtime) -> float | None:
    with runtime.database.transaction() as db:
        claimed = store.claim_game_to_archive(db)
        if claimed is None:
            return None
        code, folds = claimed.code, thread_folds()
        heads = folds.heads(db, code)
        match = folds.match(db, heads)
        if not (claimed.is_locked and match.state.over):
            return _PAUSE_BETWEEN_GAMES  # The match is being reopened, or just has been.
        ((header, entries),) = store.games_with_entries(db, [code])
        current = CurrentGame(FoldedGame(header, match, entries))
        current.advance(since=-1)
        parts = {
            "view": views.game_view(current, "", heads.position + heads.revision - LATEST_NEWS),
            "news": current.news,
            "recap": make_part("recap", header, match, entries),
            "record": make_part("record", header, match, entries),
        }
        results = _results(current.game, current.news)
        packed = {name: pack(part) for name, part in parts.items()}
        store.archive_game(db, code, header.rules.version, results, packed)
        outbox.send(db, GameFinished(code, header.room, results, claimed.reopenings))
    return _PAUSE_BETWEEN_GAMES


def reopen_games(db: Db, match_id: str) -> None:
    reopened = store.reopen_games(db, match_id)
    for game in reopened:
        outbox.send(db, GameReopened(game.code, game.room, game.reopenings))
    changed(db, REOPENED_TOPIC, *(game.code for game in reopened))


def _results(folded: FoldedGame, news: Sequence[News]) -> tuple[Result, ...]:
    earned: dict[str, Counter[str]] = {manager: Counter() for manager in folded.state.managers}
    for line in news:
        if isinstance(line, Line) and line.footballer and line.kind != "sub":
            earned[line.manager][line.footballer] += line.points  # type: ignore[assignment]
    return tuple(
        Result(each.manager, each.total, each.place, max(earned[each.manager].values(), default=0))
        for each in views.standings_of(folded.state)
        if each.place is not None
    )
