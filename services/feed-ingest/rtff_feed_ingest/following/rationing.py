"""Shares a free plan's daily requests among the matches that rooms have chosen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.following.plans import DAY, Plan
from rtff_feed_ingest.following.schedule import DORMANT_AFTER
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.messages.matches import Coverage

UNCHOSEN, NO_QUOTA = Coverage("unchosen"), Coverage("no_quota")
PAUSES = (120, 150, 180, 240, 300)
"""Seconds between a match's polls. One that would need a longer pause is not taken on."""
RESERVE = 10
"""Requests a day kept back for the lists of fixtures and for extra time."""
LINE_UPS_FROM, LINE_UPS_PAUSE = 40 * 60, 300
# Seconds of the wall clock. A match includes its interval, and the wait for its final statistics.
MATCH, HALF_TIME, EXTRA_TIME, LEAST_LEFT = 125 * 60, 15 * 60, 40 * 60, 10 * 60
DORMANT_PAUSES = (900, 3 * 3600)


@dataclass(frozen=True)
class Chosen:
    """A match that a room has chosen."""

    match: StoredMatch
    fixture: str
    memory: Memory
    has_games: bool

    @property
    def is_being_played(self) -> bool:
        return self.has_games and self.match.progress.period > 0 and not self._is_dormant

    def due(self, pause: float) -> float:
        """When to ask about it next."""
        tried_at = self.memory.tried_at
        if self._is_dormant:
            return tried_at + min(max(self._quiet, DORMANT_PAUSES[0]), DORMANT_PAUSES[1])
        if self.match.progress.period or tried_at >= self._kickoff:
            return tried_at + pause
        if self.match.sheet.has_line_ups:
            return self._kickoff
        return min(max(self._kickoff - LINE_UPS_FROM, tried_at + LINE_UPS_PAUSE), self._kickoff)

    def requests(self, pause: float, now: float) -> list[float]:
        """The times of the requests that it is expected to need."""
        if self._is_dormant:
            return [max(self.due(pause), now)]
        progress = self.match.progress
        start = now if progress.period else max(self._kickoff, now)
        length = MATCH + EXTRA_TIME * (progress.period > 2) - progress.at - HALF_TIME * (progress.period > 1)
        times = _steps(start, start + max(length, LEAST_LEFT), pause)
        if not self.match.sheet.has_line_ups:
            times += _steps(max(start - LINE_UPS_FROM, now), start, LINE_UPS_PAUSE)
        return times

    @property
    def _kickoff(self) -> float:
        return self.match.kickoff.timestamp() if self.match.kickoff else 0

    @property
    def _quiet(self) -> float:
        expected_from = 0 if self.match.postponed or self.match.progress.period else self._kickoff
        return self.memory.tried_at - max(self.memory.changed_at, expected_from)

    @property
    def _is_dormant(self) -> bool:
        """Postponed, suspended overnight or forgotten."""
        return self.match.postponed or self._quiet > DORMANT_AFTER


def pauses(chosen: Sequence[Chosen], plan: Plan, now: float) -> dict[str, float]:
    """Seconds between polls, for each match that the quota covers. Those given first are served first."""
    found: dict[str, float] = {}
    # Tomorrow first, so that a match which runs past midnight ends up with today's answer.
    days = ((plan.renews_at, plan.renews_at + DAY, plan.quota_limit), (now, plan.renews_at, plan.quota_left))
    for start, end, requests in days:
        day = _Day(start, end, requests or 0, now)
        of_the_day = [each for each in chosen if day.cost([each], PAUSES[0])]
        for each in of_the_day:
            found.pop(each.match.id, None)
        found |= day.share(of_the_day)
    return found


@dataclass(frozen=True)
class _Day:
    start: float
    end: float
    requests: int
    now: float

    def cost(self, matches: Sequence[Chosen], pause: float) -> int:
        return sum(
            self.start <= time < self.end for each in matches for time in each.requests(pause, self.now)
        )

    def share(self, matches: Sequence[Chosen]) -> dict[str, float]:
        in_extra_time = any(each.match.progress.period > 2 for each in matches)
        spare = self.requests - (0 if in_extra_time else RESERVE)
        taken = [each for each in matches if each.is_being_played]
        for each in matches:
            if not each.is_being_played and self.cost([*taken, each], PAUSES[-1]) <= spare:
                taken.append(each)
        fitting = chain(
            (each for each in PAUSES if self.cost(taken, each) <= spare),
            # The quota has shrunk under games in play, which get all that is left, however slowly.
            (each for each in range(PAUSES[-1], MATCH, 60) if self.cost(taken, each) <= self.requests),
        )
        pause = next(fitting, None) if self.requests > 0 else None
        return {each.match.id: pause for each in taken} if pause else {}


def _steps(start: float, end: float, step: float) -> list[float]:
    return [start + number * step for number in range(math.ceil((end - start) / step))]
