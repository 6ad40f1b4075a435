"""Takes a whole tap back."""

import time
from collections.abc import Iterable

from rtff_feed_ingest import intake, matches
from rtff_feed_ingest.own_matches import clock, store, tap_store
from rtff_feed_ingest.own_matches.duties import Scorer
from rtff_feed_ingest.own_matches.errors import CANNOT_UNDO
from rtff_feed_ingest.own_matches.model import OwnMatch
from rtff_feed_ingest.own_matches.tap_store import StoredTap
from rtff_feed_ingest.progress import Progress
from rtff_shared import match_log as log
from rtff_shared.database import Db
from rtff_shared.problems import NOT_HOST, Problem

FALSE_START_SECONDS = 15 * 60


def why_not_undo(own: OwnMatch, guest: str, tap: StoredTap) -> Problem | None:
    first, is_host = tap.events[0], guest in own.hosts
    if guest != tap.guest and not is_host:
        return NOT_HOST("Only the host may undo somebody else's tap.")
    if tap.same_as:
        return None
    if isinstance(first, log.FullTime):
        return None if is_host else NOT_HOST("Only the host may reopen the match.")
    if own.match.progress.over:
        return CANNOT_UNDO("The match is over. The host can reopen it by undoing full time.")
    if isinstance(first, log.Action) and first.action == "goal_chalked_off":
        return CANNOT_UNDO("Enter the goal again instead.")
    if isinstance(first, log.PeriodStarted | log.PeriodEnded):
        return _why_whistle_stands(own.match.progress, first)
    if not isinstance(first, log.Action | log.Substitution):
        return CANNOT_UNDO("Only actions, substitutions, and starts and ends of play can be undone.")
    return None


def _why_whistle_stands(progress: Progress, whistle: log.PeriodStarted | log.PeriodEnded) -> Problem | None:
    starts = isinstance(whistle, log.PeriodStarted)
    if whistle.period != progress.period or progress.in_play != starts or progress.suspended:
        return CANNOT_UNDO("Another whistle has been blown since.")
    if progress.at > whistle.at + FALSE_START_SECONDS:
        return CANNOT_UNDO("The clock has run for too long since. It cannot go back, but it can be stopped.")
    return None


def undo(db: Db, own: OwnMatch, scorer: Scorer, tap: StoredTap) -> None:
    if refusal := why_not_undo(own, scorer.id, tap):
        raise refusal
    now = time.time()
    if not tap.same_as:
        reversals = [_reversal(event, own.match.progress.at) for event in tap.events]
        taken = intake.take(db, own.match, reversals, claims_complete=False)
        if taken.ignored and taken.ignored[0]["id"] == reversals[0].id:
            raise CANNOT_UNDO(taken.ignored[0]["reason"].replace("Ignored", "It cannot be undone", 1))
        # Play never stopped for a mistaken end, so the stopwatch makes up the time.
        restart = tap.made_at if isinstance(tap.events[0], log.PeriodEnded) else now
        clock.follow(own.state, own.match.progress, restart)
    _mark(db, own, scorer, tap)
    own.state.last_tap_at = now
    store.write(db, own)


def taken_back_by(db: Db, match_id: str, event: log.MatchEvent) -> StoredTap | None:
    match event:
        case log.Retraction(retracts=target) | log.SubstitutionUndone(undoes=target):
            found = tap_store.with_events(db, match_id, [target])
        case log.Reopened():
            found = tap_store.latest_about(db, match_id, "full_time")
        case _:
            found = []
    return found[0] if found else None


def mark_taken_back(db: Db, own: OwnMatch, scorer: Scorer, entered: Iterable[StoredTap]) -> None:
    """For corrections that were sent as events. A tap is undone when its first event is."""
    for correction in (tap.events[0] for tap in entered):
        tap = taken_back_by(db, own.id, correction)
        if tap is None or tap.undone_by:
            continue
        if not isinstance(correction, log.Retraction) or correction.retracts == tap.events[0].id:
            _mark(db, own, scorer, tap)


def _reversal(event: log.MatchEvent, at: log.Seconds) -> log.MatchEvent:
    id = matches.new_id("undo")
    if isinstance(event, log.FullTime):
        return log.Reopened(id, at)
    if isinstance(event, log.PeriodEnded):
        return log.PeriodStarted(id, at, event.period)
    if isinstance(event, log.PeriodStarted):
        # To end the period would pay its clean sheets.
        return log.Suspended(id, at, "The whistle to start was a mistake.")
    if isinstance(event, log.Substitution):
        return log.SubstitutionUndone(id, at, event.id)
    return log.Retraction(id, at, event.id)


def _mark(db: Db, own: OwnMatch, scorer: Scorer, tap: StoredTap) -> None:
    for each in (tap, *tap_store.merged_into(db, own.id, tap.id)):
        own.state.seq += 1
        tap_store.mark_undone(db, own.id, each.id, scorer.id, scorer.name, own.state.seq)
