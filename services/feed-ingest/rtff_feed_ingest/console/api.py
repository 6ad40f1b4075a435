"""The console's routes. The page at /console uses nothing else, but for scoring's preview."""

from rtff_feed_ingest import errors, matches, store
from rtff_feed_ingest.console import acts, schemas
from rtff_feed_ingest.console import store as reading
from rtff_feed_ingest.console.schemas import Act, LogLine, ProviderState, Watched, WatchedDetail
from rtff_feed_ingest.monitoring import note_act
from rtff_feed_ingest.schemas import read_cursor, write_cursor
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.http.call import Call
from rtff_shared.http.routes import OPERATORS, Page, Routes
from rtff_shared.match_log import ACTION_NAMES
from rtff_shared.problems import NOT_FOUND

routes = Routes("Console")

_MATCH = "/v1/operator/matches/<id>"
_UNLESS_OVER = (errors.UNKNOWN_MATCH, errors.MATCH_OVER)
_IF_FITTING = (*_UNLESS_OVER, errors.WRONG_STATE)


@routes.get("/v1/operator/matches", OPERATORS, query=schemas.WatchQuery)
def watch_matches(call: Call) -> Page[Watched]:
    """List matches with the health of their feeds, those under way first."""
    limit = call.query["limit"]
    found = reading.watched_page(call.db, call.query["show"], read_cursor(call.query["cursor"]), limit + 1)
    items = [match for _, match in found[:limit]]
    return Page(items, write_cursor(found[limit - 1][0], items[-1]["id"]) if len(found) > limit else None)


@routes.get(_MATCH, OPERATORS, errors=[errors.UNKNOWN_MATCH])
def watch_match(call: Call, id: str) -> WatchedDetail:
    """Read a match's state, its footballers and its parked events."""
    match = store.required(store.find(call.db, id))
    progress = match.progress
    return {
        **reading.watched(call.db, match),
        "sheet": match.sheet,
        "on_pitch": sorted(progress.on_pitch),
        "can_come_on": [each.id for each in match.sheet.footballers if progress.can_come_on(each.id)],
        "parked_events": reading.parked(call.db, id),
        "actions": {name: acts.COMPANIONS.get(name, []) for name in ACTION_NAMES},
    }


@routes.get(f"{_MATCH}/events", OPERATORS, query=schemas.LogQuery, errors=[errors.UNKNOWN_MATCH])
def list_match_events(call: Call, id: str) -> Page[LogLine]:
    """List a match's events so far, newest first, without the clock's ticks."""
    lines = reading.log_page(call.db, store.required(store.find(call.db, id)), **call.query)
    return Page(lines, str(lines[-1]["position"]) if len(lines) == call.query["limit"] else None)


@routes.post(f"{_MATCH}/events", OPERATORS, body=schemas.EventsByHand, errors=errors.EVENT_ERRORS)
def enter_events(call: Call, id: str) -> Watched:
    """Add or retract actions, or enter any other event, once for every game.

    It works on a held match too. `POST /v1/operator/scoring/matches/{id}/preview` shows what would change.
    """
    match = store.required(store.lock(call.db, id))
    if entered := acts.enter(call.db, match, call.body.events):
        note_act(call, "enter", id, acts.describe(call.db, match, entered), call.body.note, entered)
    return reading.watched(call.db, match)


@routes.post(f"{_MATCH}/hold", OPERATORS, body=schemas.Noted, errors=_IF_FITTING)
def hold_match(call: Call, id: str) -> Watched:
    """Take nothing more from the match's source until it is resumed. Its games stay open."""
    match = _unfinished(call, id)
    return _done(call, match, "hold", "Held the feed", acts.hold(call.db, match))


@routes.post(f"{_MATCH}/suspend", OPERATORS, body=schemas.Reasoned, errors=_IF_FITTING)
def suspend_match(call: Call, id: str) -> Watched:
    """Stop a live match's clock, tell its players, and hold its feed."""
    match = _unfinished(call, id)
    return _done(
        call, match, "suspend", "Suspended the match", acts.suspend(call.db, match, call.body.reason)
    )


@routes.post(f"{_MATCH}/postpone", OPERATORS, body=schemas.Noted, errors=_IF_FITTING)
def postpone_match(call: Call, id: str) -> Watched:
    """Put off a match that has not kicked off, tell its players, and hold its feed."""
    match = _unfinished(call, id)
    return _done(call, match, "postpone", "Postponed the match", acts.postpone(call.db, match))


@routes.post(f"{_MATCH}/resume", OPERATORS, body=schemas.Noted, errors=_IF_FITTING)
def resume_match(call: Call, id: str) -> Watched:
    """End a hold, a suspension or a postponement."""
    match = _unfinished(call, id)
    return _done(call, match, "resume", "Resumed the match", acts.resume(call.db, match))


@routes.post(f"{_MATCH}/finish", OPERATORS, body=schemas.Noted, errors=_IF_FITTING)
def finish_match(call: Call, id: str) -> Watched:
    """Blow for full time, from the second half on. Every game gets its result, which nothing can change."""
    match = _unfinished(call, id)
    return _done(call, match, "finish", "Finished the match", acts.finish(call.db, match))


@routes.post(f"{_MATCH}/abandon", OPERATORS, body=schemas.Reasoned, errors=_UNLESS_OVER)
def abandon_match(call: Call, id: str) -> Watched:
    """End the match for good, with no winner and no full-time clean sheet."""
    match = _unfinished(call, id)
    return _done(
        call, match, "abandon", "Abandoned the match", acts.abandon(call.db, match, call.body.reason)
    )


@routes.post(f"{_MATCH}/delay", OPERATORS, body=schemas.DelayBody, errors=_UNLESS_OVER)
def set_match_delay(call: Call, id: str) -> Watched:
    """Say how far the feed runs behind the match. Above 0, cards and subs wait for it."""
    match = _unfinished(call, id)
    summary = f"Changed the delay from {match.delay_seconds:g} s to {call.body.seconds:g} s"
    matches.set_delay(call.db, match, call.body.seconds)
    return _done(call, match, "delay", summary, ())


@routes.add("DELETE", f"{_MATCH}/parked/<number>", OPERATORS, errors=[NOT_FOUND])
def dismiss_parked_event(call: Call, id: str, number: str) -> None:
    """Take a parked event off the list. The provider cannot park it again."""
    reason = reading.dismiss(call.db, id, number)
    if reason is None:
        raise NOT_FOUND("This match has no parked event with that number.")
    note_act(call, "dismiss", id, f"Dismissed a parked event: {reason}")


@routes.get("/v1/operator/feed/providers", OPERATORS)
def list_providers(call: Call) -> Page[ProviderState]:
    """List the live providers that have been called, with the quota that each has left."""
    return Page(reading.providers(call.db))


@routes.get("/v1/operator/feed/acts", OPERATORS, query=schemas.ActsQuery)
def list_operator_acts(call: Call) -> Page[Act]:
    """List what the operator has done, newest first."""
    items = reading.acts(call.db, **call.query)
    return Page(items, str(items[-1]["number"]) if len(items) == call.query["limit"] else None)


def _unfinished(call: Call, match_id: str) -> StoredMatch:
    match = store.required(store.lock(call.db, match_id))
    if match.progress.over:
        raise errors.MATCH_OVER(f"The match is already {match.status}.")
    return match


def _done(call: Call, match: StoredMatch, act: str, summary: str, added: acts.Added) -> Watched:
    note_act(call, act, match.id, summary, call.body.note, added)
    return reading.watched(call.db, match)
