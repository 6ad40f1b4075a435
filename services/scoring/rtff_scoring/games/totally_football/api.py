"""The routes of Totally Football matches."""

from typing import cast

from flask_smorest import Blueprint
from msgspec import Raw

from rtff_scoring.engine.totally_football.catalogue import Rules, catalogue
from rtff_scoring.engine.totally_football.moves import Entry, Move
from rtff_scoring.engine.totally_football.record import Record
from rtff_scoring.games.common.archive import NOT_FINISHED
from rtff_scoring.games.totally_football import archive, playing, reading
from rtff_scoring.games.totally_football.duel import Duel
from rtff_scoring.games.totally_football.schemas import DuelMoveReceipt, MoveBody
from rtff_scoring.games.totally_football.streams import DUELS
from rtff_shared.http.auth import ANYBODY, GUESTS, WATCHERS, allow, get_caller
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import raises
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import transactional

blp = Blueprint("Totally Football", __name__)
add_view_routes(blp, "/v1/duels/<code>", DUELS)


@blp.get("/v1/rules/totally-football")
@allow(ANYBODY)
@blp.response(200)
def read_totally_football_rules() -> Rules:
    """Read Totally Football's zones, actions, traits, chaos cards and hints, as players see them."""
    return catalogue()


@blp.post("/v1/duels/<code>/moves")
@allow(GUESTS)
@raises(*playing.ERRORS.values())
@blp.arguments(MoveBody())
@transactional
@blp.response(200)
def make_move(move: Move, code: str) -> DuelMoveReceipt:
    """Make a move: send the `move` of any entry of the view's `legal`.

    A refused move changes nothing. `turn` names the decision, so a late move is never spent on the next.
    """
    caller = get_caller()
    receipt = playing.move_unlocked(code, Entry(caller.id, move))
    return receipt or playing.make_move(get_db(), code, caller, move)


@blp.get("/v1/duels/<code>/record")
@allow(WATCHERS)
@raises(NOT_FINISHED)
@blp.response(200)
def read_duel_record(code: str) -> Record:
    """Read the finished match's record, with its seed revealed, for `rtff audit`."""
    if isinstance(reading.load_for(get_db(), code, get_caller()), Duel):
        raise NOT_FINISHED("The record shows every hand, so it comes at full time.")
    return cast(Record, Raw(archive.read_record(get_db(), code)))
