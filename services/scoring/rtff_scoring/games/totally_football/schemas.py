"""What the routes of a Totally Football match take and give."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

import msgspec
from marshmallow import post_load

from rtff_scoring.engine.totally_football import view
from rtff_scoring.engine.totally_football.cards import Footballer
from rtff_scoring.engine.totally_football.legal import Option
from rtff_scoring.engine.totally_football.match import DuelSums, News, Stage
from rtff_scoring.engine.totally_football.moves import Move
from rtff_scoring.engine.totally_football.pitch import Action
from rtff_scoring.engine.totally_football.result import Result
from rtff_scoring.engine.totally_football.windows import Wait
from rtff_scoring.games.totally_football.options import MatchOptions
from rtff_shared.clock import Timestamp
from rtff_shared.http.inputs import UnionSchema

Id = Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
Turn = Annotated[int, msgspec.Meta(ge=1, le=1_000_000, description="The view's `turn`.")]


class KeeperMove(msgspec.Struct, tag="keeper"):
    """Send out a keeper, which also passes the window before the match."""

    turn: Turn
    footballer: Id


class AttackMove(msgspec.Struct, tag="attack"):
    turn: Turn
    footballer: Id
    action: Action


class DefendMove(msgspec.Struct, tag="defend"):
    turn: Turn
    footballer: Id


class CardMove(msgspec.Struct, tag="card"):
    """Lay an action card face down, which also passes the window before the duel."""

    turn: Turn
    card: Id


class RollMove(msgspec.Struct, tag="roll"):
    """Roll in added time, or take a penalty."""

    turn: Turn


class OrderMove(msgspec.Struct, tag="order"):
    """Name every outfield footballer, in the order of their penalties."""

    turn: Turn
    order: Annotated[tuple[Id, ...], msgspec.Meta(min_length=1, max_length=11)]


class ChaosMove(msgspec.Struct, tag="chaos"):
    """Play a chaos card. An onlooker must say which manager it `helps`."""

    turn: Turn
    card: Id
    helps: Id | None = None


class PassMove(msgspec.Struct, tag="pass"):
    """Pass a chaos window."""

    turn: Turn


class OptInMove(msgspec.Struct, tag="opt_in"):
    """Join or leave this match's chaos windows, as an onlooker."""

    on: bool


class AutoPassMove(msgspec.Struct, tag="auto_pass"):
    """Have no chaos window of this match wait for you."""

    on: bool


DuelMove = (
    KeeperMove
    | AttackMove
    | DefendMove
    | CardMove
    | RollMove
    | OrderMove
    | ChaosMove
    | PassMove
    | OptInMove
    | AutoPassMove
)


class MoveBody(UnionSchema):
    one_of = DuelMove

    @post_load
    def make_move(self, data: dict[str, Any], **_: Any) -> Move:
        sent = self.convert(data)
        return Move(sent.__struct_config__.tag, **msgspec.structs.asdict(sent))


class DuelMoveReceipt(TypedDict):
    seq: int


class DuelView(TypedDict):
    seq: int
    code: str
    room: str
    label: str
    status: Literal["live", "finished"]
    options: MatchOptions
    home: str | None
    draw_goes_to_shoot_out: bool
    seed_hash: str
    hands_hash: str
    rules_version: NotRequired[int]
    """Left out by a match that ended before rulesets had versions, which was played under 1."""
    period: view.Period
    stage: Stage | Literal["reaction"]
    turn: int
    duels_left: int
    traits: bool
    managers: list[view.ManagerView]
    squads: dict[str, tuple[Footballer, ...]]
    sides: list[view.SideView]
    ball: view.Ball
    wins_ties: str | None
    duel: DuelSums | None
    last_duel: DuelSums | None
    window: view.Window | None
    waiting: dict[str, Wait]
    deadlines: dict[str, Timestamp]
    shoot_out: view.ShootOut | None
    result: Result | None
    you: view.You | None
    legal: list[Option]
    unplayable: dict[str, str]
    hint: str
    news: list[News]
