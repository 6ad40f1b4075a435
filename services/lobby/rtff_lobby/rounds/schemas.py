"""What the routes of rounds take and give."""

from typing import Any, Literal, TypedDict

from marshmallow import ValidationError, fields, post_load, validate

from rtff_lobby.clubs.replies import ClubNews
from rtff_lobby.rounds.line_ups import RoundFootballer
from rtff_lobby.rounds.model import RoundEntrant, RoundPlace, RoundStatus, TableStatus
from rtff_lobby.rounds.planning import USUAL_MINUTES_BEFORE
from rtff_lobby.rounds.teams import FollowedTeam, ways_to_write
from rtff_lobby.schemas.bodies import RoomPageQuery, VisibleText
from rtff_lobby.schemas.replies import RoomMatch
from rtff_shared.clock import Timestamp
from rtff_shared.http.inputs import BodySchema
from rtff_shared.messages.descriptions import Format

MOST_WISHES = 64
_NEEDS_AN_OFFSET: dict[str, Any] = {
    "invalid_awareness": "Needs an offset from UTC, as in 2026-05-30T19:30:00+01:00."
}


class NewRound(BodySchema):
    kind = fields.String(metadata={"description": "The game, as for a room"})
    match_id = fields.String(validate=validate.Length(1, 200))
    draft_at = fields.AwareDateTime(
        error_messages=_NEEDS_AN_OFFSET,
        metadata={"description": f"By default, {USUAL_MINUTES_BEFORE} minutes before the kick-off"},
    )
    format = fields.String(validate=validate.OneOf(["single", "knockout", "round_robin"]))
    pick_seconds = fields.Integer(strict=True, validate=validate.Range(5, 120))
    legs = fields.Integer(strict=True, validate=validate.Range(1, 2))
    house_rules = fields.Raw(metadata={"description": "By default, the club's when the round starts"})

    @post_load(pass_original=True)
    def keep_game_options(self, body: dict[str, Any], sent: dict[str, Any], **_: Any) -> dict[str, Any]:
        """They are checked once the round's game is known."""
        return {name: value for name, value in sent.items() if name not in ("match_ids", "best_of")} | body


class RoundTime(BodySchema):
    draft_at = fields.AwareDateTime(required=True, error_messages=_NEEDS_AN_OFFSET)


class RoundEntryBody(BodySchema):
    wishes = fields.List(
        fields.String(validate=validate.Length(1, 200)),
        validate=validate.Length(max=MOST_WISHES),
        metadata={"description": "Footballers' ids, best first. Left out, the list stays as it is"},
    )
    autopick = fields.Boolean(metadata={"description": "Pick for me as soon as it is my turn"})


class ClubTeamBody(BodySchema):
    name = VisibleText(100, required=True)
    minutes_before = fields.Integer(
        strict=True, load_default=USUAL_MINUTES_BEFORE, validate=validate.Range(5, 1440)
    )

    @post_load
    def require_a_name(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        if not ways_to_write(body["name"]):
            raise ValidationError("Needs a team's name, in letters or digits.", "name")
        return body


class RoundPageQuery(RoomPageQuery):
    over = fields.Boolean(metadata={"description": "Only those that are finished or void, or only the rest"})


class RoundClub(TypedDict):
    code: str
    name: str


class RoundSummary(TypedDict):
    """An open round is `waiting_for` its time, its line-ups, or the new date of a postponed match."""

    id: str
    club: RoundClub
    status: RoundStatus
    title: str
    kind: str
    format: Format
    match: RoomMatch | None
    draft_at: Timestamp
    waiting_for: Literal["draft_at", "line_ups", "new_date"] | None
    why_void: str | None


class ListedRound(RoundSummary):
    """`entered`, `table` and `result` are the caller's."""

    managers: int
    entered: bool
    table: str | None
    result: RoundPlace | None


class ClubRounds(TypedDict):
    items: list[ListedRound]
    next: str | None
    team: FollowedTeam | None


class RoundTable(TypedDict):
    """`code` names an ordinary room, and its first draft and game."""

    code: str
    number: int
    status: TableStatus
    managers: list[str]


class YouInRound(TypedDict):
    id: str
    admin: bool
    entered: bool
    table: str | None


class RoundView(RoundSummary):
    """A round, and its live board. `news` is empty, since the club's tells of its rounds."""

    seq: int
    you: YouInRound | None
    pick_seconds: int
    house_rules: dict[str, Any]
    entries: list[RoundEntrant]
    tables: list[RoundTable]
    board: list[RoundPlace]
    news: list[ClubNews]


class RoundEntry(TypedDict):
    """The caller's own. Until the line-ups are out, `footballers` are from each team's last match."""

    entered: bool
    wishes: list[str]
    autopick: bool
    footballers: list[RoundFootballer]
