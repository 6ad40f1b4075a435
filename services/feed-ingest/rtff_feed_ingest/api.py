"""The routes for matches, their feeds, recordings and replays."""

from itertools import islice
from typing import Any

from flask_smorest import Blueprint

from rtff_feed_ingest import (
    errors,
    events,
    intake,
    matches,
    recordings,
    replays,
    schemas,
    search,
    sheets,
    store,
)
from rtff_feed_ingest.monitoring import note_act
from rtff_feed_ingest.own_matches import store as own_store
from rtff_feed_ingest.schemas import Created, MatchDetail, MatchSummary, Pushed, RecordingSummary
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.clock import iso
from rtff_shared.http.auth import ANYBODY, OPERATORS, allow, get_caller
from rtff_shared.http.context import client_address, get_db
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.inputs import max_body
from rtff_shared.http.limits import Limit
from rtff_shared.http.writes import await_acks, transactional
from rtff_shared.match_log import Original, Sheet, Team
from rtff_shared.messages.matches import MatchStatus
from rtff_shared.problems import FORBIDDEN, MALFORMED, RATE_LIMITED, UNAVAILABLE, Problem

blp = Blueprint("Matches", __name__)

# A host may need one for every round of a competition.
REPLAYS_BY_GUEST = Limit("replays", burst=40, per_minute=2)
REPLAYS_BY_ADDRESS = Limit("replays from this address", burst=200, per_minute=20)


@blp.get("/v1/matches")
@allow(ANYBODY)
@blp.arguments(schemas.MatchesQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_matches(
    cursor: str, limit: int, status: MatchStatus | None = None, **filters: Any
) -> Page[MatchSummary]:
    """List the matches that a room can be made on, by kick-off.

    Unfiltered, a simulated match is first. The answer is 503 until the server is ready for a room on it.
    """
    found = search.listed(get_db(), search.Wanted(**filters), status, schemas.read_cursor(cursor))
    rows = list(islice(found, limit + 1))
    if not (rows or status or cursor or filters):
        raise UNAVAILABLE("The server is still starting. Try again.")
    items = [schemas.summary(StoredMatch.of(row)) for row in rows[:limit]]
    more = len(rows) > limit
    return Page(items, schemas.write_cursor(rows[limit - 1].turn, items[-1]["id"]) if more else None)


@blp.get("/v1/matches/<id>")
@allow(ANYBODY)
@raises(errors.UNKNOWN_MATCH)
@blp.response(200)
def read_match(id: str) -> MatchDetail:
    """Read a match and its team sheet. One that its room scores is found only by that room."""
    match = store.required(store.find(get_db(), id))
    if match.source == store.OWN and not own_store.read(get_db(), id).may_be_read_by(get_caller()):
        raise errors.UNKNOWN_MATCH()
    return {**schemas.summary(match), "sheet": match.sheet}


@blp.post("/v1/matches")
@allow(OPERATORS)
@raises(errors.MATCH_OVER, errors.LINE_UPS_FIXED, errors.NOT_PUSHED)
@max_body(256 * 1024)
@blp.arguments(schemas.MatchBody, as_kwargs=True)
@transactional
@blp.alt_response(200, success=True)
@blp.response(201)
def save_match(
    id: str | None,
    home: Team,
    away: Team,
    kickoff: str | None,
    competition: str | None,
    replay_of: Original | None,
    postponed: bool,
    delay_seconds: float | None,
) -> tuple[Created, int]:
    """Create a match whose events you will push, or bring one up to date.

    Send the same id again when the line-ups arrive, the kick-off moves or an XI changes.
    """
    match_id = matches.new_id("match") if id is None else id
    sheet = Sheet(match_id, home, away, kickoff, competition, replay_of)
    db = get_db()
    match, created = matches.save(
        db, sheet, source=store.PUSHED, postponed=postponed, first_delay=delay_seconds or 0
    )
    if delay_seconds is not None:
        matches.set_delay(db, match, delay_seconds)
    await_acks(*matches.ack_keys(match.id))
    return {"id": match.id}, 201 if created else 200


@blp.post("/v1/matches/<id>/events")
@allow(OPERATORS)
@raises(*errors.EVENT_ERRORS, errors.MATCH_HELD, errors.NOT_PUSHED)
@max_body(schemas.MAX_MATCH_BYTES)
@blp.arguments(schemas.Batch, as_kwargs=True)
@transactional
@blp.response(200)
def push_events(id: str, batch: list[Any], complete_until: str | None) -> Pushed:
    """Add events to a match's log.

    Ids that the log has are dropped before any check. If any other event is invalid, none is taken.
    One that would change nothing, or that is over an hour past the clock, is listed in `ignored`.
    """
    until = (
        None if complete_until is None else sheets.read_time(complete_until, "`complete_until`").timestamp()
    )
    db = get_db()
    match = store.required(store.lock(db, id))
    if match.source != store.PUSHED:
        raise errors.NOT_PUSHED(f"Its source is {match.source}. Correct it through the console's routes.")
    ids = [each for each in map(events.id_of, batch) if each]
    fresh = events.without_repeats(batch, store.known_ids(db, id, ids))
    taken = intake.Taken([], [])
    if fresh or (until is not None and not match.progress.over):
        if match.held and not match.progress.over:
            raise errors.MATCH_HELD(
                "Nothing was taken. Send it again once the operator has resumed the match."
            )
        match.self_timed |= until is not None
        taken = intake.take(
            db,
            match,
            [events.read(index, raw) for index, raw in fresh],
            occurred=[_occurred(index, raw) for index, raw in fresh],
            complete_until=until,
            claims_complete=until is not None or not match.self_timed,
        )
    reply = Pushed(accepted=len(taken.logged), repeated=len(batch) - len(fresh), position=match.position)
    if taken.ignored:
        reply["ignored"] = taken.ignored
    return reply


def _occurred(index: int, raw: dict[str, Any]) -> float | None:
    if raw.get("occurred") is None:
        return None
    try:
        return sheets.read_time(str(raw["occurred"]), "`occurred`").timestamp()
    except Problem as problem:
        raise events.refusal(errors.INVALID_EVENT, raw["id"], problem.detail.rstrip("."), index) from None


@blp.get("/v1/recordings")
@allow(ANYBODY)
@blp.arguments(schemas.SearchQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_recordings(cursor: str, limit: int, **filters: Any) -> Page[RecordingSummary]:
    """List the recorded matches that can be replayed."""
    wanted, offered = search.Wanted(**filters), recordings.on_offer(get_db(), schemas.read_cursor(cursor)[1])
    found = list(islice((each for each in offered if wanted.fits(each[0])), limit + 1))
    items = [
        RecordingSummary(
            id=sheet.id,
            home={"name": sheet.home.name},
            away={"name": sheet.away.name},
            kickoff=iso(kickoff) if (kickoff := sheets.kickoff_of(sheet)) else None,
            competition=sheet.competition,
            credit=credit,
        )
        for sheet, credit in found[:limit]
    ]
    return Page(items, schemas.write_cursor(0, items[-1]["id"]) if len(found) > limit else None)


@blp.post("/v1/recordings")
@allow(OPERATORS)
@raises(errors.INVALID_EVENT)
@max_body(schemas.MAX_MATCH_BYTES)
@blp.arguments(schemas.RecordingBody, as_kwargs=True)
@transactional
@blp.alt_response(200, success=True)
@blp.response(201)
def import_recording(match: Sheet, log: list[Any], credit: str | None) -> tuple[Created, int]:
    """Offer a whole match as a replay. It takes the place of any recording with the same id."""
    recording = recordings.checked(match, log)
    sheet = recording.match
    replaced = recordings.offer(get_db(), recording, credit)
    note_act("import", sheet.id, f"Imported {sheet.home.name} v {sheet.away.name}")
    return {"id": sheet.id}, 200 if replaced else 201


@blp.delete("/v1/recordings/<id>")
@allow(OPERATORS)
@raises(errors.UNKNOWN_RECORDING)
@transactional
@blp.response(204)
def withdraw_recording(id: str) -> None:
    """Stop offering a recording. Replays that have been made of it play on."""
    if not recordings.withdraw(get_db(), id):
        raise errors.UNKNOWN_RECORDING()
    note_act("withdraw", id, "Withdrew the recording")


@blp.post("/v1/replays")
@allow(("guest", "operator"))
@raises(errors.UNKNOWN_RECORDING, RATE_LIMITED)
@blp.arguments(schemas.ReplayBody, as_kwargs=True)
@transactional
@blp.response(201)
def create_replay(
    recording: str | None, speed: float, delay_seconds: float, seed: int | None
) -> MatchSummary:
    """Make a private match for one room, which kicks off when that room's draft locks."""
    if seed is not None and recording is not None:
        raise MALFORMED("A `seed` chooses a simulated match, so it cannot go with a `recording`.")
    if get_caller().role == "guest":
        if speed > schemas.MAX_GUEST_SPEED:
            raise MALFORMED(f"`speed` must be from 1 to {schemas.MAX_GUEST_SPEED}.")
        if seed is not None:
            raise FORBIDDEN("Only the operator may choose the seed, since it tells what will happen.")
        REPLAYS_BY_GUEST.spend(get_caller().id)
        REPLAYS_BY_ADDRESS.spend(client_address())
    match = replays.create(get_db(), recording, speed=speed, delay_seconds=delay_seconds, seed=seed)
    await_acks(matches.ack_keys(match.id)[0])
    return schemas.summary(match)
