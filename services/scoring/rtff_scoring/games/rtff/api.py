"""The routes of RTFF games."""

from functools import partial
from typing import cast

from rtff_scoring.engine.rtff import Line, Play, Recap, Sub, refusals, rules_catalogue
from rtff_scoring.engine.rtff.catalogue import Rules
from rtff_scoring.engine.rtff.record import Record
from rtff_scoring.games.common.archive import NOT_FINISHED
from rtff_scoring.games.rtff import playing, reading, store
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.preview import preview
from rtff_scoring.games.rtff.schemas import CommandReply, LedgerQuery, PlayBody, Preview, PreviewBody, SubBody
from rtff_scoring.games.rtff.streams import GAMES
from rtff_shared.http.call import Call
from rtff_shared.http.routes import ANYBODY, GUESTS, OPERATORS, WATCHERS, Page, Routes
from rtff_shared.http.shortcuts import Shortcut
from rtff_shared.problems import FORBIDDEN

routes = Routes("Games")
routes.view("/v1/games/<code>", GAMES)
_PLAY_ERRORS = list(playing.REFUSALS.values())
_SUB_ERRORS = [playing.REFUSALS["not_live"], playing.REFUSALS["bad_target"], playing.TOO_MANY_COMMANDS]


@routes.get("/v1/rules", ANYBODY)
def read_rules(call: Call) -> Rules:
    """Read RTFF's points, cards, match effects and refusals, with the texts that players see."""
    return rules_catalogue()


def _shortcut(kind: type[Play | Sub], call: Call, code: str) -> Shortcut | None:
    current = reading.shared_current(call.runtime.database, code)
    return playing.submit_unlocked(current.game, _command(kind, call, current.game)) if current else None


@routes.post(
    "/v1/games/<code>/plays", GUESTS, body=PlayBody, errors=_PLAY_ERRORS, shortcut=partial(_shortcut, Play)
)
def play_card(call: Call, code: str) -> CommandReply:
    """Play a card from your hand.

    A refused play costs nothing. On a delayed feed the play is `pending` until the feed reaches it.
    """
    return _submit(Play, call, code)


@routes.post(
    "/v1/games/<code>/subs", GUESTS, body=SubBody, errors=_SUB_ERRORS, shortcut=partial(_shortcut, Sub)
)
def make_sub(call: Call, code: str) -> CommandReply:
    """Swap one of your footballers for one whom nobody holds."""
    return _submit(Sub, call, code)


@routes.get("/v1/games/<code>/ledger", WATCHERS, query=LedgerQuery)
def read_ledger(call: Call, code: str) -> Page[Line]:
    """List a receipt for every point, oldest first. Lines are only ever added, and sum to the totals."""
    lines = reading.read_ledger(call.db, code, call.caller)
    start = int(call.query["cursor"])
    end = start + call.query["limit"]
    return Page(lines[start:end], str(end) if end < len(lines) else None)


@routes.get("/v1/games/<code>/record", WATCHERS, errors=[NOT_FINISHED])
def read_record(call: Call, code: str) -> Record:
    """Read the finished game's record, with its seed revealed, for `rtff audit`."""
    return cast(Record, reading.read_outcome(call.db, code, call.caller, "record"))


@routes.get("/v1/games/<code>/recap", WATCHERS, errors=[NOT_FINISHED])
def read_recap(call: Call, code: str) -> Recap:
    """Read the finished game's story: the race, what each card earned or cost, and the turning point."""
    return cast(Recap, reading.read_outcome(call.db, code, call.caller, "recap"))


@routes.post("/v1/operator/scoring/matches/<id>/preview", OPERATORS, body=PreviewBody)
def preview_events(call: Call, id: str) -> Preview:
    """See which tables some events would change, without sending them.

    It looks at as many of the match's games as it can in four seconds.
    """
    return preview(call.db, id, call.body.events)


def _submit(kind: type[Play | Sub], call: Call, code: str) -> CommandReply:
    store.lock_game(call.db, code)
    heads = reading.folds.heads(call.db, code)
    if heads.archived:
        reading.require_access(call.db, code, call.caller)
        raise playing.REFUSALS[refusals.OVER.code](refusals.OVER.reason)
    game = reading.folds.current(call.db, code, heads).game
    return playing.submit(call.db, game, heads, _command(kind, call, game))


def _command(kind: type[Play | Sub], call: Call, game: FoldedGame) -> Play | Sub:
    call.caller.require_access(game.header.room, game.header.members)
    if call.caller.id not in game.state.hands:
        raise FORBIDDEN("You are watching this game, not playing in it.")
    return kind(after=game.state.position, at=game.state.at, manager=call.caller.id, **call.body)
