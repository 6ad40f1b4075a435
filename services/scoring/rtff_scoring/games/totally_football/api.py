"""The routes of Totally Football matches."""

from typing import cast

from msgspec.structs import asdict

from rtff_scoring.engine.totally_football.catalogue import Rules, catalogue
from rtff_scoring.engine.totally_football.moves import Entry, Move
from rtff_scoring.engine.totally_football.record import Record
from rtff_scoring.games.common.archive import NOT_FINISHED
from rtff_scoring.games.totally_football import archive, playing, reading
from rtff_scoring.games.totally_football.duel import Duel
from rtff_scoring.games.totally_football.schemas import DuelMove, DuelMoveReceipt
from rtff_scoring.games.totally_football.streams import DUELS
from rtff_shared.http.call import Call
from rtff_shared.http.routes import ANYBODY, GUESTS, WATCHERS, Routes
from rtff_shared.http.shortcuts import Shortcut

routes = Routes("Totally Football")
routes.view("/v1/duels/<code>", DUELS)


@routes.get("/v1/rules/totally-football", ANYBODY)
def read_totally_football_rules(call: Call) -> Rules:
    """Read Totally Football's zones, actions, traits, chaos cards and hints, as players see them."""
    return catalogue()


def _move(call: Call) -> Move:
    return Move(call.body.__struct_config__.tag, **asdict(call.body))


def _shortcut(call: Call, code: str) -> Shortcut | None:
    return playing.move_unlocked(code, Entry(call.caller.id, _move(call)))


@routes.post(
    "/v1/duels/<code>/moves", GUESTS, body=DuelMove, errors=list(playing.ERRORS.values()), shortcut=_shortcut
)
def make_move(call: Call, code: str) -> DuelMoveReceipt:
    """Make a move: send the `move` of any entry of the view's `legal`.

    A refused move changes nothing. `turn` names the decision, so a late move is never spent on the next.
    """
    return playing.make_move(call.db, code, call.caller, _move(call))


@routes.get("/v1/duels/<code>/record", WATCHERS, errors=[NOT_FINISHED])
def read_duel_record(call: Call, code: str) -> Record:
    """Read the finished match's record, with its seed revealed, for `rtff audit`."""
    if isinstance(reading.load_for(call.db, code, call.caller), Duel):
        raise NOT_FINISHED("The record shows every hand, so it comes at full time.")
    return cast(Record, archive.read_record(call.db, code))
