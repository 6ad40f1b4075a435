"""A draft as one caller may see it: with their own queue and cards, and nobody else's."""

import time

from rtff_draft import absence, store
from rtff_draft.model import Draft, DraftKind
from rtff_draft.pools import Boards, LineUps, Star
from rtff_draft.schemas import CommonView, DraftView, Pause, StarDraftView
from rtff_draft.turns import ack_key
from rtff_shared import outbox
from rtff_shared.clock import iso
from rtff_shared.database import Database, Db
from rtff_shared.problems import UNKNOWN_CODE
from rtff_shared.streams.source import Render, Source
from rtff_shared.streams.updates import View
from rtff_shared.tokens import Caller

_WAIT_FOR_THE_GAME_SECONDS = 2
_WAIT_FOR_THE_FORECAST_SECONDS = 2


def draft_source(topic: str, render: Render) -> Source:
    def read(database: Database, code: str, caller: Caller, since: int | None) -> View:
        """When the clock made the last pick nobody has waited for scoring, so whoever reads of it does."""
        with database.connection() as db:
            view = render(db, code, caller, since)
            if caller.id in view["away"]:
                with db.transaction():
                    absence.come_back(db, store.lock(db, code), caller.id)
                view = render(db, code, caller, since)
        if topic == store.TOPICS["line_ups"] and _waited_for_forecast(database, code, view):
            with database.connection() as db:
                view = render(db, code, caller, since)
        if view["status"] == "locked":
            outbox.wait_for_acks(database, [ack_key(code)], _WAIT_FOR_THE_GAME_SECONDS)
        return view

    return Source(topic, render, read=read)


def _waited_for_forecast(database: Database, code: str, view: View) -> bool:
    """Scoring's forecast follows a draft's opening by a moment. The draft goes on without it if it must."""
    if view["status"] != "open" or view["footballers"][0].expected is not None:
        return False
    while True:
        with database.connection() as db:
            if not store.awaits_forecast(db, code, _WAIT_FOR_THE_FORECAST_SECONDS):
                return True
        time.sleep(0.05)


def admitted(draft: Draft, kind: DraftKind, caller: Caller) -> Draft:
    if draft.kind != kind:
        raise UNKNOWN_CODE("No draft has this code.")
    caller.require_access(draft.room, draft.members)
    return draft


def render_draft(db: Db, code: str, caller: Caller, since: int | None = None) -> DraftView:
    """Whose turn it is in an RTFF draft, and who is left to pick."""
    draft = admitted(store.read(db, code), "line_ups", caller)
    line_ups = draft.pool
    assert isinstance(line_ups, LineUps)
    sheet = line_ups.match.sheet
    return {
        **_common(db, draft, caller, since),
        "match": {
            "id": sheet.id,
            "home": sheet.home.name,
            "away": sheet.away.name,
            "status": line_ups.match.status,
            "suspended_for": line_ups.match.suspended_for,
        },
        "footballers": line_ups.on_offer(len(draft.picks)),
        "available": line_ups.best_first(draft.taken),
    }


def render_star_draft(db: Db, code: str, caller: Caller, since: int | None = None) -> StarDraftView:
    """Whose turn it is in a Totally Football star draft, and the stars that are face up."""
    draft = admitted(store.read(db, code), "stars", caller)
    boards = draft.pool
    assert isinstance(boards, Boards)
    face_up = boards.on_offer(len(draft.picks))
    return {
        **_common(db, draft, caller, since),
        "board": face_up[-1].board,
        "boards": len(boards.deal.boards),
        "footballers": face_up,
        "available": boards.best_first(draft.taken),
        "starters": [Star.of(card, board=0) for card in boards.deal.starters.get(caller.id, ())],
    }


def _common(db: Db, draft: Draft, caller: Caller, since: int | None) -> CommonView:
    is_open = draft.status == "open"
    has_a_pick_to_come = is_open and caller.id in draft.turns[len(draft.picks) :]
    queue = draft.queue(caller.id)
    refusal = draft.why_not_pick(caller.id)
    deadline = draft.due_at if draft.deadline and draft.on_clock.id in draft.away else draft.deadline
    return {
        "seq": draft.seq,
        "code": draft.code,
        "room": draft.room,
        "status": draft.status,
        "you": caller.id or None,
        "host": draft.host or None,
        "managers": draft.managers,
        "order": draft.turns,
        "pick": draft.number if is_open else None,
        "on_clock": draft.on_clock.id if is_open else None,
        "deadline": iso(deadline) if deadline else None,
        "pick_seconds": draft.pick_seconds,
        "away": draft.away if is_open else [],
        "paused": _pause(draft),
        "picks": draft.picks,
        "queue": list(queue.footballers),
        "autopick": queue.autopick,
        "selected": queue.selected,
        "next_automatic": draft.automatic_pick(draft.manager(caller.id))[0] if has_a_pick_to_come else None,
        "can_pick": refusal is None,
        "why_not": None if refusal is None else {"code": refusal.kind.code, "reason": refusal.sentence},
        "can_pause": is_open and bool(caller.id) and caller.id == draft.host,
        "news": store.news(db, draft, since),
    }


def _pause(draft: Draft) -> Pause | None:
    if draft.seconds_left is None or draft.due_at is None:
        return None
    return {"seconds_left": round(draft.seconds_left, 1), "resumes_at": iso(draft.due_at)}
