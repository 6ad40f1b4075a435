"""Reads a game for somebody: from the fold while it is played, from the archive afterwards."""

from typing import Any, cast

import msgspec

from rtff_scoring.engine.rtff import Line, News, rules_catalogue
from rtff_scoring.engine.rtff.catalogue import Rules
from rtff_scoring.engine.rtff.receipts import Receipts, receipts
from rtff_scoring.games.common.archive import NOT_FINISHED
from rtff_scoring.games.rtff import archive, store, views
from rtff_scoring.games.rtff.folds.cache import GAMES_CACHED, CurrentGame, FoldCache, required
from rtff_scoring.games.rtff.schemas import GameView
from rtff_shared.batches import Batcher
from rtff_shared.database import Database, Db
from rtff_shared.messages.games import Manager
from rtff_shared.problems import UNKNOWN_CODE
from rtff_shared.tokens import Caller

folds = FoldCache(GAMES_CACHED)
_LOOK_UPS = Batcher(folds.look_up)


def read_game(db: Db, code: str, caller: Caller, since: int | None) -> GameView:
    """Read a game: the table, the match, the cards in play, and for a manager their hand and legal moves."""
    heads = folds.heads(db, code)
    if heads.archived:
        return _archived_view(db, code, caller, since)
    return _live_view(folds.current(db, code, heads, since), caller, since)


def answer_read(database: Database, code: str, caller: Caller, since: int | None) -> GameView:
    """`read_game` for a request, which seldom needs a connection of its own."""
    _, current = shared_current(database, code, since)
    if current:
        return _live_view(current, caller, since)
    with database.connection() as db:
        return _archived_view(db, code, caller, since)


def shared_current(
    database: Database, code: str, since: int | None = None
) -> tuple[store.Heads, CurrentGame | None]:
    """For a caller that holds no connection: the game as it is now, unless it is archived."""
    found, stored = _LOOK_UPS.ask(database, code)
    heads = required(found)
    if heads.archived:
        return heads, None
    if current := folds.at_hand(code, heads, since, stored):
        return heads, current
    with database.connection() as db:
        return heads, folds.current(db, code, heads, since)


def read_ledger(db: Db, code: str, caller: Caller) -> list[Line]:
    require_access(db, code, caller)
    heads = folds.heads(db, code)
    if heads.archived:
        stored = msgspec.json.decode(archive.read_part(db, code, "news"))
        return [item for item in stored if item["type"] == "line"]
    return [item for item in folds.current(db, code, heads, since=-1).news if isinstance(item, Line)]


def read_receipts(db: Db, code: str, caller: Caller, upto: int | None) -> Receipts:
    view = read_game(db, code, caller, since=-1)
    news = [item for item in msgspec.convert(view["news"], list[News]) if upto is None or item.seq <= upto]
    managers = [each.id for each in msgspec.convert(view["managers"], list[Manager])]
    return receipts(news, managers, folds.heads(db, code).rules.ruleset)


def read_outcome(db: Db, code: str, caller: Caller, part: archive.Part) -> bytes:
    """The record or the recap. Nobody waits for the archive: until it is written they are made on request."""
    require_access(db, code, caller)
    heads = folds.heads(db, code)
    if heads.archived:
        return archive.read_part(db, code, part)
    match = folds.match(db, heads)
    ((header, entries),) = store.games_with_entries(db, [code])
    # Another greenlet may have folded a reopening meanwhile, whose seed must stay secret.
    if not (match.state.pitches[heads.position].over and match.state.over):
        raise NOT_FINISHED(f"The {part} is there once the match is over.")
    return msgspec.json.encode(archive.make_part(part, header, match, entries))


def read_rules(db: Db, code: str, caller: Caller) -> Rules:
    require_access(db, code, caller)
    return rules_catalogue(folds.heads(db, code).rules.ruleset)


def require_access(db: Db, code: str, caller: Caller) -> None:
    row = store.audience(db, code)
    if row is None:
        raise UNKNOWN_CODE()
    caller.require_access(row.room, row.members)


def _live_view(current: CurrentGame, caller: Caller, since: int | None) -> GameView:
    caller.require_access(current.game.header.room, current.game.header.members)
    return views.game_view(current, caller.id, since)


def _archived_view(db: Db, code: str, caller: Caller, since: int | None) -> GameView:
    require_access(db, code, caller)
    view: dict[str, Any] = msgspec.json.decode(archive.read_part(db, code, "view"))
    if any(manager["id"] == caller.id for manager in view["managers"]):
        view["you"] = caller.id
    if since is not None:
        stored = msgspec.json.decode(archive.read_part(db, code, "news")) if since < view["seq"] else []
        view["news"] = [item for item in stored if item["seq"] > since]
    return cast(GameView, view)
