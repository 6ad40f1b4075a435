"""The routes of a draft, declared once for both kinds."""

from collections.abc import Callable
from typing import Any

from rtff_draft import errors, store, turns, view
from rtff_draft.model import Draft, DraftKind, Queue
from rtff_draft.schemas import PickBody, QueueBody
from rtff_shared.http.call import Call
from rtff_shared.http.limits import Limit
from rtff_shared.http.routes import GUESTS, Routes
from rtff_shared.problems import NOT_HOST
from rtff_shared.streams.source import Render

QUEUE_CHANGES = Limit("changes to your queue", burst=120, per_minute=120)
PAUSES = Limit("pauses", burst=20, per_minute=4)


def draft_routes(tag: str, path: str, kind: DraftKind, render: Render) -> Routes:
    def locked(call: Call, code: str) -> Draft:
        return view.admitted(store.lock(call.db, code), kind, call.caller)

    def hosted(call: Call, code: str) -> Draft:
        draft = locked(call, code)
        if call.caller.id != draft.host:
            raise NOT_HOST()
        if draft.status != "open":
            raise errors.DRAFT_OVER()
        return draft

    def pick(call: Call, code: str) -> Any:
        """Make the pick that is being waited for."""
        draft = locked(call, code)
        if call.body["pick"] == len(draft.turns):
            call.await_acks(turns.ack_key(code))
        draft.check_pick(call.caller.id, call.body["pick"], call.body["footballer"])
        turns.pick(call.db, draft, call.body["footballer"], "manager")
        return render(call.db, code, call.caller, None)

    def set_queue(call: Call, code: str) -> Any:
        """Replace your private queue, from which the clock picks first."""
        draft, manager = locked(call, code), call.caller.id
        if refusal := draft.why_not_take_part(manager):
            raise refusal
        call.spend(QUEUE_CHANGES, manager)
        wanted = tuple(draft.require_on_offer(each).id for each in dict.fromkeys(call.body["footballers"]))
        autopick = call.body.get("autopick", draft.queue(manager).autopick)
        turns.set_queue(call.db, draft, manager, Queue(wanted, autopick))
        return render(call.db, code, call.caller, None)

    def pause(call: Call, code: str) -> Any:
        """Stop the clock, for ten minutes at most."""
        draft = hosted(call, code)
        call.spend(PAUSES, call.caller.id)
        turns.pause(call.db, draft)
        return render(call.db, code, call.caller, None)

    def resume(call: Call, code: str) -> Any:
        """Start the clock again, with the time that it had left."""
        turns.resume(call.db, hosted(call, code))
        return render(call.db, code, call.caller, None)

    functions: tuple[Callable[..., Any], ...] = (pick, set_queue, pause, resume)
    for function in functions:
        function.__name__ += "_in_star_draft" if kind == "stars" else "_in_draft"
        function.__annotations__["return"] = render.__annotations__["return"]

    routes = Routes(tag)
    queueing = (errors.DRAFT_OVER, errors.NOT_DRAFTING, errors.NOT_DRAFTABLE)
    routes.view(path, view.draft_source(store.TOPICS[kind], render))
    routes.post(f"{path}/picks", GUESTS, body=PickBody, status=201, errors=errors.PICKING)(pick)
    routes.add("PUT", f"{path}/queue", GUESTS, body=QueueBody, errors=queueing)(set_queue)
    routes.post(f"{path}/pause", GUESTS, errors=(NOT_HOST, errors.DRAFT_OVER))(pause)
    routes.post(f"{path}/resume", GUESTS, errors=(NOT_HOST, errors.DRAFT_OVER))(resume)
    return routes


drafts = draft_routes("Drafts", "/v1/drafts/<code>", "line_ups", view.render_draft)
star_drafts = draft_routes("Star drafts", "/v1/star-drafts/<code>", "stars", view.render_star_draft)
