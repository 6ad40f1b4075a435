"""Takes a scorer's taps into the log: each once, timed by the stopwatch, and merged with a rival's."""

import time
from collections.abc import Sequence
from math import ceil
from typing import Any

from msgspec.structs import replace

from rtff_feed_ingest import events, intake, matches
from rtff_feed_ingest import store as match_store
from rtff_feed_ingest.errors import INVALID_EVENT
from rtff_feed_ingest.own_matches import clock, store, tap_store, undoing
from rtff_feed_ingest.own_matches.batches import SentTap, read_taps
from rtff_feed_ingest.own_matches.buttons import BIG_ACTIONS
from rtff_feed_ingest.own_matches.duties import Scorer
from rtff_feed_ingest.own_matches.errors import NOT_YOUR_DUTY
from rtff_feed_ingest.own_matches.model import OwnMatch
from rtff_feed_ingest.own_matches.schemas import OwnMatchEntered
from rtff_feed_ingest.own_matches.tap_store import StoredTap
from rtff_feed_ingest.progress import Progress
from rtff_shared import match_log as log
from rtff_shared.database import Db

MAX_EVENTS = 20_000
SAME_BIG_MOMENT_SECONDS = 45
SAME_TOUCH_SECONDS = 5
LATE_AFTER_SECONDS = 5

_WHISTLES = (log.PeriodStarted, log.PeriodEnded, log.Suspended, log.Resumed, log.FullTime)
_MINUTES_OF_PERIOD = {0: (0, 0), 1: (0, 45), 2: (45, 90), 3: (90, 105), 4: (105, 120)}


def enter(db: Db, own: OwnMatch, scorer: Scorer, batch: Sequence[Any]) -> OwnMatchEntered:
    """Takes all of the batch into the locked match, or raises and takes none."""
    ids = [each for each in map(events.id_of, batch) if each]
    known = match_store.known_ids(db, own.id, ids)
    known |= {event.id for tap in tap_store.with_events(db, own.id, ids) for event in tap.events}
    sent = read_taps(batch, known)
    entry = _Entry(
        db, own, scorer, taken_ids={tap.id for tap in tap_store.with_ids(db, own.id, [t.id for t in sent])}
    )
    for tap in sent:
        entry.take(tap)
    taken = entry.save() if sent else intake.Taken([], [])
    fresh = sum(len(tap.events) for tap in sent)
    return {
        "accepted": len(taken.logged),
        "repeated": len(batch) - fresh,
        "merged": fresh - len(entry.events),
        "ignored": taken.ignored,
        "position": own.match.position,
    }


class _Entry:
    """One batch on its way into the log."""

    def __init__(self, db: Db, own: OwnMatch, scorer: Scorer, taken_ids: set[str]) -> None:
        self._db, self._own, self._scorer, self._taken_ids = db, own, scorer, taken_ids
        self._now = time.time()
        self._progress = own.match.progress.copy()
        self._taps: list[StoredTap] = []
        self._occurred: list[float] = []
        self._echoed: set[str] = set()
        self._complete_until = own.complete_until(self._now)
        self._period_began = 0.0
        self.events: list[log.MatchEvent] = []

    def take(self, sent: SentTap) -> None:
        state, progress, first = self._own.state, self._progress, sent.events[0]
        made = self._now - sent.ago
        # A whistle is tapped as it is heard. All else is put back by the delay, as far as the restart.
        is_prompt = isinstance(first, _WHISTLES) or not progress.period
        occurred = made if is_prompt else made - self._own.match.delay_seconds
        occurred = max(occurred, min(state.running_since or self._period_began, made))
        meant_at = first.at if sent.has_at else state.clock(occurred)
        at = progress.at if progress.suspended or progress.over else max(meant_at, progress.at)
        state.seq += 1
        tap = StoredTap(
            id=matches.new_id("tap") if sent.id in self._taken_ids else sent.id,
            seq=state.seq,
            guest=self._scorer.id,
            name=self._scorer.name,
            subject=sent.subject,
            meant_at=meant_at,
            made_at=made,
            late=sent.ago > LATE_AFTER_SECONDS,
            period=progress.period,
            minute="",
            events=[replace(event, at=at) for event in sent.events],
        )
        tap.same_as = self._original_of(tap, sent.main_event)
        if tap.same_as is None:
            self._require_allowed(first)
            self._apply(tap, made, occurred)
        tap.period, tap.minute = progress.period, _minute(progress, at)
        self._taken_ids.add(tap.id)
        self._taps.append(tap)

    def save(self) -> intake.Taken:
        db, own = self._db, self._own
        only_ends = all(isinstance(tap.events[0], log.FullTime | log.Abandoned) for tap in self._taps)
        size = max(own.match.position + len(self.events), tap_store.count(db, own.id) + len(self._taps))
        if size > MAX_EVENTS and not (only_ends and self.events):
            raise INVALID_EVENT(
                f"A match scored by its room may hold {MAX_EVENTS:,} events; it can still be ended."
            )
        taken = intake.take(
            db, own.match, self.events, occurred=self._occurred, complete_until=self._complete_until
        )
        ignored = {each["id"] for each in taken.ignored}
        taps = [tap for tap in self._taps if any(event.id not in ignored for event in tap.events)]
        tap_store.add(db, own.id, taps)
        undoing.mark_taken_back(db, own, self._scorer, taps)
        own.state.last_tap_at = self._now
        store.write(db, own)
        return taken

    def _apply(self, tap: StoredTap, made: float, occurred: float) -> None:
        self.events += tap.events
        self._occurred += [occurred] * len(tap.events)
        if tap.events[0].at > self._progress.at + events.LONGEST_STEP:
            # It will be parked, and must not move the stopwatch.
            return
        for event in tap.events:
            self._progress.apply(event)
        clock.follow(self._own.state, self._progress, made)
        if isinstance(tap.events[0], log.PeriodStarted):
            self._period_began = made
            self._complete_until = max(self._complete_until, made)

    def _original_of(self, tap: StoredTap, main: log.MatchEvent) -> str | None:
        """The earlier tap that has already entered this incident, if there is one."""
        match_id = self._own.id
        if not isinstance(main, log.Action):
            earlier = tap_store.latest_about(self._db, match_id, tap.subject) if self._is_done(main) else []
            return earlier[0].id if earlier else None
        is_big = main.action in BIG_ACTIONS
        within = SAME_BIG_MOMENT_SECONDS if is_big else SAME_TOUCH_SECONDS
        for rival in tap_store.rivals_of(self._db, match_id, tap, within):
            # Two people count the same touches only when a duty has passed on from a phone with no signal.
            if (is_big or tap.late or rival.late) and rival.id not in self._echoed:
                self._echoed.add(rival.id)
                return rival.id
        return None

    def _is_done(self, event: log.MatchEvent) -> bool:
        progress = self._progress
        match event:
            case log.PeriodStarted():
                return event.period < progress.period or (
                    event.period == progress.period and progress.in_play
                )
            case log.PeriodEnded():
                return event.period < progress.period or not progress.in_play
            case log.Suspended() | log.Resumed():
                return progress.suspended == isinstance(event, log.Suspended)
            case log.FullTime():
                return progress.over
            case log.Substitution():
                return (event.off, event.on) in progress.substitutions
        return False

    def _require_allowed(self, event: log.MatchEvent) -> None:
        own, guest = self._own, self._scorer.id
        if guest in own.hosts:
            return
        if isinstance(event, log.Action):
            is_own = guest in own.holders.get(event.footballer, ())
            if not is_own or own.duties.scorer_of[event.footballer] == guest:
                return
            fault = "a rival keeps the score of your own footballers"
        elif isinstance(event, (*_WHISTLES, log.Substitution)):
            if own.duties.referee == guest:
                return
            fault = "whistles and substitutions are for the referee and the host"
        else:
            taken_back = undoing.taken_back_by(self._db, own.id, event)
            if taken_back and taken_back.guest == guest and not isinstance(event, log.Reopened):
                return
            fault = "only the host may enter that"
        raise events.refusal(NOT_YOUR_DUTY, event.id, fault)


def _minute(progress: Progress, at: log.Seconds) -> str:
    first, last = _MINUTES_OF_PERIOD[progress.period]
    minute = first + ceil((at - progress.period_started_at) / 60)
    return str(minute) if minute <= last else f"{last}+{minute - last}"
