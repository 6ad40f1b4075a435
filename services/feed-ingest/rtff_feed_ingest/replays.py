"""Matches that play a recording from the moment a draft locks: private replays, and the simulated match."""

import secrets
import time
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from cachetools import LRUCache
from msgspec.structs import replace

from rtff_feed_ingest import matches, recordings, store
from rtff_feed_ingest.simulator import simulate
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.database import Db, wake
from rtff_shared.logs import log
from rtff_shared.match_log import MatchEvent, PeriodStarted, Sheet
from rtff_shared.outages import Outage
from rtff_shared.problems import Problem
from rtff_shared.runtime import Runtime
from rtff_shared.settings import number

REPLAY_TIMER = "replays"
SIMULATED_TIMER = "simulated_match"

# Long enough for the lock to reach scoring ahead of the first event.
KICK_OFF_LEAD_SECONDS = 1.0
INTERVAL_SECONDS = 90
"""Between two periods, at 1x."""
SHORTEST_STEP_SECONDS = 0.2
# Later than this, the server was down or the match held: play on from there, as nobody could play meanwhile.
STALL_SECONDS = 5.0
_SCRIPTS_KEPT = 100


class Script(NamedTuple):
    events: Sequence[MatchEvent]
    offsets: Sequence[float]
    """Seconds from kick-off to each event at 1x, intervals included."""

    @classmethod
    def of(cls, events: Sequence[MatchEvent]) -> "Script":
        offsets, intervals = [], 0
        for event in events:
            intervals += isinstance(event, PeriodStarted) and event.period > 1
            offsets.append(event.at + intervals * INTERVAL_SECONDS)
        return cls(events, offsets)


def create(
    db: Db, recording_id: str | None, *, speed: float, delay_seconds: float = 0, seed: int | None = None
) -> StoredMatch:
    """A private match. Without a recording it is a simulated one."""
    key, sheet, credit = _simulated(db, seed) if recording_id is None else recordings.take(db, recording_id)
    if not sheet.is_invented:
        sheet = replace(sheet, replay_of=sheet.original)
    return _schedule(db, key, sheet, store.REPLAY, speed, delay_seconds, credit)


def keep_simulated_match(runtime: Runtime) -> None:
    """There is always one that has yet to kick off."""
    with runtime.database.transaction() as db:
        db.execute("SELECT pg_advisory_xact_lock(hashtext('feed/simulated'))")
        waiting = db.execute(
            """
            SELECT FROM matches JOIN replays ON match_id = id
            WHERE source = 'simulated' AND NOT over AND NOT held AND origin IS NULL
            """
        )
        if not waiting.rowcount:
            key, sheet, _ = _simulated(db)
            _schedule(db, key, sheet, store.SIMULATED, simulated_speed())


def simulated_speed() -> float:
    return number("RTFF_SIMULATED_SPEED", 3, least=1)


def _simulated(db: Db, seed: int | None = None) -> tuple[UUID, Sheet, None]:
    # The simulator is public, so a seed that could be guessed from the line-ups would tell the result.
    recording = simulate(secrets.randbits(128) if seed is None else seed)
    return recordings.add(db, recording), recording.match, None


def _schedule(
    db: Db, key: UUID, sheet: Sheet, source: str, speed: float, delay: float = 0, credit: str | None = None
) -> StoredMatch:
    sheet = replace(sheet, id=matches.new_id(source), kickoff=None)
    match, _ = matches.save(db, sheet, source=source, speed=speed, first_delay=delay, credit=credit)
    db.execute("INSERT INTO replays (match_id, recording) VALUES (%s, %s)", (match.id, key))
    return match


def kick_off(db: Db, match_id: str, after_drafts: int = 1) -> None:
    """Starts the match, if it is one that was waiting for so many drafts and they have locked."""
    # Of two workers with a round's last two locks, the second must count the first's.
    db.execute("SELECT FROM replays WHERE match_id = %s AND origin IS NULL FOR UPDATE", (match_id,))
    locked = "SELECT FROM games WHERE match_id = %s AND locked_at IS NOT NULL LIMIT %s"
    if after_drafts > 1 and db.execute(locked, (match_id, after_drafts)).rowcount < after_drafts:
        return
    origin = time.time() + KICK_OFF_LEAD_SECONDS
    started = db.execute(
        "UPDATE replays SET origin = %s, due = %s WHERE match_id = %s AND origin IS NULL",
        (origin, origin, match_id),
    )
    if started.rowcount:
        wake(db, REPLAY_TIMER)
        wake(db, SIMULATED_TIMER)


def give_back(db: Db, outage: Outage) -> None:
    """Each running replay goes on from where it stood. It may have been sent some of the outage's start."""
    db.execute(
        """
        UPDATE replays SET origin = origin + (%(ended)s - due), due = %(ended)s
        WHERE due BETWEEN %(began)s AND %(ended)s
        """,
        outage._asdict(),
    )


class Player:
    """Sends what is due of every running replay. All that it must remember is in the database."""

    def __init__(self) -> None:
        self._scripts: LRUCache[UUID, Script] = LRUCache(_SCRIPTS_KEPT)

    def __call__(self, runtime: Runtime) -> float | None:
        with runtime.database.connection() as db:
            running = db.execute(
                """
                SELECT match_id, due FROM matches JOIN replays ON match_id = id
                WHERE NOT over AND NOT held AND due IS NOT NULL ORDER BY due LIMIT 50
                """
            ).fetchall()
            stepped = False
            for match_id, due in running:
                if due > time.time():
                    return 0 if stepped else due - time.time()
                with db.transaction():
                    stepped |= self._step(db, match_id)
        # What is due and was not stepped is in another replica's hands.
        return 0 if stepped else SHORTEST_STEP_SECONDS if running else None

    def _step(self, db: Db, match_id: str) -> bool:
        match = store.lock(db, match_id, unless_busy=True)
        if match is None or match.held or match.progress.over:
            return False
        row = db.execute("SELECT * FROM replays WHERE match_id = %s", (match_id,)).fetchall()[0]
        now = time.time()
        if row.due is None or row.due > now:
            return False
        events, offsets = self._script(db, row.recording)
        reported = now - match.delay_seconds
        origin = row.origin
        if reported - origin - offsets[row.sent] / match.speed > STALL_SECONDS:
            origin = reported - offsets[row.sent] / match.speed
        until = max(bisect_right(offsets, (reported - origin) * match.speed + 0.001), row.sent)
        start = row.sent
        if match.progress.corrections and store.known_ids(db, match_id, [events[start].id]):
            start = until = len(events)  # The batch that ended the match is not counted in `sent`.
        if until > start:
            occurred = [origin + each / match.speed for each in offsets[start:until]]
            _send(db, match, events[start:until], occurred)
        if not match.progress.over:
            due = None  # Reopened after the recording's end, it is the operator's to finish.
            if until < len(offsets):
                due = origin + offsets[until] / match.speed + match.delay_seconds
                due = max(due, now + SHORTEST_STEP_SECONDS)
            db.execute(
                "UPDATE replays SET sent = %s, origin = %s, due = %s WHERE match_id = %s",
                (until, origin, due, match_id),
            )
        return True

    def _script(self, db: Db, key: UUID) -> Script:
        if key not in self._scripts:
            self._scripts[key] = Script.of(recordings.read_log(db, key))
        return self._scripts[key]


def _send(db: Db, match: StoredMatch, events: Sequence[MatchEvent], occurred: Sequence[float]) -> None:
    # The operator may have entered an event further on.
    clock = match.progress.at
    events = [each if each.at >= clock else replace(each, at=clock) for each in events]
    try:
        complete_until = occurred[-1] if match.delay_seconds else None
        matches.append(db, match, events, occurred=occurred, complete_until=complete_until)
    except Problem as problem:
        log.error("replay_refused", match=match.id, error=problem.detail)
        matches.abandon(db, match, "The replay could not go on.")
