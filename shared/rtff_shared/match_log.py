"""A match as the game record writes it: the team sheet, and the events of its log."""

from typing import Annotated, Literal, get_args

import msgspec

Position = Literal["GK", "DF", "MF", "FW"]
ActionName = Literal[
    "penalty_saved",
    "goal",
    "assist",
    "goal_chalked_off",
    "penalty_missed",
    "red_card",
    "yellow_card",
    "shot_on_target",
    "key_pass",
    "shot_off_target",
    "tackle",
    "block",
    "save",
    "dribble",
    "duel_won",
    "fouled",
    "pass",
    "interception",
    "penalty_conceded",
    "foul",
    "duel_lost",
    "dribbled_past",
    "offside",
    "own_goal",
]
POSITIONS: tuple[Position, ...] = get_args(Position)
ACTION_NAMES: tuple[ActionName, ...] = get_args(ActionName)

Seconds = int | float
"""Seconds of play since kick-off. Whole numbers stay whole in JSON."""
LATEST_AT = 1_000_000
MAX_CORRECTIONS = 200
"""How many `substitution_undone` and `reopened` a log may hold."""

# For the OpenAPI document only. Feed-ingest enforces these, with messages that say more.
_Text = Annotated[str, msgspec.Meta(extra_json_schema={"minLength": 1, "maxLength": 200})]
_Rating = Annotated[float, msgspec.Meta(extra_json_schema={"minimum": 0, "maximum": 1000})]
_Shirt = Annotated[int, msgspec.Meta(extra_json_schema={"minimum": 0, "maximum": 999})]
_KickOff = Annotated[str, msgspec.Meta(description="ISO 8601, with an offset from UTC")]


class Footballer(msgspec.Struct, frozen=True, omit_defaults=True):
    id: _Text
    name: _Text
    position: Position
    starter: bool
    rating: _Rating
    number: _Shirt | None = None


class Team(msgspec.Struct, frozen=True):
    name: _Text
    footballers: tuple[Footballer, ...] = ()


SIMULATED_LEAGUE = "Simulated League"
"""The competition of every invented match."""


class Original(msgspec.Struct, frozen=True, omit_defaults=True):
    """The real match that a replay plays again, so that its forecasts use only earlier ones."""

    id: Annotated[str, msgspec.Meta(max_length=200)]
    kickoff: _KickOff | None = None


class Sheet(msgspec.Struct, frozen=True, omit_defaults=True):
    """A record's `match`. The teams have no footballers until the line-ups are known."""

    id: _Text
    home: Team
    away: Team
    kickoff: _KickOff | None = None
    competition: str | None = None
    replay_of: Original | None = None

    @property
    def footballers(self) -> tuple[Footballer, ...]:
        return self.home.footballers + self.away.footballers

    @property
    def is_invented(self) -> bool:
        return self.competition == SIMULATED_LEAGUE

    @property
    def original(self) -> Original:
        return self.replay_of or Original(self.id, self.kickoff)

    @property
    def has_line_ups(self) -> bool:
        return all(any(each.starter for each in team.footballers) for team in (self.home, self.away))


class _Event(msgspec.Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    id: str
    at: Seconds


class PeriodStarted(_Event, frozen=True, tag="period_started"):
    period: Literal[1, 2, 3, 4]


class PeriodEnded(_Event, frozen=True, tag="period_ended"):
    period: Literal[1, 2, 3, 4]


class Action(_Event, frozen=True, tag="action"):
    footballer: str
    action: ActionName


class Substitution(_Event, frozen=True, tag="substitution"):
    off: str
    on: str
    # A corrected XI before kick-off: whoever drops out has not played, and may still come on.
    line_up_change: bool = False


class SubstitutionUndone(_Event, frozen=True, tag="substitution_undone"):
    """The substitution with this id never happened."""

    undoes: str


class Retraction(_Event, frozen=True, tag="retraction"):
    retracts: str


class Clock(_Event, frozen=True, tag="clock"):
    pass


class FullTime(_Event, frozen=True, tag="full_time"):
    pass


class Reopened(_Event, frozen=True, tag="reopened"):
    """Takes back `full_time`: the match is corrected or played on, up to a new one."""

    reason: str = ""


class Suspended(_Event, frozen=True, tag="suspended"):
    """Play has stopped, and `at` with it, until `resumed` or `abandoned`."""

    reason: str = ""


class Resumed(_Event, frozen=True, tag="resumed"):
    pass


class Abandoned(_Event, frozen=True, tag="abandoned"):
    """The match is over without a result: no clean sheet, no winner."""

    reason: str = ""


MatchEvent = (
    PeriodStarted
    | PeriodEnded
    | Action
    | Substitution
    | Retraction
    | Clock
    | FullTime
    | Suspended
    | Resumed
    | Abandoned
    | SubstitutionUndone
    | Reopened
)


class Recording(msgspec.Struct, frozen=True, kw_only=True):
    """A whole match without a game: a record that has only `format`, `match` and `log`."""

    format: Literal[1] = 1
    match: Sheet
    log: tuple[MatchEvent, ...]
