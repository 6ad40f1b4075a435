"""Every change to a match goes through here, is stored, and is told to the other services."""

import secrets
import time
from collections.abc import Sequence

from rtff_feed_ingest import sheets, store
from rtff_feed_ingest.errors import INVALID_EVENT, LINE_UPS_FIXED, MATCH_OVER, NOT_PUSHED
from rtff_feed_ingest.events import CORRECTIONS, advanced
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.store import StoredMatch
from rtff_shared import outbox, tracing
from rtff_shared.database import Db
from rtff_shared.match_log import Abandoned, FullTime, MatchEvent, Reopened, Sheet, Substitution
from rtff_shared.messages.matches import MatchAdvanced, MatchUpdated

MAX_LOG_LENGTH = 200_000
REOPENING_HOURS = 48


def new_id(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(8)}"


def ack_keys(match_id: str) -> tuple[str, str]:
    """Under these, lobby acknowledges a match's creation and the changes that somebody waits for."""
    return f"created/{match_id}", f"updated/{match_id}"


def save(
    db: Db,
    sheet: Sheet,
    *,
    source: str,
    postponed: bool = False,
    first_delay: float = 0,
    speed: float = 1,
    credit: str | None = None,
) -> tuple[StoredMatch, bool]:
    """Creates the match, or brings it up to date with this sheet. Gives it locked, and whether it is new."""
    sheets.check(sheet)
    match = StoredMatch(sheet, Progress.at_kick_off(sheet), source, credit, speed, first_delay, postponed)
    if store.add(db, match):
        announce(db, match)
        return match, True
    match = store.required(store.lock(db, sheet.id))
    if match.source != source:
        raise NOT_PUSHED(f"The id {sheet.id!r} belongs to a match whose source is {match.source}.")
    revise(db, match, sheet, postponed)
    changes = sheets.changes_to_xi(match.sheet, match.progress, sheet)
    if changes and match.progress.period:
        raise LINE_UPS_FIXED("The match has kicked off, so a change to an XI is a substitution event.")
    change_xi(db, match, changes)
    return match, False


def revise(db: Db, match: StoredMatch, given: Sheet, postponed: bool) -> None:
    """Takes all of a newer sheet into the locked match, but for changes to an XI."""
    sheet = sheets.merged(match.sheet, given, match.progress.played)
    sheets.check(sheet)
    if not match.sheet.has_line_ups:
        match.progress.line_up(sheet)
    # What the operator has postponed stays so until the operator resumes it.
    postponed = match.postponed if match.held else postponed
    if (sheet, postponed) != (match.sheet, match.postponed):
        if match.progress.over:
            raise MATCH_OVER(f"The match {match.id!r} is {match.status}. Give a new match a new id.")
        match.progress.add_starters(match.sheet, sheet)
        match.sheet, match.postponed = sheet, postponed
        announce(db, match, acknowledged=True)


def change_xi(db: Db, match: StoredMatch, changes: Sequence[tuple[str, str]]) -> None:
    at = match.progress.at
    if substitutions := [Substitution(new_id("xi"), at, off, on, line_up_change=True) for off, on in changes]:
        append(db, match, substitutions, claims_complete=False)


def announce(db: Db, match: StoredMatch, *, acknowledged: bool = False) -> None:
    """Stores the locked match, and sends all that is known of it but its log."""
    match.version += 1
    store.write(db, match)
    update = MatchUpdated(
        sheet=match.sheet,
        version=match.version,
        status=match.status,
        substitutions=tuple(match.progress.substitutions),
        sent_off=match.progress.sent_off,
        private=match.source in (store.REPLAY, store.OWN),
        maker=store.maker_of(db, match),
        speed=match.speed,
        delay_seconds=match.delay_seconds,
        coverage=match.coverage,
        held=match.held,
        suspended_for=match.progress.suspended_for,
    )
    if match.version > 1 and not acknowledged:
        outbox.send(db, update)
        return
    # Only lobby is asked about a match at once; the others wait for it when a game opens.
    outbox.send(db, update, to=[each for each in update.recipients if each != "lobby"])
    outbox.send(db, update, to=["lobby"], ack_key=ack_keys(match.id)[match.version > 1])


def append(
    db: Db,
    match: StoredMatch,
    events: Sequence[MatchEvent],
    *,
    occurred: Sequence[float | None] = (),
    complete_until: float | None = None,
    claims_complete: bool = True,
    by_operator: bool = False,
) -> None:
    """Adds events with new ids to the locked match, or raises and adds none.

    A batch says that the feed is complete until `complete_until`: by default now, less the match's delay.
    A correction knows nothing of what is still to come, and with `claims_complete` off says nothing of it.
    """
    if match.position + len(events) > MAX_LOG_LENGTH and not isinstance(events[0], FullTime | Abandoned):
        raise INVALID_EVENT(f"A match's log may hold {MAX_LOG_LENGTH:,} events; it can still be ended.")
    now = time.time()
    if events and isinstance(events[0], Reopened) and match.status == "finished" and not can_reopen(match):
        raise MATCH_OVER(f"A match can be reopened for {REOPENING_HOURS} hours after full time.")
    prepare_for(db, match, events)
    before = _headlines(match)
    match.progress = advanced(match.progress, match.sheet, events)
    horizon = now - match.delay_seconds if complete_until is None else min(complete_until, now)
    if claims_complete or not match.delay_seconds:
        match.complete_until = max(match.complete_until, horizon)
    match.batch += 1
    match.position += len(events)
    if events:
        match.last_event_at = now
    times = _times(match, events, occurred, horizon, now) if match.delay_seconds else ()
    with tracing.stage(tracing.ROOT, now if events else 0, match=match.id, events=len(events)):
        store.write_batch(db, match, events, by_operator)
        outbox.send(db, MatchAdvanced(match.id, match.batch, tuple(events), now, match.complete_until, times))
    if _headlines(match) != before:
        announce(db, match)


def can_reopen(match: StoredMatch) -> bool:
    """A finished match's last event is its full time."""
    return match.status == "finished" and time.time() - (match.last_event_at or 0) <= REOPENING_HOURS * 3600


def prepare_for(db: Db, match: StoredMatch, events: Sequence[MatchEvent]) -> None:
    """The progress that release 0.1.0 stored lacks what a correction needs, and only the log has it."""
    if not match.progress.corrections and any(isinstance(each, CORRECTIONS) for each in events):
        store.refold(db, match)


def set_delay(db: Db, match: StoredMatch, seconds: float) -> None:
    if seconds == match.delay_seconds:
        return
    if match.progress.over:
        raise MATCH_OVER(f"The match is {match.status}.")
    match.delay_seconds = seconds
    announce(db, match, acknowledged=True)
    if not seconds:
        # No heartbeat will come now to place the commands that were waiting.
        append(db, match, ())


def abandon(db: Db, match: StoredMatch, reason: str) -> None:
    append(db, match, [Abandoned(new_id("abandoned"), match.progress.at, reason)])


def _headlines(match: StoredMatch) -> tuple[object, ...]:
    return match.status, tuple(match.progress.substitutions), match.progress.sent_off


def _times(
    match: StoredMatch,
    events: Sequence[MatchEvent],
    given: Sequence[float | None],
    horizon: float,
    now: float,
) -> tuple[float, ...]:
    """When each event happened. One that does not say is counted back from the horizon by the clock."""
    return tuple(
        horizon - (match.progress.at - event.at) / match.speed if stated is None else min(stated, now)
        for event, stated in zip(events, given or [None] * len(events), strict=True)
    )
