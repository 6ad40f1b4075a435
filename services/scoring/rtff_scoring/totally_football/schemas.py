"""What the routes of a Totally Football match take and give."""

from typing import Any, Literal, TypedDict, get_args

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from rtff_scoring.engine.totally_football import view
from rtff_scoring.engine.totally_football.cards import Footballer
from rtff_scoring.engine.totally_football.legal import Option
from rtff_scoring.engine.totally_football.match import News, Reckoning, Stage
from rtff_scoring.engine.totally_football.pitch import Action
from rtff_scoring.engine.totally_football.result import Result
from rtff_scoring.engine.totally_football.windows import Wait
from rtff_shared.clock import Timestamp
from rtff_shared.messages.totally_football import MatchOptions

_NEEDED = {
    "keeper": ("turn", "footballer"),
    "attack": ("turn", "footballer", "action"),
    "defend": ("turn", "footballer"),
    "card": ("turn", "card"),
    "roll": ("turn",),
    "order": ("turn", "order"),
    "chaos": ("turn", "card"),
    "pass": ("turn",),
    "opt_in": ("on",),
    "auto_pass": ("on",),
}
_ID = validate.Length(1, 64)


class DuelMove(Schema):
    """The `move` of any entry of the view's `legal`."""

    type = fields.String(required=True, validate=validate.OneOf(_NEEDED))
    turn = fields.Integer(strict=True, validate=validate.Range(1, 1_000_000))
    footballer = fields.String(validate=_ID)
    action = fields.String(validate=validate.OneOf(get_args(Action)))
    card = fields.String(validate=_ID)
    helps = fields.String(validate=_ID)
    order = fields.List(fields.String(validate=_ID), validate=validate.Length(1, 11))
    on = fields.Boolean(truthy={True}, falsy={False})

    @validates_schema
    def _has_what_its_type_needs(self, move: dict[str, Any], **_: Any) -> None:
        if missing := [name for name in _NEEDED[move["type"]] if name not in move]:
            raise ValidationError({name: [f"A {move['type']} move needs this."] for name in missing})


def relevant_members(move: dict[str, Any]) -> dict[str, Any]:
    """Nothing else is stored, so a record cannot be made to carry a stranger's text."""
    kept = ("type", *_NEEDED[move["type"]], *(("helps",) if move["type"] == "chaos" else ()))
    return {name: move[name] for name in kept if name in move}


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
    duel: Reckoning | None
    last_duel: Reckoning | None
    window: view.Window | None
    waiting: dict[str, Wait]
    deadlines: dict[str, Timestamp]
    shoot_out: view.ShootOut | None
    result: Result | None
    you: view.You | None
    legal: list[Option]
    hint: str
    news: list[News]
