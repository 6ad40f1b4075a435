"""The play between the end of a match's log and a provider's latest word: its clock and its whistles."""

from typing import NamedTuple

from rtff_feed_ingest.following.sent import new_id
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.providers.snapshots import Snapshot
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, LAST_MINUTE, When
from rtff_shared.match_log import MatchEvent, PeriodEnded, PeriodStarted, Seconds

OPENING, PLAY, CLOSING, INTERVAL = range(4)
USUAL_STOPPAGE = 900


class Place(NamedTuple):
    """Where an event goes in the batch."""

    period: int
    at: Seconds
    stage: int = PLAY


def stadium_clock(when: When) -> int:
    return FIRST_MINUTE.get(when.period, LAST_MINUTE[4]) * 60 + int(when.second)


def is_behind(snapshot: Snapshot, progress: Progress) -> bool:
    """Whether it tells of an earlier part of the match than the log has reached, as a cached reply may."""
    if snapshot.phase == "scheduled":
        return progress.period > 0
    if snapshot.phase not in ("playing", "interval"):
        return False
    period, clock = _period_and_clock(snapshot, progress)
    if period != progress.period or progress.in_play or snapshot.phase == "interval":
        return period < progress.period
    # Only a clock that has run on shows that the whistle was a mistake.
    return clock is None or clock[0] <= progress.at - progress.period_started_at


class NewPlay:
    def __init__(
        self, progress: Progress, snapshot: Snapshot, since: float, may_end: bool, is_stopped: bool
    ) -> None:
        """`since` is the time since the poll before. Without `may_end`, the last period is left open."""
        self.whistles: list[tuple[Place, MatchEvent]] = []
        self._starts = {progress.period: progress.period_started_at} if progress.period else {}
        self._ends: dict[int, Seconds] = {}
        self._start = self.end = progress.at
        self._period, self._in_play = progress.period, progress.in_play

        period, clock = (0, None) if is_stopped else _period_and_clock(snapshot, progress)
        while self._period < period:
            self._end_period(snapshot)
            self._start_period(self._period + 1)
        if snapshot.phase in ("interval", "finished"):
            if may_end:
                self._end_period(snapshot)
        elif self._period == period > 0:
            is_playing = snapshot.phase == "playing"
            has_run = is_playing and self._in_play and not self.whistles and not progress.suspended
            if is_playing and not self._in_play:
                self._start_period(period)
            # A provider may give only the minute, within which our own watch is the best guide.
            least, most = clock or (0, _due(period) + USUAL_STOPPAGE)
            guess = self.end - self._starts[period] + since * has_run
            self._run_to(min(max(guess, least), most))
        self._ends[self._period] = self.end

    @property
    def has_begun(self) -> bool:
        return self._period > 0

    @property
    def ends_a_period(self) -> bool:
        return any(isinstance(event, PeriodEnded) for _, event in self.whistles)

    @property
    def first(self) -> Place:
        return Place(min(self._starts), self._start)

    @property
    def last(self) -> Place:
        return Place(self._period, self.end)

    def place(self, when: When) -> Place:
        """As near to its own time as the log, which never goes back, allows."""
        if when.period > self._period:
            return Place(self._period, self.end, INTERVAL)
        if when.period not in self._starts:
            return self.first
        at = max(self._starts[when.period] + int(when.second), self._start)
        return Place(when.period, min(at, self._ends.get(when.period, self._start)))

    def spread(self, count: int, first: Place, last: Place) -> list[Place]:
        """Even steps from `first`, for actions that have no time of their own."""
        times = (first.at + int((last.at - first.at) * step / count) for step in range(count))
        places = (Place(max(each for each in self._starts if self._starts[each] <= at), at) for at in times)
        return [min(max(each, first), last) for each in places]

    def clock(self, place: Place) -> int:
        return stadium_clock(When(place.period, place.at - self._starts[place.period]))

    def _run_to(self, second: float) -> None:
        if self._in_play:
            self.end = max(self.end, self._starts[self._period] + round(second))

    def _start_period(self, period: int) -> None:
        stage = OPENING if period > self._period else PLAY
        self._period, self._in_play = period, True
        self._starts.setdefault(period, self.end)
        started = PeriodStarted(new_id(), self.end, period)  # type: ignore[arg-type]
        self.whistles.append((Place(period, self.end, stage), started))

    def _end_period(self, snapshot: Snapshot) -> None:
        if self._in_play:
            self._run_to(max(snapshot.lengths.get(self._period, 0), _due(self._period)))
            self._ends[self._period], self._in_play = self.end, False
            ended = PeriodEnded(new_id(), self.end, self._period)  # type: ignore[arg-type]
            self.whistles.append((Place(self._period, self.end, CLOSING), ended))


def _period_and_clock(snapshot: Snapshot, progress: Progress) -> tuple[int, tuple[float, float] | None]:
    period, clock = snapshot.period, snapshot.clock
    if snapshot.phase == "unknown":
        return progress.period, clock if period == progress.period else None
    if snapshot.phase == "finished":
        return 2 if max(period, progress.period) <= 2 else 4, None
    if snapshot.phase == "playing" and not period:
        return max(progress.period, 1), None
    # Both halves of extra time can have one status, and one clock.
    has_turned = progress.period == 4 or (progress.period == 3 and not progress.in_play)
    if snapshot.phase == "playing" and period == 3 and has_turned and clock and clock[0] >= _due(3):
        return 4, (clock[0] - _due(3), clock[1] - _due(3))
    return period or progress.period, clock


def _due(period: int) -> int:
    return 60 * (LAST_MINUTE[period] - FIRST_MINUTE[period])
