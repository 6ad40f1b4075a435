"""The routes of a draft, declared once for both kinds."""

from typing import get_type_hints

from flask_smorest import Blueprint

from rtff_draft import absence, errors, store, turns, view
from rtff_draft.model import Draft, DraftKind, Queue
from rtff_draft.schemas import PickBody, QueueBody
from rtff_shared.http.auth import GUESTS, allow, get_caller
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import raises, returns
from rtff_shared.http.limits import Limit
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import await_acks, transactional
from rtff_shared.problems import NOT_HOST
from rtff_shared.streams.source import Render
from rtff_shared.streams.updates import View

QUEUE_CHANGES = Limit("changes to your queue", burst=120, per_minute=120)
PAUSES = Limit("pauses", burst=20, per_minute=4)


def draft_routes(tag: str, path: str, kind: DraftKind, render: Render) -> Blueprint:
    blp = Blueprint(tag, __name__)
    add_view_routes(blp, path, view.draft_source(store.TOPICS[kind], render))
    reply = get_type_hints(render)["return"]
    name = reply.__name__.removesuffix("View")

    @blp.post(f"{path}/picks")
    @blp.doc(operationId=f"pickIn{name}")
    @allow(GUESTS)
    @raises(*errors.PICKING)
    @returns(reply)
    @blp.arguments(PickBody, as_kwargs=True)
    @transactional
    @blp.response(201)
    def make_pick(code: str, pick: int, footballer: str) -> View:
        """Make the pick that is being waited for."""
        draft = _locked(code, kind)
        if pick == len(draft.turns):
            await_acks(turns.ack_key(code))
        draft.check_pick(get_caller().id, pick, footballer)
        turns.pick(get_db(), draft, footballer, "manager")
        return render(get_db(), code, get_caller(), None)

    @blp.put(f"{path}/queue")
    @blp.doc(operationId=f"setQueueIn{name}")
    @allow(GUESTS)
    @raises(errors.DRAFT_OVER, errors.NOT_DRAFTING, errors.NOT_DRAFTABLE)
    @returns(reply)
    @blp.arguments(QueueBody, as_kwargs=True)
    @transactional
    @blp.response(200)
    def set_queue(
        code: str, footballers: list[str], selected: str | None, autopick: bool | None = None
    ) -> View:
        """Replace your private queue, from which the clock picks first."""
        draft, manager = _locked(code, kind), get_caller().id
        if refusal := draft.why_not_take_part(manager):
            raise refusal
        QUEUE_CHANGES.spend(manager)
        wanted = tuple(draft.require_on_offer(each).id for each in dict.fromkeys(footballers))
        if selected is not None:
            draft.require_on_offer(selected)
        if autopick is None:
            autopick = draft.queue(manager).autopick
        turns.set_queue(get_db(), draft, manager, Queue(wanted, autopick, selected))
        return render(get_db(), code, get_caller(), None)

    @blp.post(f"{path}/pause")
    @blp.doc(operationId=f"pauseIn{name}")
    @allow(GUESTS)
    @raises(NOT_HOST, errors.DRAFT_OVER)
    @returns(reply)
    @transactional
    @blp.response(200)
    def pause(code: str) -> View:
        """Stop the clock, for ten minutes at most."""
        draft = _hosted(code, kind)
        PAUSES.spend(get_caller().id)
        turns.pause(get_db(), draft)
        return render(get_db(), code, get_caller(), None)

    @blp.post(f"{path}/resume")
    @blp.doc(operationId=f"resumeIn{name}")
    @allow(GUESTS)
    @raises(NOT_HOST, errors.DRAFT_OVER)
    @returns(reply)
    @transactional
    @blp.response(200)
    def resume(code: str) -> View:
        """Start the clock again, with the time that it had left."""
        turns.resume(get_db(), _hosted(code, kind))
        return render(get_db(), code, get_caller(), None)

    return blp


def _locked(code: str, kind: DraftKind) -> Draft:
    draft = view.admitted(store.lock(get_db(), code), kind, get_caller())
    absence.come_back(get_db(), draft, get_caller().id)
    return draft


def _hosted(code: str, kind: DraftKind) -> Draft:
    draft = _locked(code, kind)
    if get_caller().id != draft.host:
        raise NOT_HOST()
    if draft.status != "open":
        raise errors.DRAFT_OVER()
    return draft


drafts = draft_routes("Drafts", "/v1/drafts/<code>", "line_ups", view.render_draft)
star_drafts = draft_routes("Star drafts", "/v1/star-drafts/<code>", "stars", view.render_star_draft)
