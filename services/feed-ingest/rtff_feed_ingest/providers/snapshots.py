"""What a polled provider says of a match at one moment, and what such a provider's module offers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, Literal, Protocol

from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, LAST_MINUTE, When
from rtff_shared.match_log import ActionName, Sheet

Phase = Literal[
    "scheduled", "postponed", "playing", "interval", "suspended", "finished", "abandoned", "unknown"
]
"""A match is `finished` once its shoot-out begins."""
Kind = Literal[
    "goal",
    "own_goal",
    "goal_cancelled",
    "penalty_missed",
    "yellow_card",
    "second_yellow",
    "red_card",
    "card_upgraded",
    "substitution",
    "unknown",
]
Counters = Counter[ActionName]

HOME, AWAY = SIDES = (0, 1)
HIGHEST_COUNT = 500
HIGHEST_SCORE = 50
MOST_INCIDENTS = 500
LONGEST_STOPPAGE = 45
UNTIMED = When(5, 0)
# Whatever follows from one of these reviews is listed as an event of its own.
_REVIEW_WITHOUT_EFFECT = re.compile(
    r"goal (confirmed|awarded|under review)|penalty (confirmed|awarded|cancel|disallowed)"
    r"|card (reviewed|upgrade cancel)|red card cancel"
)


@dataclass(frozen=True, eq=False)
class Incident:
    kind: Kind
    when: When
    """The start of its minute."""
    side: int | None
    """The team that it is listed under."""
    footballer: str = ""
    other: str = ""
    """Who gave the assist. In a substitution the two may be either way round."""
    penalty: bool = False
    text: str = ""
    """For the operator, should it be parked."""


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    fixture: str
    sheet: Sheet
    phase: Phase
    status: str
    """The provider's own word for the phase."""
    period: int = 0
    """The one being played, or the last that was; 0 if the provider does not say."""
    clock: tuple[float, float] | None = None
    """The fewest and the most seconds of that period that can have been played."""
    lengths: Mapping[int, float] = field(default_factory=dict)
    score: tuple[int, int] | None = None
    incidents: Sequence[Incident] = ()
    lists_events: bool = True
    """False if the provider's list is empty or absent, which may be a fault of the moment."""
    counters: Mapping[str, Counters] = field(default_factory=dict)
    """Only for footballers of whom the provider says something."""
    season: str = ""
    teams: tuple[str, str] = ("", "")
    league: str = ""

    def __post_init__(self) -> None:
        if not all(0 <= goals <= HIGHEST_SCORE for goals in self.score or ()):
            raise ValueError(f"{self.score} is not a score; the limit is {HIGHEST_SCORE} goals a side")

    @property
    def title(self) -> str:
        return f"{self.sheet.home.name} v {self.sheet.away.name}"


class ProviderError(Exception):
    """A request gave no answer that can be used. The message is for the operator."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait
        """Set if the provider has asked for a pause, in seconds."""


class NotInPlan(ProviderError):
    """The key is good, but its plan does not allow this request."""


@dataclass(frozen=True)
class FreePlan:
    """A plan too small to follow every match. It takes one fixture a request, and has no averages."""

    requests_a_day: int
    days_listed: int
    """Today included."""


@dataclass(frozen=True)
class Quota:
    left: int
    resets_in: float
    limit: int | None = None

    def __post_init__(self) -> None:
        if not (abs(self.left) < 2**53 and 0 <= self.resets_in < 2**25 and 0 <= (self.limit or 0) < 2**53):
            raise ValueError("this is not a quota")


class Get(Protocol):
    def __call__(self, path: str, **query: str | int) -> Any: ...


@dataclass(frozen=True, kw_only=True)
class LiveProvider:
    slug: str
    """Begins its matches' ids and, in capitals, its settings."""
    name: str
    url: str
    key_header: str
    batch: int
    poll_seconds: float
    delay_seconds: float
    check: Callable[[Any, float], None]
    """Is given a reply's body and the time. Raises `ProviderError` if the body is an error."""
    quotas: Callable[[Mapping[str, str], Any, float], list[Quota]]
    """From a reply's headers and body, and the time. The one that lasts longest comes first."""
    upcoming: Callable[[Get, Sequence[str], Sequence[date]], Iterator[Any]]
    """The fixtures of these leagues, or of all if none is given, on these days."""
    fixtures: Callable[[Get, Sequence[str], Sequence[str]], Iterator[Any]]
    """All that is known of the fixtures, in these leagues, that have these ids."""
    snapshot: Callable[[Any], Snapshot]
    ratings: Callable[[Get, str, str], dict[str, float]]
    """Each footballer's average, for a team and a season."""
    plan: Callable[[Get], str] | None = None
    """The name of the key's plan."""
    free_plan: FreePlan | None = None


def sides(sheet: Sheet) -> dict[str, int]:
    teams = (sheet.home, sheet.away)
    return {each.id: side for side in SIDES for each in teams[side].footballers}


def start_of_minute(minute: int | None, added: int | None, extra_time: bool) -> When:
    """45+2 is in the first half and 46 in the second; 93 is extra time only if there was any."""
    if minute is None or minute < 0:
        return UNTIMED
    periods = (1, 2, 3, 4) if extra_time else (1, 2)
    period = next((each for each in periods if minute <= LAST_MINUTE[each]), periods[-1])
    played = min(minute + max(added or 0, 0), LAST_MINUTE[period] + LONGEST_STOPPAGE) - FIRST_MINUTE[period]
    return When(period, max(played - 1, 0) * 60)


def counters(values: Iterable[tuple[ActionName, int]]) -> Counters:
    found = Counter({action: count for action, count in values if count > 0})
    for action, count in found.items():
        if count > HIGHEST_COUNT:
            raise ValueError(f"a footballer has {count} of {action}; the limit is {HIGHEST_COUNT}")
    return found


def bounded(events: list[Any]) -> list[Any]:
    if len(events) > MOST_INCIDENTS:
        raise ValueError(f"a match has {len(events)} events; the limit is {MOST_INCIDENTS}")
    return events


def kickoff(timestamp: int | None) -> str | None:
    if timestamp is not None and not 0 <= timestamp < 2**32:
        raise ValueError(f"{timestamp} is not a kick-off time")
    return datetime.fromtimestamp(timestamp, UTC).isoformat() if timestamp else None


def var_decision(text: str) -> Kind | None:
    """Both providers describe a review in the same words. Most reviews change nothing that scores."""
    words = text.lower()
    if words.startswith("goal") and any(each in words for each in ("cancel", "disallow")):
        return "goal_cancelled"
    if "upgrade" in words and "cancel" not in words:
        return "card_upgraded"
    return None if _REVIEW_WITHOUT_EFFECT.match(words) else "unknown"
