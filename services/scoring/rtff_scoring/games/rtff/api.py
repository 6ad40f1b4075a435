"""The routes of RTFF games."""

from collections.abc import Callable
from functools import partial
from typing import cast

from flask_smorest import Blueprint
from msgspec import Raw

from rtff_scoring.engine.rtff import (
    RULES_VERSION,
    Line,
    Play,
    Recap,
    Sub,
    refusals,
    rules_catalogue,
    ruleset_for,
)
from rtff_scoring.engine.rtff.catalogue import Rules
from rtff_scoring.engine.rtff.receipts import Receipts
from rtff_scoring.engine.rtff.record import Record
from rtff_scoring.games.common.archive import NOT_FINISHED
from rtff_scoring.games.rtff import playing, reading, store
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.preview import preview
from rtff_scoring.games.rtff.rules import UNKNOWN_RULES
from rtff_scoring.games.rtff.schemas import (
    CommandReply,
    LedgerQuery,
    PlayBody,
    Preview,
    PreviewBody,
    ReceiptsQuery,
    SubBody,
)
from rtff_scoring.games.rtff.streams import GAMES
from rtff_shared.http.auth import ANYBODY, GUESTS, OPERATORS, WATCHERS, allow, get_caller
from rtff_shared.http.context import get_db, get_runtime
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import transactional
from rtff_shared.match_log import MatchEvent
from rtff_shared.problems import FORBIDDEN

blp = Blueprint("Games", __name__)
add_view_routes(blp, "/v1/games/<code>", GAMES, errors=[UNKNOWN_RULES])
_PLAY_ERRORS = list(playing.REFUSALS.values())
_SUB_ERRORS = [playing.REFUSALS["not_live"], playing.REFUSALS["bad_target"], playing.TOO_MANY_COMMANDS]


@blp.get("/v1/rules")
@allow(ANYBODY)
@blp.response(200)
def read_rules() -> Rules:
    """Read RTFF's points, cards, match effects and refusals, with the texts that players see."""
    return rules_catalogue(ruleset_for(RULES_VERSION))


@blp.post("/v1/games/<code>/plays")
@allow(GUESTS)
@raises(*_PLAY_ERRORS, UNKNOWN_RULES)
@blp.arguments(PlayBody(), as_kwargs=True)
@transactional
@blp.response(200)
def play_card(code: str, card: str, footballer: str | None, call: str | None) -> CommandReply:
    """Play a card from your hand.

    A refused play costs nothing. While the feed is behind, the play is `pending` until the feed reaches it.
    """
    return _submit(code, partial(Play, card=card, footballer=footballer, call=call))


@blp.post("/v1/games/<code>/subs")
@allow(GUESTS)
@raises(*_SUB_ERRORS, UNKNOWN_RULES)
@blp.arguments(SubBody(), as_kwargs=True)
@transactional
@blp.response(200)
def make_sub(code: str, off: str, on: str) -> CommandReply:
    """Swap one of your footballers for one whom nobody holds."""
    return _submit(code, partial(Sub, off=off, on=on))


@blp.get("/v1/games/<code>/ledger")
@allow(WATCHERS)
@raises(UNKNOWN_RULES)
@blp.arguments(LedgerQuery, location="query", as_kwargs=True)
@blp.response(200)
def read_ledger(code: str, cursor: str, limit: int) -> Page[Line]:
    """List a receipt for every point, oldest first. Lines are only ever added, and sum to the totals."""
    lines = reading.read_ledger(get_db(), code, get_caller())
    start = int(cursor)
    end = start + limit
    return Page(lines[start:end], str(end) if end < len(lines) else None)


@blp.get("/v1/games/<code>/receipts")
@allow(WATCHERS)
@raises(UNKNOWN_RULES)
@blp.arguments(ReceiptsQuery, location="query", as_kwargs=True)
@blp.response(200)
def read_receipts(code: str, upto: int | None) -> Receipts:
    """Read each total by footballer, card and sub, and what each card has earned so far."""
    return reading.read_receipts(get_db(), code, get_caller(), upto)


@blp.get("/v1/games/<code>/rules")
@allow(WATCHERS)
@raises(UNKNOWN_RULES)
@blp.response(200)
def read_game_rules(code: str) -> Rules:
    """Read the rules by which this game is played: its version, with its house rules worked in."""
    return reading.read_rules(get_db(), code, get_caller())


@blp.get("/v1/games/<code>/record")
@allow(WATCHERS)
@raises(NOT_FINISHED, UNKNOWN_RULES)
@blp.response(200)
def read_record(code: str) -> Record:
    """Read the finished game's record, with its seed revealed, for `rtff audit`."""
    return cast(Record, Raw(reading.read_outcome(get_db(), code, get_caller(), "record")))


@blp.get("/v1/games/<code>/recap")
@allow(WATCHERS)
@raises(NOT_FINISHED, UNKNOWN_RULES)
@blp.response(200)
def read_recap(code: str) -> Recap:
    """Read the finished game's story: the race, what each card earned or cost, and the turning point."""
    return cast(Recap, Raw(reading.read_outcome(get_db(), code, get_caller(), "recap")))


@blp.post("/v1/operator/scoring/matches/<id>/preview")
@allow(OPERATORS)
@raises(UNKNOWN_RULES)
@blp.arguments(PreviewBody, as_kwargs=True)
@transactional
@blp.response(200)
def preview_events(id: str, events: list[MatchEvent]) -> Preview:
    """See which tables some events would change, without sending them.

    It looks at as many of the match's games as it can in four seconds.
    """
    return preview(get_db(), id, events)


def _submit(code: str, make_command: Callable[..., Play | Sub]) -> CommandReply:
    heads, current = reading.shared_current(get_runtime().database, code)
    if current:
        command = _command(current.game, make_command)
        if reply := playing.submit_unlocked(current.game, heads, command):
            return reply
    db = get_db()
    store.lock_game(db, code)
    heads = reading.folds.heads(db, code)
    if heads.archived:
        reading.require_access(db, code, get_caller())
        raise playing.REFUSALS[refusals.OVER.code](refusals.OVER.reason)
    game = reading.folds.current(db, code, heads).game
    return playing.submit(db, game, heads, _command(game, make_command))


def _command(game: FoldedGame, make_command: Callable[..., Play | Sub]) -> Play | Sub:
    caller = get_caller()
    caller.require_access(game.header.room, game.header.members)
    if caller.id not in game.state.hands:
        raise FORBIDDEN("You are watching this game, not playing in it.")
    return make_command(after=game.state.position, at=game.state.at, manager=caller.id)
