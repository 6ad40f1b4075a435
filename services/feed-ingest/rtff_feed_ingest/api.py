"""The routes for matches, their feeds, recordings and replays."""

from typing import Any

from rtff_feed_ingest import errors, events, matches, recordings, replays, schemas, sheets, store
from rtff_feed_ingest.monitoring import note_act
from rtff_feed_ingest.schemas import Created, MatchDetail, MatchSummary, Pushed, RecordingSummary
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.clock import iso
from rtff_shared.http.call import Call
from rtff_shared.http.limits import Limit
from rtff_shared.http.routes import ANYBODY, OPERATORS, Page, Routes
from rtff_shared.match_log import Sheet
from rtff_shared.problems import FORBIDDEN, MALFORMED, RATE_LIMITED, UNAVAILABLE, Problem

routes = Routes("Matches")

# A host may need one for every round of a competition.
REPLAYS_BY_GUEST = Limit("replays", burst=40, per_minute=2)
REPLAYS_BY_ADDRESS = Limit("replays from this address", burst=200, per_minute=20)


@routes.get("/v1/matches", ANYBODY, query=schemas.MatchesQuery)
def list_matches(call: Call) -> Page[MatchSummary]:
    """List the matches that a room can be made on, by kick-off.

    A simulated match is always first. The answer is 503 until the server is ready for a room on it.
    """
    status, cursor, limit = call.query.get("status"), call.query["cursor"], call.query["limit"]
    rows = store.listed(call.db, status, schemas.read_cursor(cursor), limit + 1)
    if not (rows or status or cursor):
        raise UNAVAILABLE("The server is still starting. Try again.")
    items = [schemas.summary(StoredMatch.of(row)) for row in rows[:limit]]
    more = len(rows) > limit
    return Page(items, schemas.write_cursor(rows[limit - 1].turn, items[-1]["id"]) if more else None)


@routes.get("/v1/matches/<id>", ANYBODY, errors=[errors.UNKNOWN_MATCH])
def read_match(call: Call, id: str) -> MatchDetail:
    """Read a match and its team sheet."""
    match = store.required(store.find(call.db, id))
    return {**schemas.summary(match), "sheet": match.sheet}


@routes.post(
    "/v1/matches",
    OPERATORS,
    body=schemas.MatchBody,
    status=201,
    other_statuses=[200],
    errors=[errors.MATCH_OVER, errors.LINE_UPS_FIXED, errors.NOT_PUSHED],
    max_bytes=256 * 1024,
)
def save_match(call: Call) -> Created:
    """Create a match whose events you will push, or bring one up to date.

    Send the same id again when the line-ups arrive, the kick-off moves or an XI changes.
    """
    body: schemas.MatchBody = call.body
    match_id = matches.new_id("match") if body.id is None else body.id
    sheet = Sheet(match_id, body.home, body.away, body.kickoff, body.competition)
    match, created = matches.save(
        call.db, sheet, source=store.PUSHED, postponed=body.postponed, first_delay=body.delay_seconds or 0
    )
    if body.delay_seconds is not None:
        matches.set_delay(call.db, match, body.delay_seconds)
    call.status = 201 if created else 200
    for key in matches.ack_keys(match.id):
        call.await_acks(key)
    return {"id": match.id}


@routes.post(
    "/v1/matches/<id>/events",
    OPERATORS,
    body=schemas.RawBatch,
    documented_body=schemas.Batch,
    errors=[*errors.EVENT_ERRORS, errors.MATCH_HELD, errors.NOT_PUSHED],
    max_bytes=schemas.MAX_MATCH_BYTES,
)
def push_events(call: Call, id: str) -> Pushed:
    """Add events to a match's log.

    Ids that the log has are dropped before any check. If any other event is invalid, none is taken.
    """
    batch: schemas.RawBatch = call.body
    until = batch.complete_until
    complete_until = None if until is None else sheets.read_time(until, "`complete_until`").timestamp()
    match = store.required(store.lock(call.db, id))
    if match.source != store.PUSHED:
        raise errors.NOT_PUSHED(f"Its source is {match.source}. Correct it through the console's routes.")
    ids = [each for each in map(events.id_of, batch.events) if each]
    fresh = events.without_repeats(batch.events, store.known_ids(call.db, id, ids))
    if fresh or (complete_until is not None and not match.progress.over):
        if match.held and not match.progress.over:
            raise errors.MATCH_HELD(
                "Nothing was taken. Send it again once the operator has resumed the match."
            )
        match.self_timed |= complete_until is not None
        matches.append(
            call.db,
            match,
            [events.read(index, raw) for index, raw in fresh],
            occurred=[_occurred(index, raw) for index, raw in fresh],
            complete_until=complete_until,
            claims_complete=complete_until is not None or not match.self_timed,
        )
    return {"accepted": len(fresh), "repeated": len(batch.events) - len(fresh), "position": match.position}


def _occurred(index: int, raw: dict[str, Any]) -> float | None:
    if raw.get("occurred") is None:
        return None
    try:
        return sheets.read_time(str(raw["occurred"]), "`occurred`").timestamp()
    except Problem as problem:
        raise events.refusal(errors.INVALID_EVENT, raw["id"], problem.detail.rstrip("."), index) from None


@routes.get("/v1/recordings", ANYBODY, query=schemas.PageQuery)
def list_recordings(call: Call) -> Page[RecordingSummary]:
    """List the recorded matches that can be replayed."""
    limit = call.query["limit"]
    found = recordings.on_offer(call.db, schemas.read_cursor(call.query["cursor"])[1], limit + 1)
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


@routes.post(
    "/v1/recordings",
    OPERATORS,
    body=schemas.RawRecording,
    documented_body=schemas.RecordingBody,
    status=201,
    other_statuses=[200],
    errors=[errors.INVALID_EVENT],
    max_bytes=schemas.MAX_MATCH_BYTES,
)
def import_recording(call: Call) -> Created:
    """Offer a whole match as a replay. It takes the place of any recording with the same id."""
    recording = recordings.checked(call.body.match, call.body.log)
    sheet = recording.match
    if recordings.offer(call.db, recording, call.body.credit):
        call.status = 200
    note_act(call, "import", sheet.id, f"Imported {sheet.home.name} v {sheet.away.name}")
    return {"id": sheet.id}


@routes.add("DELETE", "/v1/recordings/<id>", OPERATORS, errors=[errors.UNKNOWN_RECORDING])
def withdraw_recording(call: Call, id: str) -> None:
    """Stop offering a recording. Replays that have been made of it play on."""
    if not recordings.withdraw(call.db, id):
        raise errors.UNKNOWN_RECORDING()
    note_act(call, "withdraw", id, "Withdrew the recording")


@routes.post(
    "/v1/replays",
    ("guest", "operator"),
    body=schemas.ReplayBody,
    status=201,
    errors=[errors.UNKNOWN_RECORDING, RATE_LIMITED],
)
def create_replay(call: Call) -> MatchSummary:
    """Make a private match for one room, which kicks off when that room's draft locks."""
    body: schemas.ReplayBody = call.body
    if body.seed is not None and body.recording is not None:
        raise MALFORMED("A `seed` chooses a simulated match, so it cannot go with a `recording`.")
    if call.caller.role == "guest":
        if body.speed > schemas.MAX_GUEST_SPEED:
            raise MALFORMED(f"`speed` must be from 1 to {schemas.MAX_GUEST_SPEED}.")
        if body.seed is not None:
            raise FORBIDDEN("Only the operator may choose the seed, since it tells what will happen.")
        call.spend(REPLAYS_BY_GUEST, call.caller.id)
        call.spend(REPLAYS_BY_ADDRESS, call.address)
    match = replays.create(
        call.db, body.recording, speed=body.speed, delay_seconds=body.delay_seconds, seed=body.seed
    )
    call.await_acks(matches.ack_keys(match.id)[0])
    return schemas.summary(match)
