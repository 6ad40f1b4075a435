"""What the routes of own matches give."""

from typing import TypedDict

import msgspec

from rtff_feed_ingest.intake import Ignored
from rtff_feed_ingest.own_matches.buttons import Button, Whistle
from rtff_feed_ingest.own_matches.duties import Role
from rtff_feed_ingest.own_matches.line_ups.teams import ListedFootballer
from rtff_shared.clock import Timestamp
from rtff_shared.match_log import MatchEvent, Seconds, Sheet
from rtff_shared.messages.matches import MatchStatus


class UnderstoodLineUp(msgspec.Struct):
    """It will be taken if it has no `problems`. `line_up` is a tidy text that reads back the same."""

    title: str | None
    formation: str | None
    footballers: list[ListedFootballer]
    ignored: list[str]
    problems: list[str]
    line_up: str


class SavedTeam(msgspec.Struct):
    id: str
    name: str
    line_up: str
    footballers: list[ListedFootballer]
    used_at: Timestamp


class OwnMatchSheet(TypedDict):
    id: str
    match: Sheet


class OwnMatchEntered(TypedDict):
    """Counts of events. `merged` ones had been entered by somebody else. `position` is the log's length."""

    accepted: int
    repeated: int
    merged: int
    ignored: list[Ignored]
    position: int


class OwnMatchClock(TypedDict):
    """While it runs, the time is `at` plus the seconds since `running_since`."""

    period: int
    in_play: bool
    at: Seconds
    running_since: Timestamp | None
    period_started_at: Seconds


class OwnMatchScorer(TypedDict):
    """`footballers` are those whose score they keep."""

    id: str
    name: str
    role: Role
    admitted: bool
    on_duty: bool
    away: bool
    footballers: list[str]


class OwnMatchDuties(TypedDict):
    footballers: list[str]
    referee: bool
    host: bool
    can_score: bool


class OwnMatchTap(TypedDict):
    """It comes again, with a new `seq`, when it is undone. With `same_as`, it repeats that tap."""

    seq: int
    id: str
    by: str
    name: str
    at: Seconds
    period: int
    minute: str
    label: str
    events: list[MatchEvent]
    same_as: str | None
    undone_by: str | None
    can_undo: bool


class OwnMatchView(TypedDict):
    """A match that its room scores: the clock, who is on, who scores for whom, and who has entered what."""

    seq: int
    id: str
    you: str | None
    match: Sheet
    status: MatchStatus
    score: list[int]
    delay_seconds: float
    clock: OwnMatchClock
    on_pitch: list[str]
    bench: list[str]
    sent_off: list[str]
    holders: dict[str, list[str]]
    scorers: list[OwnMatchScorer]
    referee: str | None
    chosen_referee: str | None
    sole_scorer: str | None
    duties: OwnMatchDuties
    whistles: list[Whistle]
    buttons: list[Button]
    news: list[OwnMatchTap]
