"""The routes of RTFF games."""

from typing import cast

from rtff_scoring import commands, reading, store
from rtff_scoring.engine.rtff import Line, Play, Recap, Sub, rules_catalogue
from rtff_scoring.engine.rtff.catalogue import Rules
from rtff_scoring.engine.rtff.record import Record
from rtff_scoring.folds.game import FoldedGame
from rtff_scoring.live.streams import GameStreams
from rtff_scoring.preview import preview
from rtff_scoring.schemas import CommandReply, LedgerQuery, PlayBody, Preview, PreviewBody, SubBody
from rtff_shared.http.call import Call
from rtff_shared.http.routes import ANYBODY, GUESTS, OPERATORS, WATCHERS, Page, Routes
from rtff_shared.problems import FORBIDDEN

routes = Routes("Games")
routes.view("/v1/games/<code>", GameStreams("game", reading.read_game))
_SUB_ERRORS = [commands.REFUSALS["not_live"], commands.REFUSALS["bad_target"], commands.TOO_MANY_COMMANDS]


@routes.get("/v1/rules", ANYBODY)
def read_rules(call: Call) -> Rules:
    """Read RTFF's points, cards, match effects and refusals, with the texts that players see."""
    return rules_catalogue()


@routes.post("/v1/games/<code>/plays", GUESTS, body=PlayBody, errors=list(commands.REFUSALS.values()))
def play_card(call: Call, code: str) -> CommandReply:
    """Play a card from your hand.

    A refused play costs nothing. On a delayed feed the play is `pending` until the feed reaches it.
    """
    game, heads = _my_game(call, code)
    play = Play(after=heads.position, at=game.state.at, manager=call.caller.id, **call.body)
    return commands.submit(call.db, game, heads, play)


@routes.post("/v1/games/<code>/subs", GUESTS, body=SubBody, errors=_SUB_ERRORS)
def make_sub(call: Call, code: str) -> CommandReply:
    """Swap one of your footballers for one whom nobody holds."""
    game, heads = _my_game(call, code)
    sub = Sub(after=heads.position, at=game.state.at, manager=call.caller.id, **call.body)
    return commands.submit(call.db, game, heads, sub)


@routes.get("/v1/games/<code>/ledger", WATCHERS, query=LedgerQuery)
def read_ledger(call: Call, code: str) -> Page[Line]:
    """List a receipt for every point, oldest first. Lines are only ever added, and sum to the totals."""
    lines = reading.read_ledger(call.db, code, call.caller)
    start = int(call.query["cursor"])
    end = start + call.query["limit"]
    return Page(lines[start:end], str(end) if end < len(lines) else None)


@routes.get("/v1/games/<code>/record", WATCHERS, errors=[reading.NOT_FINISHED])
def read_record(call: Call, code: str) -> Record:
    """Read the finished game's record, with its seed revealed, for `rtff audit`."""
    return cast(Record, reading.read_outcome(call.db, code, call.caller, "record"))


@routes.get("/v1/games/<code>/recap", WATCHERS, errors=[reading.NOT_FINISHED])
def read_recap(call: Call, code: str) -> Recap:
    """Read the finished game's story: the race, what each card earned or cost, and the turning point."""
    return cast(Recap, reading.read_outcome(call.db, code, call.caller, "recap"))


@routes.post("/v1/operator/scoring/matches/<id>/preview", OPERATORS, body=PreviewBody)
def preview_events(call: Call, id: str) -> Preview:
    """See which tables some events would change, without sending them.

    It looks at as many of the match's games as it can in four seconds.
    """
    return preview(call.db, id, call.body.events)


def _my_game(call: Call, code: str) -> tuple[FoldedGame, store.Heads]:
    game, heads = commands.locked_game(call.db, reading.folds, code)
    call.caller.require_access(game.header.room, game.header.members)
    if call.caller.id not in game.state.hands:
        raise FORBIDDEN("You are watching this game, not playing in it.")
    return game, heads
