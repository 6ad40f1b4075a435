"""The console's routes. The page at /console uses nothing else, but for scoring's preview."""

from typing import Any

from flask_smorest import Blueprint

from rtff_feed_ingest import errors, matches, store
from rtff_feed_ingest.console import acts, schemas
from rtff_feed_ingest.console import store as reading
from rtff_feed_ingest.console.schemas import Act, LogLine, ProviderState, Watched, WatchedDetail
from rtff_feed_ingest.monitoring import note_act
from rtff_feed_ingest.schemas import read_cursor, write_cursor
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.http.auth import OPERATORS, allow
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.writes import transactional
from rtff_shared.incidents import COMPANIONS
from rtff_shared.match_log import ACTION_NAMES
from rtff_shared.problems import NOT_FOUND

blp = Blueprint("Console", __name__)

_MATCH = "/v1/operator/matches/<id>"
_UNLESS_OVER = (errors.UNKNOWN_MATCH, errors.MATCH_OVER)
_IF_FITTING = (*_UNLESS_OVER, errors.WRONG_STATE)


@blp.get("/v1/operator/matches")
@allow(OPERATORS)
@blp.arguments(schemas.WatchQuery, location="query", as_kwargs=True)
@blp.response(200)
def watch_matches(show: str, q: str, cursor: str, limit: int) -> Page[Watched]:
    """List matches with the health of their feeds, those under way first."""
    found = reading.watched_page(get_db(), show, q, read_cursor(cursor), limit + 1)
    items = [match for _, match in found[:limit]]
    return Page(items, write_cursor(found[limit - 1][0], items[-1]["id"]) if len(found) > limit else None)


@blp.get(_MATCH)
@allow(OPERATORS)
@raises(errors.UNKNOWN_MATCH)
@blp.response(200)
def watch_match(id: str) -> WatchedDetail:
    """Read a match's state, its footballers and its parked events."""
    db = get_db()
    match = _found(id)
    progress = match.progress
    return {
        **reading.watched(db, match),
        "sheet": match.sheet,
        "on_pitch": sorted(progress.on_pitch),
        "can_come_on": [each.id for each in match.sheet.footballers if progress.can_come_on(each.id)],
        "can_undo": [each for each in progress.substitution_ids if progress.can_undo(each)],
        "can_reopen": matches.can_reopen(match),
        "parked_events": reading.parked(db, id),
        "actions": {name: COMPANIONS.get(name, []) for name in ACTION_NAMES},
    }


@blp.get(f"{_MATCH}/events")
@allow(OPERATORS)
@raises(errors.UNKNOWN_MATCH)
@blp.arguments(schemas.LogQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_match_events(
    id: str, cursor: int, limit: int, footballer: str | None, action: str | None
) -> Page[LogLine]:
    """List a match's events so far, newest first, without the clock's ticks."""
    db = get_db()
    lines = reading.log_page(db, _found(id), cursor, limit, footballer, action)
    return Page(lines, str(lines[-1]["position"]) if len(lines) == limit else None)


@blp.post(f"{_MATCH}/events")
@allow(OPERATORS)
@raises(*errors.EVENT_ERRORS)
@blp.arguments(schemas.EventsByHand, as_kwargs=True)
@transactional
@blp.response(200)
def enter_events(id: str, note: str, events: list[dict[str, Any]]) -> Watched:
    """Add or retract actions, or enter any other event, once for every game.

    It works on a held match too. `POST /v1/operator/scoring/matches/{id}/preview` shows what would change.
    """
    db = get_db()
    match = store.required(store.lock(db, id))
    entered, ignored = acts.enter(db, match, events)
    if entered:
        note_act("enter", id, acts.describe(db, match, entered), note, entered)
    reply = reading.watched(db, match)
    if ignored:
        reply["ignored"] = ignored
    return reply


@blp.post(f"{_MATCH}/hold")
@allow(OPERATORS)
@raises(*_IF_FITTING)
@blp.arguments(schemas.Noted, as_kwargs=True)
@transactional
@blp.response(200)
def hold_match(id: str, note: str) -> Watched:
    """Take nothing more from the match's source until it is resumed. Its games stay open."""
    match = _unfinished(id)
    return _done(match, "hold", "Held the feed", note, acts.hold(get_db(), match))


@blp.post(f"{_MATCH}/suspend")
@allow(OPERATORS)
@raises(*_IF_FITTING)
@blp.arguments(schemas.Reasoned, as_kwargs=True)
@transactional
@blp.response(200)
def suspend_match(id: str, note: str, reason: str) -> Watched:
    """Stop a live match's clock, tell its players, and hold its feed."""
    match = _unfinished(id)
    return _done(match, "suspend", "Suspended the match", note, acts.suspend(get_db(), match, reason))


@blp.post(f"{_MATCH}/postpone")
@allow(OPERATORS)
@raises(*_IF_FITTING)
@blp.arguments(schemas.Noted, as_kwargs=True)
@transactional
@blp.response(200)
def postpone_match(id: str, note: str) -> Watched:
    """Put off a match that has not kicked off, tell its players, and hold its feed."""
    match = _unfinished(id)
    return _done(match, "postpone", "Postponed the match", note, acts.postpone(get_db(), match))


@blp.post(f"{_MATCH}/resume")
@allow(OPERATORS)
@raises(*_IF_FITTING)
@blp.arguments(schemas.Noted, as_kwargs=True)
@transactional
@blp.response(200)
def resume_match(id: str, note: str) -> Watched:
    """End a hold, a suspension or a postponement."""
    match = _unfinished(id)
    return _done(match, "resume", "Resumed the match", note, acts.resume(get_db(), match))


@blp.post(f"{_MATCH}/finish")
@allow(OPERATORS)
@raises(*_IF_FITTING)
@blp.arguments(schemas.Noted, as_kwargs=True)
@transactional
@blp.response(200)
def finish_match(id: str, note: str) -> Watched:
    """Blow for full time, from the second half on. Every game gets its result."""
    match = _unfinished(id)
    return _done(match, "finish", "Finished the match", note, acts.finish(get_db(), match))


@blp.post(f"{_MATCH}/reopen")
@allow(OPERATORS)
@raises(*_IF_FITTING, errors.INVALID_EVENT)
@blp.arguments(schemas.Reasoned, as_kwargs=True)
@transactional
@blp.response(200)
def reopen_match(id: str, note: str, reason: str) -> Watched:
    """Take back full time, within 48 hours, to correct the match or play on. Its games are live again.

    Unless the match is pushed, its feed is held. To see what would change, preview a `reopened` event.
    """
    match = store.required(store.lock(get_db(), id))
    return _done(match, "reopen", "Reopened the match", note, acts.reopen(get_db(), match, reason))


@blp.post(f"{_MATCH}/abandon")
@allow(OPERATORS)
@raises(*_UNLESS_OVER)
@blp.arguments(schemas.Reasoned, as_kwargs=True)
@transactional
@blp.response(200)
def abandon_match(id: str, note: str, reason: str) -> Watched:
    """End the match for good, with no winner and no full-time clean sheet."""
    match = _unfinished(id)
    return _done(match, "abandon", "Abandoned the match", note, acts.abandon(get_db(), match, reason))


@blp.post(f"{_MATCH}/delay")
@allow(OPERATORS)
@raises(*_UNLESS_OVER)
@blp.arguments(schemas.DelayBody, as_kwargs=True)
@transactional
@blp.response(200)
def set_match_delay(id: str, note: str, seconds: float) -> Watched:
    """Say how far the feed runs behind the match. Above 0, cards and subs wait for it."""
    match = _unfinished(id)
    summary = f"Changed the delay from {match.delay_seconds:g} s to {seconds:g} s"
    matches.set_delay(get_db(), match, seconds)
    return _done(match, "delay", summary, note, ())


@blp.delete(f"{_MATCH}/parked/<number>")
@allow(OPERATORS)
@raises(NOT_FOUND)
@transactional
@blp.response(204)
def dismiss_parked_event(id: str, number: str) -> None:
    """Take a parked event off the list. The provider cannot park it again."""
    reason = reading.dismiss(get_db(), id, number)
    if reason is None:
        raise NOT_FOUND("This match has no parked event with that number.")
    note_act("dismiss", id, f"Dismissed a parked event: {reason}")


@blp.get("/v1/operator/feed/providers")
@allow(OPERATORS)
@blp.response(200)
def list_providers() -> Page[ProviderState]:
    """List the live providers that have been called, with the quota that each has left."""
    return Page(reading.providers(get_db()))


@blp.get("/v1/operator/feed/acts")
@allow(OPERATORS)
@blp.arguments(schemas.ActsQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_operator_acts(cursor: int, limit: int, match: str | None) -> Page[Act]:
    """List what the operator has done, newest first."""
    items = reading.acts(get_db(), cursor, limit, match)
    return Page(items, str(items[-1]["number"]) if len(items) == limit else None)


def _found(match_id: str) -> StoredMatch:
    match = store.required(store.find(get_db(), match_id))
    store.recover_substitution_ids(get_db(), match)
    return match


def _unfinished(match_id: str) -> StoredMatch:
    match = store.required(store.lock(get_db(), match_id))
    if match.progress.over:
        raise errors.MATCH_OVER(f"The match is already {match.status}.")
    return match


def _done(match: StoredMatch, act: str, summary: str, note: str, added: acts.Added) -> Watched:
    note_act(act, match.id, summary, note, added)
    return reading.watched(get_db(), match)
