"""The routes by which an own match is scored."""

import time
from typing import Any

from flask_smorest import Blueprint

from rtff_feed_ingest.errors import EVENT_ERRORS, INVALID_EVENT, MATCH_OVER, UNKNOWN_MATCH
from rtff_feed_ingest.own_matches import bodies, entering, errors, scorers, store, tap_store, undoing, view
from rtff_feed_ingest.own_matches.schemas import OwnMatchEntered, OwnMatchView
from rtff_shared.http.auth import GUESTS, allow, get_caller
from rtff_shared.http.codes import normalise_code, refuse_if_guessing
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import raises
from rtff_shared.http.inputs import max_body
from rtff_shared.http.limits import Limit
from rtff_shared.http.writes import transactional
from rtff_shared.problems import MALFORMED, NOT_A_MEMBER, NOT_FOUND, NOT_HOST, RATE_LIMITED

MATCH = "/v1/own-matches/<id>"
PRIVATE = (UNKNOWN_MATCH, NOT_A_MEMBER)

TAPS = Limit("taps", burst=120, per_minute=240)
CHECK_INS = Limit("check-ins", burst=60, per_minute=60)
CHANGES = Limit("changes to a match's teams or scorers", burst=60, per_minute=20)

blp = Blueprint("Scorers", __name__)


@blp.post(f"{MATCH}/events")
@allow(GUESTS)
@raises(*EVENT_ERRORS, NOT_A_MEMBER, errors.NOT_A_SCORER, errors.NOT_YOUR_DUTY, RATE_LIMITED)
@max_body(bodies.MAX_BATCH_BYTES)
@blp.arguments(bodies.OwnMatchEventsBody, as_kwargs=True)
@transactional
@blp.response(200)
def enter_own_match_events(id: str, batch: list[Any]) -> OwnMatchEntered:
    """Enter what has happened, as one of the match's scorers.

    Known ids are dropped before any check. If any other event is refused, none is taken.
    """
    db = get_db()
    own = store.locked(db, id)
    scorer = own.require_scorer(get_caller())
    TAPS.spend(scorer.id)
    # A phone that is back has its duties again, in time for the taps that it kept.
    if (known := own.state.attendance.get(scorer.id)) and known.seen_at:
        scorers.check_in(db, own, scorer.id, time.time())
        own = store.read(db, id)
    return entering.enter(db, own, scorer, batch)


@blp.delete(f"{MATCH}/taps/<tap>")
@allow(GUESTS)
@raises(
    *PRIVATE,
    errors.NOT_A_SCORER,
    NOT_HOST,
    NOT_FOUND,
    errors.CANNOT_UNDO,
    INVALID_EVENT,
    MATCH_OVER,
    RATE_LIMITED,
)
@transactional
@blp.response(204)
def undo_tap(id: str, tap: str) -> None:
    """Undo all of one tap: your own or, as the host, anybody's. Undoing full time reopens the match."""
    db = get_db()
    own = store.locked(db, id)
    scorer = own.require_scorer(get_caller())
    TAPS.spend(scorer.id)
    found = tap_store.with_ids(db, id, [tap])
    if not found:
        raise NOT_FOUND("No tap has this id.")
    if not found[0].undone_by:
        undoing.undo(db, own, scorer, found[0])


@blp.post(f"{MATCH}/check-ins")
@allow(GUESTS)
@raises(*PRIVATE, RATE_LIMITED)
@transactional
@blp.response(204)
def check_in(id: str) -> None:
    """Say that you are watching, every 10 seconds. After 30 without, your duties pass on until the next."""
    db, caller = get_db(), get_caller()
    own = store.locked(db, id)
    own.require_reader(caller)
    CHECK_INS.spend(caller.id)
    scorers.check_in(db, own, caller.id, time.time())


@blp.post(f"{MATCH}/scorers")
@allow(GUESTS)
@raises(*PRIVATE, errors.TOO_MANY_SCORERS, RATE_LIMITED)
@blp.arguments(bodies.ScorerOfferBody, as_kwargs=True)
@transactional
@blp.response(201)
def offer_to_score(id: str, room: str, name: str) -> OwnMatchView:
    """Offer to score as a spectator, with the room's code. The host may then admit you."""
    db, caller = get_db(), get_caller()
    refuse_if_guessing()
    own = store.locked(db, id)
    CHANGES.spend(caller.id)
    scorers.offer(db, own, caller.id, normalise_code(room), name)
    return view.render(db, id, caller)


@blp.patch(f"{MATCH}/scorers/<scorer>")
@allow(GUESTS)
@raises(*PRIVATE, NOT_HOST, NOT_FOUND, RATE_LIMITED)
@blp.arguments(bodies.ScorerChangesBody, as_kwargs=True)
@transactional
@blp.response(200)
def change_scorer(id: str, scorer: str, on_duty: bool | None, admitted: bool | None) -> OwnMatchView:
    """Go on or off duty, as `me`. The host may say so for anybody, and admits spectators."""
    db, caller = get_db(), get_caller()
    guest = caller.id if scorer == "me" else scorer
    own = store.locked(db, id)
    own.require_reader(caller)
    if guest != caller.id or admitted is not None:
        own.require_host(caller)
    if guest not in own.scorers:
        raise NOT_FOUND("No scorer has this id.")
    CHANGES.spend(caller.id)
    scorers.change(db, own, guest, on_duty, admitted)
    return view.render(db, id, caller)


@blp.patch(f"{MATCH}/duties")
@allow(GUESTS)
@raises(*PRIVATE, NOT_HOST, RATE_LIMITED)
@blp.arguments(bodies.DutiesBody)
@transactional
@blp.response(200)
def change_duties(choices: dict[str, str | None], id: str) -> OwnMatchView:
    """Choose the referee, or one person to score it all, as the host. Others stand in while they are away."""
    db, caller = get_db(), get_caller()
    own = store.locked(db, id)
    own.require_host(caller)
    CHANGES.spend(caller.id)
    for duty, guest in choices.items():
        if guest is not None and not (guest in own.scorers and own.scorers[guest].admitted):
            raise MALFORMED("A duty can go only to one of the match's scorers, once admitted.")
        setattr(own.state, duty, guest)
    store.write(db, own)
    return view.render(db, id, caller)
