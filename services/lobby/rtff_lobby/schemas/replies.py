from typing import Any, Literal, NotRequired, TypedDict

from rtff_lobby.model import GameStatus, RoomRound, RoomStatus, SpectatorAccess
from rtff_shared.clock import Timestamp
from rtff_shared.messages.descriptions import Format
from rtff_shared.messages.matches import Coverage, MatchStatus

NewsKind = Literal[
    "chat",
    "reaction",
    "joined",
    "left",
    "removed",
    "renamed",
    "host_changed",
    "options_changed",
    "line_ups",
    "match_live",
    "match_postponed",
    "match_rescheduled",
    "match_suspended",
    "match_resumed",
    "scoring_taken_over",
    "match_abandoned",
    "match_finished",
    "match_reopened",
    "started",
    "game_started",
    "game_finished",
    "game_void",
    "game_reopened",
    "champion",
    "rematch",
    "club_founded",
    "muted",
    "unmuted",
    "message_deleted",
    "spectators_changed",
    "closed",
]
FixtureStatus = Literal["waiting", "playing", "finished", "bye", "not_needed"]


class Guest(TypedDict):
    id: str
    name: str


class GuestSession(Guest):
    """`room` comes only from a transfer whose offer named one."""

    token: str
    expires_at: Timestamp
    room: NotRequired[str]


class SeatTransfer(TypedDict):
    """`qr` is `url` as an SVG picture, in a data URL."""

    code: str
    expires_at: Timestamp
    url: str
    qr: str


class SpectatorSession(TypedDict):
    token: str
    expires_at: Timestamp
    room: str


class WhyNot(TypedDict):
    """The refusal that trying would get: its problem's `code`, and a sentence to show."""

    code: str
    reason: str


class RoomMatch(TypedDict):
    id: str
    home: str
    away: str
    kickoff: str | None
    competition: str | None
    status: MatchStatus
    has_line_ups: bool
    replay: bool
    own: bool
    speed: float
    coverage: Coverage | None


class RoomMember(TypedDict):
    """Somebody who has left a started room is not `present`, but their seat stays in its games."""

    id: str
    name: str
    bot: bool
    present: bool


class RoomOptions(TypedDict):
    """Those that may be missing belong to one game."""

    pick_seconds: int
    legs: int
    best_of: int


class RoomResult(TypedDict):
    manager: str
    total: float
    place: int


class RoomGame(TypedDict):
    """A `void` game has no result: its match was abandoned, or ended before its draft did."""

    code: str
    number: int
    kind: str
    round: int
    match_id: str | None
    managers: list[str]
    status: GameStatus
    results: list[RoomResult]


class NextGame(TypedDict):
    number: int
    round: int
    match: RoomMatch | None


class CompetitionFixture(TypedDict):
    home: str | None
    away: str | None
    status: FixtureStatus
    game: str | None
    starts_at: Timestamp | None
    score: tuple[float, float] | None
    shoot_out: tuple[float, float] | None
    winner: str | None
    decided_by: str | None


class CompetitionRound(TypedDict):
    number: int
    name: str
    fixtures: list[CompetitionFixture]


class TableRow(TypedDict):
    manager: str
    place: int
    played: int
    won: int
    drawn: int
    lost: int
    scored: float
    conceded: float
    difference: float
    points: int


class RoomCompetition(TypedDict):
    """A knockout has no table; fixture i of one of its rounds feeds fixture i // 2 of the next."""

    rounds: list[CompetitionRound]
    table: list[TableRow] | None
    seed_hash: str
    seed: str | None


class RoomNews(TypedDict):
    """`text` can always be shown as it is. For `chat` and `reaction` it is what `member` sent.

    `message_deleted` has the `seq` of the item to take down, as `message`."""

    seq: int
    time: Timestamp
    kind: NewsKind
    text: str
    member: NotRequired[str]
    name: NotRequired[str]
    game: NotRequired[str]
    match_id: NotRequired[str]
    room: NotRequired[str]
    message: NotRequired[int]
    spectator: NotRequired[bool]


class RoomView(TypedDict):
    """A room, as the caller may see it. `can_start` is of its first game, or of a series' next.

    `absent_host` is whom `host` stands in for. `banned` is empty for all but the host and the operator."""

    seq: int
    code: str
    kind: str
    format: Format
    status: RoomStatus
    you: str | None
    host: str | None
    absent_host: str | None
    spectators: SpectatorAccess
    muted: list[str]
    banned: list[Guest]
    seats: int
    members: list[RoomMember]
    options: RoomOptions
    house_rules: dict[str, Any]
    match: RoomMatch | None
    matches: list[RoomMatch]
    star_draft: Literal["open", "locked"] | None
    games: list[RoomGame]
    next_game: NextGame | None
    competition: RoomCompetition | None
    champions: list[str]
    can_start: bool
    why_not: WhyNot | None
    can_rematch: bool
    rematch: str | None
    round: RoomRound | None
    news: list[RoomNews]


class FoundRoom(TypedDict):
    """`host_silent_seconds` is the time since the host last made a request or had a stream open."""

    room: RoomView
    host_silent_seconds: float | None


class RoomSummary(TypedDict):
    code: str
    kind: str
    format: Format
    status: RoomStatus
    match: RoomMatch | None
    managers: int


class RoomPreview(RoomSummary):
    """`host` and `winners` are names. `you` is set if the caller already has a seat.

    `winners` and `rematch` are only for those who `can_watch`.
    """

    host: str | None
    seats: int
    house_rules: dict[str, Any]
    you: str | None
    can_join: bool
    can_watch: bool
    why_not: WhyNot | None
    join_url: str
    winners: list[str]
    rematch: str | None


class LatestGame(TypedDict):
    code: str
    kind: str
    status: GameStatus


class MyRoom(RoomSummary):
    """`place` and `total` are those of a single game, or of the table in a competition that has one.

    `left` is of a started room, in which the seat plays on until its manager joins again."""

    created_at: Timestamp
    host: bool
    left: bool
    game: LatestGame | None
    place: int | None
    total: float | None
    champion: bool
